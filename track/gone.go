package track

import (
	"slices"

	"github.com/anyfeed-go/anyfeed"
)

// gone returns, in order, the entries that this poll shows to have been taken down.
func (p *poll) gone(feed *anyfeed.Feed, whole bool) []int {
	gone := p.buried(feed.Deleted)
	switch {
	case !whole:
	case feed.Complete:
		for j := range p.entries {
			gone = append(gone, j)
		}
	default:
		gone = append(gone, p.withdrawn()...)
	}
	gone = slices.DeleteFunc(gone, func(j int) bool { return p.itemOf[j] != none || p.entries[j].gone })
	slices.Sort(gone)
	return slices.Compact(gone)
}

// buried returns the entry that each tombstone names: the one with that ID, else the one that first had it.
// An ID that several items have names none of them.
func (p *poll) buried(tombstones []anyfeed.Tombstone) (named []int) {
	if len(tombstones) == 0 {
		return nil
	}
	byID, byKey := map[uint64]int{}, map[string]int{}
	for j, e := range p.entries {
		if p.itemOf[j] != none {
			continue
		}
		if _, isShared := byID[e.id]; isShared {
			byID[e.id] = none
		} else {
			byID[e.id] = j
		}
		byKey[e.key] = j
	}
	for _, item := range p.items {
		byID[item.id] = none
	}
	for _, tombstone := range tombstones {
		j, found := byID[hash64([]byte(tombstone.ID))]
		if !found {
			j, found = byKey[tombstone.ID]
		}
		if found && j != none {
			named = append(named, j)
		}
	}
	return named
}

// withdrawn returns the listed entries that have vanished although an older one remains.
// That one must be older both by date and by place, since feeds pin old items and bump edited ones to the top.
func (p *poll) withdrawn() (vanished []int) {
	if !slices.Contains(p.itemOf[:p.listed], none) {
		return nil
	}
	rises, falls := p.dateSteps()
	j, step := p.listed-1, -1
	// The old end of the feed is the one at which nothing has arrived. Failing that, the dates tell.
	atTop, atEnd := p.entryOf[0] == none, p.entryOf[len(p.items)-1] == none
	if atEnd && !atTop || atEnd == atTop && rises > falls {
		j, step = 0, 1
	}
	// Arrivals push items out from anywhere in a ranked feed, and from before a trailer that always stands last.
	if p.unmatched > 0 && min(rises, falls) > 1+(rises+falls)/5 {
		return nil
	} else if p.unmatched > 0 && p.isPinned(j, step) {
		j += step
	}
	var oldest *entry // of those that remain
	for ; 0 <= j && j < p.listed; j += step {
		switch e := p.entries[j]; {
		case p.itemOf[j] != none:
			if oldest == nil || e.date < oldest.date {
				oldest = e
			}
		case oldest != nil && (e.date == 0 || oldest.date <= e.date):
			vanished = append(vanished, j)
		}
	}
	return vanished
}

// dateSteps counts how often the date rises and falls from one listed entry to the next.
func (p *poll) dateSteps() (rises, falls int) {
	for j := 1; j < p.listed; j++ {
		switch a, b := p.entries[j-1].date, p.entries[j].date; {
		case a == 0 || b == 0:
		case a < b:
			rises++
		case a > b:
			falls++
		}
	}
	return rises, falls
}

// isPinned reports whether the oldest listed entry lies further from the next than that does from the newest.
func (p *poll) isPinned(oldest, step int) bool {
	const fewest = 4
	if p.listed < fewest {
		return false
	}
	first, second, last := p.entries[oldest].date, p.entries[oldest+step].date, p.entries[p.listed-1-oldest].date
	return second-first > last-second
}
