package write_test

import (
	"encoding/xml"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/anyfeed-go/anyfeed"
)

// show has every normalized field in several sources at once, and repeats that lost.
const show = `<rss version="2.0"><channel>
<title>Show</title><title>Repeat</title><itunes:title>Apple's show</itunes:title><link>https://example.com/</link>
<atom:link rel="self" href="https://example.com/old.xml"/><itunes:new-feed-url>https://example.com/old.xml</itunes:new-feed-url>
<description>About</description><itunes:summary>Apple's about</itunes:summary><dc:language>en</dc:language><dc:rights>Ours</dc:rights>
<itunes:image href="https://example.com/old-show.jpg"/><image><url>https://example.com/old-show.jpg</url></image>
<itunes:author>Host</itunes:author><managingEditor>ed@example.com</managingEditor><itunes:explicit>yes</itunes:explicit>
<dc:date>2020-01-01T00:00:00Z</dc:date>
<item>
	<guid isPermaLink="false">1</guid><guid>2</guid><title>One</title><title>Repeat</title><atom:title>Loser</atom:title><itunes:title>Apple's one</itunes:title>
	<link>https://example.com/old-page</link><dc:date>2020-01-02T00:00:00Z</dc:date><dcterms:modified>2020-01-03T00:00:00Z</dcterms:modified>
	<itunes:summary>Notes</itunes:summary><itunes:subtitle>Short</itunes:subtitle><googleplay:description>Google's</googleplay:description>
	<content:encoded>Long</content:encoded><xhtml:body><p>Loser</p></xhtml:body>
	<itunes:author>Guest</itunes:author><dc:language>de</dc:language><dc:rights>Theirs</dc:rights>
	<itunes:image href="https://example.com/old.jpg"/><googleplay:image href="https://example.com/old.jpg"/>
	<media:thumbnail url="https://example.com/thumb.jpg"/><image>https://example.com/loser.jpg</image>
	<itunes:duration>60</itunes:duration><itunes:duration>61</itunes:duration>
	<itunes:episode>1</itunes:episode><podcast:episode>1</podcast:episode><podcast:season name="First">1</podcast:season>
	<enclosure url="https://example.com/old.mp3" length="100" type="audio/mpeg"/>
	<media:content url="https://example.com/old.mp3" fileSize="100" duration="60"><media:credit>Band</media:credit></media:content>
	<media:content url="https://example.com/film.mp4" type="video/mp4"/>
	<podcast:alternateEnclosure type="audio/mpeg" length="100"><podcast:source uri="https://example.com/old.mp3"/></podcast:alternateEnclosure>
	<podcast:alternateEnclosure type="audio/ogg"><podcast:source uri="https://example.com/small.opus"/></podcast:alternateEnclosure>
	<comments>https://example.com/old-talk</comments>
</item></channel></rss>`

var newDate = time.Date(2024, 5, 6, 7, 8, 9, 0, time.UTC)

func urls(it *anyfeed.Item) (urls []string) {
	for _, e := range it.Enclosures {
		urls = append(urls, e.URL)
	}
	slices.Sort(urls[min(1, len(urls)):])
	return urls
}

// normalized is what an edit can touch, as far as a format can hold it.
func normalized(f *anyfeed.Feed, format anyfeed.Format) map[string]any {
	it := f.Items[0]
	file, _ := it.Playable()
	fields := map[string]any{
		"feed title": f.Title, "site": f.Link, "self": f.FeedURL, "description": f.Description, "artwork": f.Image.URL, "feed language": f.Language,
		"title": it.Title, "link": it.Link, "notes": it.Notes(), "summary": it.Summary, "image": it.Image.URL, "duration": it.Duration,
		"files": urls(it), "type": file.Type, "length": file.Length,
	}
	if format != anyfeed.FormatJSON {
		fields["episode"], fields["season"], fields["explicit"] = it.Episode, it.Season, it.Explicit
		fields["copyright"], fields["comments"], fields["bitrate"] = f.Copyright, it.Comments, file.Bitrate
	}
	if format == anyfeed.FormatRSS {
		fields["id"], fields["authors"], fields["feed authors"] = it.ID, it.Authors, f.Authors
		fields["updated"], fields["feed published"], fields["language"], fields["rights"] = it.Updated, f.Published, it.Language, it.Copyright
	}
	if format != anyfeed.FormatAtom || !it.Published.IsZero() {
		fields["published"] = it.Published
	}
	return fields
}

