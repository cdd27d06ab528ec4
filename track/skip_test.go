package track_test

import (
	"bytes"
	"encoding/json"
	"fmt"
	"io"
	"math/rand/v2"
	"net/http"
	"net/http/httptest"
	"path"
	"slices"
	"strconv"
	"strings"
	"sync"
	"sync/atomic"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/anyfeed-go/anyfeed"
	"github.com/anyfeed-go/anyfeed/fetch"
	"github.com/anyfeed-go/anyfeed/internal/corpus"
	"github.com/anyfeed-go/anyfeed/internal/corpus/corpustest"
	"github.com/anyfeed-go/anyfeed/track"
	"github.com/anyfeed-go/anyfeed/write"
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
	skipUnderRace(t)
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
	assert.Greater(t, skipped, 1400)
}

func TestSkippingChangesNothingInRewrittenFeeds(t *testing.T) {
	names, feeds := recordedFeeds(t)
	rng := rand.New(rand.NewPCG(5, 6))
	formats := []func(io.Writer, *anyfeed.Feed) error{write.RSS, write.Atom, write.JSON}
	const stride = 8 // each way meets another share of the feeds
	items, skipped := 0, 0
	for k, c := range slices.Concat(trials, harshTrials) {
		for f := k % stride; f < len(feeds); f += stride {
			window := feeds[f].Items[:min(len(feeds[f].Items), 12)]
			n := len(window)
			before, after := rewritten(window, c.before, rng).Items, rewritten(window, c.after, rng).Items
			var w twins
			for _, poll := range [][]*item{
				before[n/3:], before[n/4:], // some arrive
				slices.Concat(after[:n/2], before[n/2:]),     // half are rewritten
				slices.Concat(after[:n/4], after[n/2:n-n/4]), // the rest too, and some leave
				after,
			} {
				var document bytes.Buffer
				require.NoError(t, formats[f%len(formats)](&document, &anyfeed.Feed{Title: "Show", Items: poll}))
				w.poll(t, c.name+": "+names[f], document.Bytes())
			}
			items, skipped = items+w.items, skipped+w.skipped
		}
	}
	t.Log(skipped, "of", items, "items were skipped")
	assert.Greater(t, skipped, items/3)
}

// TestSkippingThroughFetch polls all recorded histories side by side, so that some are updated while others are parsed.
func TestSkippingThroughFetch(t *testing.T) {
	var snapshots [][][]byte // by feed and moment
	folder := ""
	for file, data := range corpustest.Files(t, "..", corpus.Histories) {
		if path.Dir(file.Name) != folder {
			folder, snapshots = path.Dir(file.Name), append(snapshots, nil)
		}
		snapshots[len(snapshots)-1] = append(snapshots[len(snapshots)-1], data)
	}
	var moment atomic.Int32
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		n, _ := strconv.Atoi(path.Base(r.URL.Path))
		_, _ = w.Write(snapshots[n][min(int(moment.Load()), len(snapshots[n])-1)])
	}))
	defer server.Close()

	all := map[string]*twins{}
	var states []fetch.State
	for n := range snapshots {
		states = append(states, fetch.State{URL: fmt.Sprint(server.URL, "/", n)})
		all[states[n].URL] = new(twins)
	}
	plain := fetch.Client{AllowPrivate: true}
	skipping := fetch.Client{AllowPrivate: true, ParseOptions: func(s fetch.State) []anyfeed.Option {
		return []anyfeed.Option{all[s.URL].skipping.SkipUnchanged()}
	}}
	for ; moment.Load() < 8; moment.Add(1) {
		for result, err := range skipping.PollAll(t.Context(), slices.Values(states)) {
			full, fullErr := plain.Poll(t.Context(), fetch.State{URL: result.Requested})
			require.Equal(t, fullErr == nil, err == nil)
			all[result.Requested].update(t, result.Requested, full.Feed, result.Feed)
		}
		states = slices.DeleteFunc(states, func(s fetch.State) bool {
			n, _ := strconv.Atoi(path.Base(s.URL))
			return len(snapshots[n]) == int(moment.Load())+1
		})
	}
	skipped := 0
	for _, w := range all {
		skipped += w.skipped
	}
	assert.Greater(t, skipped, 1400)
}

// rss returns a document with the channel's fields and these episodes, each a number and what else it holds.
func rss(channel string, episodes ...string) []byte {
	document := "<rss xmlns:at='http://purl.org/atompub/tombstones/1.0'><channel>" + channel
	for _, e := range episodes {
		document += fmt.Sprintf("<item>%s<guid isPermaLink='false'>%[2]s</guid><title>Part %[2]s</title>"+
			"<pubDate>2024-01-0%[2]sT00:00:00Z</pubDate></item>", e[1:], e[:1])
	}
	return []byte(document + "</channel></rss>")
}

const (
	home     = "<link>https://show.example/</link>"
	relative = "<link>part.html</link>"
	edited   = "<description>Other notes</description>"
)

