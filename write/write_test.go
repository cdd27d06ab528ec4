package write_test

import (
	"encoding/xml"
	"fmt"
	"io"
	"math"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/anyfeed-go/anyfeed"
	"github.com/anyfeed-go/anyfeed/write"
)

func podcast(episodes int) *anyfeed.Feed {
	feed := &anyfeed.Feed{
		Title: "Night Sky", Description: "What to see tonight.", Language: "en", Authors: []anyfeed.Person{{Name: "Sky Club"}},
		Link: "https://example.com/", FeedURL: "https://example.com/feed.xml", Image: anyfeed.Image{URL: "https://example.com/cover.jpg", Width: 3000, Height: 3000},
		ITunes: &anyfeed.ITunesFeed{Categories: []anyfeed.ITunesCategory{{Name: "Kids & Family"}}},
	}
	for i := range episodes {
		feed.Items = append(feed.Items, &anyfeed.Item{
			ID: fmt.Sprint(i), Title: "Saturn", Summary: "<p>The rings.</p>", Published: newDate.In(time.FixedZone("", 3601)),
			Duration: anyfeed.Duration(90400 * time.Millisecond), Episode: i + 1, Image: anyfeed.Image{URL: "https://example.com/saturn.jpg"},
			Enclosures: []anyfeed.Enclosure{{URL: fmt.Sprintf("https://example.com/%d.mp3", i), Length: 1000}},
		})
	}
	return feed
}

func TestAPodcastBuiltByHand(t *testing.T) {
	feed := podcast(2)
	feed.Items[1].Explicit = true
	out := written(t, feed, anyfeed.FormatRSS)
	channel, episodes, _ := strings.Cut(out, "<item>")
	for _, text := range []string{
		`xmlns:itunes="http://www.itunes.com/dtds/podcast-1.0.dtd"`, `xmlns:podcast="https://podcastindex.org/namespace/1.0"`,
		`<atom:link href="https://example.com/feed.xml" rel="self" type="application/rss+xml"/>`, `<link>https://example.com/</link>`,
		`<itunes:image href="https://example.com/cover.jpg"/>`, `<itunes:category text="Kids &amp; Family"/>`,
		`<itunes:explicit>false<`, `<itunes:author>Sky Club<`, `<language>en<`,
	} {
		assert.Contains(t, channel, text)
	}
	assert.NotContains(t, channel, "3000", "RSS allows a logo 144 pixels")
	for _, text := range []string{
		`<enclosure url="https://example.com/0.mp3" length="1000" type="audio/mpeg"/>`, `<guid isPermaLink="false">0<`,
		`<pubDate>Mon, 06 May 2024 07:08:09 +0000<`, `<itunes:duration>90<`, `<itunes:episode>2<`, `<itunes:explicit>true<`,
		`<itunes:image href="https://example.com/saturn.jpg"/>`,
	} {
		assert.Contains(t, episodes, text)
	}
	assert.NotContains(t, out, "media:")
}

func TestNamespacesSetByHandStand(t *testing.T) {
	feed := podcast(1)
	feed.ITunes.Explicit.Value = true
	tags := &anyfeed.ITunesItem{Duration: anyfeed.Duration(time.Minute), Season: 2}
	tags.Title, tags.Image = "Mars", "https://example.com/mars.jpg"
	feed.Items[0] = &anyfeed.Item{ITunes: tags, Media: &anyfeed.Media{Contents: []anyfeed.MediaContent{{URL: "https://example.com/mars.mp3"}}}}
	for format := range writers {
		back := again(t, feed, format).Items[0]
		assert.Equal(t, []any{"Mars", tags.Image, tags.Duration, []string{"https://example.com/mars.mp3"}},
			[]any{back.Title, back.Image.URL, back.Duration, urls(back)}, format)
		assert.Equal(t, format != anyfeed.FormatJSON, back.Explicit && back.Season == 2, format)
	}
}

