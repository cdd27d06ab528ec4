package track

import (
	"cmp"
	"slices"
)

// An index tells who else has the facts of the unmatched items. It holds no other facts,
// so it is tiny in the usual poll, which has one new item among hundreds of known ones.
type index map[uint64]*holders

// holders are those who have one value of one fact.
type holders struct {
	items, entries tally
	free           []int   // the entries that have no item; for a title, in order of date
	dates          []int64 // for a title, those of all its entries, in order
}

// A tally counts items, but not copies of the first: an item that is listed twice is no less distinct for it.
type tally struct {
	first *facts
	n     int
}

func (t *tally) add(f *facts) (counted bool) {
	if t.first == nil {
		t.first = f
	} else if t.first.value == f.value {
		return false
	}
	t.n++
	return true
}

func indexKey(what fact, value uint32) uint64 { return uint64(what)<<32 | uint64(value) }

func (x index) holders(what fact, f *facts) *holders { return x[indexKey(what, f.value[what])] }

// count is how many items have this fact of an unmatched item, in the poll or in the history.
func (x index) count(what fact, f *facts) int {
	if h := x.holders(what, f); h != nil {
		return max(h.items.n, h.entries.n)
	}
	return 0
}

func (x index) isShared(what fact, f *facts) bool { return x.count(what, f) > 1 }

func newIndex(p *poll) index {
	x := index{}
	// The sieve turns away most facts of most entries, for much less than a look-up in the map.
	var sieve [1 << 12]bool
	hole := func(key uint64) *bool { return &sieve[key*scatter>>52] }
	for i, item := range p.items {
		for what := fact(0); what < indexedFacts && p.entryOf[i] == none; what++ {
			if key := indexKey(what, item.value[what]); item.has(what) {
				if x[key] == nil {
					x[key], *hole(key) = new(holders), true
				}
				x[key].items.add(item)
			}
		}
	}
	for j, e := range p.entries {
		for what, value := range e.value[:indexedFacts] {
			key := indexKey(fact(what), value)
			if !*hole(key) || x[key] == nil {
				continue
			}
			h := x[key]
			if h.entries.add(&e.facts) && fact(what) == title {
				h.dates = append(h.dates, e.date)
			}
			if p.itemOf[j] == none {
				h.free = append(h.free, j)
			} else {
				h.items.add(&e.facts) // its item has the same facts
			}
		}
	}
	for key, h := range x {
		if fact(key>>32) == title {
			slices.Sort(h.dates)
			slices.SortStableFunc(h.free, func(a, b int) int { return cmp.Compare(p.entries[a].date, p.entries[b].date) })
		}
	}
	return x
}

// few is the most entries that one fact may suggest for an item. It keeps time linear, and more would prove nothing.
const few = 4

// candidates compares each unmatched item with the free entries that share a rare fact with it,
// and with those of its title that are nearest in time.
func (p *poll) candidates() (pairs []*pair) {
	var found []int
	for i, item := range p.items {
		if p.entryOf[i] != none {
			continue
		}
		found = found[:0]
		for what := range indexedFacts {
			switch h := p.index.holders(what, item); {
			case h == nil, what == duration, what == episode:
			case len(h.free) <= few:
				found = append(found, h.free...)
			case what == title:
				at, _ := slices.BinarySearchFunc(h.free, item.date, func(j int, date int64) int {
					return cmp.Compare(p.entries[j].date, date)
				})
				found = append(found, h.free[max(at-few/2, 0):min(at+few/2, len(h.free))]...)
			}
		}
		slices.Sort(found)
		for _, j := range slices.Compact(found) {
			pairs = append(pairs, p.compare(i, j))
		}
	}
	return pairs
}

// namesakes counts the entries that have the item's title, and a date within so many seconds of its own.
func (x index) namesakes(item *facts, within int64) int {
	dates := x.holders(title, item).dates
	from, _ := slices.BinarySearch(dates, item.date-within)
	to, _ := slices.BinarySearch(dates, item.date+within+1)
	return to - from
}
