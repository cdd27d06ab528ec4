package track

import (
	"slices"
	"sync"

	"github.com/anyfeed-go/anyfeed"
)

// SkipUnchanged returns an option with which a parse passes over the items whose bytes are as the feed last listed them.
// Feed.Items then holds only the others. Give that feed to Update, with its Items and Digests as they are:
// the changes are those of a full parse, less the Same ones of the skipped items.
//
// Make the option anew for each poll. It holds a snapshot, so it may be used on other goroutines while the history is updated.
func (h *History) SkipUnchanged() anyfeed.Option {
	listed := h.entries[:h.listed]
	// Most polls end in "304 Not Modified", and never ask.
	known := sync.OnceValue(func() table { return byDigest(listed) })
	return anyfeed.SkipKnown(func(digest uint64) bool { return known().get(digest) != none })
}

// byDigest finds the first of the entries that has a digest.
func byDigest(entries []*entry) table {
	t := newTable(len(entries))
	for j, e := range slices.Backward(entries) {
		if e.digest != 0 {
			t.put(e.digest, j)
		}
	}
	return t
}

// A sighting is one item of a document, built or skipped.
type sighting struct {
	fingerprint uint64
	digest      uint64 // or 0
	built       int    // its index in Feed.Items, or none
}

// sightings lists the items of the document in order. It leaves out the skipped items that it cannot place, as when
// the option came from another history, and then allSeen is false. Nothing is recorded of them, so a later poll reports them.
func (h *History) sightings(feed *anyfeed.Feed, r *reader) (list []sighting, allSeen bool) {
	if !digestsFitItems(feed) {
		list = make([]sighting, len(feed.Items))
		for i, item := range feed.Items {
			list[i] = sighting{fingerprint: r.fingerprint(item), built: i}
		}
		return list, !slices.ContainsFunc(feed.Digests, func(d anyfeed.ItemDigest) bool { return d.Skipped })
	}
	list = make([]sighting, 0, len(feed.Digests))
	listed, built := lookup{rest: h.entries[:h.listed]}, 0
	for _, d := range feed.Digests {
		if !d.Skipped {
			list = append(list, sighting{r.fingerprint(feed.Items[built]), d.Digest, built})
			built++
		} else if e := listed.take(d.Digest); e != nil {
			list = append(list, sighting{e.fingerprint, d.Digest, none})
		}
	}
	return list, len(list) == len(feed.Digests)
}

// A lookup hands out each entry once, by its digest. They are mostly asked for in their order, which needs no table.
type lookup struct {
	rest  []*entry
	table table // of rest, once the order has been broken
}

func (l *lookup) take(digest uint64) (e *entry) {
	if l.table == nil {
		if len(l.rest) > 0 && l.rest[0].digest == digest {
			e, l.rest = l.rest[0], l.rest[1:]
			return e
		}
		l.table = byDigest(l.rest)
	}
	j := l.table.get(digest)
	if j == none {
		return nil
	}
	l.table.put(digest, none)
	return l.rest[j]
}

// digestsFitItems is false if the feed was read without the option, or if the caller has since sorted, added or removed items.
func digestsFitItems(feed *anyfeed.Feed) bool {
	items := feed.Items
	for _, d := range feed.Digests {
		if d.Skipped {
			continue
		}
		if len(items) == 0 || d.Digest != 0 && d.ID != items[0].ID {
			return false
		}
		items = items[1:]
	}
	return len(items) == 0
}

// lendItems makes sure that only a built item has news. Copies pair up in order, so a copy that arrives ahead of
// a skipped item takes that one's entry. The skipped item is then the extra one, and borrows the copy's Item.
func (p *poll) lendItems() {
	isListed := func(i int) bool { return p.entryOf[i] != none && p.entryOf[i] < p.listed }
	var lenders map[uint64][]int // by fingerprint
	for i := range p.sightings {
		s := &p.sightings[i]
		if s.built != none || isListed(i) {
			continue
		}
		if lenders == nil {
			lenders = map[uint64][]int{}
			for k, other := range p.sightings {
				if other.built != none && isListed(k) {
					lenders[other.fingerprint] = append(lenders[other.fingerprint], k)
				}
			}
		}
		// There is one, since each skipped item has brought a listed entry, and those are paired first.
		copies := lenders[s.fingerprint]
		lender := &p.sightings[copies[0]]
		s.built, lender.built, lenders[s.fingerprint] = lender.built, none, copies[1:]
	}
}
