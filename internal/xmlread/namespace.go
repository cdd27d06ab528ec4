package xmlread

import (
	"bytes"
	"strings"

	"github.com/anyfeed-go/anyfeed/internal/damage"
)

// Namespace is one declaration, as the Grammar has interpreted it.
type Namespace struct {
	URI string
	ID  int
}

// prefix holds what a prefix means at this point of the document, so that no element needs a lookup.
type prefix struct {
	name       string
	declared   *Namespace
	undeclared *Namespace
}

// binding remembers what a declaration has shadowed.
type binding struct {
	prefix   *prefix
	shadowed *Namespace
}

// prefix interns a prefix.
func (v *vocabulary) prefix(name string) *prefix {
	p := v.prefixes[name]
	if p == nil {
		p = &prefix{name: strings.ToLower(name)}
		v.prefixes[name] = p
	}
	return p
}

// bind applies the namespace declarations of node.
func (r *Reader) bind(node *Node) {
	for i := range node.attrs {
		attr := &node.attrs[i]
		if attr.declares == nil {
			continue
		}
		// Of two declarations in one tag, the later shadows the earlier.
		uri := bytes.TrimSpace(r.attrValue(node, attr))
		if written := r.in.Buf[node.start:node.body]; bytes.IndexByte(uri, '"') >= 0 && bytes.Count(written, []byte{'"'})%2 == 1 {
			uri = bytes.ReplaceAll(uri, []byte{'"'}, nil) // a stray quote must not make the element a foreign one
		}
		space := new(r.grammar.Namespace(attr.declares.name, uri))
		r.bindings = append(r.bindings, binding{attr.declares, attr.declares.declared})
		attr.declares.declared = space
	}
	const bindingSize = 80
	r.in.Reserve(&r.reserved.bindings, len(r.bindings)*bindingSize)
}

// unbind undoes all declarations but the first n.
func (r *Reader) unbind(n int) {
	for i := len(r.bindings) - 1; i >= n; i-- {
		r.bindings[i].prefix.declared = r.bindings[i].shadowed
		r.bindings[i] = binding{}
		r.bindings = r.bindings[:i]
	}
}

func (r *Reader) resolve(p *prefix, offset int) *Namespace {
	if p.declared != nil {
		return p.declared
	}
	if p.undeclared == nil {
		r.assume(p, offset)
	}
	return p.undeclared
}

func (r *Reader) assume(p *prefix, offset int) {
	space := r.grammar.Namespace(p.name, nil)
	p.undeclared, r.undeclared = &space, append(r.undeclared, p)
	if p.name != "" && p.name != "xml" && len(r.open) > 0 {
		r.in.Report(damage.UndeclaredPrefix, offset, []byte(p.name))
	}
}

func (v *vocabulary) forgetUndeclared() {
	for _, p := range v.undeclared {
		p.undeclared = nil
	}
	v.undeclared = v.undeclared[:0]
}