func TestFilesSetByHand(t *testing.T) {
	feed := podcast(1)
	files := []anyfeed.Enclosure{
		{URL: "https://example.com/a", Medium: anyfeed.MediumAudio, Type: "audio/mpeg", Length: 1},
		{URL: "https://example.com/b", Medium: anyfeed.MediumAudio, Type: "audio/ogg", Bitrate: 64000, Title: "Small", Language: "en"},
		{URL: "https://example.com/c", Medium: anyfeed.MediumVideo, Type: "video/mp4", Width: 4, Height: 3, Sample: true, Duration: anyfeed.Duration(time.Second)},
	}
	feed.Items[0].Enclosures = files
	assert.Equal(t, 1, strings.Count(written(t, feed, anyfeed.FormatRSS), "<enclosure "))
	for _, format := range []anyfeed.Format{anyfeed.FormatRSS, anyfeed.FormatAtom} {
		back := again(t, feed, format).Items[0].Enclosures
		for i := range back {
			back[i].Rule = ""
		}
		assert.Equal(t, files, back, format)
	}
}

func TestAnEmptyFeedIsValid(t *testing.T) {
	for format := range writers {
		assert.Empty(t, again(t, &anyfeed.Feed{}, format).Items)
		assert.Len(t, again(t, &anyfeed.Feed{Items: []*anyfeed.Item{nil, {Extensions: anyfeed.Elements{nil}}}}, format).Items, 1)
		assert.Error(t, writers[format](io.Discard, nil))
	}
}

func TestImpossibleValuesAreLeftOut(t *testing.T) {
	feed := podcast(1)
	it := feed.Items[0]
	it.Published, it.Duration, it.Episode, it.Enclosures[0].Length = time.Date(10000, 1, 1, 0, 0, 0, 0, time.UTC), -1e9, -1, -1
	it.Geo = &anyfeed.Geo{Radius: math.Inf(1), Elevation: anyfeed.Optional[float64]{Value: math.NaN(), Set: true}}
	for format := range writers {
		assert.Empty(t, again(t, feed, format).Warnings, format)
	}
}

func TestPermalinks(t *testing.T) {
	feed := parse(t, `<rss><channel><item><guid>https://example.com/1</guid></item><item><guid>42</guid></item>
		<item><guid isPermaLink="false">https://example.com/3</guid></item></channel></rss>`)
	out := written(t, feed, anyfeed.FormatRSS)
	assert.Contains(t, out, `<guid>https://example.com/1<`)
	assert.Contains(t, out, `<guid isPermaLink="false">42<`)
	assert.Contains(t, out, `<guid isPermaLink="false">https://example.com/3<`)
}

func TestDerivedIDsComeBack(t *testing.T) {
	feed := parse(t, `<rss><channel><item><title>A</title><pubDate>1 Jan 24 10:00 EST</pubDate></item></channel></rss>`)
	require.Contains(t, feed.Items[0].ID, "anyfeed:")
	for format := range writers {
		assert.Equal(t, feed.Items[0].ID, again(t, feed, format).Items[0].ID)
	}
}

// TestMadeIDs pins the recipes, since subscribers store the ids. The UUIDs are those of Python's uuid5.
func TestMadeIDs(t *testing.T) {
	feed := &anyfeed.Feed{Link: "https://example.com/", Deleted: []anyfeed.Tombstone{{ID: "42", When: newDate}}, Items: []*anyfeed.Item{
		{ID: "42"}, {ID: "tag:example.com,2024:1"}, {ID: "9b024349-ccf0-5f69-a609-6b82873eab3c"},
		{Link: "https://example.com/1", Enclosures: []anyfeed.Enclosure{{URL: "https://example.com/1.mp3"}}},
		{Link: "https://example.com/2"}, {Title: "A", Published: newDate},
	}}
	back := again(t, feed, anyfeed.FormatAtom)
	for i, want := range []string{
		"urn:uuid:2c477ed2-641a-5f61-896b-7f8c7be9870d", "tag:example.com,2024:1", "urn:uuid:9b024349-ccf0-5f69-a609-6b82873eab3c",
		"https://example.com/1.mp3", "https://example.com/2", "urn:uuid:3f79c82d-ef08-5ee6-bce0-6ed1e5eed282",
	} {
		assert.Equal(t, want, back.Items[i].ID)
	}
	assert.Equal(t, back.Items[0].ID, back.Deleted[0].ID)
}

type failingWriter struct{ writes, failsAt, largest int }

func (w *failingWriter) Write(p []byte) (int, error) {
	if w.writes, w.largest = w.writes+1, max(w.largest, len(p)); w.writes == w.failsAt {
		return 0, io.ErrClosedPipe
	}
	return len(p), nil
}

