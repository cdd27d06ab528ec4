package anyfeed

import (
	"cmp"
	"strings"

	"github.com/anyfeed-go/anyfeed/internal/urlref"
)

// scope is what xml:base and xml:lang say at one place in the document.
type scope struct {
	document *document
	base     string // may itself be relative, to the document's
	lang     string
}

// baseRank orders the stand-ins for xml:base.
type baseRank uint8

const (
	siteBase baseRank = iota + 1
	selfBase
	documentBase
)

func (d *document) offerBase(rank baseRank, url string) {
	if rank > d.baseRank && urlref.IsWeb(url) {
		d.base, d.baseRank = urlref.WithoutUser(urlref.WithoutQuery(url)), rank
	}
}

// baseURL returns the base that is in force, or "" if none is of use.
func (s *scope) baseURL() string {
	d := s.document
	if s.base == "" || !d.in.Expand(len(d.base)+len(s.base)) {
		return d.base
	}
	if base := urlref.WithoutUser(urlref.Resolve(d.base, s.base)); urlref.IsWeb(base) || strings.HasPrefix(base, "/") {
		return base
	}
	return d.base
}

// url returns the value as a resolved and checked URL.
func (v value) url() string { return v.resolve(v.string()) }

func (s *scope) resolve(ref string) string {
	if urlref.IsCleanWeb(ref) {
		return ref
	}
	if ref = urlref.Clean(ref); ref == "" {
		return ""
	}
	switch urlref.Scheme(ref) {
	case "":
		base, in := s.baseURL(), s.document.in
		if host, _, _ := strings.Cut(ref, "/"); strings.HasPrefix(host, "www.") && strings.Count(host, ".") > 1 {
			return cmp.Or(urlref.Scheme(base), "http") + "://" + ref // typed without its scheme
		}
		if !in.Expand(len(base)) || !in.Charge(len(base)) {
			return ""
		}
		return urlref.Resolve(base, ref)
	case "javascript", "vbscript", "data":
		value{s, []byte(ref)}.warn(WarnUnsafeURL, "was dropped")
		return ""
	}
	return ref
}

// resolveLateURLs gives the feed's own URLs a base that came only after them.
func (d *document) resolveLateURLs() {
	f, late := &d.feed, &d.root
	urls := append(make([]*string, 0, 8), &f.Link, &f.Icon, &f.logo)
	if f.RSS != nil {
		urls = append(urls, &f.RSS.Image.URL, &f.RSS.Image.Link)
	}
	if f.ITunes != nil {
		urls = append(urls, &f.ITunes.Image)
	}
	for _, url := range urls {
		if *url != "" {
			*url = late.resolve(*url)
		}
	}
	for i := range f.Links {
		f.Links[i].URL = late.resolve(f.Links[i].URL)
	}
}
