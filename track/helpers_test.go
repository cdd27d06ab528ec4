package track_test

import (
	"encoding/json"
	"slices"
	"testing"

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
