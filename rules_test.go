package anyfeed_test

import (
	"encoding/json"
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/anyfeed-go/anyfeed"
)

func extensionNames(list anyfeed.Elements) (names []string) {
	for _, e := range list {
		names = append(names, e.Name.Local)
	}
	return names
}

func TestTheFeedsFieldsCountWhereverTheyStand(t *testing.T) {
	const item = `<title>A</title><link>a</link><description>x</description><enclosure url="/a.mp3"/><media:content url="https://e.example/a.mp3" duration="9"/>
		<podcast:transcript url="a.vtt"/><podcast:person img="p.jpg">P</podcast:person><dc:date>3/4/2024</dc:date><atom:source><atom:icon>i.png</atom:icon></atom:source>`
	fields := []string{
		`<link>https://site.example/</link>`, `<atom:link rel="self" href="https://e.example/feeds/all"/>`, `<itunes:explicit>yes</itunes:explicit>`,
		`<language>de</language>`, `<atom:author><name>N</name><uri>me</uri></atom:author>`, `<atom:rights>R</atom:rights>`, `<pubDate>3/30/2024</pubDate>`,
		`<podcast:liveItem><enclosure url="live.mp3"/></podcast:liveItem>`, `<podcast:funding url="give"/>`, `<atom:logo>logo.png</atom:logo>`,
	}
	var sawExplicit []bool
	watch := anyfeed.WithExtractors(append(anyfeed.DefaultExtractors(), func(it *anyfeed.Item) []anyfeed.Enclosure {
		sawExplicit = append(sawExplicit, it.Explicit)
		return nil
	})...)
	for _, form := range [][3]string{{channelStart, "<item>" + item + "</item>", channelEnd}, {atomStart, "<entry>" + item + "</entry>", "</feed>"}} {
		for _, opts := range [][]anyfeed.Option{nil, {watch}} {
			read := func(parts []string) *anyfeed.Feed {
				feed := parse(t, form[0]+strings.Join(parts, "")+form[2], opts...)
				slices.SortFunc(feed.Links, func(a, b anyfeed.Link) int { return strings.Compare(a.URL, b.URL) })
				feed.Warnings = nil
				return feed
			}
			parts := append(slices.Clone(fields), form[1], strings.Replace(form[1], item, "<title>B</title><description>y</description>", 1))
			want, random := read(parts), seeded()
			media, _ := want.Items[0].Playable()
			require.Equal(t, []any{"https://e.example/a.mp3", secs(9), "https://e.example/feeds/a.vtt", "de", true, at("2024-03-04T00:00:00Z")},
				[]any{media.URL, media.Duration, want.Items[0].Transcripts()[0].URL, want.Items[0].Transcripts()[0].Language, want.Items[1].Explicit, want.Items[0].Published})
			for range 50 {
				random.Shuffle(len(parts), func(i, j int) { parts[i], parts[j] = parts[j], parts[i] })
				got := read(parts)
				slices.SortFunc(got.Items, func(a, b *anyfeed.Item) int { return strings.Compare(a.Title, b.Title) })
				require.Equal(t, want, got, parts)
			}
		}
	}
	assert.NotContains(t, sawExplicit, false, "an extractor sees what is inherited")

	feed := parse(t, `{"items":[{"id":"1","url":"a"}],"version":"https://jsonfeed.org/version/1","author":{"name":"N"},"feed_url":"https://e.example/f"}`)
	assert.Equal(t, []string{"https://e.example/a", "N"}, []string{feed.Items[0].Link, feed.Items[0].Authors[0].Name})
}

