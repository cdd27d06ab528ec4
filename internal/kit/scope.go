package kit

import (
	"cmp"
	"strings"

	"github.com/anyfeed-go/anyfeed/internal/damage"
	"github.com/anyfeed-go/anyfeed/internal/urlref"
)

const nsXML = "http://www.w3.org/XML/1998/namespace"

// Scope is a place in a document, with what xml:base and xml:lang say there.
type Scope struct {
	doc  *Document
	base string // may itself be relative, to the document's
	lang string
}

func (e Element) ownScope() *Scope {
	own := *e.Scope
	if base := urlref.Clean(e.AttrIn(nsXML, "base").Verbatim()); base != "" && e.doc.Input.Expand(len(own.base)) {
		own.base = urlref.Resolve(own.base, base)
	}
	if lang := e.doc.xml.Attr(e.node, nsXML, "lang"); lang != nil {
		own.lang = e.Value(lang).LiteralLine()
	}
	return &own
}

// Lang returns the xml:lang that is in force.
func (s *Scope) Lang() string { return s.lang }

// Failed reports whether the parse has ended in an error, so that a long loop should end too.
func (s *Scope) Failed() bool { return s.doc.Input.Err() != nil }

// Redirect gives what is left over during read to other leftovers, such as those of an item.
func (s *Scope) Redirect(leftovers Leftovers, read func()) {
	outer := s.doc.leftovers
	s.doc.leftovers = leftovers
	read()
	s.doc.leftovers = outer
}

// BaseRank orders the stand-ins for xml:base.
type BaseRank uint8

// The site, the address that the feed gives for itself, and the one that it came from, which is the best.
const (
	SiteBase BaseRank = iota + 1
	SelfBase
	DocumentBase
)

// OfferBase makes url the document's base, unless it has one of this rank or a better one.
func (s *Scope) OfferBase(rank BaseRank, url string) {
	if d := s.doc; rank > d.baseRank && urlref.IsWeb(url) {
		d.base, d.baseRank = urlref.WithoutUser(urlref.WithoutQuery(url)), rank
	}
}

// BaseURL returns the base that is in force, or "" if none is of use.
func (s *Scope) BaseURL() string {
	d := s.doc
	if s.base == "" || !d.Input.Expand(len(d.base)+len(s.base)) {
		return d.base
	}
	if base := urlref.WithoutUser(urlref.Resolve(d.base, s.base)); urlref.IsWeb(base) || strings.HasPrefix(base, "/") {
		return base
	}
	return d.base
}

// URL returns the value as a resolved and checked URL.
func (v Value) URL() string { return v.Resolve(v.Verbatim()) }

// Resolve does the same for any reference.
func (s *Scope) Resolve(ref string) string {
	if urlref.IsCleanWeb(ref) {
		return ref
	}
	if ref = urlref.Clean(ref); ref == "" {
		return ""
	}
	switch urlref.Scheme(ref) {
	case "":
		base, in := s.BaseURL(), s.doc.Input
		if host, _, _ := strings.Cut(ref, "/"); strings.HasPrefix(host, "www.") && strings.Count(host, ".") > 1 {
			return cmp.Or(urlref.Scheme(base), "http") + "://" + ref // typed without its scheme
		}
		if !in.Expand(len(base)) || !in.Charge(len(base)) {
			return ""
		}
		return urlref.Resolve(base, ref)
	case "javascript", "vbscript", "data":
		Value{s, []byte(ref)}.WarnAs(damage.CodeUnsafeURL, "was dropped")
		return ""
	}
	return ref
}
