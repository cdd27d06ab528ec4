package track

import "slices"

// next returns the history after the poll.
func (p *poll) next(seen []*entry, gone []int, whole bool) History {
	old := p.entries
	if len(gone) > 0 {
		old = slices.Clone(old)
		for _, j := range gone {
			old[j] = &entry{facts: old[j].facts, key: old[j].key, gone: true}
		}
	}
	// What a partial poll leaves out stays listed in its place, for the next whole one to judge.
	stays := func(j int) bool { return !whole && j < p.listed && !old[j].gone }
	h := History{peak: max(p.peak, len(seen))}
	room := min(capacity(h.peak), len(old)+p.unmatched)
	h.entries = make([]*entry, 0, room)
	room -= len(seen)
	keep := func(j int) {
		if p.itemOf[j] == none && room > 0 {
			h.entries, room = append(h.entries, old[j]), room-1
		}
	}
	passed := 0
	keepListedBefore := func(end int) {
		for ; passed < end; passed++ {
			if stays(passed) {
				keep(passed)
			}
		}
	}
	for i, e := range seen {
		if p.entryOf[i] < p.listed {
			keepListedBefore(p.entryOf[i])
		}
		h.entries = append(h.entries, e)
	}
	keepListedBefore(p.listed)
	h.listed = len(h.entries)
	for j := range old {
		if !stays(j) {
			keep(j)
		}
	}
	return h
}

// capacity is the most items that a history remembers. It allows for a feed that
// shows other items for a while by mistake, and then its whole catalogue again.
func capacity(peak int) int { return 2*peak + 1000 }
