package safehtml

import (
	"cmp"
	"strings"

	"golang.org/x/net/html"
	"golang.org/x/net/html/atom"

	"github.com/anyfeed-go/anyfeed/internal/htmltext"
	"github.com/anyfeed-go/anyfeed/internal/picture"
	"github.com/anyfeed-go/anyfeed/internal/urlref"
)

// maxBase keeps many short links under a long base from multiplying the output.
const maxBase = 2048

func asBase(url string) string {
	if !urlref.IsWeb(url) || len(url) > maxBase {
		return ""
	}
	return urlref.WithoutUser(url)
}

// resolve returns ref as an absolute http or https URL, or "".
func (r *renderer) resolve(ref string) string {
	switch ref = urlref.Clean(ref); {
	case len(ref) > 4 && strings.EqualFold(ref[:4], "www."):
		ref = "http://" + ref // typed without a scheme, and not meant as a file of the publisher's
	case r.base == "" && strings.HasPrefix(ref, "//"):
		ref = "https:" + ref
	}
	if ref = urlref.Resolve(r.base, ref); !urlref.IsWeb(ref) {
		return ""
	}
	if scheme := urlref.Scheme(ref); !strings.HasPrefix(ref, scheme) {
		ref = scheme + ref[len(scheme):]
	}
	if strings.HasSuffix(ref, "://") {
		return ""
	}
	return urlref.Escape(ref)
}

// destination returns where a link leads, or "" if it may not.
func (r *renderer) destination(href string) string {
	switch href = urlref.Clean(href); {
	case urlref.Scheme(href) == "mailto":
		return urlref.Escape("mailto" + href[len("mailto"):])
	case strings.HasPrefix(href, "#"):
		href = urlref.Resolve(cmp.Or(r.page, r.base), href) // the base is often the feed, which has no such place
	}
	return r.resolve(href)
}

func (r *renderer) link(n *html.Node, at place) {
	var url string
	if href := picture.Attr(n.Attr, "href"); href != "" && !at.link {
		if url = r.localLink(href); url == "" {
			url = r.destination(href)
		}
	}
	if url == "" {
		r.anchor(n)
		r.children(n, at)
		return
	}
	r.startLink(url)
	r.attrs(n)
	r.out = append(r.out, '>')
	r.children(n, at.inside(atom.A, roles[atom.A]))
	r.close(atom.A)
	for _, l := range r.afterLink {
		r.out = append(r.out, ' ')
		r.textLink(l, at)
	}
	r.afterLink = r.afterLink[:0]
}

func (r *renderer) startLink(url string) {
	r.open(atom.A)
	if r.attr("href", url); url[0] == '#' {
		return
	}
	// noreferrer also keeps a new tab from reaching back to the page.
	r.out = append(r.out, ` rel="`+linkRel+`"`...)
	if r.NewTab && urlref.IsWeb(url) {
		r.attr("target", "_blank")
	}
}

// link is one that the publisher did not write as such.
type link struct{ url, text string }

func (r *renderer) textLink(l link, at place) {
	switch {
	case l.url == "":
		r.escape(l.text, htmltext.InText)
	case at.link:
		r.afterLink = append(r.afterLink, l)
	default:
		r.startLink(l.url)
		r.out = append(r.out, '>')
		r.escape(l.text, htmltext.InText)
		r.close(atom.A)
	}
}
