package anyfeed

import (
	"fmt"
	"io"
	"iter"
)

// Parse reads a feed in any format. With an error it returns no feed.
func Parse(r io.Reader, opts ...Option) (*Feed, error) {
	d := NewDecoder(r, opts...)
	d.doc.keepsItems = true
	var items []*Item
	for item, err := range d.Items() {
		if err != nil {
			return nil, err
		}
		items = append(items, item)
	}
	feed := d.Feed()
	feed.Items = items
	return feed, nil
}

// Decoder reads a feed one item at a time. Unlike Parse, it gives an item only what the feed has said before it:
// a base for relative URLs, the order of day and month, and what the item inherits. Nor does it wait
// for what follows an item, so an end tag typed in the middle of one may split it in two.
// It is not safe for concurrent use.
type Decoder struct {
	reader   io.Reader
	doc      *document // nil once the reading has ended
	format   formatDecoder
	feed     *Feed // the normalized feed, until the document says more about it
	warnings int   // how many there were then
	err      error
}

// formatDecoder reads the documents of one syntax.
type formatDecoder interface {
	// next reads one part of the document, which may be an item, and reports whether there can be more.
	next() (item *Item, more bool)
}

// NewDecoder returns a decoder that reads from r once Items is ranged over.
func NewDecoder(r io.Reader, opts ...Option) *Decoder {
	d := &Decoder{reader: r, doc: documents.Get()}
	d.doc.options = options{extractors: defaultExtractors, limits: defaultLimits, stopAfter: -1}
	for _, opt := range opts {
		opt(&d.doc.options)
	}
	return d
}

// Items yields the items in document order, and keeps none of them. An error is
// yielded last, with a nil item. After a break, ranging again goes on with the next item.
func (d *Decoder) Items() iter.Seq2[*Item, error] {
	return func(yield func(*Item, error) bool) {
		for d.doc != nil {
			if item := d.step(); item != nil && !yield(item, nil) {
				return
			}
		}
		if d.err != nil {
			yield(nil, d.err)
		}
	}
}

// Feed returns the feed without its items. It holds what has been read so far, and so is complete once
// Items has ended. A Feed that it has returned never changes. Before the end, one may
// lag behind in a document that has a great many fields of its own between its items.
func (d *Decoder) Feed() *Feed {
	switch doc := d.doc; {
	case doc != nil && doc.Input == nil:
		return new(Feed)
	case doc != nil && (d.feed == nil || doc.feedChanged || doc.Warnings().Len() != d.warnings):
		if feed := doc.snapshot(); feed != nil {
			d.feed, doc.feedChanged, d.warnings = feed, false, doc.Warnings().Len()
		}
	}
	return d.feed
}

// step reads one part of the document, and returns it if it is an item.
func (d *Decoder) step() *Item {
	doc := d.doc
	if doc.Input == nil {
		doc.open(d.reader)
		if d.format = doc.detect(); d.format == nil {
			d.end()
		}
		return nil
	}
	before := doc.items + doc.skipped
	item, more := d.format.next()
	switch {
	case item == nil && doc.items+doc.skipped == before:
	case doc.stopAfter == 0:
		item, doc.feed.Stopped = nil, true
	case before == doc.limits.Items:
		doc.Input.Fail(fmt.Errorf("%w: Limits.Items: the feed has more items than %d", ErrLimit, doc.limits.Items))
	default:
		doc.feed.Stopped = before+1 == doc.stopAfter
	}
	if item != nil && doc.Input.Err() == nil {
		doc.items++
	}
	if !more || doc.feed.Stopped || doc.Input.Err() != nil {
		d.end()
	}
	if d.err != nil {
		return nil
	}
	return item
}

func (d *Decoder) end() {
	d.feed = d.doc.finish()
	d.err = d.doc.Input.Err()
	d.doc.close()
	d.doc, d.format = nil, nil
}