func TestADecoderGivesAnItemWhatCameBefore(t *testing.T) {
	const item = "<entry><link href='a'/><updated>3/4/2024</updated></entry>"
	d := anyfeed.NewDecoder(strings.NewReader(atomStart + "<author><name>N</name><uri>/me</uri></author>" + item +
		"<link href='https://e.example/'/><updated>30/4/2024</updated>" + item + "</feed>"))
	var got []string
	for item, err := range d.Items() {
		require.NoError(t, err)
		got = append(got, item.Link, item.Authors[0].URL, item.Updated.Format("Jan 2006"), d.Feed().Authors[0].URL)
	}
	assert.Equal(t, []string{"a", "/me", "Jan 0001", "/me", "https://e.example/a", "https://e.example/me", "Apr 2024", "https://e.example/me"}, got)
	assert.Equal(t, []anyfeed.WarningCode{anyfeed.WarnDate, anyfeed.WarnRepeatedID}, slices.Sorted(slices.Values(codes(d.Feed()))))
}

func TestAFeedFromADecoderNeverChanges(t *testing.T) {
	part := `<item/><itunes:keywords>k#</itunes:keywords><atom:link href="/#"/><category>#</category><x:a/><atom:title>T</atom:title><podcast:liveItem/><dc:creator>#</dc:creator>`
	d := anyfeed.NewDecoder(strings.NewReader(rss(strings.ReplaceAll(part, "#", "1") + strings.ReplaceAll(part, "#", "2") +
		"<item/><itunes:author>A</itunes:author><link>https://e.example/</link>")))
	assert.Equal(t, &anyfeed.Feed{}, d.Feed())
	stored := map[*anyfeed.Feed][]byte{}
	for _, err := range d.Items() {
		require.NoError(t, err)
		stored[d.Feed()] = requireRoundTrip(t, d.Feed())
	}
	require.Len(t, stored, 3)
	for feed, then := range stored {
		assert.JSONEq(t, string(then), string(requireRoundTrip(t, feed)))
	}
	assert.Len(t, d.Feed().Podcast.LiveItems, 2)
}

func TestAskingForTheFeedAtEachItemIsLinear(t *testing.T) {
	cost := func(items int) int64 {
		input := &repeating{start: atomStart, part: func(n int) string {
			return fmt.Sprintf("<category term='%[1]d'/><link href='%[1]d'/><entry><id>%[1]d</id></entry>", n)
		}}
		return allocated(func() {
			d := anyfeed.NewDecoder(input, anyfeed.StopAfter(items))
			for _, err := range d.Items() {
				require.NoError(t, err)
				d.Feed()
			}
			require.Len(t, d.Feed().Categories, items)
		})
	}
	assert.Less(t, cost(8000), 5*cost(2000))
}

func TestOutrankedElementsAreKeptIfTheySaySomethingElse(t *testing.T) {
	const date1, date2 = "2024-01-01", "2024-01-02"
	for _, c := range []struct{ document, best, other, name string }{
		{inChannel, "<title>#</title>", "<atom:title>#</atom:title>", "title"},
		{inChannel, "<copyright>#</copyright>", "<atom:rights>#</atom:rights>", "rights"},
		{inChannel, "<description>#</description>", "<atom:subtitle>#</atom:subtitle>", "subtitle"},
		{inChannel, "<pubDate>#</pubDate>", "<atom:published>#</atom:published>", "published"},
		{inAtom, "<lastBuildDate>#</lastBuildDate>", "<updated>#</updated>", "updated"},
		{inAtom, `<itunes:image href="#"/>`, "<logo>#</logo>", "logo"},
		{inItem, "<title>#</title>", "<atom:title>#</atom:title>", "title"},
		{inItem, "<atom:content>#</atom:content>", "<xhtml:body>#</xhtml:body>", "body"},
		{inEntry, "<guid>#</guid>", "<id>#</id>", "id"},
		{inEntry, "<description>#</description>", "<summary>#</summary>", "summary"},
		{inEntry, "<content:encoded>#</content:encoded>", "<content>#</content>", "content"},
		{inEntry, "<pubDate>#</pubDate>", "<published>#</published>", "published"},
		{inJSON, `"authors":[{"name":"#"}],`, `"author":{"name":"#"},`, "author"},
		{inJSONItem, `"authors":[{"name":"#"}],`, `"author":{"name":"#"},`, "author"},
		{inJSONItem, `"content_html":"<p>#</p>",`, `"content_text":"#",`, "content_text"},
	} {
		left := func(parts ...string) []string {
			feed := parse(t, strings.Replace(c.document, "@", strings.Join(parts, ""), 1))
			for _, item := range feed.Items {
				feed.Extensions = append(feed.Extensions, item.Extensions...)
			}
			return slices.DeleteFunc(extensionNames(feed.Extensions), func(name string) bool { return name == "_" })
		}
		best, same, other := strings.Replace(c.best, "#", date1, 1), strings.Replace(c.other, "#", date1, 1), strings.Replace(c.other, "#", date2, 1)
		assert.Equal(t, []string{c.name}, left(best, other), c.other)
		assert.Equal(t, []string{c.name}, left(other, best), c.other)
		assert.Empty(t, left(best, same), c.other)
		assert.Empty(t, left(other), c.other)
	}
}

