package kit

import (
	"encoding/xml"
	"iter"
	"slices"
	"strings"

	"github.com/anyfeed-go/anyfeed/internal/chars"
	"github.com/anyfeed-go/anyfeed/internal/xmlread"
)

// Element is an XML element as a reader sees it. It is valid until the walk moves on to the next item or field.
type Element struct {
	*Scope
	node *xmlread.Node
}

// NewElement returns the element for a node that stands in the scope.
func NewElement(s *Scope, node *xmlread.Node) Element {
	e := Element{s, node}
	if node.HasXMLAttrs {
		e.Scope = e.ownScope()
	}
	return e
}

// Name returns the local name in lower case, which is what readers switch on.
func (e Element) Name() string { return e.node.Lower }

// Space returns the URI of the namespace.
func (e Element) Space() string { return e.node.Space.URI }

// SpaceID returns the number that the grammar gave the namespace.
func (e Element) SpaceID() int { return e.node.Space.ID }

// In reports whether the element is in this namespace.
func (e Element) In(uri string) bool { return e.Space() == uri }

// Exists reports whether e is not the zero Element.
func (e Element) Exists() bool { return e.node != nil }

// Text returns the text of the element and its descendants.
func (e Element) Text() Value { return Value{e.Scope, e.doc.xml.Text(e.node)} }

// TextForID is Text as the recipe for derived ids has it, which must never change.
func (e Element) TextForID() Value { return Value{e.Scope, e.doc.xml.StableText(e.node)} }

// WholeText is Text for an element whose children say nothing but that, so that none is left over.
func (e Element) WholeText() Value {
	e.node.Visited = true
	return e.Text()
}

// OwnText returns the text outside the child elements.
func (e Element) OwnText() Value { return Value{e.Scope, e.doc.xml.OwnText(e.node)} }

// HoldsOnlyForeign reports whether e has children, and all are of other vocabularies.
func (e Element) HoldsOnlyForeign() bool { return e.doc.xml.HoldsOnlyForeign(e.node) }

// HasAttrs reports whether the element has any attribute.
func (e Element) HasAttrs() bool { return e.node.HasAttrs() }

// Attr returns the attribute with this lower-case name and no namespace.
func (e Element) Attr(name string) Value {
	if !e.node.MayHave(name) {
		return Value{Scope: e.Scope}
	}
	return e.AttrIn("", name)
}

// HasAttr reports whether there is such an attribute, even an empty one.
func (e Element) HasAttr(name string) bool { return e.node.HasAttr(name) }

// AttrText returns the attribute as written, except that a line break is a space, as XML says.
func (e Element) AttrText(name string) string {
	v := e.Attr(name)
	if !chars.IsOneLine(v.text) {
		for attr := range e.doc.xml.Attrs(e.node) {
			if attr.Lower == name && attr.URI == "" {
				return e.Value(attr.Value).Verbatim()
			}
		}
	}
	return v.Verbatim()
}

// AttrIn returns the attribute with this namespace and lower-case name.
func (e Element) AttrIn(uri, name string) Value {
	return Value{e.Scope, e.doc.xml.Attr(e.node, uri, name)}
}

// Attrs yields each attribute's name and its untrimmed value.
func (e Element) Attrs() iter.Seq2[xml.Name, Value] {
	return func(yield func(xml.Name, Value) bool) {
		for attr := range e.doc.xml.Attrs(e.node) {
			if !yield(xml.Name{Space: attr.URI, Local: attr.Local}, Value{e.Scope, attr.Value}) {
				return
			}
		}
	}
}

// Children yields the child elements, for a look at them. To read them, use Each.
func (e Element) Children() iter.Seq[Element] {
	return func(yield func(Element) bool) {
		for node := range e.doc.xml.Children(e.node) {
			if e.Failed() || !yield(NewElement(e.Scope, node)) {
				return
			}
		}
	}
}

// HasChildren reports whether there is any child element.
func (e Element) HasChildren() bool { return e.doc.xml.HasChildren(e.node) }

// HasChild reports whether a child, of any namespace, has one of these lower-case names.
func (e Element) HasChild(names ...string) bool {
	for node := range e.doc.xml.Children(e.node) {
		if slices.Contains(names, node.Lower) {
			return true
		}
	}
	return false
}

// Each offers read the children that are of e's vocabulary, and leaves the others over, whatever their names.
// Like all readers, it reports whether e is dealt with, which it always is.
func (e Element) Each(read func(Element) bool) bool { return e.each(read, true, "") }

// IsKin reports whether a child is of e's vocabulary. It is too if it only lacks the prefix, and so has fallen into the document's own.
func (e Element) IsKin(child Element) bool {
	return child.Space() == e.Space() || child.SpaceID() == CoreID
}

// CoreID is the number that a grammar must give the namespace of the document's own format.
const CoreID = 0

// EachAny is Each for the children of every namespace.
func (e Element) EachAny(read func(Element) bool) bool { return e.each(read, false, "") }

func (e Element) each(read func(Element) bool, onlyKin bool, onlyName string) bool {
	e.node.Visited = true
	d := e.doc
	for node := d.xml.FirstChild(e.node); node != nil && !e.Failed(); node = d.xml.NextChild(e.node, node) {
		if child := NewElement(e.Scope, node); onlyKin && !e.IsKin(child) || onlyName != "" && node.Lower != onlyName {
			d.offset = node.Offset()
			d.leftovers.AddElement(child)
		} else {
			child.Offer(read)
		}
	}
	d.offset = e.node.Offset()
	return true
}

// EachNamed offers read those of one name.
func (e Element) EachNamed(name string, read func(Element) bool) bool {
	return e.each(read, true, name)
}

// CountNamed returns how many children have this lower-case name.
func (e Element) CountNamed(name string) (n int) {
	for node := range e.doc.xml.Children(e.node) {
		if node.Lower == name {
			n++
		}
	}
	return n
}

// Offer gives e to read. If read does not take it, it is left over, and so are the children of one whose reader did not look inside.
func (e Element) Offer(read func(Element) bool) {
	if e.doc.offset = e.node.Offset(); !read(e) {
		e.doc.leftovers.AddElement(e)
	} else if !e.node.IsLeaf() && !e.node.Visited {
		e.EachAny(func(Element) bool { return false })
	}
}

// WrittenName returns the namespace and the local name in its own letter case.
func (e Element) WrittenName() xml.Name { return xml.Name{Space: e.Space(), Local: e.node.Local} }

// Content returns the untrimmed text before the first child, and passes on each child with the text that follows it.
func (e Element) Content(visit func(child Element, tail string)) (text string) {
	d := e.doc
	if e.node.IsLeaf() {
		return d.own(d.xml.LeafText(e.node))
	}
	var run strings.Builder
	child := Element{Scope: e.Scope}
	endRun := func() {
		if child.Exists() {
			visit(child, run.String())
		} else {
			text = run.String()
		}
		run.Reset()
	}
	for piece := range d.xml.Content(e.node) {
		if e.Failed() {
			break
		}
		if piece.Element != nil {
			endRun()
			child.node = piece.Element
		} else if part := d.xml.PieceText(piece); d.Input.Charge(len(part)) {
			run.Write(part)
		}
	}
	endRun()
	return text
}
