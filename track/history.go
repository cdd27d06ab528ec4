// Package track tells what is new in a feed since the last poll.
//
// An item's ID cannot say: publishers change guids, give one guid to many episodes, and move whole shows.
// A [History] weighs all that an item says about itself, and gives it a key that lasts. Where the evidence
// is balanced it calls the item [New], since a repeat annoys and a miss loses.
package track

import (
	"slices"

	"github.com/anyfeed-go/anyfeed"
)

// History is what one feed has shown so far. The zero value works, and it survives JSON.
// A copy is a snapshot, which updates of the original leave alone.
// It is not safe to use a History while another goroutine updates it.
type History struct {
	// entries start with those that the feed lists, in its order. The rest follow, the last to leave first.
	// Neither the slice nor an entry is written to once it stands here.
	entries []*entry
	listed  int
	peak    int // the most items that a poll has had
}

// An entry is an item as it was last seen.
type entry struct {
	facts
	key  string
	gone bool
}

// none stands for a missing index.
const none = -1

// Update records a poll of the feed. It returns a change for each of feed.Items, in order,
// and then one for each item that is gone. On the first poll every item is New.
// A nil feed, as after "304 Not Modified", changes nothing.
func (h *History) Update(feed *anyfeed.Feed) []Change {
	if feed == nil {
		return nil
	}
	r := newReader()
	defer r.release()
	prints := make([]uint64, len(feed.Items))
	changes := make([]Change, len(feed.Items))
	for i, item := range feed.Items {
		prints[i], changes[i].Item = r.fingerprint(item), item
	}
	if h.lists(prints) && len(feed.Deleted) == 0 && !feed.Complete {
		for i := range changes {
			changes[i].Kind, changes[i].Key = Same, h.entries[i].key
		}
		return changes
	}

	p := newPoll(h, prints)
	for i, item := range feed.Items {
		if p.items[i] == nil {
			p.items[i] = r.read(item, prints[i])
		}
	}
	// From here on an item is only its facts, but for the ID that a new one takes as its key.
	p.match()
	seen := p.report(changes)
	gone := p.gone(feed)
	for _, j := range gone {
		changes = append(changes, Change{Kind: Gone, Key: h.entries[j].key})
	}
	*h = p.next(seen, gone, isWhole(feed))
	return changes
}

// lists reports whether the feed last listed just these items, in this order.
func (h *History) lists(prints []uint64) bool {
	return slices.EqualFunc(h.entries[:h.listed], prints, func(e *entry, fingerprint uint64) bool {
		return e.fingerprint == fingerprint
	})
}

// isWhole reports whether an item's absence from the feed means anything.
func isWhole(feed *anyfeed.Feed) bool {
	return len(feed.Items) > 0 && !feed.Truncated && !feed.Stopped && !feed.Archive
}

// report fills in the change of each item, and returns its entry from now on.
func (p *poll) report(changes []Change) []*entry {
	seen := make([]*entry, len(changes))
	keys := p.newKeys(changes)
	for i, item := range p.items {
		change := &changes[i]
		if p.entryOf[i] == none {
			change.Kind, change.Key = New, keys.take(change.Item.ID, item)
		} else {
			old := p.entries[p.entryOf[i]]
			change.Kind, change.Key, change.Back = Same, old.key, old.gone
			if old.fingerprint == item.fingerprint && !old.gone {
				seen[i] = old
				continue
			}
			if change.Fields = edits(&old.facts, item, p.index.isShared(mediaPath, item)); change.Fields != 0 {
				change.Kind = Edited
			}
		}
		seen[i] = &entry{facts: *item, key: change.Key}
	}
	return seen
}