func TestAChildFromAnotherNamespaceIsNotTakenForAKnownOne(t *testing.T) {
	feed := parse(t, rss(`<image><x:url>a</x:url><url>b</url></image><itunes:owner><x:email>a</x:email><email>b</email></itunes:owner>
		<podcast:value><x:valueRecipient address="a"/></podcast:value><itunes:category text="b"><x:category text="a"/></itunes:category>`))
	assert.Equal(t, []string{"b", "b"}, []string{feed.Image.URL, feed.ITunes.Owner.Email})
	assert.Equal(t, []string{"url", "email", "valueRecipient", "category"}, extensionNames(feed.Extensions))
}

func TestManyContentsAndThumbnailsTakeLinearSpace(t *testing.T) {
	var content string
	for i := range 1200 {
		content += fmt.Sprintf(`<media:content url="https://e.example/%[1]d.jpg"/><media:thumbnail url="https://e.example/t%[1]d.jpg"/>`, i)
	}
	item, _ := parseItem(t, "<media:title>T</media:title>"+content)
	data, err := json.Marshal(item)
	require.NoError(t, err)
	assert.Less(t, len(data), 4*len(content))
	assert.Len(t, item.Media.Details.Thumbnails, 1200)
	assert.Equal(t, &anyfeed.MediaDetails{Title: "T"}, item.Media.Contents[1199].Details)

	group := "<media:group>" + strings.Repeat(`<media:content url="a.jpg"/>`, 32) + "</media:group>"
	item, _ = parseItem(t, strings.Repeat(group, 32)+strings.Repeat(`<media:thumbnail url="t.jpg"/>`, 1200))
	assert.Nil(t, item.Media.Groups[0].Contents[0].Details, "the contents of all groups count together")
}

func TestAServersNoticeIsNoPartOfAnIDOrURL(t *testing.T) {
	const url = "https://e.example/a"
	for _, printed := range []string{
		"\nRecoverable fatal error: Object in /x.php on line 3\n", "\nNotice: Undefined variable: x in f() (line 12 of /x.module).\n",
		"\nWarning: x in /a.php on line 3\n\nCall Stack:\n    0.0001  1. {main}() /a.php:0\n\n", "\nLiquid error (line 4): undefined method\n",
		`<div id="error"><p class="wpdberror"><strong>WordPress database error:</strong> [x]<br/><code>SELECT 1</code></p></div>`,
		notice, "\nDeprecated: f() is old in /srv/a.php on line 7\n", "<![CDATA[" + notice + "]]>",
		`<div style="a"><h4>A PHP Error was encountered</h4><p>Line Number: 4</p></div>`, "<![CDATA[<div><h4>A PHP Error was encountered</h4></div>]]>",
		"<font><table><tr><th>( ! ) Notice: x in /a.php on line <i>3</i></th></tr><tr><td>Call Stack</td></tr></table></font>",
	} {
		for _, text := range []string{printed + url, url + printed, url[:10] + printed + url[10:]} {
			item, warnings := parseItem(t, "<guid>"+text+"</guid><link>"+text+"</link>")
			assert.Equal(t, []string{url, url}, []string{item.ID, item.Link}, text)
			assert.Equal(t, []anyfeed.WarningCode{anyfeed.WarnStrayText}, warnings, text)
		}
	}
	_, warnings := parseItem(t, "<guid>a<b>Error</b></guid>")
	assert.Equal(t, []anyfeed.WarningCode{anyfeed.WarnUnescaped}, warnings)
}

