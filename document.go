package anyfeed

import (
	"io"
	"slices"

	"github.com/anyfeed-go/anyfeed/internal/budget"
	"github.com/anyfeed-go/anyfeed/internal/damage"
	"github.com/anyfeed-go/anyfeed/internal/kit"
	"github.com/anyfeed-go/anyfeed/internal/source"
)

// document is the state of one parse that every format shares.
type document struct {
	kit.Document
	seen hashSet // the items' ids and digests
	reading
}

// reading is the part of a document that holds no buffer worth keeping.
type reading struct {
	options

	feed        feedDraft
	feedChanged bool
	item        itemDraft
	items       int  // how many have been yielded
	skipped     int  // and how many passed over
	keepsItems  bool // as Parse does, and a Decoder does not
	holdsItem   bool // a Decoder cannot yield the next item yet
	digests     digester

	// The feed's own fields count for its items wherever they stand, so Parse completes those at the end.
	// Most only have to inherit by then. The others wait with all of their finishing.
	heirs   []*Item
	waiting []*waitingItem

	// A feed's items are much alike, so each starts with room for as many of these as the last one had.
	lastLinks, lastCategories int
}

type waitingItem struct {
	draft itemDraft
	place kit.Place
}

var documents source.Pool[document]

func (d *document) open(r io.Reader) {
	limits := budget.Limits{Bytes: d.limits.Bytes, Depth: d.limits.Depth, Memory: d.limits.Memory}
	d.Open(r, d.baseURL, d.contentType, limits, (*leftovers)(&d.feed.Extensions))
	if d.known != nil {
		d.noteContext([]byte(d.DocumentBase()))
	}
}

// isPatient reports whether nobody waits for each item, so that a reader may look past one before it returns it.
func (d *document) isPatient() bool { return d.keepsItems && d.stopAfter < 0 }

// close recycles d with its buffers, emptied.
func (d *document) close() {
	d.Close()
	const maxKeptIDs = 800
	if len(d.seen) > maxKeptIDs {
		d.seen = nil
	}
	clear(d.seen)
	d.reading = reading{}
	documents.Put(d)
}

// readItem builds one of the feed's items, whose draft read fills.
func (d *document) readItem(s *kit.Scope, offset int, read func(*itemDraft)) *Item {
	item := kit.Record(&d.Document, d.keepsItems || d.holdsItem, func() *Item {
		it, before := &d.item, d.Mark()
		it.begin(s, d.feed.isAtom)
		const most = 16 // one item may be odd
		kit.Presize(s, &it.Links, min(d.lastLinks, most))
		kit.Presize(s, &it.Categories, min(d.lastCategories, most))
		read(it)
		d.lastLinks, d.lastCategories = len(it.Links), len(it.Categories)

		switch {
		case !d.keepsItems:
			d.complete(it, &d.feed, d.HasPlaceholders(before))
			d.CloseDates(before)
		case d.HasPlaceholders(before) || d.customExtractors: // which may look at what is inherited
			w := kit.New[waitingItem](s)
			w.draft, w.place = *it, d.Place(offset)
			d.waiting = append(d.waiting, w)
		default:
			it.finish()
			it.finishMedia(&d.options)
			d.heirs = append(d.heirs, it.Item)
		}
		return it.Item
	})
	d.checkRepeatedID(item.ID, offset)
	return item
}

// complete does all the finishing of an item, by what the document has said so far.
func (d *document) complete(it *itemDraft, feed *feedDraft, hasPlaceholders bool) {
	if hasPlaceholders {
		kit.Settle(it.scope, it)
	}
	it.finish()
	feed.inherit(it.scope, it.Item)
	it.finishMedia(&d.options)
}

// finish completes the items that Parse has kept, and returns the feed without them.
func (d *document) finish() *Feed {
	feed := d.finishFeed(&d.feed)
	const perAccount = 64 // what an item inherits is small, and opening an account for each is not
	for heirs := range slices.Chunk(d.heirs, perAccount) {
		kit.Record(&d.Document, true, func() *Item {
			for _, item := range heirs {
				d.feed.inherit(d.Root(), item)
			}
			return nil
		})
	}
	for i := 0; i < len(d.waiting) && d.Input.Err() == nil; i++ {
		w := d.waiting[i]
		d.waiting[i] = nil
		kit.Record(&d.Document, true, func() *Item {
			d.Resume(w.place, func() { d.complete(&w.draft, &d.feed, true) })
			return w.draft.Item
		})
	}
	d.CloseDates(kit.Mark{})
	kit.CheckStored(&d.Document, feed)
	feed.Warnings = listWarnings(d.Warnings(), d.items)
	return feed
}

// snapshot returns the feed as far as it has been read, or nil if it is too soon for another copy.
func (d *document) snapshot() *Feed {
	draft := kit.Snapshot(&d.Document, &d.feed)
	if draft == nil {
		return nil
	}
	var feed *Feed
	kit.Record(&d.Document, false, func() *Feed { // the copy is the caller's, like an item
		feed = d.finishFeed(draft)
		return nil
	})
	feed.Warnings = listWarnings(d.Warnings(), d.items)
	return feed
}

func (d *document) finishFeed(draft *feedDraft) *Feed {
	kit.Settle(d.Root(), draft)
	for i := range draft.Live {
		live := &draft.Live[i]
		d.Resume(d.Place(0), func() { d.complete(&live.Draft, draft, true) })
		live.LiveItem.Item = *live.Draft.Item
		kit.Add(d.Root(), &draft.Podcast.LiveItems, live.LiveItem)
	}
	return draft.finish()
}

func (d *document) truncate() {
	d.feed.Truncated = true
	d.Warn(damage.CodeTruncated, len(d.Input.Buf), func() string { return "the document is cut off, so items may be missing" })
}