func TestSkipping(t *testing.T) {
	whole, end := rss(home, "5", "4", "2", "1"), []byte("</channel>")
	type poll struct {
		document []byte
		news     string
		skipped  int
	}
	for name, polls := range map[string][]poll{ // each after one of 3, 2 and 1
		"unchanged":        {{rss(home, "3", "2", "1"), "", 3}},
		"new":              {{rss(home, "4", "3", "2"), "new 4", 2}},
		"edited":           {{rss(home, "3", "2"+edited, "1"), "edited 2", 2}, {rss(home, "3", "2", "1"), "edited 2", 2}},
		"other bytes":      {{rss(home, "3", "2 ", "1"), "", 2}, {rss(home, "3", "2 ", "1"), "", 3}},
		"gone, back":       {{rss(home, "3", "1"), "gone 2", 2}, {rss(home, "3", "2", "1"), "back 2", 2}, {rss(home, "3", "2", "1"), "", 3}},
		"aged out":         {{rss(home, "4"), "new 4", 0}, {rss(home, "4", "3"), "", 1}, {rss(home, "4", "3"), "", 2}},
		"tombstones":       {{rss(home+"<at:deleted-entry ref='1'/><at:deleted-entry ref='2'/>", "3", "2"), "gone 1", 2}},
		"the feed's title": {{rss("<title>Other</title>"+home, "3", "2", "1"), "", 3}},
		"the feed's link, which is a base": {
			{rss(home, "3", "2"+relative, "1"), "edited 2", 2},
			{rss("<link>https://new.example/</link>", "3", "2"+relative, "1"), "edited 2", 0},
			{rss("<link>https://new.example/</link>", "3", "2"+relative, "1"), "", 2},
		},
		"the feed's link, after the items": {
			{bytes.Replace(rss("", "3", "2"+relative, "1"), end, append([]byte(home), end...), 1), "edited 2", 0},
			{bytes.Replace(rss("", "3", "2"+relative, "1"), end, append([]byte("<link>https://new.example/</link>"), end...), 1), "edited 2", 1},
		},
		"xml:base": {
			{bytes.Replace(rss(home, "3", "2"+relative, "1"), []byte("<rss"), []byte("<rss xml:base='https://a.example/'"), 1), "edited 2", 0},
			{bytes.Replace(rss(home, "3", "2"+relative, "1"), []byte("<rss"), []byte("<rss xml:base='https://b.example/'"), 1), "edited 2", 0},
		},
		"cut off": {{whole[:bytes.LastIndex(whole, []byte("<title>"))], "new 5, new 4", 1}, {whole, "gone 3", 4}},
		"no feed": {{[]byte("<html>Down for now</html>"), "", 0}, {whole, "new 5, new 4, gone 3", 2}},
	} {
		var w twins
		w.poll(t, name, rss(home, "3", "2", "1"))
		for _, p := range polls {
			w.skipped = 0
			assert.Equal(t, p.news, w.poll(t, name, p.document), name)
			assert.Equal(t, p.skipped, w.skipped, name)
		}
	}
}

func TestSkippingAfterAParseThatFailed(t *testing.T) {
	var w twins
	w.poll(t, "first", rss(home, "2", "1"))
	assert.Empty(t, w.poll(t, "too long", rss(home, "4", "3", "2", "1"), anyfeed.WithLimits(anyfeed.Limits{Items: 3})))
	assert.Equal(t, "new 4", w.poll(t, "stopped", rss(home, "4", "3", "2", "1"), anyfeed.StopAfter(1)))
	assert.Equal(t, "new 3", w.poll(t, "whole", rss(home, "4", "3", "2", "1")))
}

func parseWith(t *testing.T, document []byte, opts ...anyfeed.Option) *anyfeed.Feed {
	t.Helper()
	feed, err := anyfeed.Parse(bytes.NewReader(document), opts...)
	require.NoError(t, err)
	return feed
}

func pollSkipping(t *testing.T, h *track.History, document []byte) string {
	t.Helper()
	return news(update(t, h, parseWith(t, document, h.SkipUnchanged())))
}

func TestSkippingStartsOnAnyHistory(t *testing.T) {
	document := rss(home, "3", "2", "1")
	var h track.History
	h.Update(parseWith(t, document))
	assert.Len(t, parseWith(t, document, h.SkipUnchanged()).Items, 3)
	assert.Empty(t, pollSkipping(t, &h, document))
	assert.Empty(t, parseWith(t, document, h.SkipUnchanged()).Items)
	h.Update(parseWith(t, rss(home, "4", "3", "2"+edited, "1")))
	assert.Len(t, parseWith(t, document, h.SkipUnchanged()).Items, 1, "a poll without the option keeps the digests that still hold")
}

