package anyfeed_test

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/anyfeed-go/anyfeed"
)

// assertPlays checks the rule and the URL that each item of a sample feed plays by.
func assertPlays(t *testing.T, sample string, want ...string) *anyfeed.Feed {
	t.Helper()
	feed := parse(t, readFile(t, "testdata/feeds/"+sample))
	var got []string
	for _, item := range feed.Items {
		media, _ := item.Playable()
		got = append(got, media.Rule+" "+media.URL)
	}
	assert.Equal(t, want, got)
	return feed
}

func TestFeedBurnerPlaysByMediaContent(t *testing.T) {
	feed := assertPlays(t, "feedburner.xml",
		"media:content https://feeds.example/~r/allotment/~5/b1/leeks.mp3",
		"media:content https://feeds.example/~r/allotment/~5/b2/compost.mp3")
	assert.Len(t, feed.Items[0].Enclosures, 1, "the enclosure names the same file")
}

func TestTWiTPlaysByEnclosureOrBareLink(t *testing.T) {
	assertPlays(t, "twit.xml",
		"enclosure https://stats.example/redirect.mp3/cdn.example/lt0042.mp3",
		"link https://stats.example/redirect.mp3/cdn.example/lt0041.mp3")
}

func TestRevision3PlaysByMediaGroup(t *testing.T) {
	item := assertPlays(t, "revision3.xml", "media:content https://cdn.example/toaster--hd.mp4").Items[0]
	audio, _ := item.Audio()
	video, _ := item.Video()
	assert.Equal(t, "https://cdn.example/toaster.mp3", audio.URL)
	assert.Equal(t, 720, video.Height)
	assert.Equal(t, secs(210), item.Duration)
}

func TestMedium(t *testing.T) {
	for content, want := range map[string]anyfeed.Medium{
		`<enclosure url="https://e.example/a.mp3" type="video/mpeg"/>`:                             anyfeed.MediumAudio,
		`<enclosure url="https://e.example/get/1" type="audio"/>`:                                  anyfeed.MediumAudio,
		`<enclosure url="https://e.example/get/1" type="audio/mpeg, audio/mpeg"/>`:                 anyfeed.MediumAudio,
		`<enclosure>https://e.example/a.mp3</enclosure>`:                                           anyfeed.MediumAudio,
		`<enclosure url="https://e.example/cover.jpg" type="audio/mpeg"/>`:                         anyfeed.MediumImage,
		`<enclosure url="https://e.example/a.torrent" type="video/mp4"/>`:                          "",
		`<enclosure url="magnet:?xt=urn:btih:1" type="video/mp4"/>`:                                "",
		`<enclosure url="file:///a.mp3" type="audio/mpeg"/>`:                                       "",
		`<enclosure><url>https://e.example/a.mp3</url><type>audio/mpeg</type></enclosure>`:         anyfeed.MediumAudio,
		`<enclosure url="https://e.example/a.mp3;jsessionid=1"/>`:                                  anyfeed.MediumAudio,
		`<enclosure url="https://e.example/a.ts"/>`:                                                anyfeed.MediumVideo,
		`<enclosure url="https://vimeo.com/1" type="video/mp4"/>`:                                  "",
		`<enclosure url="https://films.mov"/>`:                                                     "",
		`<media:content url="https://e.example/a.mp4" medium="audio"/>`:                            anyfeed.MediumAudio,
		`<media:content url="https://e.example/a.m3u8" medium="audio"/>`:                           anyfeed.MediumAudio,
		`<media:content url="https://e.example/a.mp4" type="video/mp4" medium="image"/>`:           anyfeed.MediumVideo,
		`<media:content url="https://www.youtube.com/embed/abc" medium="video"/>`:                  "",
		`<media:content url="/p/1" medium="video"><media:player url="/p/1"/></media:content>`:      "",
		`<media:content url="/a.mp3" type="text/html"/><enclosure url="/a.mp3" type="text/html"/>`: anyfeed.MediumAudio,
	} {
		item, _ := parseItem(t, content)
		require.Len(t, item.Enclosures, 1, content)
		assert.Equal(t, want, item.Enclosures[0].Medium, content)
	}
}

func TestLengths(t *testing.T) {
	for text, want := range map[string]int64{"12,345,678": 12345678, "12.345.678": 12345678, "1.5e6": 1500000, "77.9": 77, "1e99": 0, "NaN": 0} {
		item, _ := parseItem(t, `<enclosure url="a.mp3" length="`+text+`"/>`)
		assert.Equal(t, want, item.Enclosures[0].Length, text)
	}
}

func TestACustomFindIsTreatedLikeTheRest(t *testing.T) {
	finds := []anyfeed.Enclosure{{URL: "javascript:x"}, {URL: " b.mp3 ", Length: -1}, {URL: "/cover.jpg", Width: 300}, {}}
	var earlier int
	custom := func(it *anyfeed.Item) []anyfeed.Enclosure {
		earlier = len(it.Enclosures)
		return finds
	}
	item, warnings := parseItem(t, `<enclosure url="cover.jpg"/>`,
		anyfeed.WithBaseURL("https://e.example/feed"), anyfeed.WithExtractors(anyfeed.FromEnclosure, custom))

	assert.Equal(t, []anyfeed.Enclosure{
		{URL: "https://e.example/b.mp3", Type: "audio/mpeg", Medium: anyfeed.MediumAudio},
		{URL: "https://e.example/cover.jpg", Type: "image/jpeg", Medium: anyfeed.MediumImage, Width: 300, Rule: "enclosure"},
	}, item.Enclosures)
	assert.Equal(t, []anyfeed.WarningCode{anyfeed.WarnUnsafeURL}, warnings)
	assert.Equal(t, 1, earlier)
	assert.Equal(t, " b.mp3 ", finds[1].URL, "the extractor's own slice is left alone")
}

func TestExtractorsCanBeReorderedOrDropped(t *testing.T) {
	const content = `<media:content url="a.mp3"/><enclosure url="b.mp3"/>`
	item, _ := parseItem(t, content, anyfeed.WithExtractors(anyfeed.FromEnclosure, anyfeed.FromMediaContent))
	assert.Equal(t, "b.mp3", item.Enclosures[0].URL)
	item, _ = parseItem(t, content, anyfeed.WithExtractors())
	assert.Empty(t, item.Enclosures)
}
