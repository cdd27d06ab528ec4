package anyfeed

import (
	"bytes"
	"encoding/json"
	"encoding/xml"
)

// elementJSON is the stored form of an Element. A tree is converted whole,
// since a marshaler at each level would have its output scanned again at every level above.
type elementJSON struct {
	Space    string        `json:"space,omitempty"`
	Name     string        `json:"name"`
	Attrs    []attrJSON    `json:"attrs,omitempty"`
	Text     string        `json:"text,omitempty"`
	Children []elementJSON `json:"children,omitempty"`
	Tail     string        `json:"tail,omitempty"`
}

type attrJSON struct {
	Space string `json:"space,omitempty"`
	Name  string `json:"name"`
	Value string `json:"value,omitempty"`
}

// MarshalJSON writes an object with the keys space, name, attrs, text, children and tail.
func (e Element) MarshalJSON() ([]byte, error) {
	var out bytes.Buffer
	encoder := json.NewEncoder(&out)
	encoder.SetEscapeHTML(false) // the caller's encoder escapes, if it is set to
	err := encoder.Encode(e.stored())
	return bytes.TrimSpace(out.Bytes()), err
}

// UnmarshalJSON reads what MarshalJSON writes.
func (e *Element) UnmarshalJSON(data []byte) error {
	var stored elementJSON
	if err := json.Unmarshal(data, &stored); err != nil {
		return err
	}
	*e = *stored.element()
	return nil
}

func (e *Element) stored() elementJSON {
	out := elementJSON{
		Space: e.Name.Space, Name: e.Name.Local, Text: e.Text, Tail: e.Tail,
		Attrs: make([]attrJSON, len(e.Attrs)), Children: make([]elementJSON, len(e.Children)),
	}
	for i, attr := range e.Attrs {
		out.Attrs[i] = attrJSON{attr.Name.Space, attr.Name.Local, attr.Value}
	}
	for i, child := range e.Children {
		out.Children[i] = child.stored()
	}
	return out
}

func (e *elementJSON) element() *Element {
	out := &Element{Name: xml.Name{Space: e.Space, Local: e.Name}, Text: e.Text, Tail: e.Tail}
	for _, attr := range e.Attrs {
		out.Attrs = append(out.Attrs, xml.Attr{Name: xml.Name{Space: attr.Space, Local: attr.Name}, Value: attr.Value})
	}
	for i := range e.Children {
		out.Children = append(out.Children, e.Children[i].element())
	}
	return out
}