func TestAnEditShows(t *testing.T) {
	type feed = *anyfeed.Feed
	type item = *anyfeed.Item
	for name, edit := range map[string]struct {
		apply func(feed, item)
		gone  string
	}{
		"text": {func(f feed, it item) {
			f.Title, f.Description, f.Language, f.Copyright = "a", "b", "fr", "c"
			it.ID, it.Title, it.Summary, it.Content, it.Language, it.Copyright = "urn:d", "e", "f", "g", "it", "h"
		}, ""},
		"no text": {func(f feed, it item) {
			f.Title, f.Description, f.Language, f.Copyright = "", "", "", ""
			it.Title, it.Summary, it.Content, it.Language, it.Copyright = "", "", "", "", ""
		}, "Apple's"},
		"dates": {func(f feed, it item) {
			f.Published, it.Published, it.Updated = newDate, newDate, newDate.Add(time.Hour)
		}, ""},
		"no dates":   {func(f feed, it item) { f.Published, it.Published, it.Updated = time.Time{}, time.Time{}, time.Time{} }, "2020"},
		"link":       {func(f feed, it item) { f.Link, it.Link = "https://example.org/", "https://example.org/new" }, "old-page"},
		"no link":    {func(_ feed, it item) { it.Link = "" }, "old-page"},
		"self":       {func(f feed, _ item) { f.FeedURL = "https://example.org/new.xml" }, "old.xml"},
		"no self":    {func(f feed, _ item) { f.FeedURL = "" }, "old.xml"},
		"artwork":    {func(f feed, _ item) { f.Image.URL = "https://example.org/new.jpg" }, "old-show.jpg"},
		"no artwork": {func(f feed, _ item) { f.Image.URL = "" }, "old-show.jpg"},
		"image":      {func(_ feed, it item) { it.Image.URL = "https://example.org/new.jpg" }, "old.jpg"},
		"no image":   {func(_ feed, it item) { it.Image.URL = "" }, "old.jpg"},
		"authors": {func(f feed, it item) {
			f.Authors, it.Authors = []anyfeed.Person{{Name: "Al"}}, []anyfeed.Person{{Name: "Bo", URL: "https://example.org/"}, {Name: "Cy", Email: "cy@example.org"}}
		}, ""},
		"no authors":  {func(f feed, it item) { f.Authors, it.Authors = nil, nil }, "Guest"},
		"numbers":     {func(_ feed, it item) { it.Episode, it.Season, it.Duration = 5, 6, anyfeed.Duration(time.Hour) }, "episode>1<"},
		"no numbers":  {func(_ feed, it item) { it.Episode, it.Season = 0, 0 }, "First"},
		"no duration": {func(_ feed, it item) { it.Duration, it.Enclosures[0].Duration = 0, 0 }, "60"},
		"clean":       {func(_ feed, it item) { it.Explicit = false }, ""},
		"comments":    {func(_ feed, it item) { it.Comments.URL = "https://example.org/talk" }, "old-talk"},
		"moved file":  {func(_ feed, it item) { it.Enclosures[0].URL = "https://example.org/new.mp3" }, "old.mp3"},
		"file's facts": {func(_ feed, it item) {
			it.Enclosures[0].Length, it.Enclosures[0].Type, it.Enclosures[0].Bitrate = 200, "audio/x-mp3", 64000
		}, `"100"`},
		"first file removed":  {func(_ feed, it item) { it.Enclosures = it.Enclosures[1:] }, "old.mp3"},
		"other files removed": {func(_ feed, it item) { it.Enclosures = it.Enclosures[:1] }, "small.opus"},
		"no files":            {func(_ feed, it item) { it.Enclosures, it.Duration = nil, 0 }, "old.mp3"},
		"files reversed":      {func(_ feed, it item) { slices.Reverse(it.Enclosures) }, ""},
		"files replaced":      {func(_ feed, it item) { it.Enclosures = []anyfeed.Enclosure{newFile} }, "old.mp3"},
		"file put first":      {func(_ feed, it item) { it.Enclosures = slices.Insert(it.Enclosures, 0, newFile) }, ""},
		"file put last":       {func(_ feed, it item) { it.Enclosures = append(it.Enclosures, newFile) }, ""},
	} {
		for format := range writers {
			t.Run(name+"/"+string(format), func(t *testing.T) {
				f := parse(t, show)
				edit.apply(f, f.Items[0])
				out := written(t, f, format)
				want, got := normalized(f, format), normalized(parse(t, out), format)
				for field := range want {
					assert.Equal(t, want[field], got[field], field)
				}
				if edit.gone != "" {
					assert.NotContains(t, out, edit.gone)
				}
			})
		}
	}
}

var newFile = anyfeed.Enclosure{URL: "https://example.org/new.mp3", Type: "audio/mpeg", Medium: anyfeed.MediumAudio, Length: 5}

