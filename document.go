package anyfeed

import (
	"io"
	"reflect"
	"strings"

	"github.com/anyfeed-go/anyfeed/internal/budget"
	"github.com/anyfeed-go/anyfeed/internal/dates"
	"github.com/anyfeed-go/anyfeed/internal/source"
	"github.com/anyfeed-go/anyfeed/internal/urlref"
	"github.com/anyfeed-go/anyfeed/internal/xmlread"
)

// document is the state of one parse that every format shares.
type document struct {
	options
	in  *source.Input
	xml *xmlread.Reader // nil for JSON

	root        scope
	feed        feedDraft
	feedChanged bool
	item        itemDraft
	items       int // how many have been yielded
	keepsItems  bool
	warnings    warningLog
	seenIDs     map[uint64]struct{}

	base     string // for relative URLs where no xml:base is in force
	baseRank baseRank

	// Where the reading is: in which element or member, and whose Extensions take what is left of it.
	offset     int
	nameAt     func(offset int, text []byte) string
	extensions *Elements

	// What one item teaches about the next.
	lastLinks, lastCategories int
	lastDate                  parsedDate
	places                    dates.Places
	recent                    [32]string

	buf                        []byte
	reservedBuf, reservedFinds int
}

var documents source.Pool[document]

func (d *document) open(r io.Reader, limits budget.Limits) {
	d.root.document = d
	d.extensions = &d.feed.Extensions
	d.offerBase(documentBase, urlref.Clean(strings.ToValidUTF8(d.baseURL, "")))
	d.in = source.Open(r, d.contentType, limits, d.damage)
}

// close recycles d with its buffers, emptied.
func (d *document) close() {
	d.in.Close()
	const maxBytes, maxEntries = 256 << 10, 100
	if cap(d.buf) > maxBytes || len(d.seenIDs) > maxEntries {
		return
	}
	clear(d.seenIDs)
	buf, seenIDs := d.buf, d.seenIDs
	*d = document{}
	d.buf, d.seenIDs = buf, seenIDs
	documents.Put(d)
}

// readItem builds an item: read fills the draft, and may set the id from the source as written.
func (d *document) readItem(s *scope, offset int, read func(*itemDraft)) *Item {
	d.in.BeginRecord()
	item := d.buildItem(s, offset, read)
	d.in.CheckStored(func() int { return storedSize(reflect.ValueOf(item)) })
	d.in.EndRecord(d.keepsItems)
	d.checkRepeatedID(item.ID, offset)
	return item
}

func (d *document) buildItem(s *scope, offset int, read func(*itemDraft)) *Item {
	d.item = itemDraft{}
	d.item.Item, d.item.scope, d.item.htmlScope = new(Item), s, s
	d.offset = offset
	d.in.Charge(sizeOf[Item]())
	const most = 16 // a feed's items are much alike, but one may be odd
	presize(d, &d.item.Links, min(d.lastLinks, most))
	presize(d, &d.item.Categories, min(d.lastCategories, most))
	outer := d.extensions
	d.extensions = &d.item.Extensions
	read(&d.item)
	d.extensions = outer
	d.lastLinks, d.lastCategories = settle(&d.item.Links), settle(&d.item.Categories)
	d.item.finish()
	return d.item.Item
}
