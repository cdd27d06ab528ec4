package kit

import (
	"iter"

	"github.com/anyfeed-go/anyfeed/internal/damage"
	"github.com/anyfeed-go/anyfeed/internal/jsonread"
)

// Member is a JSON value as a reader sees it. It is valid until the walk moves on to the next item or field.
type Member struct {
	*Scope
	value *jsonread.Value
	key   string
}

// NewMember returns the member for a value of the document's JSON reader.
func NewMember(s *Scope, v *jsonread.Value) Member {
	return Member{s, v, s.doc.json.LowerKey(v)}
}

// Key returns the name in lower case, which is what readers switch on. The values of a list have the list's.
func (m Member) Key() string { return m.key }

// WrittenKey returns the name in its own letter case.
func (m Member) WrittenKey() string { return string(m.doc.json.Key(m.value)) }

// IsList reports whether the value is an array.
func (m Member) IsList() bool { return m.value.Kind == jsonread.Array }

// IsObject reports whether the value is an object.
func (m Member) IsObject() bool { return m.value.Kind == jsonread.Object }

// IsLiteral reports whether the value is a number, a flag or null.
func (m Member) IsLiteral() bool {
	return m.value.Kind == jsonread.Literal || m.value.Kind == jsonread.Null
}

// Text returns a string, number or flag. Any other value is in the wrong place, and is left over.
func (m Member) Text() Value {
	if m.IsList() || m.IsObject() {
		m.doc.Warn(damage.CodeValue, m.value.Offset(), func() string { return m.key + " is a list or an object where text belongs" })
		m.doc.leftovers.AddMember(m)
	}
	text := m.Value(m.doc.json.Text(m.value))
	if m.IsLiteral() && text.Is("false") {
		text.text = nil // PHP's way to say nothing
	}
	return text
}

// Content returns the untrimmed text of a string, number or flag.
func (m Member) Content() string { return m.doc.own(m.doc.json.Text(m.value)) }

// Members yields the members of an object, and nothing for any other value.
func (m Member) Members() iter.Seq[Member] {
	return func(yield func(Member) bool) {
		for v := range m.doc.json.Children(m.value) {
			if !m.IsObject() || m.Failed() || !yield(NewMember(m.Scope, v)) {
				return
			}
		}
	}
}

// List yields the values of an array. A lone value counts as a list of one.
func (m Member) List() iter.Seq[Member] {
	return func(yield func(Member) bool) {
		if !m.IsList() {
			yield(m)
			return
		}
		for v := range m.doc.json.Children(m.value) {
			if m.Failed() || !yield(Member{m.Scope, v, m.key}) {
				return
			}
		}
	}
}

// Get returns the text of an object's first member with this key.
func (m Member) Get(key string) Value {
	for child := range m.Members() {
		if child.key == key {
			return m.Value(m.doc.json.Text(child.value))
		}
	}
	return Value{Scope: m.Scope}
}

// Each offers every member of an object to read.
func (m Member) Each(read func(Member) bool) {
	for child := range m.Members() {
		child.Offer(read)
	}
}

// Offer gives m to read. If read does not take it, it is left over.
func (m Member) Offer(read func(Member) bool) {
	if m.doc.offset = m.value.Offset(); !read(m) {
		m.doc.leftovers.AddMember(m)
	}
}
