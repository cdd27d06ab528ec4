package fetch

// A feed's latest dates tell how often it publishes, and at which hours of the day and the week.
// For a given number of requests, the mean delay is least when they are spent in proportion to the
// square root of the chance of a new item. The constants were chosen by bench/schedule_test.go.

import (
	"math"
	"slices"
	"time"

	"github.com/anyfeed-go/anyfeed"
)

const (
	// The mean wait is the geometric mean of eagerness and the gap between items: 70 minutes for a daily feed.
	eagerness = 210 * time.Second
	// Without validators each poll is a whole download, so the wait is this much longer.
	downloadCost = 1.5

	// The chance of an item is worked out for each slot of the coming day.
	slot = 15 * time.Minute
	// An item may come this many slots earlier or later than an old one did.
	blur = 3
	// These parts of the chance fall on any time, on the old items' times of day, and on their times of the week.
	anyTimeShare, dailyShare, weeklyShare = 0.2, 0.3, 0.5

	// A feed is overdue after this many of its usual gaps. Each further day of silence adds restPerDay to the wait.
	overdueGaps = 3
	restPerDay  = 15 * time.Minute
)

// noteItems adds the items' dates to those that s remembers, and reports whether one is later than all of those.
// The items may be only the changed ones, or none, so nothing is concluded from what is missing.
func (s *State) noteItems(items []*anyfeed.Item, now time.Time) (gained bool) {
	// A wrong zone puts a date a few hours ahead. One that is further off is a mistake, or an announcement.
	latest := now.Add(day).Unix()
	usable := func(date int64) bool { return date > 0 && date <= latest }
	newest, dated := s.Published[0], false
	known := s.Published
	clear(s.Published[:])
	for _, date := range known {
		if usable(date) {
			s.remember(date)
		}
	}
	for _, item := range items {
		if date := item.Published.Unix(); usable(date) {
			s.remember(date)
			dated = true
		}
	}
	if !dated && len(items) > 0 {
		s.remember(now.Unix()) // a feed without dates has only the times at which it was seen to change
	}
	return dated && newest != 0 && s.Published[0] > newest
}

func isNewestFirst(items []*anyfeed.Item) bool {
	return len(items) > 1 && items[0].Published.After(items[len(items)-1].Published)
}

func (s *State) remember(date int64) {
	if date <= s.Published[len(s.Published)-1] {
		return
	}
	if i := slices.IndexFunc(s.Published[:], func(known int64) bool { return known <= date }); s.Published[i] != date {
		copy(s.Published[i+1:], s.Published[i:])
		s.Published[i] = date
	}
}

// rhythm is what a State's dates say at one moment.
type rhythm struct {
	ages    []time.Duration // of the latest items, the newest first
	gap     time.Duration   // the time that the next item is expected to take
	overdue time.Duration
}

func (s *State) rhythm(now time.Time) rhythm {
	r := rhythm{ages: make([]time.Duration, 0, len(s.Published))}
	gaps := make([]time.Duration, 0, len(s.Published))
	for _, date := range s.Published {
		if age := now.Sub(time.Unix(date, 0)); date > 0 && age >= 0 {
			if len(r.ages) > 0 {
				gaps = append(gaps, age-r.ages[len(r.ages)-1])
			}
			r.ages = append(r.ages, age)
		}
	}
	if len(r.ages) == 0 {
		return r
	}
	if slices.Sort(gaps); len(gaps) > 0 {
		r.gap = gaps[len(gaps)/2]
	}
	silence := r.ages[0]
	r.overdue = max(silence/overdueGaps-r.gap, 0) * overdueGaps
	r.gap = max(r.gap, silence/overdueGaps)
	return r
}

// limit cuts a wait that the feed or its server asks for, if the feed's own dates belie it.
func (r rhythm) limit(asked time.Duration) time.Duration {
	if len(r.ages) < 3 {
		return asked
	}
	return min(asked, r.gap/4)
}

// wait is 0 if nothing is known.
func (r rhythm) wait(hasValidators bool) time.Duration {
	if r.gap <= 0 {
		return 0
	}
	cost := 1.0
	if !hasValidators {
		cost = downloadCost
	}
	rest := time.Duration(cost * float64(r.overdue) / float64(day) * float64(restPerDay))
	// The wait is spent faster in the slots where an item is likely.
	left := cost * math.Sqrt(float64(r.gap)*float64(eagerness)) / float64(slot)
	chances := r.chances()
	for i, chance := range &chances {
		speed := math.Sqrt(anyTimeShare + chance)
		if left <= speed {
			return max(rest, time.Duration((float64(i)+left/speed)*float64(slot)))
		}
		left -= speed
	}
	return max(rest, day)
}

// chances tells how likely an item is in each slot from now, beyond anyTimeShare. With that share, the mean is 1.
func (r rhythm) chances() (chances [day / slot]float64) {
	add := func(period time.Duration, share float64) {
		slots := int(period / slot)
		weight := share * float64(slots) / float64(len(r.ages)) / ((blur + 1) * (blur + 1))
		for _, age := range r.ages {
			center := int((period - age%period) / slot)
			for step := -blur; step <= blur; step++ {
				if i := (center + step + slots) % slots; i < len(chances) {
					chances[i] += weight * float64(blur+1-max(step, -step))
				}
			}
		}
	}
	if r.ages[len(r.ages)-1] < week {
		add(day, dailyShare+weeklyShare) // the dates cannot show a weekly pattern
	} else {
		add(day, dailyShare)
		add(week, weeklyShare)
	}
	return chances
}