func TestAsXMLAndAtomSay(t *testing.T) {
	const root = `<feed xmlns="http://www.w3.org/2005/Atom" xml:base="https://e.example/a/" xml:lang="de"><title>T</title>`
	item := parse(t, root+`</feed><entry><link href=""/><link rel="https://r.example/Rel" href="b"/><link rel="HTTP://www.iana.org/assignments/relation/Via" href="c"/>
		<category term="a &lt;b> &amp;amp; c" scheme="x`+"\n"+`y&#10;z"/><other k="a`+"\n\t"+`b&#9;"/></entry>`).Items[0]
	assert.Equal(t, []string{"https://e.example/a/", "de", "https://r.example/Rel", "via"}, []string{item.Link, item.Language, item.Links[1].Rel, item.Links[2].Rel})
	assert.Equal(t, []anyfeed.Category{{Term: "a <b> & c", Scheme: "x y\nz"}}, item.Categories)
	assert.Equal(t, "a  b\t", item.Extensions[0].Attr("k"))

	assert.Empty(t, parse(t, rss(`<link>https://e.example/</link><atom:link rel="self" href=""/>`)).FeedURL, "the site is not the feed")
	assert.Equal(t, "https://e.example/b", parse(t, `<rss><channel xml:base="https://e.example/"></channel></rss><item><link>b</link></item>`).Items[0].Link)
}

func TestBaseOfTheNotes(t *testing.T) {
	for c, want := range map[[2]string]string{
		{"<link>https://www.e.example/</link>", "<link>http://u:p@e.example/a/</link>"}:                           "http://e.example/a/",
		{"<link>https://e.example/</link>", "<link>https://blog.e.example/a</link>"}:                              "https://blog.e.example/a",
		{"<link>https://e.example/</link>", "<link>https://note.example/a</link>"}:                                "https://e.example/",
		{"<link>https://e.example/</link>", "<link>https://e.example.org/a</link>"}:                               "https://e.example/",
		{`<atom:link rel="self" href="https://f.example/f?k=1"/>`, "<link>https://o.example/a</link>"}:            "https://f.example/f",
		{"", "<link>https://o.example/a</link>"}:                                                                  "https://o.example/a",
		{"<link>https://e.example/</link>", `<link>/a</link><content:encoded xml:base="/b/">c</content:encoded>`}: "https://e.example/b/",
	} {
		assert.Equal(t, want, parse(t, rss(c[0]+"<item><description>d</description>"+c[1]+"</item>")).Items[0].BaseURL, c)
	}
}

func TestOldSpellings(t *testing.T) {
	feed := parse(t, rss(`<content:encoded>About</content:encoded><itunes:link rel="image" href="show.jpg"/>
		<item><fullitem>Body</fullitem><itunes:link rel="image" type="video/jpeg" href="ep.jpg">Art</itunes:link><atom:author><name>N</name><homepage>me</homepage></atom:author></item>
		<item><image>https://e.example/story.html</image><enc:enclosure><enc:Enclosure><enc:url>b.mp3</enc:url><enc:length>5</enc:length></enc:Enclosure></enc:enclosure></item>
		<item><dc:subject><rdf:Bag><rdf:li>a</rdf:li><rdf:li>b</rdf:li></rdf:Bag></dc:subject><dc:title><rdf:Alt><rdf:li>One</rdf:li><rdf:li>Eins</rdf:li></rdf:Alt></dc:title></item>`))
	first, second, third := feed.Items[0], feed.Items[1], feed.Items[2]
	assert.Equal(t, []any{anyfeed.HTML("About"), "show.jpg", anyfeed.HTML("Body"), "ep.jpg", "me", "", int64(5), "One", 2},
		[]any{feed.Description, feed.Image.URL, first.Content, first.Image.URL, first.Authors[0].URL, second.Image.URL, second.Enclosures[0].Length, third.Title, len(third.Categories)})
	assert.Equal(t, []string{"title"}, extensionNames(third.Extensions))
}

