package anyfeed_test

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/anyfeed-go/anyfeed"
)

func TestNotesPreferAFullSummaryToItsTeaser(t *testing.T) {
	const full = "We bake bread at night, and talk about flour until the sun is up."
	for description, isTeaser := range map[string]bool{
		"We bake bread at night": true, "&lt;p>We bake bread at ni [&amp;#8230;]&lt;/p>&lt;a href='/a'>Read more&lt;/a>": true, "We bake...": true, "In short": true,
		"&lt;b>" + full + "&lt;/b>": false, "Something else": false, "We bake... " + full: false, "...": false,
	} {
		item, _ := parseItem(t, "<description>"+description+"</description><itunes:subtitle>In short</itunes:subtitle><itunes:summary>"+full+"</itunes:summary>")
		assert.Equal(t, isTeaser, item.Notes() == full, description)
	}
}

func TestDisplayTitle(t *testing.T) {
	for content, want := range map[string]string{
		"<title>T</title><description>d</description>":                                    "T",
		"<description>&lt;p>" + strings.Repeat("word ", 30) + "</description>":            strings.Repeat("word ", 15) + "word…",
		`<description>d</description><content:encoded>&lt;img src="a"></content:encoded>`: "d",
		"<link>https://u:p@e.example/a?key=1</link>":                                      "https://e.example/a",
		enclosure:                       "https://e.example/a.mp3",
		"<pubDate>5 Mar 2024</pubDate>": "2024-03-05",
		"":                              "",
	} {
		item, _ := parseItem(t, content)
		assert.Equal(t, want, item.DisplayTitle())
	}
}

func TestThumbnail(t *testing.T) {
	const link = "<link>https://e.example/post/</link>"
	for content, want := range map[string]anyfeed.Image{
		`<itunes:image href="own.jpg"/><description>&lt;img src="a.jpg"></description>`:                                  {URL: "own.jpg"},
		link + `<description>&lt;img src="p.gif" width="1" height="1">&lt;img src="a.jpg" width="300"></description>`:    {URL: "https://e.example/post/a.jpg", Width: 300},
		link + `<description>&lt;img src="a.jpg"></description><content:encoded>&lt;img src="/b.jpg"></content:encoded>`: {URL: "https://e.example/b.jpg"},
		link + `<description>&lt;img src="javascript:x"></description>`:                                                  {},
		link + `<description>words</description>`:                                                                        {},
	} {
		item, _ := parseItem(t, content)
		assert.Equal(t, want, item.Thumbnail(), content)
	}
}

func TestWhatAnItemLeavesToTheShow(t *testing.T) {
	feed := parse(t, rss(`<itunes:image href="show.jpg"/><itunes:author>The Show</itunes:author><item><author>desk@e.example</author></item>
		<item><guid>1</guid><dc:creator>The Guest</dc:creator><itunes:image href="own.jpg"/><itunes:episodeType>Trailer</itunes:episodeType><podcast:chapters url="c.json"/></item>`))
	facts := func(it *anyfeed.Item) []any {
		return []any{feed.Author(it).Name, feed.Artwork(it).URL, it.EpisodeType(), it.ChaptersFile().URL, it.HasDerivedID()}
	}
	assert.Equal(t, []any{"The Show", "show.jpg", "full", "", true}, facts(feed.Items[0]))
	assert.Equal(t, []any{"The Guest", "own.jpg", "trailer", "c.json", false}, facts(feed.Items[1]))
	assert.Equal(t, anyfeed.Person{Email: "desk@e.example"}, new(anyfeed.Feed).Author(feed.Items[0]))
}
