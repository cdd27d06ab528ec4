package track_test

import (
	"bytes"
	"crypto/sha256"
	"fmt"
	"math/rand/v2"
	"net/url"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/anyfeed-go/anyfeed"
	"github.com/anyfeed-go/anyfeed/internal/corpus/corpustest"
	"github.com/anyfeed-go/anyfeed/internal/urlref"
	"github.com/anyfeed-go/anyfeed/track"
)

// A way changes the item at a position of its feed.
type way func(it *anyfeed.Item, position int, rng *rand.Rand)

func all(ways ...way) way {
	return func(it *anyfeed.Item, position int, rng *rand.Rand) {
		for _, change := range ways {
			change(it, position, rng)
		}
	}
}

func sometimes(change way) way {
	return func(it *anyfeed.Item, position int, rng *rand.Rand) {
		if rng.IntN(5) == 0 {
			change(it, position, rng)
		}
	}
}

func onMedia(change func(url string, rng *rand.Rand) string) way {
	return func(it *anyfeed.Item, _ int, rng *rand.Rand) {
		for i := range it.Enclosures {
			it.Enclosures[i].URL = change(it.Enclosures[i].URL, rng)
		}
	}
}

func shiftDate(by func(*rand.Rand) time.Duration) way {
	return func(it *anyfeed.Item, _ int, rng *rand.Rand) {
		if !it.Published.IsZero() {
			it.Published = it.Published.Add(by(rng))
		}
	}
}

func asItWas(*anyfeed.Item, int, *rand.Rand)           {}
func newGUID(it *anyfeed.Item, _ int, rng *rand.Rand)  { it.ID = fmt.Sprintf("%x", rng.Uint64()) }
func oneGUID(it *anyfeed.Item, _ int, _ *rand.Rand)    { it.ID = "the-show" }
func placeGUID(it *anyfeed.Item, at int, _ *rand.Rand) { it.ID = fmt.Sprint(at) }
func retitle(it *anyfeed.Item, _ int, _ *rand.Rand)    { it.Title = "Updated: " + it.Title }
func oneTitle(it *anyfeed.Item, _ int, _ *rand.Rand)   { it.Title = "This week" }
func noLink(it *anyfeed.Item, _ int, _ *rand.Rand)     { it.Link = "" }
func midnight(it *anyfeed.Item, _ int, _ *rand.Rand) {
	it.Published = it.Published.Truncate(24 * time.Hour)
}

func newLink(it *anyfeed.Item, _ int, rng *rand.Rand) {
	if origin, _ := urlref.Split(it.Link); origin != "" {
		it.Link = fmt.Sprintf("%s/posts/%x", origin, rng.Uint64())
	}
}

func buildDate(it *anyfeed.Item, _ int, _ *rand.Rand) {
	it.Published = time.Date(2030, 1, 1, 0, 0, 0, 0, time.UTC)
}

func churnMarkup(it *anyfeed.Item, _ int, _ *rand.Rand) {
	churn := strings.NewReplacer("<p>", "\n<P class=\"a>b\">", "<br>", "<br />", "&amp;", "&#38;", "’", "&rsquo;")
	it.Content = anyfeed.HTML("<div>" + churn.Replace(string(it.Content)) + "</div>")
	it.Summary = anyfeed.HTML("<!-- cached --> " + churn.Replace(string(it.Summary)))
}

func otherFormat(it *anyfeed.Item, _ int, rng *rand.Rand) {
	it.ID = fmt.Sprintf("tag:example.com,2020:%x", rng.Uint64())
	it.Summary, it.Content = "", anyfeed.HTML(strings.ReplaceAll(it.Summary.Text(), "<", "&lt;"))
	it.Published, it.Duration, it.Episode = it.Published.UTC(), 0, 0
}

// otherHost leaves only the title and the date.
func otherHost(it *anyfeed.Item, _ int, rng *rand.Rand) {
	moved := anyfeed.Item{
		ID: fmt.Sprintf("%x", rng.Uint64()), Title: it.Title, Published: it.Published,
		Link:    fmt.Sprintf("https://new.example/e/%x", rng.Uint64()),
		Summary: "Hosted by a new host. " + anyfeed.HTML(fmt.Sprint(rng.Uint64())),
	}
	if it.Title == "" {
		moved.Summary = it.Notes() // which stand for the title in a microblog
	}
	if file, ok := it.Playable(); ok {
		file.URL, file.Length = fmt.Sprintf("https://cdn.new.example/%x/audio.mp3", rng.Uint64()), file.Length+4096
		moved.Enclosures = []anyfeed.Enclosure{file}
	}
	*it = moved
}

var (
	otherZone = shiftDate(func(*rand.Rand) time.Duration { return 5 * time.Hour })
	otherHour = shiftDate(func(rng *rand.Rand) time.Duration { return time.Duration(rng.IntN(24*60)-12*60) * time.Minute })
	otherDay  = shiftDate(func(rng *rand.Rand) time.Duration { return time.Duration(rng.IntN(60*24)-30*24) * time.Hour })

	latestMP3 = onMedia(func(string, *rand.Rand) string { return "https://example.com/latest.mp3" })
	newMedia  = onMedia(func(ref string, rng *rand.Rand) string {
		origin, _ := urlref.Split(ref)
		return fmt.Sprintf("%s/%x.mp3", origin, rng.Uint64())
	})
	addPrefix = onMedia(func(ref string, rng *rand.Rand) string {
		bare := strings.TrimPrefix(strings.TrimPrefix(ref, "https://"), "http://")
		switch {
		case bare == ref || strings.Contains(bare, "@"):
			return ref
		case rng.IntN(2) == 0:
			return "https://count.example/redirect.mp3/stats.example/e/A1B2/" + bare
		}
		return "https://count.example/p/" + ref
	})
	signMedia = onMedia(func(ref string, rng *rand.Rand) string {
		separator := "?"
		if strings.Contains(ref, "?") {
			separator = "&"
		}
		return ref + separator + url.Values{"Expires": {fmt.Sprint(rng.Uint32())}, "Signature": {fmt.Sprint(rng.Uint64())}}.Encode()
	})
)