func TestStreamsAndReturnsErrors(t *testing.T) {
	feed := podcast(1000)
	for format, write := range writers {
		var whole failingWriter
		require.NoError(t, write(&whole, feed))
		assert.Less(t, whole.largest, 70<<10, format)
		for _, failsAt := range []int{1, 3, whole.writes} {
			out := failingWriter{failsAt: failsAt}
			require.ErrorIs(t, write(&out, feed), io.ErrClosedPipe, format)
			assert.Equal(t, failsAt, out.writes, format)
		}
	}
}

func TestATreeThatContainsItselfIsRefused(t *testing.T) {
	for format, write := range writers {
		loop := &anyfeed.Element{Name: xml.Name{Local: "loop"}}
		loop.Children = anyfeed.Elements{loop, loop}
		require.ErrorContains(t, write(io.Discard, &anyfeed.Feed{Format: format, Extensions: loop.Children}), "512 deep")
	}
}

func requiredProblems(feed *anyfeed.Feed) (found []string) {
	for _, problem := range write.CheckPodcast(feed) {
		if problem.Required {
			found = append(found, strings.TrimPrefix(problem.String(), "required: "))
		}
	}
	return found
}

func TestCheckPodcast(t *testing.T) {
	assert.Empty(t, requiredProblems(podcast(2)))
	assert.Empty(t, requiredProblems(again(t, podcast(2), anyfeed.FormatRSS)))
	assert.Len(t, requiredProblems(nil), 9)

	type feed = *anyfeed.Feed
	type item = *anyfeed.Item
	for want, spoil := range map[string]func(feed, item){
		"Title is missing":                             func(f feed, _ item) { f.Title = " " },
		"Description is longer than 4000 bytes":        func(f feed, _ item) { f.Description = anyfeed.HTML(strings.Repeat("é", 2001)) },
		"Link is missing":                              func(f feed, _ item) { f.Link = "" },
		"FeedURL is not an http":                       func(f feed, _ item) { f.FeedURL = "feed.xml" },
		"Language is missing":                          func(f feed, _ item) { f.Language = "" },
		"Image.URL is missing":                         func(f feed, _ item) { f.Image.URL = "" },
		"ITunes.Categories is missing":                 func(f feed, _ item) { f.ITunes = nil },
		`ITunes.Categories has "science"`:              func(f feed, _ item) { f.ITunes.Categories[0].Name = "science" },
		"ITunes.Type is none of":                       func(f feed, _ item) { f.ITunes.Type = "daily" },
		"ITunes.Subtitle is longer than 255":           func(f feed, _ item) { f.ITunes.Subtitle = strings.Repeat("a", 256) },
		"Items has no episode":                         func(f feed, _ item) { f.Items = nil },
		"Items[1].Title is missing":                    func(_ feed, it item) { it.Title = "" },
		"Items[1].ID is missing":                       func(_ feed, it item) { it.ID = "" },
		"Items[1].ID is that of Items[0]":              func(_ feed, it item) { it.ID = "0" },
		"Items[1].Enclosures has no file":              func(_ feed, it item) { it.Enclosures = nil },
		"Items[1].Enclosures.URL has a space":          func(_ feed, it item) { it.Enclosures[0].URL = "https://example.com/é.mp3" },
		"Items[1].Enclosures.URL is that of":           func(_ feed, it item) { it.Enclosures[0].URL = "https://example.com/0.mp3" },
		"Items[1].Enclosures.Length is missing":        func(_ feed, it item) { it.Enclosures[0].Length = 0 },
		"Items[1].Enclosures.Type is none of":          func(_ feed, it item) { it.Enclosures[0].Type = "audio/ogg" },
		"Items[1].Episode is missing in a serial show": func(f feed, it item) { f.ITunes.Type, it.Episode = "serial", 0 },
	} {
		f := podcast(2)
		spoil(f, f.Items[1])
		if found := requiredProblems(f); assert.Len(t, found, 1, want) {
			assert.True(t, strings.HasPrefix(found[0], want), found[0])
		}
	}

	f := podcast(1)
	f.FeedURL = "https://podnews.net/rss/" // the specification's own example
	assert.Contains(t, fmt.Sprint(write.CheckPodcast(f)), "9b024349-ccf0-5f69-a609-6b82873eab3c")
}
