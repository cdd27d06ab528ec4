package track

import (
	"cmp"
	"slices"
)

// keepOrder uncrosses look-alikes, such as two uploads of one episode. Where pairs rest on just
// the same facts, and their entries are hours apart at most, a shifted date cannot tell which is which.
func (p *poll) keepOrder(pairs []*pair) {
	type lookAlike struct {
		*pair
		shared uint64
		date   int64
	}
	list := make([]lookAlike, 0, len(pairs))
	for _, pair := range pairs {
		if e := p.entries[pair.j]; pair.rare == 0 && pair.j < p.listed {
			list = append(list, lookAlike{pair, e.sumShared(p.items[pair.i]), e.date})
		}
	}
	slices.SortFunc(list, func(a, b lookAlike) int { return cmp.Or(cmp.Compare(a.shared, b.shared), cmp.Compare(a.date, b.date)) })
	isReversed := p.isReversed()
	var items, entries []int
	for k, a := range list {
		items, entries = append(items, a.i), append(entries, a.j)
		if k+1 < len(list) && list[k+1].shared == a.shared && list[k+1].date-a.date <= fewHours {
			continue
		}
		slices.Sort(items)
		if slices.Sort(entries); isReversed {
			slices.Reverse(entries)
		}
		for n, i := range items {
			p.entryOf[i], p.itemOf[entries[n]] = entries[n], i
		}
		items, entries = items[:0], entries[:0]
	}
}

// isReversed reports whether the feed now runs the other way, as it may at a new host.
func (p *poll) isReversed() bool {
	previous, balance := none, 0
	for _, j := range p.entryOf {
		if j != none {
			balance, previous = balance+cmp.Compare(j, previous), j
		}
	}
	return balance < 0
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
