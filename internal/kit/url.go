package kit

import (
	"cmp"
	"strings"

	"github.com/anyfeed-go/anyfeed/internal/damage"
	"github.com/anyfeed-go/anyfeed/internal/urlref"
)

// bases are the stand-ins for xml:base, the best first. The feed gives the last two, and they may be relative.
type bases struct {
	document, self, site string
	inForce, settledSite string
}

// OfferSelf notes the address that the feed gives for itself.
func (s *Scope) OfferSelf(url string) { s.doc.offerBase(&s.doc.bases.self, url) }

// OfferSite notes the feed's web site.
func (s *Scope) OfferSite(url string) { s.doc.offerBase(&s.doc.bases.site, url) }

// offerBase keeps the first URL that is absolute, or else the first of any.
func (d *Document) offerBase(base *string, url string) {
	if url == "" || *base != "" && (urlref.IsWeb(*base) || !urlref.IsWeb(url)) {
		return
	}
	*base = url
	b := &d.bases
	if b.inForce = b.document; b.inForce == "" {
		b.inForce = asBase(d.settleURL(b.site))
		b.inForce = cmp.Or(asBase(d.settleURL(b.self)), b.inForce)
	}
	b.settledSite = urlref.WithoutUser(d.settleURL(b.site))
}

func asBase(url string) string {
	if !urlref.IsWeb(url) {
		return ""
	}
	return urlref.WithoutUser(urlref.WithoutQuery(url))
}

// DocumentBase returns the URL that the document came from, without its secrets.
func (d *Document) DocumentBase() string { return d.bases.document }

// baseIsFinal reports whether nothing later in the document can change the base.
func (d *Document) baseIsFinal() bool { return d.bases.document != "" || urlref.IsWeb(d.bases.self) }

// baseUnder returns the base where this xml:base is in force, or "" if none is of use.
func (d *Document) baseUnder(xmlBase string) string {
	outer := d.bases.inForce
	if xmlBase == "" || !d.Input.Expand(len(outer)+len(xmlBase)) {
		return outer
	}
	if base := urlref.WithoutUser(urlref.Resolve(outer, xmlBase)); urlref.IsWeb(base) || strings.HasPrefix(base, "/") {
		return base
	}
	return outer
}

// NotesBase returns what URLs inside an item's HTML are relative to: xml:base,
// else the item's page if that is on the feed's site, else that site, else the document's base.
func (s *Scope) NotesBase(xmlBase, page string) string {
	d := s.doc
	base := d.baseUnder(xmlBase)
	if xmlBase != "" {
		return Share(s, base)
	}
	if urlref.IsWeb(d.bases.settledSite) {
		base = d.bases.settledSite
	}
	const maxHost = 300 // comparing with a longer one for each item would not be linear
	if urlref.IsWeb(page) && (base == "" || urlref.SameSite(page, base[:min(len(base), maxHost)])) {
		base = urlref.WithoutUser(page)
	}
	return Share(s, base)
}

// URL returns the value as a checked and resolved URL. While the base may still change, a relative one is a placeholder: see Settle.
func (v Value) URL() string {
	ref := v.Verbatim()
	if ref == "" || urlref.IsCleanWeb(ref) {
		return ref
	}
	if ref = v.check(v.withoutNotice(ref)); ref == "" {
		return ""
	}
	return v.resolveOrPostpone(ref)
}

// Base returns what an empty reference means: xml:base or the document's own URL. The feed's links are no stand-ins here.
func (s *Scope) Base() string {
	switch {
	case s.doc.bases.document != "" || urlref.IsWeb(s.base):
		return s.doc.resolve(s.base, "")
	case s.base != "" && urlref.Scheme(s.base) == "":
		return s.doc.root.resolveOrPostpone(s.base)
	}
	return ""
}

// Resolve checks and resolves any reference, by the base as far as it is known.
func (s *Scope) Resolve(ref string) string {
	if urlref.IsCleanWeb(ref) {
		return ref
	}
	if ref = s.check(ref); ref == "" {
		return ""
	}
	return s.doc.resolve(s.base, ref)
}

// check cleans a reference, and drops one that is dangerous or is none.
func (s *Scope) check(ref string) string {
	ref = urlref.Unescape(urlref.Clean(ref))
	switch scheme := urlref.Scheme(ref); {
	case scheme == "javascript" || scheme == "vbscript" || scheme == "data":
		Value{s, []byte(ref)}.WarnAs(damage.CodeUnsafeURL, "was dropped")
	case urlref.IsWords(ref):
		Value{s, []byte(ref)}.Warn("is not a URL")
	default:
		return ref
	}
	return ""
}

func (s *Scope) resolveOrPostpone(ref string) string {
	if s.doc.baseIsFinal() || urlref.IsWeb(s.base) || urlref.Scheme(ref) != "" {
		return s.doc.resolve(s.base, ref)
	}
	return s.doc.postponeURL(s.base, ref)
}

func (d *Document) resolve(xmlBase, ref string) string {
	if urlref.Scheme(ref) != "" {
		return ref
	}
	base := d.baseUnder(xmlBase)
	if !d.Input.Expand(len(base)) || !d.Input.Charge(len(base)) {
		return ""
	}
	if urlref.LacksScheme(base, ref) {
		return cmp.Or(urlref.Scheme(base), "http") + "://" + ref
	}
	return urlref.Resolve(base, ref)
}
