// Package sniff says what an input is that a reader has to refuse.
package sniff

import (
	"bytes"
	"errors"
	"strings"

	"github.com/anyfeed-go/anyfeed/internal/damage"
	"github.com/anyfeed-go/anyfeed/internal/label"
	"github.com/anyfeed-go/anyfeed/internal/source"
)

// Description ends the sentence "the input is".
type Description struct {
	What string
	// Start quotes the beginning of text that is of no known kind.
	Start string
}

func (d Description) String() string {
	if d.Start == "" {
		return d.What
	}
	return d.What + ", that starts with " + d.Start
}

// Refusal is the error for an input of the wrong kind. It wraps Kind.
type Refusal struct {
	Kind  error
	Input Description
}

func (r *Refusal) Error() string { return r.Kind.Error() + ": the input is " + r.Input.String() }

func (r *Refusal) Unwrap() error { return r.Kind }

const inUTF32 = "in UTF-32, which is not supported"

// Text describes a document that is no feed, given the name of its root element, if it has one.
func Text(text []byte, root, encoding string) (d Description) {
	head := bytes.ToLower(text[:min(len(text), 1024)])
	has := func(s string) bool { return bytes.Contains(head, []byte(s)) }
	switch name := strings.ToLower(root); {
	case encoding == label.UTF32:
		d.What = inUTF32
	case len(text) == 0:
		d.What = "empty"
	case name == "opml":
		d.What = "an OPML list of feeds"
	case name == "urlset" || name == "sitemapindex":
		d.What = "a sitemap"
	case name == "html" || name == "" && (has("<!doctype html") || has("<body") || has("<head") || has("</div>") || has("</p>") || has("</h1>")):
		d.What = "an HTML page"
	case name != "":
		d.What = "XML with the root element " + damage.Quote([]byte(root))
	case text[0] == '[':
		d.What = "a JSON array, or text that starts like one"
	case has("<?xml") || has("<rss") || has("<feed") || has("<opml"):
		d.What = "XML that ends before its root element is complete"
	case bytes.Count(head, []byte("\uFFFD")) > len(head)/50:
		d.What = "binary data, perhaps compressed, or text that is not in " + encoding
	default:
		d.What, d.Start = "text, read as "+encoding, damage.Quote(text)
	}
	return d
}

var feedNames = map[string]string{"rss": "an RSS feed", "atom": "an Atom feed", "json": "a JSON feed"}

// Input describes an input that may be a feed, and whose start is still in its window.
// The caller passes anyfeed.Detect, which this package cannot import.
func Input[Format ~string](in *source.Input, detect func([]byte) (Format, error)) Description {
	if in.Encoding() == label.UTF32 {
		return Description{What: inUTF32}
	}
	const enough = 64 << 10
	in.Has(enough)
	format, err := detect(in.Buf[:min(len(in.Buf), enough)])
	if refusal, ok := errors.AsType[*Refusal](err); ok {
		return refusal.Input
	}
	if name := feedNames[string(format)]; name != "" {
		return Description{What: name}
	}
	return Description{What: "of no known format"}
}