func TestCopyOfASkippedItem(t *testing.T) {
	const twin = "2<category>Rerun</category>"
	for _, episodes := range [][]string{{twin, "2", "1"}, {"2", twin, "1"}, {"2", "2", "1"}, {twin, twin, "2", "1"}} {
		var w twins
		w.poll(t, "first", rss(home, "2", "1"))
		assert.Equal(t, len(episodes)-2, strings.Count(w.poll(t, "copies", rss(home, episodes...)), "new track:"), episodes)
		assert.Equal(t, 2, w.skipped)
	}
	var h track.History
	pollSkipping(t, &h, rss(home, "2", "1"))
	change := h.Update(parseWith(t, rss(home, twin, "2", "1"), h.SkipUnchanged()))[0]
	assert.Equal(t, track.New, change.Kind)
	assert.Len(t, change.Item.Categories, 1)
}

// TestSkippingAnyPolls has few episodes in many spellings, so that copies, edits and returns meet.
func TestSkippingAnyPolls(t *testing.T) {
	rng := rand.New(rand.NewPCG(7, 8))
	for range 300 {
		var w twins
		for range 8 {
			var episodes []string
			for range rng.IntN(8) {
				episodes = append(episodes, fmt.Sprint(1+rng.IntN(4))+[]string{"", "", " ", "  ", edited}[rng.IntN(5)])
			}
			document := rss(home+[]string{"", "", "<language>en</language>", "<at:deleted-entry ref='2'/>"}[rng.IntN(4)], episodes...)
			if rng.IntN(6) == 0 {
				document = document[:rng.IntN(len(document))]
			}
			w.poll(t, string(document), document)
		}
	}
}

func TestOptionOfAnotherHistory(t *testing.T) {
	first := rss(home, "3", "2", "1")
	var older track.History
	pollSkipping(t, &older, first)
	for name, c := range map[string]struct {
		start      track.History
		since      []byte
		now, later string
	}{
		"an empty one":       {track.History{}, rss(home), "new 4", "new 3, new 2, new 1"},
		"another feed's":     {track.History{}, rss(home, "9", "2"+edited, "1"), "new 4", "new 3, edited 2, gone 9"},
		"edited since":       {older, rss(home, "3", "2"+edited, "1"), "new 4", "edited 2"},
		"respelled since":    {older, rss(home, "3", "2 ", "1"), "new 4", ""},
		"gone since":         {older, rss(home, "3", "1"), "new 4", "back 2"},
		"merely added since": {older, rss(home, "5", "3", "2", "1"), "new 4, gone 5", ""},
	} {
		h, document := c.start, rss(home+"<at:deleted-entry ref='2'/>", "4", "3", "2", "1")
		pollSkipping(t, &h, c.since)
		assert.Equal(t, c.now, news(update(t, &h, parseWith(t, document, older.SkipUnchanged()))), name)
		assert.Equal(t, c.later, pollSkipping(t, &h, document), name)
	}
}

func TestItemsThatTheCallerRemoved(t *testing.T) {
	var h track.History
	pollSkipping(t, &h, rss(home, "3", "2", "1"))
	document := rss(home, "5", "4", "3", "2", "1 ")
	feed := parseWith(t, document, h.SkipUnchanged())
	feed.Items = feed.Items[1:]
	assert.Equal(t, "new 4", news(update(t, &h, feed)))
	assert.Equal(t, "new 5", pollSkipping(t, &h, document))
}

func TestItemsThatTheCallerSorted(t *testing.T) {
	var h track.History
	for _, c := range []struct {
		document []byte
		news     string
	}{{rss(home, "3", "2", "1"), "new 1, new 2, new 3"}, {rss(home, "2", "1"), "gone 3"}} {
		feed := parseWith(t, c.document, h.SkipUnchanged())
		slices.Reverse(feed.Items)
		assert.Equal(t, c.news, news(update(t, &h, feed)))
	}
}

func TestPagesThatOverlap(t *testing.T) {
	var h track.History
	pollSkipping(t, &h, rss(home, "3", "2", "1"))
	feed, next := parseWith(t, rss(home, "4", "3", "1"), h.SkipUnchanged()), parseWith(t, rss(home, "3", "2", "1"), h.SkipUnchanged())
	feed.Items, feed.Digests = append(feed.Items, next.Items...), append(feed.Digests, next.Digests...)
	assert.Equal(t, "new 4", news(update(t, &h, feed)))
}

func TestOptionIsASnapshot(t *testing.T) {
	var h track.History
	pollSkipping(t, &h, rss(home, "2", "1"))
	option, document := h.SkipUnchanged(), rss(home, "3", "2", "1")
	var parsers sync.WaitGroup
	parse := func() {
		feed, err := anyfeed.Parse(bytes.NewReader(document), option)
		if assert.NoError(t, err) {
			assert.Len(t, feed.Items, 1)
		}
	}
	parsers.Go(parse)
	parsers.Go(parse)
	pollSkipping(t, &h, rss(home, "3", "2"+edited))
	parsers.Wait()
	parse()
}
