package anyfeed

import (
	"io"

	"github.com/anyfeed-go/anyfeed/internal/budget"
	"github.com/anyfeed-go/anyfeed/internal/damage"
	"github.com/anyfeed-go/anyfeed/internal/kit"
	"github.com/anyfeed-go/anyfeed/internal/source"
)

// document is the state of one parse that every format shares.
type document struct {
	kit.Document
	options

	feed        feedDraft
	feedChanged bool
	item        itemDraft
	items       int // how many have been yielded
	keepsItems  bool
	seenIDs     map[uint64]struct{}

	// A feed's items are much alike, so each starts with room for as many of these as the last one had.
	lastLinks, lastCategories int
}

var documents source.Pool[document]

func (d *document) open(r io.Reader) {
	limits := budget.Limits{Bytes: d.limits.Bytes, Depth: d.limits.Depth, Memory: d.limits.Memory}
	d.Open(r, d.baseURL, d.contentType, limits, (*leftovers)(&d.feed.Extensions))
}

// close recycles d with its buffers, emptied.
func (d *document) close() {
	d.Close()
	const maxKeptIDs = 100
	if len(d.seenIDs) > maxKeptIDs {
		d.seenIDs = nil
	}
	clear(d.seenIDs)
	*d = document{Document: d.Document, seenIDs: d.seenIDs}
	documents.Put(d)
}

// readItem builds one of the feed's items, whose draft read fills.
func (d *document) readItem(s *kit.Scope, offset int, read func(*itemDraft)) *Item {
	item := kit.Record(&d.Document, d.keepsItems, func() *Item { return d.buildItem(s, read) })
	d.checkRepeatedID(item.ID, offset)
	return item
}

func (d *document) buildItem(s *kit.Scope, read func(*itemDraft)) *Item {
	it := &d.item
	*it = itemDraft{}
	it.Item, it.scope, it.htmlScope, it.isAtom = kit.New[Item](s), s, s, d.feed.isAtom
	const most = 16 // one item may be odd
	kit.Presize(s, &it.Links, min(d.lastLinks, most))
	kit.Presize(s, &it.Categories, min(d.lastCategories, most))
	s.Redirect((*leftovers)(&it.Extensions), func() { read(it) })
	d.lastLinks, d.lastCategories = kit.NilIfEmpty(&it.Links), kit.NilIfEmpty(&it.Categories)
	it.finish(&d.feed, &d.options)
	return it.Item
}

func (d *document) finishFeed() *Feed {
	feed := d.feed.finish()
	feed.Warnings = listWarnings(d.Warnings(), d.items)
	return feed
}

func (d *document) truncate() {
	d.feed.Truncated = true
	d.Warn(damage.CodeTruncated, len(d.Input.Buf), func() string { return "the document is cut off, so items may be missing" })
}

// resolveLateURLs gives the feed's own URLs a base that came only after them.
func (d *document) resolveLateURLs() {
	f, late := &d.feed, d.Root()
	urls := append(make([]*string, 0, 8), &f.Link, &f.Icon, &f.logo)
	if f.RSS != nil {
		urls = append(urls, &f.RSS.Image.URL, &f.RSS.Image.Link)
	}
	if f.ITunes != nil {
		urls = append(urls, &f.ITunes.Image)
	}
	for _, url := range urls {
		if *url != "" {
			*url = late.Resolve(*url)
		}
	}
	for i := range f.Links {
		f.Links[i].URL = late.Resolve(f.Links[i].URL)
	}
}
