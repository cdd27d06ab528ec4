package anyfeed

import (
	"encoding/xml"
	"iter"
	"strings"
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

// newElement charges for the names too: they are shared here, but not once the result is stored.
func (d *document) newElement(name xml.Name) *Element {
	d.in.Charge(sizeOf[Element]() + len(name.Space) + len(name.Local))
	return &Element{Name: name}
}

// extension copies e into the result.
func (e element) extension() *Element {
	d := e.document
	out := d.newElement(xml.Name{Space: e.Space.URI, Local: e.Local})
	for attr := range d.xml.Attrs(e.Node) {
		d.in.Charge(len(attr.URI) + len(attr.Local))
		add(d, &out.Attrs, xml.Attr{Name: xml.Name{Space: attr.URI, Local: attr.Local}, Value: d.own(attr.Value)})
	}
	if e.IsLeaf() {
		out.Text = d.own(d.xml.LeafText(e.Node))
		return out
	}
	var text strings.Builder
	field := &out.Text
	for piece := range d.xml.Content(e.Node) {
		if d.in.Err() != nil {
			break
		}
		if piece.Element == nil {
			if part := d.xml.PieceText(piece); d.in.Charge(len(part)) {
				text.Write(part)
			}
			continue
		}
		child := element{piece.Element, e.scope}.extension()
		add(d, &out.Children, child)
		*field, field = text.String(), &child.Tail
		text.Reset()
	}
	*field = text.String()
	return out
}
