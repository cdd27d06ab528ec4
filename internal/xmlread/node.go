package xmlread

import (
	"iter"
	"slices"
)

// Sizes in memory, for the budget.
const nodeSize, spanSize = 80, 24

type nodeKind uint8

const (
	elementNode nodeKind = iota
	cdataNode
	nestedCDATANode
	skippedNode // a comment, an instruction or a stray end tag
)

// Node is an element. Plain text needs no node: it is whatever lies between the nodes.
type Node struct {
	*shape
	Space *Namespace
	Role  Role
	// Unclosed tells that the end tag is missing.
	Unclosed bool
	// Skipped tells that Reader.Known knew the record.
	Skipped bool
	// Visited tells that the element's content has been asked for.
	Visited bool

	kind                      nodeKind
	cut                       bool
	start, body, bodyEnd, end int // offsets: the start tag is start to body, and the end tag bodyEnd to end
	index, next               int // next is the first node that is no descendant
	values                    int // the index of its first attribute value
}

// span is an attribute value. The namespace is set if the attribute has a prefix.
type span struct {
	start, end int
	space      *Namespace
}

// Offset returns where the element starts in the input's window.
func (n *Node) Offset() int { return n.start }

// ClosesItself reports whether the element is written as <a/>.
func (n *Node) ClosesItself() bool { return n.selfClosing }

// IsLeaf reports whether the element holds nothing but plain text.
func (n *Node) IsLeaf() bool { return n.next == n.index+1 }

func (r *Reader) addNode() *Node {
	index := len(r.nodes)
	if index%1024 == 1023 {
		r.in.Reserve(&r.reserved.nodes, index*nodeSize)
	}
	if index == cap(r.nodes) {
		r.nodes = slices.Grow(r.nodes, max(index, 64))
	}
	r.nodes = r.nodes[:index+1]
	node := &r.nodes[index]
	node.index, node.next = index, index+1
	node.Role, node.Unclosed, node.Skipped, node.Visited, node.cut = Plain, false, false, false, false
	return node
}

func (r *Reader) addElement(t tag, offset, values int) *Node {
	node := r.addNode()
	node.kind, node.values = elementNode, values
	node.start, node.body, node.bodyEnd, node.end = offset, t.end, t.end, t.end
	if node.shape = t.shape; t.shape.declares {
		r.bind(node)
	}
	node.Space = r.resolve(t.shape.prefix, offset)
	if t.shape.hasForeignAttrs {
		r.resolveAttrs(node)
	}
	return node
}

// dropElement undoes addElement.
func (r *Reader) dropElement(node *Node, bindings int) {
	r.unbind(bindings)
	r.nodes, r.values = r.nodes[:node.index], r.values[:node.values]
}

// addSection adds anything that is not an element, and moves past it.
func (r *Reader) addSection(kind nodeKind, start, body, bodyEnd, end int) {
	node := r.addNode()
	node.kind = kind
	node.start, node.body, node.bodyEnd, node.end = start, body, bodyEnd, end
	r.pos = end
}

// FirstChild returns the first child element of n, or nil.
func (r *Reader) FirstChild(n *Node) *Node { return r.elementFrom(n.index+1, n.next) }

// NextChild returns the element that follows child in n, or nil.
func (r *Reader) NextChild(n, child *Node) *Node { return r.elementFrom(child.next, n.next) }

func (r *Reader) elementFrom(index, limit int) *Node {
	for ; index < limit; index++ {
		if r.nodes[index].kind == elementNode {
			return &r.nodes[index]
		}
	}
	return nil
}

// Children yields the child elements of n.
func (r *Reader) Children(n *Node) iter.Seq[*Node] {
	return func(yield func(*Node) bool) {
		for child := r.FirstChild(n); child != nil && yield(child); {
			child = r.NextChild(n, child)
		}
	}
}

// HasChildren reports whether n has a child element.
func (r *Reader) HasChildren(n *Node) bool { return r.FirstChild(n) != nil }

// StartTag returns the start tag of n as it was written.
func (r *Reader) StartTag(n *Node) []byte { return r.in.Buf[n.start:n.body] }

// Source returns all of n as it was written, or a container's start tag.
func (r *Reader) Source(n *Node) []byte { return r.in.Buf[n.start:n.end] }
