package anyfeed

import (
	"cmp"
	"encoding/xml"
	"iter"
	"slices"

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

// standIn is the value of an element that has no field of its own, and fills another's if that stays empty.
// It may be outranked, and no element may be lost. So its element goes to Extensions
// at first, and is taken out again if the field ends up saying the same.
type standIn[T comparable] struct {
	Value T
	spare int // its element's place in Extensions, counting from 1
}

// keep is kit.Keep, but leaves the element to spares. These are nil if nothing can outrank the value.
func (s *standIn[T]) keep(spares *Elements, v T) bool {
	var zero T
	if spares == nil || v == zero || s.Value != zero {
		return kit.Keep(&s.Value, v)
	}
	s.Value, s.spare = v, len(*spares)+1
	return false
}

// retract marks the element for dropRetracted, if the field has its value.
func (s *standIn[T]) retract(spares Elements, field T) {
	if s.spare > 0 && s.Value == field {
		spares[s.spare-1] = nil
	}
}

func dropRetracted(spares Elements) Elements {
	if spares = slices.DeleteFunc(spares, func(e *Element) bool { return e == nil }); len(spares) == 0 {
		return nil
	}
	return spares
}
