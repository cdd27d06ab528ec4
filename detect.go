package anyfeed

import (
	"bytes"
	"regexp"
	"strings"

	"github.com/anyfeed-go/anyfeed/internal/damage"
	"github.com/anyfeed-go/anyfeed/internal/sniff"
	"github.com/anyfeed-go/anyfeed/internal/xmlread"
)

// Detect returns the format of a document, given all of it or enough of its start
// to reach the end of the root element's start tag, or a JSON Feed's version.
func Detect(start []byte) (Format, error) {
	d := NewDecoder(bytes.NewReader(start))
	for d.doc != nil && d.doc.feed.Format == "" {
		d.step()
	}
	if d.doc != nil {
		d.end()
	}
	return d.feed.Format, d.err
}

var (
	jsonFeedStart   = regexp.MustCompile(`\{\s*"(version|title|home_page_url|feed_url|description|user_comment|icon|favicon|authors?|language|items)"\s*:`)
	jsonFeedVersion = regexp.MustCompile(`"version"\s*:\s*"https?:[\\/]+jsonfeed\.org`)
	quotingTag      = regexp.MustCompile(`(?i)<(code|script|textarea)\b[^<]*$`)
)

// findJSONFeed returns where a JSON Feed starts behind a server's messages or the start of a web page, or -1.
func findJSONFeed(text []byte) int {
	const maxMessages = 16 << 10
	at := jsonFeedStart.FindIndex(text[:min(len(text), maxMessages)])
	if at == nil || quotingTag.Match(text[:at[0]]) || !jsonFeedVersion.Match(text[at[0]:min(len(text), 4*maxMessages)]) {
		return -1
	}
	return at[0]
}

// detect returns the decoder for the document, or nil after an error.
func (d *document) detect() formatDecoder {
	start := d.Input.SkipSpace(0)
	if d.Input.HasPrefixFold(start, "{") {
		return newJSONDecoder(d, start)
	}
	x := newXMLDecoder(d)
	root, other := x.xml.FindRoot(isFeedRoot)
	if root != nil {
		x.begin(root)
		return x
	}
	d.CloseXML()
	if at := findJSONFeed(d.Input.Buf); at >= 0 && (other == "" || strings.EqualFold(other, "html")) {
		d.Damage(damage.TextBeforeRoot, start, d.Input.Buf[start:at])
		return newJSONDecoder(d, at)
	}
	d.Input.Fail(&sniff.Refusal{Kind: ErrNotFeed, Input: sniff.Text(d.Input.Buf[start:], other, d.Input.Encoding())})
	return nil
}

func (d *document) refuse(what string) {
	d.Input.Fail(&sniff.Refusal{Kind: ErrNotFeed, Input: sniff.Description{What: what}})
}

// isFeedRoot reports whether a feed can start with n.
func isFeedRoot(n *xmlread.Node) bool {
	switch n.Lower {
	case "rss", "rdf", "feed":
		return true
	case "channel":
		return n.Space.ID == coreID
	case "entry":
		return isAtom(n.Space.URI)
	}
	return false
}

// identify sets the format and version from the root element.
// An RDF root proves nothing unless it declares RSS: its channel has to.
func (x *xmlDecoder) identify(root element) {
	feed := &x.feed.Feed
	switch root.Name() {
	case "feed", "entry":
		feed.Format, feed.Version, x.isProven = FormatAtom, "1.0", isAtom(root.Space())
		x.feed.isAtom = true
		if root.In(nsAtom03) || root.Attr("version").Is("0.3") {
			feed.Version = "0.3"
		}
	case "rdf":
		x.isRDF = true
		for space := range x.xml.Declared() {
			if version := rdfVersions[space.URI]; version != "" {
				feed.Format, feed.Version = FormatRSS, version
			}
		}
	default:
		x.isProven = true
		feed.Format, feed.Version = FormatRSS, rdfVersions[root.Space()]
		if version := root.Attr("version").Verbatim(); version == "2" || strings.HasPrefix(version, "2.") {
			feed.Version = "2.0"
		} else if version != "" {
			feed.Version = version
		}
	}
}

var rdfVersions = map[string]string{nsRSS090: "0.90", nsRSS10: "1.0", nsRSS11: "1.1"}
