package track_test

import (
	"bytes"
	"encoding/json"
	"path"
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/anyfeed-go/anyfeed"
	"github.com/anyfeed-go/anyfeed/internal/corpus"
	"github.com/anyfeed-go/anyfeed/internal/corpus/corpustest"
	"github.com/anyfeed-go/anyfeed/track"
)

// twins are two histories of one feed, of which only one skips. That one goes through JSON before each poll.
type twins struct {
	full, skipping track.History
	items, skipped int
}

// poll gives both the document, checks that they agree, and returns the news.
func (w *twins) poll(t *testing.T, name string, document []byte, opts ...anyfeed.Option) string {
	t.Helper()
	require.NoError(t, json.Unmarshal(marshal(t, w.skipping), &w.skipping))
	full, fullErr := anyfeed.Parse(bytes.NewReader(document), opts...)
	feed, err := anyfeed.Parse(bytes.NewReader(document), append(opts, w.skipping.SkipUnchanged())...)
	require.Equal(t, fullErr, err, name)
	return w.update(t, name, full, feed)
}

// An outcome is a change, with no more of its item than copies have in common.
type outcome struct {
	track.Change
	id, title string
}

func outcomes(changes []track.Change, keep func(i int, isNews bool) bool) (kept []outcome) {
	for i, c := range changes {
		if o := (outcome{Change: c}); keep(i, c.Kind != track.Same || c.Back) {
			if o.Item = nil; c.Item != nil {
				o.id, o.title = c.Item.ID, c.Item.Title
			}
			kept = append(kept, o)
		}
	}
	return kept
}

func (w *twins) update(t *testing.T, name string, full, feed *anyfeed.Feed) string {
	t.Helper()
	want, got := w.full.Update(full), w.skipping.Update(feed)
	if feed == nil {
		require.Empty(t, got, name)
		return ""
	}
	w.items, w.skipped = w.items+len(full.Items), w.skipped+len(full.Items)-len(feed.Items)
	for i, item := range feed.Items {
		require.Same(t, item, got[i].Item, name)
	}
	onlyNews, every := func(_ int, isNews bool) bool { return isNews }, func(int, bool) bool { return true }
	if a, b := outcomes(want, onlyNews), outcomes(got, onlyNews); !slices.Equal(a, b) {
		require.ElementsMatch(t, a, b, name) // a copy's news may stand in the place of another copy
	}
	// The keys of all items, and all that either remembers, show in a further poll.
	a, b := w.full, w.skipping
	require.Equal(t, outcomes(a.Update(full), every), outcomes(b.Update(full), every), name)
	return news(got)
}

func TestSkippingChangesNothingInRecordedHistories(t *testing.T) {
	all := map[string]*twins{}
	for file, data := range corpustest.Files(t, "..", corpus.Histories) {
		name := path.Dir(file.Name)
		if all[name] == nil {
			all[name] = new(twins)
		}
		all[name].poll(t, file.Name, data)
	}
	skipped := 0
	for _, w := range all {
		skipped += w.skipped
	}
	t.Log(skipped, "items were skipped")
	assert.Greater(t, skipped, 500)
}
