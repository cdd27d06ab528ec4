package track_test

import (
	"slices"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"

	"github.com/anyfeed-go/anyfeed"
	"github.com/anyfeed-go/anyfeed/track"
)

func TestGone(t *testing.T) {
	with := func(change func(*anyfeed.Feed)) func(...int) *anyfeed.Feed {
		return func(numbers ...int) *anyfeed.Feed {
			feed := show(numbers...)
			change(feed)
			return feed
		}
	}
	truncated := with(func(f *anyfeed.Feed) { f.Truncated = true })
	stopped := with(func(f *anyfeed.Feed) { f.Stopped = true })
	archive := with(func(f *anyfeed.Feed) { f.Archive = true })
	complete := with(func(f *anyfeed.Feed) { f.Complete = true })
	burying1 := with(func(f *anyfeed.Feed) { f.Deleted = []anyfeed.Tombstone{{ID: "ep1"}, {ID: "unknown"}, {ID: "ep1"}} })
	renamed := with(func(f *anyfeed.Feed) { f.Items[len(f.Items)-1].ID = "renamed" })
	buryingRenamed := with(func(f *anyfeed.Feed) { f.Deleted = []anyfeed.Tombstone{{ID: "renamed"}} })
	undated := with(func(f *anyfeed.Feed) {
		for _, it := range f.Items {
			it.Published = time.Time{}
		}
	})
	made := new(track.History).Update(feedOf(renamed(1).Items[0], renamed(2).Items[0]))[1].Key
	type polls = []*anyfeed.Feed
	for name, c := range map[string]struct {
		polls polls
		want  []string // after the first
	}{
		"taken down, once":         {polls{show(3, 2, 1), show(3, 1), show(3, 1), show(4, 3, 1)}, []string{"gone ep2", "", "new ep4"}},
		"the newest":               {polls{show(3, 2, 1), show(2, 1)}, []string{"gone ep3"}},
		"aged out":                 {polls{show(3, 2, 1), show(5, 4, 3), show(5)}, []string{"new ep5, new ep4", ""}},
		"both at once":             {polls{show(4, 3, 2, 1), show(6, 5, 4, 2)}, []string{"new ep6, new ep5, gone ep3"}},
		"all replaced":             {polls{show(2, 1), show(4, 3)}, []string{"new ep4, new ep3"}},
		"oldest first":             {polls{show(1, 2, 3, 4), show(2, 4, 5), show(2, 4)}, []string{"new ep5, gone ep3", "gone ep5"}},
		"undated":                  {polls{undated(4, 3, 2, 1), undated(5, 4, 2)}, []string{"new ep5, gone ep3"}},
		"undated, oldest first":    {polls{undated(1, 2, 3, 4), undated(2, 4, 5)}, []string{"new ep5, gone ep3"}},
		"pinned on top":            {polls{show(1, 9, 8, 7, 6), show(1, 10, 9, 8, 7)}, []string{"new ep10"}},
		"out of its place":         {polls{show(9, 8, 1, 7), show(10, 9, 8, 7)}, []string{"new ep10"}},
		"tombstone of a shared id": {polls{renamed(1), renamed(2), show(3), buryingRenamed(3)}, []string{"new " + made, "new ep3", ""}},
		"pinned at the end":        {polls{show(23, 22, 21, 1), show(24, 23, 22, 1), show(24, 22, 1)}, []string{"new ep24", "gone ep23"}},
		"ranked":                   {polls{show(7, 2, 6, 3, 8, 4, 5, 1), show(9, 7, 2, 6, 3, 4, 5, 1)}, []string{"new ep9"}},
		"back":                     {polls{show(3, 2, 1), show(3, 1), show(3, 2, 1), show(3, 2, 1), show(3, 1)}, []string{"gone ep2", "back ep2", "", "gone ep2"}},
		"back after ageing out":    {polls{show(2, 1), show(4, 3), show(4, 3, 2, 1)}, []string{"new ep4, new ep3", ""}},
		"empty":                    {polls{show(3, 2, 1), show(), nil, complete(), show(3, 1)}, []string{"", "", "", "gone ep2"}},
		"truncated":                {polls{show(4, 3, 2, 1), truncated(5, 4, 2), show(5, 4, 2, 1)}, []string{"new ep5", "gone ep3"}},
		"stopped":                  {polls{show(3, 2, 1), stopped(2, 1), show(2, 1)}, []string{"", "gone ep3"}},
		"an archive page":          {polls{show(4, 3, 2), archive(2, 1), show(4, 3, 2)}, []string{"new ep1", ""}},
		"complete":                 {polls{complete(3, 2, 1), complete(3, 2), complete(3, 2)}, []string{"gone ep1", ""}},
		"tombstone, once":          {polls{show(2, 1), burying1(2), burying1(2)}, []string{"gone ep1", ""}},
		"tombstone alone":          {polls{show(2, 1), burying1()}, []string{"gone ep1"}},
		"tombstone, aged out":      {polls{show(2, 1), show(3, 2), burying1(3, 2)}, []string{"new ep3", "gone ep1"}},
		"tombstone, still listed":  {polls{show(2, 1), burying1(2, 1)}, []string{""}},
		"tombstone of the last id": {polls{show(2, 1), renamed(2, 1), buryingRenamed(2)}, []string{"", "gone ep1"}},
		"tombstone of the first":   {polls{show(2, 1), renamed(2, 1), burying1(2)}, []string{"", "gone ep1"}},
	} {
		var h track.History
		var got []string
		for _, feed := range c.polls {
			if feed == nil {
				got = append(got, news(h.Update(nil)))
			} else {
				got = append(got, news(update(t, &h, feed)))
			}
		}
		assert.Equal(t, c.want, got[1:], name)
	}
}

func TestGoneFromRecordedFeeds(t *testing.T) {
	_, feeds := recordedFeeds(t)
	goneAfter := func(before, after []*item) int {
		var h track.History
		h.Update(feedOf(before...))
		return count(h.Update(feedOf(after...)), track.Gone)
	}
	tried, noticed, invented := 0, 0, 0
	for _, feed := range feeds {
		items := slices.Clone(feed.Items[:min(len(feed.Items), 50)])
		if len(items) < 5 {
			continue
		}
		tried++
		noticed += goneAfter(items, slices.Delete(slices.Clone(items), len(items)/2, len(items)/2+1))
		if items[0].Published.Before(items[len(items)-1].Published) {
			slices.Reverse(items)
		}
		invented += goneAfter(items[2:], items[:len(items)-2])
	}
	t.Logf("in %d feeds, %d removals were noticed and %d invented", tried, noticed, invented)
	assert.Greater(t, noticed, tried*95/100)
	assert.Zero(t, invented)
}