// rewritten returns changed copies of the items. As in a real feed, a derived ID follows the facts that it is made from.
func rewritten(items []*anyfeed.Item, change way, rng *rand.Rand) *anyfeed.Feed {
	sources := func(it *anyfeed.Item) string {
		file, _ := it.Playable()
		return fmt.Sprint(it.Link, it.Title, it.Published.Unix(), urlref.WithoutQuery(file.URL))
	}
	feed := new(anyfeed.Feed)
	for position, item := range items {
		it := *item
		it.Enclosures = slices.Clone(it.Enclosures)
		if change(&it, position, rng); strings.HasPrefix(it.ID, "anyfeed:") && sources(&it) != sources(item) {
			it.ID = fmt.Sprintf("anyfeed:%.16x", sha256.Sum256([]byte(sources(&it))))
		}
		feed.Items = append(feed.Items, &it)
	}
	return feed
}

func recordedFeeds(t *testing.T, opts ...anyfeed.Option) (names []string, feeds []*anyfeed.Feed) {
	t.Helper()
	skipUnderRace(t)
	for name, data := range corpustest.All(t, "..") {
		feed, err := anyfeed.Parse(bytes.NewReader(data), opts...)
		require.NoError(t, err, name)
		names, feeds = append(names, name), append(feeds, feed)
	}
	return names, feeds
}

// A trial polls each feed without its first items, and then without its last ones.
type trial struct {
	name          string
	before, after way // how each of the two polls is rewritten
	noEdits       bool
}

func (c trial) run(t *testing.T, names []string, feeds []*anyfeed.Feed, total *tally) *tally {
	rng := rand.New(rand.NewPCG(1, 2))
	var score tally
	for f, feed := range feeds {
		items := feed.Items
		arrived, left := rng.IntN(len(items)/2+1), rng.IntN(len(items)/3+1)
		var h track.History
		first := h.Update(rewritten(items[arrived:], c.before, rng))
		second := h.Update(rewritten(items[:len(items)-left], c.after, rng))
		for i, change := range second[:len(items)-left] {
			key := ""
			if i >= arrived {
				key = first[i-arrived].Key
			}
			total.add(change, key)
			if isRight := score.add(change, key); isRight && c.noEdits && change.Fields != 0 {
				t.Errorf("%s: %s: item %d has the edits %v", c.name, names[f], i, change.Fields)
			}
		}
	}
	return &score
}

func (s *tally) check(t *testing.T, name string, freshRight, oldRight float64) {
	t.Helper()
	t.Logf("%s: %+v", name, *s)
	assert.GreaterOrEqual(t, 1-float64(s.missed)/float64(s.fresh), freshRight, "%s: new items", name)
	assert.GreaterOrEqual(t, 1-float64(s.repeated+s.swapped)/float64(s.old), oldRight, "%s: old items", name)
}

var (
	trials = []trial{
		{"guids", asItWas, newGUID, true},
		{"markup", asItWas, churnMarkup, true},
		{"prefixes and signatures", signMedia, all(addPrefix, signMedia), true},
		{"one guid for all", oneGUID, oneGUID, true},
		{"guids that are positions", placeGUID, placeGUID, true},
		{"latest.mp3", latestMP3, latestMP3, true},
		{"one title and new guids", oneTitle, all(oneTitle, newGUID), true},
		{"links", asItWas, newLink, false},
		{"titles", asItWas, retitle, false},
		{"dates", asItWas, otherDay, false},
		{"build dates", asItWas, buildDate, false},
		{"media", asItWas, newMedia, false},
		{"guids and links", asItWas, all(newGUID, newLink), false},
		{"guids and media", asItWas, all(newGUID, newMedia), false},
		{"titles and prefixes", asItWas, all(retitle, addPrefix), false},
		{"format", asItWas, otherFormat, false},
		{"host", asItWas, otherHost, false},
		{"host and time zone", asItWas, all(otherHost, otherZone), false},
		{"host and hours", asItWas, all(otherHost, otherHour), false},
		{"host, and dates cut to the day", asItWas, all(otherHost, midnight), false},
		{"host and no links", asItWas, all(otherHost, otherZone, noLink), false},
	}
	// These leave the items of some feeds nothing to be known by.
	harshTrials = []trial{
		{"guids and titles", asItWas, all(newGUID, retitle), false},
		{"guids and dates", asItWas, all(newGUID, otherDay), false},
		{"host and up to two days", asItWas, all(otherHost, otherHour, otherHour, otherHour, otherHour), false},
		{"positions and titles", placeGUID, all(placeGUID, sometimes(retitle)), false},
		{"some of each", asItWas, all(sometimes(newGUID), sometimes(newLink), sometimes(retitle), sometimes(otherHour), sometimes(newMedia)), false},
	}
)

func TestRewrittenFeeds(t *testing.T) {
	names, feeds := recordedFeeds(t)
	var total, harshTotal tally
	for _, c := range trials {
		c.run(t, names, feeds, &total).check(t, c.name, 0.998, 0.998)
	}
	total.check(t, "in all", 0.999, 0.999)
	for _, c := range harshTrials {
		c.run(t, names, feeds, &harshTotal).check(t, c.name, 0.998, 0.985)
	}
	harshTotal.check(t, "in all, with the most changed", 0.998, 0.99)
}
