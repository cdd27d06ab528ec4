package anyfeed

import (
	"bytes"
	"encoding/json"
	"encoding/xml"
	"strconv"
	"strings"

	"github.com/anyfeed-go/anyfeed/internal/xmlwrite"
)

// Decode fills v from the element as xml.Unmarshal would, innerxml included.
// In the key of a JSON member, a character that no XML name may have becomes "_".
func (e *Element) Decode(v any) error {
	w := xmlWriter{prefixes: map[string]string{nsXML: "xml"}}
	w.collect(e)
	if _, bare := w.prefixes[""]; !bare {
		// The children's namespace becomes the default, so that innerxml has no prefixes.
		inner := e
		if len(e.Children) > 0 {
			inner = e.Children[0]
		}
		w.defaultSpace = inner.Name.Space
	}
	w.write(e, true)
	return xml.Unmarshal(w.Bytes(), v)
}

// xmlWriter writes an Element back as XML, with all namespaces declared on its root.
// xml.Encoder would declare one on every element, and escape line breaks, which spoils innerxml.
type xmlWriter struct {
	bytes.Buffer
	prefixes     map[string]string
	spaces       []string
	defaultSpace string
}

func (w *xmlWriter) collect(e *Element) {
	w.declare(e.Name.Space)
	for _, attr := range e.Attrs {
		if attr.Name.Space != "" {
			w.declare(attr.Name.Space)
		}
	}
	for _, child := range e.Children {
		w.collect(child)
	}
}

func (w *xmlWriter) declare(space string) {
	if _, declared := w.prefixes[space]; !declared {
		w.prefixes[space] = "ns" + strconv.Itoa(len(w.prefixes))
		w.spaces = append(w.spaces, space)
	}
}

func (w *xmlWriter) write(e *Element, root bool) {
	name := w.name(e.Name, w.defaultSpace)
	w.WriteString("<" + name)
	if root {
		w.attr("xmlns", w.defaultSpace)
		for _, space := range w.spaces {
			w.attr("xmlns:"+w.prefixes[space], space)
		}
	}
	for _, attr := range e.Attrs {
		w.attr(w.name(attr.Name, ""), attr.Value)
	}
	if e.Text == "" && len(e.Children) == 0 {
		w.WriteString("/>")
		return
	}
	w.WriteString(">" + xmlText.Replace(e.Text))
	for _, child := range e.Children {
		w.write(child, false)
		w.WriteString(xmlText.Replace(child.Tail))
	}
	w.WriteString("</" + name + ">")
}

var xmlText = strings.NewReplacer("&", "&amp;", "<", "&lt;", ">", "&gt;", "\r", "&#13;", "\uFFFE", "\uFFFD", "\uFFFF", "\uFFFD")

func (w *xmlWriter) attr(name, value string) {
	w.WriteString(" " + name + `="` + strings.ReplaceAll(xmlText.Replace(value), `"`, "&quot;") + `"`)
}

func (w *xmlWriter) name(name xml.Name, unprefixed string) string {
	local := xmlwrite.Name(name.Local)
	if name.Space == unprefixed {
		return local
	}
	return w.prefixes[name.Space] + ":" + local
}

// elementJSON is the stored form of an Element. A tree is converted whole,
// since a marshaler at each level would have its output scanned again at every level above.
type elementJSON struct {
	Space    string        `json:"space,omitempty"`
	Name     string        `json:"name"`
	Attrs    []attrJSON    `json:"attrs,omitempty"`
	Text     string        `json:"text,omitempty"`
	Children []elementJSON `json:"children,omitempty"`
	Tail     string        `json:"tail,omitempty"`
	Literal  bool          `json:"literal,omitempty"`
	InArray  bool          `json:"inArray,omitempty"`
}

type attrJSON struct {
	Space string `json:"space,omitempty"`
	Name  string `json:"name"`
	Value string `json:"value,omitempty"`
}

// MarshalJSON writes an object with the keys space, name, attrs, text, children, tail, literal and inArray.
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
		Space: e.Name.Space, Name: e.Name.Local, Text: e.Text, Tail: e.Tail, Literal: e.Literal, InArray: e.InArray,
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
	out := &Element{Name: xml.Name{Space: e.Space, Local: e.Name}, Text: e.Text, Tail: e.Tail, Literal: e.Literal, InArray: e.InArray}
	for _, attr := range e.Attrs {
		out.Attrs = append(out.Attrs, xml.Attr{Name: xml.Name{Space: attr.Space, Local: attr.Name}, Value: attr.Value})
	}
	for i := range e.Children {
		out.Children = append(out.Children, e.Children[i].element())
	}
	return out
}
