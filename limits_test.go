package anyfeed_test

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"runtime"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/anyfeed-go/anyfeed"
	"github.com/anyfeed-go/anyfeed/internal/hostile"
)

func allocated(run func()) int64 {
	var before, after runtime.MemStats
	runtime.ReadMemStats(&before)
	run()
	runtime.ReadMemStats(&after)
	return int64(after.TotalAlloc - before.TotalAlloc)
}

func liveHeap() int64 {
	var stats runtime.MemStats
	runtime.GC()
	runtime.ReadMemStats(&stats)
	return int64(stats.HeapAlloc)
}

// TestHostileInput runs at 1/128 of the default limits, at one and ten times the size. bench/hostile runs at full size.
func TestHostileInput(t *testing.T) {
	limits := anyfeed.Limits{Bytes: 1 << 20, Items: 200_000 / 128, Memory: 320 << 20 / 128}
	for _, document := range hostile.Documents {
		t.Run(document.Name, func(t *testing.T) {
			for _, size := range []int{100_000, 1_000_000} {
				var input bytes.Buffer
				require.NoError(t, document.Write(&input, size))
				var feed *anyfeed.Feed
				var err error
				cost := allocated(func() { feed, err = anyfeed.Parse(&input, anyfeed.WithLimits(limits)) })
				assert.Less(t, cost, 8*limits.Memory, "bytes allocated, garbage included")
				if err == nil {
					assert.Less(t, int64(len(requireRoundTrip(t, feed))), 2*limits.Memory, "bytes of JSON")
				} else if !errors.Is(err, anyfeed.ErrNotFeed) {
					require.ErrorIs(t, err, anyfeed.ErrLimit)
				}
			}
		})
	}
}

func TestEachLimitIsExactAndNamed(t *testing.T) {
	document := rss("<item><x:a><x:b/></x:a></item><item/>")
	for name, limits := range map[string][2]anyfeed.Limits{
		"Limits.Bytes":  {{Bytes: int64(len(document))}, {Bytes: int64(len(document)) - 1}},
		"Limits.Items":  {{Items: 2}, {Items: 1}},
		"Limits.Depth":  {{Depth: 5}, {Depth: 4}},
		"Limits.Memory": {{Memory: 100_000}, {Memory: 1000}},
	} {
		assert.Len(t, parse(t, document, anyfeed.WithLimits(limits[0])).Items, 2, name)
		_, err := anyfeed.Parse(strings.NewReader(document), anyfeed.WithLimits(limits[1]))
		require.ErrorIs(t, err, anyfeed.ErrLimit)
		require.ErrorContains(t, err, name)
	}
}

// repeating reads start and then part, for ever. It counts what was read.
type repeating struct {
	start string
	part  func(n int) string
	parts int
	read  int
}

func (r *repeating) Read(p []byte) (n int, err error) {
	for n < len(p) {
		if r.start == "" {
			r.start, r.parts = r.part(r.parts), r.parts+1
		}
		copied := copy(p[n:], r.start)
		n, r.start = n+copied, r.start[copied:]
	}
	r.read += n
	return n, nil
}

func TestDefaultLimitsEndAnEndlessStream(t *testing.T) {
	for _, c := range []struct{ start, part, limit string }{
		{channelStart, strings.Repeat(" ", 4096), "Limits.Bytes"},
		{channelStart, "<item><guid>1</guid></item>", "Limits.Items"},
		{channelStart, "<x:a>", "Limits.Depth"},
		{jsonStart + `"_a":`, "[", "Limits.Depth"},
		{channelStart, "<a/>", "Limits.Memory"},
	} {
		_, err := anyfeed.Parse(&repeating{start: c.start, part: func(int) string { return c.part }})
		require.ErrorIs(t, err, anyfeed.ErrLimit)
		require.ErrorContains(t, err, c.limit)
	}
}

func TestATextCountsForEachFieldThatItFills(t *testing.T) {
	limits, long := anyfeed.WithLimits(anyfeed.Limits{Memory: 5 << 20}), strings.Repeat("a", 600_000)
	parse(t, rss("<item><description>"+long+"</description></item>"), limits)
	_, err := anyfeed.Parse(strings.NewReader(rss("<item><link>https://e.example/"+long+".mp3</link></item>")), limits)
	require.ErrorIs(t, err, anyfeed.ErrLimit)
}

