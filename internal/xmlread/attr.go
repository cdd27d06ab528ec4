package xmlread

import (
	"bytes"
	"iter"
	"slices"

	"github.com/anyfeed-go/anyfeed/internal/chars"
)

// Attr is an attribute other than a namespace declaration.
type Attr struct {
	*Name
	// URI is empty for an attribute without a prefix.
	URI   string
	Value []byte
}

// resolveAttrs notes the namespaces of prefixed attributes while their declarations are in force.
func (r *Reader) resolveAttrs(n *Node) {
	for i := range n.attrs {
		if attr := &n.attrs[i]; attr.Prefix != "" && attr.declares == nil && attr.value >= 0 {
			r.values[n.values+attr.value].space = r.resolve(attr.prefix, n.start)
		}
	}
}

func (r *Reader) attrValue(n *Node, attr *attrName) []byte {
	if attr.value < 0 {
		return nil
	}
	value := &r.values[n.values+attr.value]
	if chars.IsOneLine(r.in.Buf[value.start:value.end]) {
		return r.decode(value.start, value.end)
	}
	// As XML says, a line break or tab is a space unless it is written as a reference.
	from := len(r.text)
	for start := value.start; start <= value.end && r.growText(1); {
		length := bytes.IndexAny(r.in.Buf[start:value.end], "\n\t")
		if length < 0 {
			r.appendDecoded(start, value.end)
			break
		}
		r.appendDecoded(start, start+length)
		r.text, start = append(r.text, ' '), start+length+1
	}
	return r.text[from:]
}

func (r *Reader) attrURI(n *Node, attr *attrName) string {
	if attr.Prefix == "" || attr.value < 0 {
		return ""
	}
	return r.values[n.values+attr.value].space.URI
}

// HasAttrs reports whether the element has any attribute.
func (n *Node) HasAttrs() bool { return n.attrBits != 0 }

// MayHave is a quick test that is false for most of the attributes that an element lacks.
func (n *Node) MayHave(lower string) bool { return n.attrBits&nameBit(lower) != 0 }

func nameBit(name string) uint64 { return 1 << ((uint(name[0]) + 7*uint(len(name))) % 64) }

// Attr returns the trimmed value of the first attribute with this namespace and lower-case name, or nil.
// It keeps line breaks, so that a URL which an editor has wrapped can be joined again.
func (r *Reader) Attr(n *Node, uri, lower string) []byte {
	bit := nameBit(lower)
	for i := range n.attrs {
		if attr := &n.attrs[i]; attr.bit == bit && attr.Lower == lower && attr.value >= 0 && attr.declares == nil && r.attrURI(n, attr) == uri {
			value := &r.values[n.values+attr.value]
			return bytes.TrimSpace(r.decode(value.start, value.end))
		}
	}
	return nil
}

// NameAt names the element at offset for a message, and its attribute too if one holds this text.
func (r *Reader) NameAt(offset int, text []byte) string {
	i, found := slices.BinarySearchFunc(r.nodes, offset, func(n Node, offset int) int { return n.start - offset })
	if !found {
		return "the value"
	}
	n := &r.nodes[i]
	for attr := range r.Attrs(n) {
		if bytes.Equal(bytes.TrimSpace(attr.Value), text) && len(text) > 0 {
			return n.Qualified + " " + attr.Qualified
		}
	}
	return n.Qualified
}

// Attrs yields the attributes of n in order, each with its line breaks and tabs as spaces.
func (r *Reader) Attrs(n *Node) iter.Seq[Attr] {
	return func(yield func(Attr) bool) {
		for i := range n.attrs {
			attr := &n.attrs[i]
			if attr.declares == nil && !yield(Attr{attr.Name, r.attrURI(n, attr), r.attrValue(n, attr)}) {
				return
			}
		}
	}
}

// Declared yields the namespaces that the open containers declare.
func (r *Reader) Declared() iter.Seq[*Namespace] {
	return func(yield func(*Namespace) bool) {
		for _, b := range r.bindings {
			if !yield(b.prefix.declared) {
				return
			}
		}
	}
}

// HasAttr reports whether n has an attribute with this lower-case name and no prefix.
func (n *Node) HasAttr(lower string) bool {
	return slices.ContainsFunc(n.attrs, func(attr attrName) bool { return attr.Lower == lower && attr.Prefix == "" })
}