func TestOddFormsOfKnownValues(t *testing.T) {
	base := anyfeed.WithBaseURL("https://e.example/a/feed")
	for content, want := range map[string]string{
		`<guid isPermaLink="true">../b/c</guid>`: "https://e.example/b/c", `<guid isPermaLink="true">b.html</guid>`: "https://e.example/a/b.html",
		`<guid isPermaLink="true">42</guid>`: "", `<guid>/b</guid>`: "", "<link>e.example:8080/b</link>": "https://e.example:8080/b", "<link>See notes at e.com</link>": "",
		`<enclosure><x:url>https://e.example/no.mp3</x:url><url>/b.mp3</url></enclosure>`:                  "https://e.example/b.mp3",
		`<enc:enclosure><enc:Enclosure rdf:about="/b.mp3"/></enc:enclosure>`:                               "https://e.example/b.mp3",
		`<enc:enclosure rdf:parseType="Resource"><enc:url>/b.mp3</enc:url></enc:enclosure>`:                "https://e.example/b.mp3",
		`<itunes:image href="https://gravatar.com/avatar/1"/><image>https://gravatar.com/avatar/1</image>`: "",
	} {
		item, _ := parseItem(t, content, base)
		media, _ := item.Playable()
		assert.Equal(t, want, item.Link+media.URL+item.Image.URL, content)
	}
	feed := parse(t, rss(`<item><pubDate>3/4/2024 10:00 XYZ</pubDate></item><item><pubDate><b><time datetime="3/30/2024">then</time></b></pubDate></item>`))
	assert.Equal(t, at("2024-03-04T10:00:00Z"), feed.Items[0].Published)
	assert.Equal(t, []anyfeed.WarningCode{anyfeed.WarnZone}, codes(feed))
}

func TestTitles(t *testing.T) {
	for written, want := range map[string]string{
		"Why <img> and <hr> matter": "Why <img> and <hr> matter", "&lt;b>On&lt;/b> &lt;wbr>": "On <wbr>", `a&lt;img src="b">c&lt;hr/>d`: "ac d",
		"a&lt;BR>b": "a b", "a&lt;/i> b": "a b", "a &lt;/T> b": "a </T> b",
		"<![CDATA[<b>HTML:</b> the <p>, <li> and <option> tags]]>": "HTML: the <p>, <li> and <option> tags", "<![CDATA[<b>a</b><p>b]]>": "a b",
		"<![CDATA[<b>Close</b> <?php and <!DOCTYPE html> tags]]>": "Close <?php and <!DOCTYPE html> tags", "<![CDATA[Is a<b? <i>Yes</i>]]>": "Is a<b? Yes",
		`<![CDATA[<p> a</p><?xml:namespace prefix="o" /><!-- b --><![if c]>]]>`: "a", "<![CDATA[<ul><li><b>a</b><li><b>b</b></ul>]]>": "a b", "<![CDATA[<b>On</b> <p>]]>": "On <p>",
		"<![CDATA[<p> a <b>b</b><ul><li> c<li> d</ul><P>]]>": "a b c d", "<![CDATA[List<Option> <b>a</b>]]>": "List<Option> a",
		`<![CDATA[<?xml encoding="utf-8" ?><!DOCTYPE html> <html><p>a</p></html>]]>`: "a",
	} {
		item, _ := parseItem(t, "<title>"+written+"</title>")
		assert.Equal(t, want, item.Title)
	}
	item, _ := parseItem(t, `<media:title type="plain">a &amp;amp; &lt;b>c&lt;/b></media:title><psc:chapters><psc:chapter title="&lt;b>a&lt;/b> &amp;amp;"/></psc:chapters>`)
	assert.Equal(t, []string{"a &amp; <b>c</b>", "<b>a</b> &"}, []string{item.Title, item.Chapters[0].Title})
}

