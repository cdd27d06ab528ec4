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
	items     []*facts
	entryOf   []int // by item, or none
	itemOf    []int // by entry, or none
	unmatched int   // the number of items without an entry
	index     index
}

// newPoll pairs the items that are exactly as they were, which have their entries' facts.
// The caller adds the facts of the others.
func newPoll(h *History, prints []uint64) *poll {
	p := &poll{
		History: *h, items: make([]*facts, len(prints)), unmatched: len(prints),
		entryOf: slices.Repeat([]int{none}, len(prints)), itemOf: slices.Repeat([]int{none}, len(h.entries)),
	}
	p.pairEqual(func(i int) uint64 { return prints[i] }, func(e *entry) uint64 { return e.fingerprint })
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
	// A map would take longer than all the rest of a usual poll. Here each slot starts a chain of
	// the items with one hash, and keeps that hash after its chain has been used up.
	type slot struct {
		hash  uint64
		first int32 // an item's index plus 1
		used  bool
	}
	width := bits.Len(uint(p.unmatched + p.unmatched/2))
	slots, next := make([]slot, 1<<width), make([]int32, len(p.items))
	find := func(hash uint64) *slot {
		at := int(hash * scatter >> (64 - width))
		for slots[at].used && slots[at].hash != hash {
			at = (at + 1) & (len(slots) - 1)
		}
		return &slots[at]
	}
	for i := len(p.items) - 1; i >= 0; i-- {
		if p.entryOf[i] == none {
			hash := ofItem(i)
			s := find(hash)
			next[i], *s = s.first, slot{hash, int32(i + 1), true}
		}
	}
	for j, e := range p.entries {
		if p.itemOf[j] != none {
			continue
		}
		if s := find(ofEntry(e)); s.first != 0 {
			i := int(s.first - 1)
			s.first = next[i]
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
	p.index = newIndex(p)
	pairs := p.candidates()

	// The sure pairs show which facts this poll has rewritten, and then all pairs are weighed in that light.
	habits := newHabits(len(p.items) - p.unmatched)
	for pair := range p.bestFirst(pairs, habits, (*pair).isSure) {
		habits.add(pair)
	}
	for pair := range p.bestFirst(pairs, habits, func(pair *pair) bool { return pair.score >= enough }) {
		p.pair(pair.i, pair.j)
	}
	p.fillGaps(&habits)
}

// fillGaps pairs items that have no telling fact by their place: between two
// known neighbours, where just as many entries stood, and with nothing against it.
func (p *poll) fillGaps(h *habits) {
	const negligible = 10
	previous := none
	for next, j := range p.entryOf {
		if j == none {
			continue
		}
		if offset := j - next; previous != none && j < p.listed && p.entryOf[previous]-previous == offset {
			for i := previous + 1; i < next; i++ {
				if p.itemOf[i+offset] != none {
					continue
				}
				if _, con := h.weigh(p.compare(i, i+offset)); con < negligible {
					p.pair(i, i+offset)
				}
			}
		}
		previous = next
	}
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

// scatter is 2⁶⁴ over the golden ratio. Multiplying by it mixes all of a number into the top bits.
const scatter = 0x9E3779B97F4A7C15
