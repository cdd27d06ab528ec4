package anyfeed

import (
	"hash/crc32"
	"sync"

	"github.com/anyfeed-go/anyfeed/internal/kit"
)

// ItemDigest tells of one item of a document that was read with SkipKnown.
type ItemDigest struct {
	// Digest stands for the item's bytes, and for all before it in the document that bears on their meaning.
	// It is the same on every machine. It does not cover what an item inherits from fields that stand after it.
	// It is 0 for an item that must be built each time: one whose URLs, date or end depend on
	// the rest of the document, or a copy of an earlier item.
	Digest uint64 `json:"digest,omitempty,string"`
	// Skipped tells that the item is not among Feed.Items.
	Skipped bool `json:"skipped,omitempty"`
	// ID is that of an item that was built. It shows whether Feed.Items is still in this order.
	ID string `json:"id,omitempty"`
}

// SkipKnown passes over each item whose digest is known from an earlier reading, which is many times
// faster than building it. Feed.Items then holds only the others, and Feed.Digests lists them all.
// A digest does not cover the extractors. A skipped item gives no warnings, but counts for StopAfter and Limits.Items.
//
// Most programs want it by way of package track's History.SkipUnchanged.
func SkipKnown(known func(digest uint64) bool) Option {
	return func(o *options) { o.known = known }
}

// digester works out the digests of one document.
type digester struct {
	context uint64 // covers what items depend on, so far
	current uint64 // that of the item being read
}

var castagnoli = sync.OnceValue(func() *crc32.Table { return crc32.MakeTable(crc32.Castagnoli) })

// extend adds text to a digest. Processors have an instruction for CRC-32C, and its values never change. One for each
// half of the text tells any two items apart by 64 bits, and two versions of one item by at least 32, in a single pass.
func extend(digest uint64, text []byte) uint64 {
	half := len(text) / 2
	return uint64(crc32.Update(uint32(digest>>32), castagnoli(), text[:half]))<<32 | uint64(crc32.Update(uint32(digest), castagnoli(), text[half:]))
}

// noteContext makes the digests of all later items depend on text.
func (d *document) noteContext(text []byte) {
	if d.known != nil {
		d.digests.context = extend(d.digests.context, text)
	}
}

// bearsOnItems reports whether a feed's element or member of this name can change its items, as a base or by inheritance.
func bearsOnItems(name string) bool {
	switch name {
	case "link", "home_page_url", "feed_url", "language", "explicit", "author", "authors", "creator", "managingeditor", "rights", "copyright":
		return true
	}
	return false
}

// isKnown is asked about the bytes of each item before it is built.
func (d *document) isKnown(text []byte) bool {
	digest := extend(d.digests.context, text)
	if d.digests.current = 0; d.feed.Format == "" || !d.seen.add(digest) {
		return false
	}
	d.digests.current = digest
	return digest != 0 && d.known(digest)
}

// skipItem counts an item that was known.
func (d *document) skipItem() {
	d.skipped++
	d.noteDigest(nil, true)
}

// noteDigest lists the item that was just read, which is nil if it was skipped.
// It stands alone if its own bytes and the context settled all about it.
func (d *document) noteDigest(item *Item, standsAlone bool) {
	if d.known == nil || d.stopAfter == 0 {
		return
	}
	entry := ItemDigest{Skipped: item == nil}
	if item != nil {
		entry.ID = kit.Share(d.Root(), item.ID)
	}
	if item == nil || standsAlone && !d.Entangled() {
		entry.Digest = d.digests.current
	}
	d.digests.current = 0
	kit.Add(d.Root(), &d.feed.Digests, entry)
}
