package track_test

import (
	"encoding/json"
	"fmt"
	"runtime/debug"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"github.com/anyfeed-go/anyfeed"
	"github.com/anyfeed-go/anyfeed/track"
)

// update is Update on a history that has been through JSON. It checks what holds for every poll.
func update(t *testing.T, h *track.History, feed *anyfeed.Feed) []track.Change {
	t.Helper()
	var stored track.History
	require.NoError(t, json.Unmarshal(marshal(t, *h), &stored))
	changes, fromStored := h.Update(feed), stored.Update(feed)
	require.True(t, slices.Equal(changes, fromStored), "JSON changed the history")
	require.GreaterOrEqual(t, len(changes), len(feed.Items))
	keys := map[string]bool{"": true}
	for i, c := range changes {
		var item *anyfeed.Item
		if i < len(feed.Items) {
			item = feed.Items[i]
		}
		if keys[c.Key] || c.Item != item || (c.Kind == track.Gone) != (item == nil) || (c.Kind == track.Edited) != (c.Fields != 0) {
			t.Fatalf("change %d is malformed, or repeats a key: %+v", i, c)
		}
		keys[c.Key] = true
	}
	return changes
}

func marshal(t testing.TB, h track.History) []byte {
	t.Helper()
	data, err := json.Marshal(h)
	require.NoError(t, err)
	return data
}

// skipUnderRace is for long tests on one goroutine, which the race detector would only slow tenfold.
func skipUnderRace(t *testing.T) {
	t.Helper()
	if info, ok := debug.ReadBuildInfo(); ok && slices.Contains(info.Settings, debug.BuildSetting{Key: "-race", Value: "true"}) {
		t.Skip("this test runs without the race detector")
	}
}

var epoch = time.Date(2024, 1, 1, 6, 0, 0, 0, time.UTC)

// episode returns the nth episode of a tidy weekly show.
func episode(n int, edits ...func(*anyfeed.Item)) *anyfeed.Item {
	it := &anyfeed.Item{
		ID: fmt.Sprint("ep", n), Title: fmt.Sprint("Episode ", n), Link: fmt.Sprint("https://show.example/episodes/", n),
		Summary:   anyfeed.HTML(fmt.Sprintf("<p>Topic %d &amp; what's more</p>", n)),
		Published: epoch.AddDate(0, 0, 7*n), Duration: anyfeed.Duration(time.Hour + time.Duration(n)*10*time.Second),
		Enclosures: []anyfeed.Enclosure{{
			URL: fmt.Sprintf("https://cdn.example/show/%d.mp3", n), Medium: anyfeed.MediumAudio, Length: int64(50_000_000 + n),
		}},
	}
	for _, edit := range edits {
		edit(it)
	}
	return it
}

func feedOf(items ...*anyfeed.Item) *anyfeed.Feed { return &anyfeed.Feed{Items: items} }

// show returns a feed of these episodes.
func show(numbers ...int) *anyfeed.Feed {
	feed := feedOf()
	for _, n := range numbers {
		feed.Items = append(feed.Items, episode(n))
	}
	return feed
}

// news describes the changes but for those that are merely Same.
func news(changes []track.Change) string {
	var words []string
	for _, c := range changes {
		if c.Back {
			words = append(words, "back "+c.Key)
		} else if c.Kind != track.Same {
			words = append(words, c.Kind.String()+" "+c.Key)
		}
	}
	return strings.Join(words, ", ")
}
