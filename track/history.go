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
	key    string
	digest uint64 // of bytes that are known to give these facts, or 0
	gone   bool
}

// fits reports whether the entry can stay as it is after this sighting.
func (e *entry) fits(s sighting) bool {
	return e.fingerprint == s.fingerprint && (s.digest == e.digest || s.digest == 0) && !e.gone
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
	sightings, allSeen := h.sightings(feed, r)
	changes := make([]Change, len(feed.Items))
	for i, item := range feed.Items {
		changes[i].Item = item
	}
	if slices.EqualFunc(h.entries[:h.listed], sightings, (*entry).fits) && len(feed.Deleted) == 0 && !feed.Complete {
		for i, s := range sightings {
			if s.built != none {
				changes[s.built].Kind, changes[s.built].Key = Same, h.entries[i].key
			}
		}
		return changes
	}

	p := newPoll(h, sightings)
	p.lendItems()
	for i, s := range sightings {
		if p.items[i] == nil {
			p.items[i] = r.read(feed.Items[s.built], s.fingerprint)
		}
	}
	// From here on an item is only its facts, but for the ID that a new one takes as its key.
	p.match()
	seen := p.report(changes)
	// An item's absence means something only if the poll is whole.
	whole := allSeen && len(sightings) > 0 && !feed.Truncated && !feed.Stopped && !feed.Archive
	var gone []int
	if allSeen {
		gone = p.gone(feed, whole)
	}
	for _, j := range gone {
		changes = append(changes, Change{Kind: Gone, Key: h.entries[j].key})
	}
	*h = p.next(seen, gone, whole)
	return changes
}

// report fills in the change of each built item, and returns the entry of each item from now on.
func (p *poll) report(changes []Change) []*entry {
	seen := make([]*entry, len(p.items))
	keys := p.newKeys(changes)
	var unreported Change
	for i, item := range p.items {
		s, change := p.sightings[i], &unreported
		if s.built != none {
			change = &changes[s.built]
		}
		if p.entryOf[i] == none {
			change.Kind, change.Key = New, keys.take(change.Item.ID, item)
		} else {
			old := p.entries[p.entryOf[i]]
			change.Kind, change.Key, change.Back = Same, old.key, old.gone
			if old.fits(s) {
				seen[i] = old
				continue
			}
			if change.Fields = edits(&old.facts, item, p.index.isShared(mediaPath, item)); change.Fields != 0 {
				change.Kind = Edited
			}
		}
		seen[i] = &entry{facts: *item, key: change.Key, digest: s.digest}
	}
	return seen
}