func TestAMovedFileKeepsItsDetails(t *testing.T) {
	feed := parse(t, show)
	feed.Items[0].Enclosures[0].URL = newFile.URL
	back := again(t, feed, anyfeed.FormatRSS).Items[0]
	assert.Equal(t, newFile.URL, back.Media.Contents[0].URL)
	assert.Equal(t, "Band", back.Media.Contents[0].Details.Credits[0].Name)
	assert.Equal(t, newFile.URL, back.Podcast.AlternateEnclosures[0].Sources[0].URL)
}

func TestLeftoversComeBack(t *testing.T) {
	feed := parse(t, show)
	require.NotEmpty(t, feed.Items[0].Extensions)
	feed.Title, feed.Items[0].Title = "", ""
	back := again(t, feed, anyfeed.FormatRSS)
	assert.Equal(t, feed.Extensions, back.Extensions)
	assert.Equal(t, feed.Items[0].Extensions, back.Items[0].Extensions)
}

func TestInheritedAndDefaultValuesAreNotDeclared(t *testing.T) {
	rss := written(t, parse(t, `<rss><channel><language>en</language><itunes:explicit>yes</itunes:explicit>
		<lastBuildDate>Mon, 01 Jan 2024 00:00:00 GMT</lastBuildDate><image><url>https://example.com/a.png</url></image>
		<item><guid>https://example.com/1</guid><podcast:person>Jo</podcast:person><podcast:location>Here</podcast:location>
		<podcast:transcript url="https://example.com/1.vtt" type="text/vtt"/><itunes:author>Jo</itunes:author>
		<podcast:value><podcast:valueTimeSplit startTime="1" duration="2"/></podcast:value>
		<media:credit>Band</media:credit><media:rating>adult</media:rating><media:hash>1</media:hash>
		<media:group><media:content url="https://example.com/1.mp3" duration="5"><media:title>Own</media:title></media:content></media:group>
		</item></channel></rss>`), anyfeed.FormatRSS)
	for _, text := range []string{
		"pubDate", "<width>", "role=", "group=", "rel=", "language=", "remotePercentage", "scheme=", "algo=", "expression=",
		"itunes:duration", "dc:creator", "<link>https://example.com/1", "<enclosure", "xml:base",
	} {
		assert.NotContains(t, rss, text)
	}
	assert.Equal(t, 1, strings.Count(rss, "<itunes:explicit>"))
	assert.Equal(t, 1, strings.Count(rss, "Band"))

	atom := parse(t, `<feed xmlns="http://www.w3.org/2005/Atom" xml:lang="sv"><title>T</title><author><name>Jo</name></author><rights>Ours</rights>
		<entry><id>urn:1</id><updated>2024-01-01T00:00:00Z</updated></entry></feed>`)
	for format := range writers {
		out := written(t, atom, format)
		assert.Equal(t, 1, strings.Count(out, "Jo"), out)
		assert.Equal(t, 1, strings.Count(out, "sv"), out)
		assert.LessOrEqual(t, strings.Count(out, "Ours"), 1, out)
	}
	assert.NotContains(t, written(t, atom, anyfeed.FormatAtom), "published")
}

// TestMerge puts items where they can no longer inherit what they had.
func TestMerge(t *testing.T) {
	blog := parse(t, `<feed xmlns="http://www.w3.org/2005/Atom" xml:lang="sv"><title>T</title><author><name>Jo</name></author><rights>Ours</rights>
		<link href="https://blog.example/"/><entry><id>urn:1</id><content type="html">&lt;img src="a.png"></content></entry></feed>`)
	merged := &anyfeed.Feed{Title: "All", Link: "https://example.org/", Language: "en", Items: append(parse(t, show).Items, blog.Items...)}
	merged.Items[1].Source = merged
	for _, format := range []anyfeed.Format{anyfeed.FormatRSS, anyfeed.FormatAtom} {
		var out strings.Builder
		require.NoError(t, writers[format](&out, merged))
		back := parse(t, out.String())
		episode, post := back.Items[0], back.Items[1]
		assert.True(t, episode.Explicit)
		assert.False(t, post.Explicit)
		assert.Equal(t, []string{"Jo", "Ours", "sv", "https://blog.example/", "All"},
			[]string{post.Authors[0].Name, post.Copyright, post.Language, post.BaseURL, post.Source.Title})
	}
}

