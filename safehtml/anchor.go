package safehtml

import (
	"bytes"
	"crypto/sha256"
	"fmt"
	"net/url"
	"strconv"
	"strings"

	"golang.org/x/net/html"
	"golang.org/x/net/html/atom"

	"github.com/anyfeed-go/anyfeed/internal/picture"
	"github.com/anyfeed-go/anyfeed/internal/urlref"
)

const idPrefix = "notes-"

// anchors are the elements that links within the notes lead to, such as footnotes. They alone
// get an id, made of a digest and a count. A publisher chooses no part of it, and so cannot
// take the name of something in the page, or of a footnote of another item.
type anchors struct {
	prefix string
	count  int
	byName map[string]string     // the new id for the publisher's id or name
	byNode map[*html.Node]string // those that are still to be written
}

// findAnchors gives ids to the targets of the links in a tree.
func (r *renderer) findAnchors(root *html.Node, markup []byte) {
	if r.anchors.byName, r.anchors.byNode = nil, nil; bytes.IndexByte(markup, '#') < 0 {
		return
	}
	var wanted map[string]bool
	for n := range root.Descendants() {
		if n.DataAtom != atom.A {
			continue
		}
		if name := r.fragment(picture.Attr(n.Attr, "href")); name != "" {
			if wanted == nil {
				wanted = map[string]bool{}
			}
			wanted[name] = true
		}
	}
	if wanted == nil {
		return
	}
	r.anchors.byName, r.anchors.byNode = map[string]string{}, map[*html.Node]string{}
	r.nameAnchors(root, wanted)
}

func (r *renderer) nameAnchors(parent *html.Node, wanted map[string]bool) {
	for n := range parent.ChildNodes() {
		for _, a := range n.Attr {
			if a.Key != "id" && (a.Key != "name" || n.DataAtom != atom.A) {
				continue
			}
			if name := decoded(a.Val); wanted[name] {
				delete(wanted, name) // of two with one name, the first counts
				if r.anchors.byNode[n] == "" {
					r.anchors.byNode[n] = r.newID()
				}
				r.anchors.byName[name] = r.anchors.byNode[n]
			}
		}
		if n.Namespace == "" { // a formula is written as a whole
			r.nameAnchors(n, wanted)
		}
	}
}

func (r *renderer) newID() string {
	if r.anchors.prefix == "" {
		digest := sha256.New()
		if it := r.item; it != nil {
			fmt.Fprintf(digest, "%q %q %d ", it.ID, it.Title, it.Published.Unix())
		}
		fmt.Fprintf(digest, "%q %q %s", r.page, r.base, r.markup)
		r.anchors.prefix = fmt.Sprintf("%s%x-", idPrefix, digest.Sum(nil)[:8])
	}
	r.anchors.count++
	return r.anchors.prefix + strconv.Itoa(r.anchors.count)
}

// fragment returns the name of the place in the post that href leads to, or "" if it leads elsewhere.
// Some generators make every link absolute: against the post's URL, or the feed's.
func (r *renderer) fragment(href string) string {
	document, name, _ := strings.Cut(href, "#")
	if name == "" {
		return ""
	}
	if document = urlref.Clean(document); document != "" {
		document = urlref.Resolve(r.base, document)
		if !isDocument(r.page, document) && !isDocument(r.base, document) {
			return ""
		}
	}
	return decoded(strings.TrimSpace(name))
}

// isDocument allows url what feeds add to their links, such as "?utm_source=rss".
func isDocument(url, document string) bool {
	rest, ok := strings.CutPrefix(url, document)
	return ok && (rest == "" || rest[0] == '#' || rest[0] == '?')
}

func decoded(name string) string {
	if plain, err := url.PathUnescape(name); err == nil {
		return plain
	}
	return name
}

// localLink returns the new href for a link within the notes, or "".
func (r *renderer) localLink(href string) string {
	if len(r.anchors.byName) > 0 {
		if id := r.anchors.byName[r.fragment(href)]; id != "" {
			return "#" + id
		}
	}
	return ""
}

// claim returns the id of n, if it has one and nothing has written it yet.
func (a *anchors) claim(n *html.Node) string {
	id := a.byNode[n]
	if id != "" {
		delete(a.byNode, n)
	}
	return id
}

// anchor marks the place of an element that is not itself written, if a link leads there.
func (r *renderer) anchor(n *html.Node) {
	if id := r.anchors.claim(n); id != "" {
		r.out = append(r.out, `<span id="`+id+`"></span>`...)
	}
}
