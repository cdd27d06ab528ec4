package anyfeed

import (
	"io"
	"reflect"
	"strings"

	"github.com/anyfeed-go/anyfeed/internal/source"
	"github.com/anyfeed-go/anyfeed/internal/urlref"
	"github.com/anyfeed-go/anyfeed/internal/xmlread"
)

// document is the state of one parse that every format shares.
type document struct {
	options
	in  *source.Input
	xml *xmlread.Reader // nil for JSON

	root                      scope
	feed                      feedDraft
	feedChanged               bool
	item                      itemDraft
	items                     int // how many have been yielded
	keepsItems                bool
	lastLinks, lastCategories int
	offset                    int                                  // that of the element or member being read
	nameAt                    func(offset int, text []byte) string // names it, or its attribute with this text
	extensions                *Elements                            // those of the feed or item being read

	base                       string // for relative URLs where no xml:base is in force
	baseRank                   baseRank
	seenIDs                    map[uint64]struct{}
	lastDate                   parsedDate
	places                     places
	warnings                   warningLog
	recent                     [64]string
	buf                        []byte
	reservedBuf, reservedFinds int
}

var documents source.Pool[document]

func (d *document) open(r io.Reader, limits source.Limits) {
	d.root.document = d
	d.extensions = &d.feed.Extensions
	d.offerBase(documentBase, urlref.Clean(strings.ToValidUTF8(d.baseURL, "")))
	d.in = source.Open(r, d.contentType, limits, d.damage)
}

// close recycles d with its buffers, emptied.
func (d *document) close() {
	d.in.Close()
	const maxBytes, maxEntries = 256 << 10, 1024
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

func sizeOf[T any]() int { return int(reflect.TypeFor[T]().Size()) }

// add appends v to a list of the result, at the budget's cost.
// Like the other helpers that store a value, it reports whether the element is dealt with.
func add[L ~[]T, T any](d *document, list *L, v T) bool {
	*addZero(d, list) = v
	return true
}

// addZero lengthens a list, and returns the new value to be filled in.
func addZero[L ~[]T, T any](d *document, list *L) *T {
	n := len(*list)
	if n == cap(*list) {
		longer := make(L, n, max(2*n, 1))
		copy(longer, *list)
		*list = longer
		d.in.Charge((cap(longer) - n) * sizeOf[T]())
	}
	*list = (*list)[:n+1]
	return &(*list)[n]
}

// presize makes room in an empty list for the values that are expected.
func presize[T any](d *document, list *[]T, n int) {
	if n > 1 && d.in.Charge(n*sizeOf[T]()) {
		*list = make([]T, 0, n)
	}
}

// settle undoes presize for a list that has stayed empty, and returns its length.
func settle[T any](list *[]T) int {
	if len(*list) == 0 {
		*list = nil
	}
	return len(*list)
}

// addIf is add for values that are nothing without their key, such as a URL or a name.
func addIf[T any](d *document, list *[]T, v T, key string) bool {
	return key == "" || add(d, list, v)
}

// ensure returns *p, which it allocates if need be.
func ensure[T any](d *document, p **T) *T {
	if *p == nil {
		*p = new(T)
		d.in.Charge(sizeOf[T]())
	}
	return *p
}

// keep stores the first value that says something. A later one that differs is left to Extensions.
func keep[T comparable](field *T, v T) bool {
	var zero T
	if v == zero {
		return true
	}
	if *field == zero {
		*field = v
		return true
	}
	return v == *field
}

// keepOne is keep for a field that points to a struct, which read fills from e.
func keepOne[T any](e element, field **T, read func(element) T) bool {
	if *field != nil {
		return false
	}
	*ensure(e.document, field) = read(e)
	return true
}

// fill passes e to the reader of a namespace's struct, which stays nil until an element is known.
func fill[T any](e element, field **T, read func(*T, element) bool) bool {
	before := *field
	if read(ensure(e.document, field), e) {
		return true
	}
	if before == nil {
		*field = nil
		e.document.in.Charge(-sizeOf[T]())
	}
	return false
}

// orZero lets a chain of fallbacks read the fields of a namespace that may be absent.
func orZero[T any](p, zero *T) *T {
	if p == nil {
		return zero
	}
	return p
}