// Each document is small in memory, since its items share one long text, and far larger once stored.
func TestSharedTextCountsAtEachUse(t *testing.T) {
	long := strings.Repeat("a", 20_000)
	for name, c := range map[string]struct{ start, part, end string }{
		"base of the notes":   {`<rss xml:base="https://e.example/` + long + `"><channel>`, "<item><description>a</description></item>", channelEnd},
		"site as that base":   {"<rss><channel><link>https://e.example/" + long + "</link>", "<item><description>a</description></item>", channelEnd},
		"base of a URL":       {"<rss><channel><link>https://e.example/" + long + "/</link>", "<item><link>a</link></item>", channelEnd},
		"language":            {`<rss xml:lang="` + long + `"><channel>`, "<item/>", channelEnd},
		"transcript language": {channelStart + "<language>" + long + "</language>", `<item><podcast:transcript url="a"/></item>`, channelEnd},
		"rights":              {atomStart + "<rights>" + long + "</rights>", "<entry/>", "</feed>"},
		"authors":             {atomStart + "<author><name>" + long + "</name></author>", "<entry/>", "</feed>"},
		"namespace":           {`<rss xmlns:a="` + long + `"><channel>`, "<item><a:b/></item>", channelEnd},
		"attribute namespace": {`<rss xmlns:a="` + long + `"><channel>`, `<item><b a:c=""/></item>`, channelEnd},
		"entity":              {`<!DOCTYPE rss [<!ENTITY a "` + long + `">]><rss><channel>`, "<item><pubDate>&a;</pubDate></item>", channelEnd},
		"media details":       {channelStart + "", "<item><media:description>" + long[:2000] + "</media:description>" + strings.Repeat("<media:content/>", 10) + "</item>", channelEnd},
		"title of an enclosure": {
			channelStart, `<item><podcast:alternateEnclosure title="` + long[:2000] + `">` + strings.Repeat(`<podcast:source uri="a"/>`, 10) + "</podcast:alternateEnclosure></item>", channelEnd,
		},
	} {
		for parts, refused := range map[int]bool{2: false, 300: true} {
			document := c.start
			for i := range parts {
				document += strings.ReplaceAll(c.part, "#", fmt.Sprint(i))
			}
			_, err := anyfeed.Parse(strings.NewReader(document+c.end), anyfeed.WithLimits(anyfeed.Limits{Memory: 4 << 20, Bytes: 1 << 20}))
			assert.Equal(t, refused, errors.Is(err, anyfeed.ErrLimit), "%s, %d times: %v", name, parts, err)
		}
	}
}

func TestItemsThatWaitForTheFeedPayOnlyForThemselves(t *testing.T) {
	feed := parse(t, rss(strings.Repeat("<item><link>a</link></item>", 2000)), anyfeed.WithLimits(anyfeed.Limits{Memory: 4 << 20}))
	assert.Len(t, feed.Items, 2000)
}

func TestUnclosedParagraphsAreNotDepth(t *testing.T) {
	item, _ := parseItem(t, "<description>"+strings.Repeat("<p><b>word<br>", 5000)+"</description><title>A</title>")
	assert.Equal(t, "A", item.Title)
	assert.Len(t, strings.Fields(item.Summary.Text()), 5000)
}

func endlessPodcast() *repeating {
	notes := strings.Repeat("Some words. ", 160)
	return &repeating{start: channelStart, part: func(n int) string {
		return fmt.Sprintf("<item><title>%[1]d</title><guid>%[1]d</guid><description>%[1]d %s</description>%s</item>", n, notes, enclosure)
	}}
}

func TestStopAfterReadsLittle(t *testing.T) {
	input := endlessPodcast()
	feed, err := anyfeed.Parse(input, anyfeed.StopAfter(10))
	require.NoError(t, err)
	assert.Len(t, feed.Items, 10)
	assert.Less(t, input.read, 256<<10)
}

func TestDecoderHoldsNoItems(t *testing.T) {
	before, count := liveHeap(), 0
	// The items come to 100 MB, so they must not count against this budget either.
	for _, err := range anyfeed.NewDecoder(endlessPodcast(), anyfeed.WithLimits(anyfeed.Limits{Memory: 4 << 20})).Items() {
		require.NoError(t, err)
		if count++; count == 50_000 {
			assert.Less(t, liveHeap()-before, int64(16<<20))
			break
		}
	}
}

func TestATitleDoesNotKeepTheDocument(t *testing.T) {
	before := liveHeap()
	feed, err := anyfeed.Parse(io.LimitReader(endlessPodcast(), 20<<20))
	require.NoError(t, err)
	kept := titles(feed)
	assert.Less(t, liveHeap()-before, int64(2<<20))
	runtime.KeepAlive(kept)
}

func TestTheSearchForNoticesHasALimit(t *testing.T) {
	id := strings.Repeat("a", 8<<20) + " Warning: b on line 1"
	item, warnings := parseItem(t, "<guid>"+id+"</guid>")
	assert.Len(t, item.ID, len(id))
	assert.Equal(t, []anyfeed.WarningCode{anyfeed.WarnValue}, warnings)
}
