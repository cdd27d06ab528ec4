package track_test

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/anyfeed-go/anyfeed"
	"github.com/anyfeed-go/anyfeed/track"
)

func count(changes []track.Change, kind track.Kind) (n int) {
	for _, c := range changes {
		if c.Kind == kind {
			n++
		}
	}
	return n
}

func TestKeys(t *testing.T) {
	named := func(id string) func(*item) { return func(it *item) { it.ID = id } }
	var h track.History
	changes := update(t, &h, feedOf(episode(4, named("a")), episode(3, named("a")), episode(2, named("")), episode(1, named("b\xff\x00"))))
	assert.Equal(t, "a", changes[0].Key)
	assert.Regexp(t, `^track:[0-9a-f]{16}$`, changes[1].Key)
	assert.Regexp(t, `^track:[0-9a-f]{16}$`, changes[2].Key)
	assert.Equal(t, "b\xff\x00", changes[3].Key)

	made := changes[1].Key
	assert.NotEqual(t, made, update(t, &h, feedOf(episode(5, named(made))))[0].Key)
}

func TestCopyIsASnapshot(t *testing.T) {
	var h track.History
	h.Update(show(4, 3, 2, 1))
	snapshot, stored := h, marshal(t, h)
	feed := feedOf(episode(5), episode(4, notesOf("Other")), episode(2))
	changes := h.Update(feed)
	assert.Equal(t, "new ep5, edited ep4, gone ep3", news(changes))
	assert.Equal(t, stored, marshal(t, snapshot))
	assert.Equal(t, changes, snapshot.Update(feed))
}

// TestYearsOfABusyFeed has one guid for all, which must not serve as a key again once its first item is forgotten.
func TestYearsOfABusyFeed(t *testing.T) {
	const window, speed, polls = 20, 10, 1000
	for _, partial := range []bool{false, true} {
		var h track.History
		keys := map[string]bool{}
		for poll := range polls {
			feed := &anyfeed.Feed{Stopped: partial}
			for i := range window {
				feed.Items = append(feed.Items, episode(window+poll*speed-i, func(it *item) { it.ID = "the-show" }))
			}
			for _, c := range h.Update(feed) {
				require.Equal(t, !keys[c.Key], c.Kind == track.New)
				keys[c.Key] = true
			}
		}
		assert.Len(t, keys, window+(polls-1)*speed)
		assert.Less(t, len(marshal(t, h)), 250*(2*window+1000))
	}
}

func TestCatalogueOutlastsAShortFeed(t *testing.T) {
	catalogue := feedOf()
	for n := 3000; n > 0; n-- {
		catalogue.Items = append(catalogue.Items, episode(n))
	}
	var h track.History
	h.Update(catalogue)
	for n := 3001; n < 3100; n++ {
		h.Update(show(n))
	}
	assert.Zero(t, count(update(t, &h, catalogue), track.New))
}

func TestItemsThatShareEveryFact(t *testing.T) {
	skipUnderRace(t)
	const n = 100_000
	copies := func(n int, it *item) *anyfeed.Feed { return feedOf(slices.Repeat([]*item{it}, n)...) }
	var h track.History
	first := update(t, &h, copies(n, episode(1)))
	second := h.Update(copies(n+1, episode(1, mediaAt("https://count.example/cdn.example/show/1.mp3"))))
	assert.Equal(t, n, count(second, track.Same))
	assert.Equal(t, first[n-1].Key, second[n-1].Key)
	assert.Equal(t, first[1].Key, second[1].Key)
	assert.Equal(t, track.New, second[n].Kind)
}

// TestAnyPolls leaves it to update to check each change, and checks the life of each key.
func TestAnyPolls(t *testing.T) {
	rng := rand.New(rand.NewPCG(3, 4))
	for range 200 {
		var h track.History
		isGone := map[string]bool{}
		for range 8 {
			feed := &anyfeed.Feed{Truncated: rng.IntN(5) == 0, Complete: rng.IntN(9) == 0}
			for range rng.IntN(7) {
				it, other := episode(rng.IntN(6)), func() *item { return episode(rng.IntN(6)) }
				switch rng.IntN(6) {
				case 0:
					it = &item{Title: it.Title}
				case 1:
					it.ID, it.Title = other().ID, other().Title
				case 2:
					it.Published, it.Enclosures = other().Published, other().Enclosures
				case 3:
					feed.Deleted = append(feed.Deleted, anyfeed.Tombstone{ID: other().ID})
				}
				feed.Items = append(feed.Items, it)
			}
			for _, c := range update(t, &h, feed) {
				wasGone, isKnown := isGone[c.Key]
				require.Equal(t, !isKnown, c.Kind == track.New)
				require.Equal(t, wasGone, c.Back)
				isGone[c.Key] = c.Kind == track.Gone
			}
			assert.Empty(t, news(update(t, &h, feed)), "the same poll again")
		}
	}
}

func TestNames(t *testing.T) {
	assert.Equal(t, "new same edited gone Kind(0)", fmt.Sprint(track.New, track.Same, track.Edited, track.Gone, track.Kind(0)))
	assert.Equal(t, "title, notes, date, link, media, media moved", track.Fields(0xFF).String())
}

func FuzzUpdate(f *testing.F) {
	f.Add("Title", `<a href= "x>">b</a>&amp;<script>`, "https://a.example/r.mp3/b.example/1.mp3?u=http%3A%2F%2Fc/d.mp3#e")
	f.Add("", "<", "%/?=http://")
	f.Fuzz(func(t *testing.T, title, notes, url string) {
		var h track.History
		update(t, &h, show(2, 1))
		feed := feedOf(episode(2, mediaAt(url), func(it *item) { it.Title, it.Summary, it.Link = title, anyfeed.HTML(notes), url }), episode(1))
		update(t, &h, feed)
		feed.Items[0].Summary = "<p>" + feed.Items[0].Summary
		assert.Empty(t, news(update(t, &h, feed)))
	})
}
