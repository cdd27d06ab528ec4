// Package write turns a Feed into RSS 2.0, Atom 1.0 or JSON Feed 1.1: to filter or
// merge feeds, to convert one, or to publish a podcast that was built by hand.
//
// In a feed's own format, every typed tag and every extension comes back from Parse.
// Where a normalized field and its source disagree, the normalized one is written, so an
// edit shows. What the format requires is supplied, and text stays text whatever it holds.
//
// The functions stream, and return the first error of the writer. They read no clock and
// never change the Feed, so equal feeds give equal bytes, and one may be written concurrently.
package write

import (
	"errors"
	"fmt"
	"io"

	"github.com/anyfeed-go/anyfeed"
)

// RSS writes feed as RSS 2.0, whose media type is application/rss+xml.
func RSS(w io.Writer, feed *anyfeed.Feed) error { return document(w, feed, anyfeed.FormatRSS) }

// Atom writes feed as Atom 1.0, whose media type is application/atom+xml.
func Atom(w io.Writer, feed *anyfeed.Feed) error { return document(w, feed, anyfeed.FormatAtom) }

// JSON writes feed as JSON Feed 1.1, whose media type is application/feed+json.
// That format has no place for the namespaces.
func JSON(w io.Writer, feed *anyfeed.Feed) error { return document(w, feed, anyfeed.FormatJSON) }

// document has two stages. The files named plan decide what is to be declared, on copies
// of the feed and of one item at a time. The others each spell a format or a namespace.
func document(w io.Writer, feed *anyfeed.Feed, format anyfeed.Format) error {
	if feed == nil {
		return errors.New("write: the feed is nil")
	}
	encode := encodeXML
	if format == anyfeed.FormatJSON {
		encode = encodeJSON
	}
	if err := encode(w, planFeed(feed, format)); err != nil {
		return fmt.Errorf("write %s: %w", format, err)
	}
	return nil
}