func TestJSONExtensions(t *testing.T) {
	feed := parse(t, `{"version": "https://jsonfeed.org/version/1.1", "title": "T", "user_comment": "Hello",
		"items": [{"id": "1", "content_html": "a", "_own": {"flag": false, "n": 1.5, "digits": "12", "one": ["a"], "none": null, "grid": [[1, 2], [3]]}}]}`)
	_, own, _ := strings.Cut(strings.Join(strings.Fields(written(t, feed, anyfeed.FormatJSON)), ""), `"_own":`)
	assert.JSONEq(t, `{"flag":false,"n":1.5,"digits":"12","one":["a"],"none":null,"grid":[[1,2],[3]]}`, strings.TrimSuffix(own, "}]}"))
	assert.NotContains(t, written(t, feed, anyfeed.FormatRSS), "Hello")

	feed.Items[0].Extensions = anyfeed.Elements{{Name: xml.Name{Local: "ID"}, Text: "2"}, {Name: xml.Name{Space: "urn:x", Local: "_a"}, Text: "2"}}
	assert.NotContains(t, written(t, feed, anyfeed.FormatJSON), "2")
}

func TestInlineContentIsTheOnlyContent(t *testing.T) {
	feed := parse(t, `<feed xmlns="http://www.w3.org/2005/Atom"><entry><id>urn:1</id><content type="application/xml"><a/></content></entry></feed>`)
	assert.NotContains(t, written(t, feed, anyfeed.FormatAtom), "aside")
	feed.Items[0].Content = "new"
	back := again(t, feed, anyfeed.FormatAtom).Items[0]
	assert.Equal(t, anyfeed.HTML("new"), back.Content)
	assert.Equal(t, feed.Items[0].Extensions, back.Extensions)
}

func TestAnAuthorsJSONExtensionStaysApart(t *testing.T) {
	const item = `{"id":"1","content_html":"a","authors":[{"name":"Jo","_blog":{"user":"jo"}}],"_blog":{"liked":true}}`
	out := written(t, parse(t, `{"version": "https://jsonfeed.org/version/1.1", "items": [`+item+`]}`), anyfeed.FormatJSON)
	assert.Contains(t, strings.Join(strings.Fields(out), ""), item)
}

// TestEditsOfOtherSources covers the fields that come from their second or third source.
func TestEditsOfOtherSources(t *testing.T) {
	const url = "https://example.org/new"
	rss := func(item string) string { return "<rss><channel><item>" + item + "</item></channel></rss>" }
	atom := func(entry string) string {
		return `<feed xmlns="http://www.w3.org/2005/Atom"><entry>` + entry + "</entry></feed>"
	}
	const pages = `<link type="text/html" href="https://example.com/a"/><link href="` + url + `"/>`
	image := func(it *anyfeed.Item) *string { return &it.Image.URL }
	link := func(it *anyfeed.Item) *string { return &it.Link }
	for name, c := range map[string]struct {
		document string
		field    func(*anyfeed.Item) *string
	}{
		"thumbnail":       {rss(`<media:content url="https://example.com/a.mp3"><media:thumbnail url="https://example.com/old"/></media:content>`), image},
		"image element":   {rss(`<image>https://example.com/a.jpg</image>`), image},
		"podcast:image":   {rss(`<podcast:image href="https://example.com/a.jpg"/>`), image},
		"permalink":       {rss(`<guid>https://example.com/a</guid>`), link},
		"other alternate": {atom(pages), link},
	} {
		for _, want := range []string{url, ""} {
			feed := parse(t, c.document)
			require.NotEmpty(t, *c.field(feed.Items[0]), name)
			*c.field(feed.Items[0]) = want
			for format := range writers {
				if name == "permalink" && want == "" && format == anyfeed.FormatAtom {
					continue // an id that is a URL is the link, and the id counts for more
				}
				out := written(t, feed, format)
				assert.Equal(t, want, *c.field(parse(t, out).Items[0]), "%s in %s", name, format)
				assert.NotContains(t, out, "/old", name)
			}
		}
	}

	feed := parse(t, atom(`<link rel="replies" type="text/html" href="https://example.com/old"/><link rel="enclosure" href="https://example.com/a.mp3"/>`))
	feed.Items[0].Comments.URL, feed.Items[0].Enclosures[0].Bitrate = url, 64000
	out := written(t, feed, anyfeed.FormatAtom)
	assert.NotContains(t, out, "/old")
	back := parse(t, out).Items[0]
	assert.Equal(t, []any{url, int64(64000)}, []any{back.Comments.URL, back.Enclosures[0].Bitrate})
}

func TestAtomHasOneAlternateOfAKind(t *testing.T) {
	feed := parse(t, `<rss><channel><item><link>https://example.com/a</link><link>https://example.com/b</link></item></channel></rss>`)
	back := again(t, feed, anyfeed.FormatAtom).Items[0]
	assert.Equal(t, []string{"alternate", "related"}, []string{back.Links[0].Rel, back.Links[1].Rel})
}
