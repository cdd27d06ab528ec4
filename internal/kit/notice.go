package kit

import (
	"slices"

	"github.com/anyfeed-go/anyfeed/internal/damage"
)

// withoutNotice takes a server's notices out of an id or a URL.
func (v Value) withoutNotice(text string) string {
	if !damage.MayHoldNotice(text) {
		return text
	}
	const maxSearched = 8 << 20 // the search is a hundred times slower than parsing
	if v.doc.searchedForNotices += len(text); v.doc.searchedForNotices > maxSearched {
		v.Warn("may hold a server's notice")
		return text
	}
	return damage.WithoutNotices(text, func(notice string) { v.Damage(damage.ServerNotice, []byte(notice)) })
}

// Damage reports a fault in the element or member that is being read.
func (s *Scope) Damage(kind damage.Kind, detail []byte) { s.doc.Damage(kind, s.doc.offset, detail) }

// HasNotice reports whether an element's text has a server's notice in it.
func (e Element) HasNotice() bool { return damage.ReadsAsNotice(e.Text().text) }

// ID returns an id as written, but for any server's notice.
func (v Value) ID() string { return v.withoutNotice(v.Verbatim()) }

// Token is Text for an element that holds an id or a URL, where markup has no place.
func (e Element) Token() Value {
	text := e.Text()
	if !e.HasChildren() {
		return text
	}
	if e.HoldsOnlyForeign() {
		return e.OwnText().Or(text)
	}
	if !damage.ReadsAsNotice(text.text) {
		e.doc.Damage(damage.RawHTML, e.node.Offset(), []byte(e.node.Qualified))
		return text
	}
	e.doc.Damage(damage.ServerNotice, e.node.Offset(), text.text)
	before, after := e.doc.xml.Edges(e.node)
	return e.Value(slices.Concat(before, after))
}
