package track

import (
	"cmp"
	"iter"
	"math/bits"
	"slices"
)

// A poll pairs the items of a feed with the entries of its history, one to one.
// Throughout, i is the index of an item and j that of an entry.
type poll struct {
	History
	sightings []sighting // by item
	items     []*facts
	entryOf   []int // by item, or none
	itemOf    []int // by entry, or none
	unmatched int   // the number of items without an entry
	index     index
	span      int64 // the seconds from the oldest entry to the newest
}

// newPoll pairs the items that are exactly as they were, which have their entries' facts.
// The caller adds the facts of the others.
func newPoll(h *History, sightings []sighting) *poll {
	n := len(sightings)
	p := &poll{
		History: *h, sightings: sightings, items: make([]*facts, n), unmatched: n,
		entryOf: slices.Repeat([]int{none}, n), itemOf: slices.Repeat([]int{none}, len(h.entries)),
	}
	p.pairEqual(func(i int) uint64 { return sightings[i].fingerprint }, func(e *entry) uint64 { return e.fingerprint })
	for i, j := range p.entryOf {
		if j != none {
			p.items[i] = &p.entries[j].facts
		}
	}
	return p
}

func (p *poll) pair(i, j int) {
	p.entryOf[i], p.itemOf[j] = j, i
	p.unmatched--
}

func (p *poll) isSettled() bool {
	return p.unmatched == 0 || len(p.items)-p.unmatched == len(p.entries)
}

// pairEqual pairs free items and entries that have equal hashes. Copies pair up in order.
func (p *poll) pairEqual(ofItem func(i int) uint64, ofEntry func(*entry) uint64) {
	if p.isSettled() {
		return
	}
	// The items that have one hash form a chain, from first through next.
	first, next := newTable(p.unmatched), make([]int32, len(p.items))
	for i := len(p.items) - 1; i >= 0; i-- {
		if p.entryOf[i] == none {
			hash := ofItem(i)
			next[i] = int32(first.get(hash))
			first.put(hash, i)
		}
	}
	for j, e := range p.entries {
		if p.itemOf[j] != none {
			continue
		}
		hash := ofEntry(e)
		if i := first.get(hash); i != none {
			first.put(hash, int(next[i]))
			p.pair(i, j)
		}
	}
}

// match pairs the items that have changed.
func (p *poll) match() {
	// Items with equal facts are the same, however many others have them too.
	p.pairEqual(func(i int) uint64 { return p.items[i].sum() }, (*entry).sum)
	if p.isSettled() {
		return
	}
	p.index, p.span = newIndex(p), timeSpan(p.entries)
	pairs := p.candidates()

	// The sure pairs show which facts this poll has rewritten, and then all pairs are weighed in that light.
	habits := newHabits(len(p.items) - p.unmatched)
	for pair := range p.bestFirst(pairs, habits, (*pair).isSure) {
		habits.add(pair)
	}
	accepted := slices.Collect(p.bestFirst(pairs, habits, func(pair *pair) bool { return pair.score >= enough }))
	for _, pair := range accepted {
		p.pair(pair.i, pair.j)
	}
	p.keepOrder(accepted)
	p.fillGaps(&habits)
}

func timeSpan(entries []*entry) int64 {
	var oldest, newest int64
	for _, e := range entries {
		if e.date != 0 {
			oldest, newest = min(cmp.Or(oldest, e.date), e.date), max(cmp.Or(newest, e.date), e.date)
		}
	}
	return newest - oldest
}

// bestFirst scores the pairs, and yields the acceptable ones whose item and entry no better pair has taken.
func (p *poll) bestFirst(pairs []*pair, h habits, accept func(*pair) bool) iter.Seq[*pair] {
	var ranked []*pair
	for _, pair := range pairs {
		pro, con := h.weigh(pair)
		if pair.score = pro - con; accept(pair) {
			ranked = append(ranked, pair)
		}
	}
	slices.SortFunc(ranked, func(a, b *pair) int {
		return cmp.Or(b.score-a.score, cmp.Compare(a.apart, b.apart), a.i-b.i, a.j-b.j)
	})
	return func(yield func(*pair) bool) {
		itemTaken, entryTaken := make([]bool, len(p.items)), make([]bool, len(p.entries))
		for _, pair := range ranked {
			if !itemTaken[pair.i] && !entryTaken[pair.j] {
				itemTaken[pair.i], entryTaken[pair.j] = true, true
				if !yield(pair) {
					return
				}
			}
		}
	}
}

// sum hashes what makes two items the same beyond doubt, and leaves out how they were written.
func (f *facts) sum() uint64 {
	var sum uint64
	for _, value := range f.value {
		sum = (bits.RotateLeft64(sum, 29) ^ uint64(value)) * scatter
	}
	return sum
}

// sumShared is the sum of the facts that both have.
func (f *facts) sumShared(other *facts) uint64 {
	var shared facts
	for what := range factCount {
		if f.shares(what, other) {
			shared.value[what] = f.value[what]
		}
	}
	return shared.sum()
}