func TestADottedDurationIsMinutesOnlyWhereTheSizeSaysSo(t *testing.T) {
	for content, want := range map[string]float64{
		`39.00</itunes:duration><enclosure url="a.mp3" length="9000000"/>`: 2340, `39.75</itunes:duration><enclosure url="a.mp3" length="9000000"/>`: 2385,
		`39.33</itunes:duration><enclosure url="a.wav" length="9000000"/>`: 39.33, `39.33</itunes:duration><enclosure url="a.mp4" length="90000000"/>`: 39.33,
		`39.33</itunes:duration><enclosure url="a.mp3" length="2000000"/>`: 39.33, `39.333</itunes:duration><enclosure url="a.mp3" length="9000000"/>`: 39.333,
		`1.30</itunes:duration><enclosure url="a.mp3" length="720000"/>`: 90, `4.50</itunes:duration><enclosure url="a.mp3" length="900000"/>`: 4.5,
		`39.33</itunes:duration><enclosure url="a.mp3" length="9000000"/><media:content url="b.mp3"/>`: 2373,
	} {
		item, _ := parseItem(t, "<itunes:duration>"+content)
		assert.InDelta(t, want, item.Duration.Seconds(), 0.001, content)
	}
}

func TestAKindOfDamageIsReportedOnceForTheFeedAndOnceForAnItem(t *testing.T) {
	const fields = "<description>a & b <b>c</b></description>\n<category>d & e</category>\n<content:encoded xmlns:content='http://purl.org/rss/1.0/modules/content/'><i>f</i></content:encoded>\n"
	var items []int
	for _, w := range parse(t, rss(fields+"<item>"+fields+"</item><copyright>g & h</copyright>")).Warnings {
		items = append(items, w.Item)
	}
	assert.Equal(t, []int{0, 0, 1, 1}, items)
}

func TestDecodeTakesAnyJSONKey(t *testing.T) {
	for _, key := range []string{"", "€", "🐟", "1a", "a:b", "xmlns", "xml:lang", "a b", "é", `\u0300`, "<", "ǅ", "ℵ"} {
		feed := parse(t, jsonStart+`"`+key+`":{"`+key+`":"a","b":"c"},"items":[]}`)
		var got struct {
			B string `xml:"b"`
		}
		require.NoError(t, feed.Extensions[0].Decode(&got), key)
		assert.Equal(t, "c", got.B)
	}
}

func TestDamageBetweenJSONItemsIsReported(t *testing.T) {
	const a, b = `{"id":"1","title":"a"}`, `{"id":"2","title":"b"}`
	for name, items := range map[string]string{
		"no opening brace":   a + `,` + b[1:] + `]}`,
		"no closing bracket": a + `,` + b + `,"description":"d"}`,
		"a stray word":       a + `,oops,` + b + `]}`,
		"a stray brace":      `{"id":"1"},"title":"a"},` + b + `]}`,
	} {
		feed := parse(t, jsonStart+`"items":[`+items)
		assert.Equal(t, []string{"a", "b"}, titles(feed), name)
		assert.Len(t, feed.Warnings, 1, name)
	}
}

func TestTextAfterACDATASectionIsKept(t *testing.T) {
	for _, title := range []string{"<![CDATA[a]]><![CDATA[ b]]>", "<![CDATA[a]]> <![CDATA[b]]>", "<![CDATA[a]]> b"} {
		item, _ := parseItem(t, "<title>"+title+"</title>")
		assert.Equal(t, "a b", item.Title, title)
	}
}
