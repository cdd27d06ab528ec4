package anyfeed

import (
	"bytes"
	"cmp"
	"encoding/json"
	"encoding/xml"
	"iter"

	"github.com/anyfeed-go/anyfeed/internal/kit"
)

// Element is an XML element that anyfeed does not type, or a JSON Feed member.
//
// Name.Space is the namespace's URI, never a prefix, unless the prefix was not declared.
// A JSON member has no namespace: an object's members are its children, and an
// array is one element for each of its values.
type Element struct {
	Name  xml.Name
	Attrs []xml.Attr
	// Text is the text before the first child, untrimmed.
	Text     string
	Children Elements
	// Tail is the text between the end of a child and whatever follows it in its parent.
	Tail string
	// Literal tells that a JSON value is no string: Text is a number, true or false, or is empty for null.
	// InArray tells that it is a value of an array.
	Literal, InArray bool
}

// Elements is a list of elements in document order.
type Elements []*Element

// All yields the elements with this namespace URI and local name. For a namespace
// that anyfeed knows, any of its URIs will do. It does not look among their children.
func (es Elements) All(space, local string) iter.Seq[*Element] {
	return func(yield func(*Element) bool) {
		if len(es) == 0 {
			return
		}
		name := xml.Name{Space: lookupURI(space).URI, Local: local}
		for _, e := range es {
			if e.Name == name && !yield(e) {
				return
			}
		}
	}
}

// Attr returns the value of the attribute with this name and no namespace, or "".
func (e *Element) Attr(local string) string {
	for _, attr := range e.Attrs {
		if attr.Name == (xml.Name{Local: local}) {
			return attr.Value
		}
	}
	return ""
}

// leftovers is the Extensions of a feed or item, as the place for what no reader takes.
type leftovers Elements

func (l *leftovers) AddElement(e element) { kit.Add(e.Scope, l, copyElement(e)) }

func (l *leftovers) AddMember(m member) {
	addMember((*Elements)(l), m, cmp.Or(m.WrittenKey(), m.Key()))
}

func newElement(s *kit.Scope, name xml.Name) *Element {
	e := kit.New[Element](s)
	e.Name = shareName(s, name)
	return e
}

func shareName(s *kit.Scope, name xml.Name) xml.Name {
	return xml.Name{Space: kit.Share(s, name.Space), Local: kit.Share(s, name.Local)}
}

func copyElement(e element) *Element {
	out := newElement(e.Scope, e.WrittenName())
	for name, v := range e.Attrs() {
		kit.Add(e.Scope, &out.Attrs, xml.Attr{Name: shareName(e.Scope, name), Value: v.Verbatim()})
	}
	out.Text = e.Content(func(child element, tail string) {
		copied := copyElement(child)
		copied.Tail = tail
		kit.Add(e.Scope, &out.Children, copied)
	})
	return out
}

// addMember adds one element, or one for each value of an array.
func addMember(list *Elements, m member, name string) {
	for v := range m.List() {
		e := newElement(m.Scope, xml.Name{Local: name})
		e.Text, e.Literal, e.InArray = v.Content(), v.IsLiteral(), m.IsList()
		if v.IsList() {
			addMember(&e.Children, v, name)
		}
		for child := range v.Members() {
			addMember(&e.Children, child, child.WrittenKey())
		}
		kit.Add(m.Scope, list, e)
	}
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
