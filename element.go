package anyfeed

import (
	"bytes"
	"iter"
	"slices"

	"github.com/anyfeed-go/anyfeed/internal/urlref"
	"github.com/anyfeed-go/anyfeed/internal/xmlread"
)

// element is an XML element as the namespaces' readers see it. They switch on its name in lower case.
type element struct {
	*xmlread.Node
	*scope
}

// element returns a child of the scope.
func (s *scope) element(node *xmlread.Node) element {
	e := element{node, s}
	if node.HasXMLAttrs {
		e.scope = e.ownScope()
	}
	return e
}

func (e element) ownScope() *scope {
	own := *e.scope
	if base := urlref.Clean(e.attrIn(nsXML, "base").string()); base != "" && e.document.in.Expand(len(own.base)) {
		own.base = urlref.Resolve(own.base, base)
	}
	if lang := e.document.xml.Attr(e.Node, nsXML, "lang"); lang != nil {
		own.lang = e.value(lang).literalLine()
	}
	return &own
}

func (e element) in(uri string) bool { return e.Space.URI == uri }

func (s *scope) value(text []byte) value { return value{s, bytes.TrimSpace(text)} }

// text returns the text of the element and its descendants.
func (e element) text() value { return value{e.scope, e.document.xml.Text(e.Node)} }

// attr returns the attribute with this lower-case name.
func (e element) attr(name string) value {
	if !e.MayHave(name) {
		return value{scope: e.scope}
	}
	return value{e.scope, e.document.xml.Attr(e.Node, "", name)}
}

func (e element) attrIn(uri, name string) value {
	return value{e.scope, e.document.xml.Attr(e.Node, uri, name)}
}

func (e element) children() iter.Seq[element] {
	return func(yield func(element) bool) {
		for node := range e.document.xml.Children(e.Node) {
			if e.document.in.Err() != nil || !yield(e.element(node)) {
				return
			}
		}
	}
}

func (e element) hasChild(names ...string) bool {
	for node := range e.document.xml.Children(e.Node) {
		if slices.Contains(names, node.Lower) {
			return true
		}
	}
	return false
}

func (e element) count(name string) (n int) {
	for node := range e.document.xml.Children(e.Node) {
		if node.Lower == name {
			n++
		}
	}
	return n
}

// each offers every child to read.
func (e element) each(read func(element) bool) bool {
	e.Visited = true
	d := e.document
	for node := d.xml.FirstChild(e.Node); node != nil && d.in.Err() == nil; node = d.xml.NextChild(e.Node, node) {
		e.element(node).offer(read)
	}
	d.offset = e.Offset()
	return true
}

// eachNamed offers read the children of one name, and leaves the others to Extensions.
func (e element) eachNamed(name string, read func(element) bool) bool {
	return e.each(func(child element) bool { return child.Lower == name && read(child) })
}

// offer gives e to read, and leaves what read does not take to Extensions.
func (e element) offer(read func(element) bool) {
	if e.document.offset = e.Offset(); !read(e) {
		e.leave()
	} else if !e.IsLeaf() && !e.Visited {
		e.leaveChildren()
	}
}

// leave puts an element that no reader took into Extensions.
func (e element) leave() { add(e.document, e.document.extensions, e.extension()) }

// leaveChildren does so for the children of one whose reader did not look inside.
func (e element) leaveChildren() { e.each(func(element) bool { return false }) }
