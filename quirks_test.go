package anyfeed_test

import (
	"encoding/json"
	"fmt"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/anyfeed-go/anyfeed"
)

// assertFeed compares in the manner of the cases: only the keys that want names are checked.
func assertFeed(t *testing.T, document, want string, opts ...anyfeed.Option) {
	t.Helper()
	var wanted, got object
	require.NoError(t, json.Unmarshal([]byte(want), &wanted), want)
	require.NoError(t, json.Unmarshal(requireRoundTrip(t, parse(t, document, opts...)), &got))
	assertHolds(t, wanted, got, document)
}

func TestSmallRulesOfAnItem(t *testing.T) {
	for _, c := range [][2]string{
		// Text
		{`<title><p>a</p><div>b</div>c<script>d</script><style>e</style></title>`, `{"title":"a b c"}`},
		{`<title><![CDATA[a]]><![CDATA[b]]></title>`, `{"title":"ab"}`},
		{`<title>a <![CDATA[b]]></title><description><![CDATA[c]]> d</description>`, `{"title":"a b","summary":"c d"}`},
		{"<title>a\u2028b\u2029c\u00a0d</title>", `{"title":"a b c\u00a0d"}`},
		{`<atom:content type="text/xml"><a/></atom:content><atom:summary type="text/csv">&lt;b>a&lt;/b></atom:summary>`, `{"content":null,"summary":"&lt;b&gt;a&lt;/b&gt;"}`},
		{`<atom:summary type="markdown">&lt;b>a&lt;/b></atom:summary><atom:content type="xhtml">&lt;i>b&lt;/i></atom:content>`, `{"summary":"<b>a</b>","content":"<i>b</i>"}`},
		{`<atom:content type="xhtml"><div>a</div><div>b</div></atom:content>`, `{"content":"<div>a</div><div>b</div>"}`},
		{`<atom:content src="a.mp3">b</atom:content>`, `{"content":"b","$play":"a.mp3"}`},
		{"<category x:domain='a' domain='b\nc'>d</category>", `{"categories":[{"scheme":"b c"}]}`},
		// Elements that are unknown in a known namespace, or come a second time
		{`<enc:other url="a.mp3"/><psc:other/><slash:other>1</slash:other><thr:other>1</thr:other><wfw:other/><xhtml:p>a</xhtml:p><content:other>a</content:other>
			<cc:other>a</cc:other><yt:other/><feedburner:other/><spotify:other/><rawvoice:other/><geo:other/><georss:other/><dc:other/><googleplay:other/><media:other/>`,
			`{"enclosures":null,"content":null,"comments":null,"licenses":null,"youtube":null,"geo":null,"dublinCore":null,"media":null,"extensions":[{},{},{},{},{},{},{},{},{},{},{},{},{},{},{},{},{}]}`},
		{`<psc:chapters><psc:chapter title="a"/></psc:chapters><psc:chapters><psc:chapter title="b"/></psc:chapters>`, `{"chapters":[{"title":"a"}],"extensions":[{"name":"chapters"}]}`},
		{`<atom:source><atom:title>a</atom:title></atom:source><atom:source><atom:id>b</atom:id></atom:source><source>c</source>`, `{"source":{"title":"a","id":null},"extensions":[{},{}]}`},
		{`<source>a</source><atom:source><atom:title>b</atom:title></atom:source>`, `{"source":{"title":"a"},"extensions":[{}]}`},
		{`<thr:total>1</thr:total><thr:total>2</thr:total><comments>a</comments><comments>b</comments>`, `{"comments":{"count":1,"url":"a"},"extensions":[{"text":"2"},{"text":"b"}]}`},
		{`<guid isPermaLink="false">a</guid><guid>b</guid>`, `{"id":"a","isPermaLink":false,"extensions":[{"text":"b"}]}`},
		{`<dc:creator><rdf:Seq><rdf:_1>a</rdf:_1><rdf:note>b</rdf:note></rdf:Seq></dc:creator>`, `{"authors":[{"name":"a"}],"extensions":[{"name":"creator"}]}`},
		{`<a:aside xmlns:a="https://github.com/anyfeed-go/anyfeed"><title>a</title></a:aside>`, `{"title":null,"extensions":[{"name":"title"}]}`},
		{`<title>&lt;h1>a&lt;/h1></title><georss:point>0 181</georss:point>`, `{"title":"a","geo":{"longitude":null}}`},
		{`<link>/a<x:title>b</x:title></link><guid>c<x:id>d</x:id></guid>`, `{"link":"/a","id":"c","extensions":[{"text":"b"},{"text":"d"}]}`},
		{`<title>In <x:place>Paris</x:place> again</title><category term="a"><x:b>c</x:b></category>`, `{"title":"In Paris again","extensions":[{"name":"place"},{"name":"b"}]}`},
		{`<dc:subject rdf:resource="https://e.example/"/>`, `{"categories":null,"extensions":[{"name":"subject"}]}`},
		// People
		{`<author>jo@e.example (Jo)<x:url>a</x:url></author>`, `{"authors":[{"name":"Jo","email":"jo@e.example","url":null}],"extensions":[{"name":"url"}]}`},
		{`<author>jo@e.example (Jo)<x:role>host</x:role></author>`, `{"authors":[{"name":"Jo"}],"extensions":[{"name":"role"}]}`},
		{`<author>Jo <email>jo@e.example</email></author>`, `{"authors":[{"name":"Jo","email":"jo@e.example"}]}`},
		{`<dc:creator><foaf:Person><foaf:name>Jo</foaf:name><foaf:nick>j</foaf:nick></foaf:Person></dc:creator>`, `{"authors":[{"name":"Jo"}],"extensions":[{"name":"Person"}]}`},
		{`<author><itunes:name>Jo</itunes:name></author><author><x:name>No</x:name></author>`, `{"authors":[{"name":"Jo"}]}`},
		{`<author>a@e.example (A), b@e.example (B)</author>`, `{"authors":[{"name":"a@e.example (A), b@e.example (B)"}]}`},
		{`<author>jo@home</author><author>e.example/a@b.c</author><author>a?b@c.d</author>`, `{"authors":[{"email":null},{"email":null},{"email":null}]}`},
		{`<author>no@e.example (jo@e.example)</author><author><email>a@e.example</email>, </author>`, `{"authors":[{"name":"jo@e.example","email":"no@e.example"},{"name":null}]}`},
		// Addresses
		{`<guid isPermaLink="true">view.php?id=1</guid>`, `{"link":"view.php?id=1"}`},
		{`<guid isPermaLink="true">?p=1</guid>`, `{"link":"?p=1"}`},
		{`<guid isPermaLink="no">https://e.example/</guid>`, `{"link":null}`},
		{"<link>\uFEFFhttps://e.example/?a&amp;#x26;b\u200B</link>", `{"link":"https://e.example/?a&b"}`},
		{`<atom:link xml:base="/a/1" href=""/>`, `{"link":"/a/1"}`},
		{`<atom:content type="xhtml"><div xml:base="https://e.example/a/">b</div></atom:content>`, `{"baseURL":"https://e.example/a/"}`},
		// Media
		{`<enclosure url="a.mp4" type="audio/mpeg"/><media:content url="a.mp4" medium="video"/>`, `{"enclosures":[{"medium":"video"}]}`},
		{`<enclosure url="a.mp3"/><media:content url="b.mp3"/><podcast:alternateEnclosure rel="commentary"><podcast:source uri="b.mp3"/></podcast:alternateEnclosure>`,
			`{"enclosures":[{"url":"a.mp3"},{"url":"b.mp3","companion":true}]}`},
		{`<enclosure url="a.mp3"/><media:content url="a.mp3"/><podcast:alternateEnclosure rel="low"><podcast:source uri="a.mp3"/></podcast:alternateEnclosure>`,
			`{"enclosures":[{"companion":false}]}`},
		{`<enclosure url="a.mp4" type="audio/mp4"/><media:content url="a.mp4"/>`, `{"enclosures":[{"type":"audio/mp4","medium":"audio"}]}`},
		{`<atom:content src="clip.mp4"/><atom:link href="a"/><atom:link rel="enclosure" href="a.mp3"/>`, `{"$play":"a.mp3"}`},
		{`<media:content url="https://i0.wp.com/secure.gravatar.com/avatar/a" medium="image"/>`, `{"image":null}`},
		{`<itunes:link rel="image" href="a.jpg"/><media:thumbnail url="b.jpg"/>`, `{"image":{"url":"b.jpg"}}`},
		{`<podcast:image href="a" purpose="banner"/><podcast:image href="b" type="video/mp4"/><podcast:image href="c" purpose="social artwork"/>`, `{"image":{"url":"c"}}`},
		{`<podcast:alternateEnclosure rel="Default"><podcast:source uri="a.mp3"/></podcast:alternateEnclosure>`, `{"enclosures":[{"companion":false}]}`},
		{`<enclosure url="a.mp4"/><media:content url="b.mp3"/><media:content url="c.mp4"/>`, `{"enclosures":[{"url":"c.mp4"},{"url":"a.mp4"},{"url":"b.mp3"}]}`},
		{`<atom:link rel="enclosure" href="a.mp3"/><media:content url="b.mp4"/>`, `{"$play":"a.mp3"}`},
		{`<enclosure url="a.pdf"/><media:content url="b.mp4"/><media:content url="c.mp3"/>`, `{"$play":"b.mp4"}`},
		{`<link>a.ts</link><atom:link rel="via" href="b.mp3"/><atom:link href="c.mp3" length="5"/>`, `{"enclosures":[{"url":"c.mp3","length":5}]}`},
		{`<atom:link rel="enclosure" href=""/>`, `{"links":null}`},
	} {
		assertFeed(t, rss("<item>"+c[0]+"</item>"), `{"items":[`+c[1]+`]}`)
	}
}

func TestSmallRulesOfADocument(t *testing.T) {
	const quoted = "<item><title>Q</title></item>"
	const two = `{"id":"1"},{"id":"2"}`
	for _, c := range [][2]string{
		{rss(`<itunes:link rel="image" href="a.jpg"/><image><url>b.jpg</url></image>`), `{"image":{"url":"b.jpg"}}`},
		{jsonStart + `"items":[{"attachments":["https://e.example/a",null,5,"Array"]}]}`, `{"items":[{"enclosures":[{"url":"https://e.example/a"}]}]}`},
		{rss(`<item><title>A</title><item><title>B</title><item><media:content url="c.mp3"/><item><media:rating>adult</media:rating>`), `{"items":[{},{},{"$play":"c.mp3"}]}`},
		{rss(`<item><itunes:title>A</itunes:title>`), `{"items":[{"title":"A"}]}`},
		{rss("<description><![CDATA[a <item> is <![CDATA[b]]></description>"), `{"warnings":null}`},
		{rss(`<item><title>a <itunes:b>b</itunes:b><i>c</i></title><itunes:subtitle>d <itunes:e>e</itunes:e></itunes:subtitle></item>`), `{"items":[{"extensions":null}]}`},
		{jsonStart + `"items":[{"id":"1","tags":["a "b" c","d"],"title":"e "f", g","_a":["h",true,"i",false]}]}`,
			`{"items":[{"categories":[{"term":"a \"b\" c"},{"term":"d"}],"title":"e \"f\", g","extensions":[{},{"text":"true"},{},{"text":"false"}]}]}`},
		{rss("<description>" + quoted + "</description>"), `{"items":null}`},
		{atomStart + "<subtitle><entry><id>1</id></entry></subtitle></feed>", `{"items":null}`},
		{rss("<item><title>A</title><item></b><title>B</title></item>"), `{"items":[{"title":"A"},{"title":"B"}]}`},
		{rss("<item><category>a</category></item><category>b</category></item>"), `{"items":[{"categories":[{},{}]}]}`},
		{rss("<item><guid>1</guid></item><itunes:explicit>yes</itunes:explicit><item></item>"), `{"items":[{"explicit":true},{}],"warnings":null}`},
		{channelStart + "<item><title>a\x01 & b</title>", `{"truncated":true,"warnings":[{"item":0},{"item":0}]}`},
		{`<?xml version="1.0" encoding="shift_jis"?>` + rss("<item><title>a\xff\xfe b</title></item>"), `{"warnings":[{"code":"encoding","item":1}]}`},
		{`<!DOCTYPE rss [<!ENTITY a "b"><!ATTLIST c d CDATA "e">]>` + rss("<copyright>&nbsp;&a;</copyright>"), `{"copyright":"b","warnings":[{"code":"entity"}]}`},
		{`<!DOCTYPE rss SYSTEM "a.dtd">` + rss("<copyright>&eacute;</copyright>"), `{"copyright":"é","warnings":null}`},
		{rss("<item><description><![CDATA[" + strings.Repeat("a", 600_000) + "]]></description></item><item/>"), `{"items":[{},{}],"warnings":null}`},
		{rss("<fh:other/><at:other ref='a'/><at:deleted-entry/><sy:other/><rdf:other/>"), `{"complete":false,"deleted":null,"syndication":null,"extensions":[{},{},{},{},{}]}`},
		{jsonStart + `"_a":[[1,2],3],"items":[]}`, `{"extensions":[{"children":[{"text":"1"},{"text":"2"}]},{"text":"3"}]}`},
		{`<?xml version="1.0">` + rss("<item><title>A</title></item>") + "<?a b?>", `{"items":[{"title":"A"}]}`},
		{rss(`<item><enclosure url="a.mp3" " length="5"/><x:a b="c" é€="d"/></item>`), `{"items":[{"$play":"a.mp3","extensions":[{"attrs":[{"name":"b"}]}]}]}`},
		{rss(`<item><description>a <b€ c="d"> e</description></item>`), `{"items":[{"summary":"a <b€ c=\"d\"> e"}]}`},
		{jsonStart + `"items":[[` + two + `]]}`, `{"items":[{},{}],"warnings":[{"code":"syntax"}]}`},
		{jsonStart + `"items":[{"id":"1"}},{"id":"2"}]}`, `{"items":[{},{}],"warnings":[{"code":"syntax"}]}`},
		{jsonStart + `"items":[{"id":"1","title":"a"b","attachments":[{"url":"a"},{"url":"b"}],"x":"c","summary":"d"},{"id":"2"}]}`, `{"items":[{"enclosures":[{},{}]},{}]}`},
		{jsonStart + `"items":[{"id":"1","title":"a"b","_a":[{"id":"x"},{"id":"y"}],"_b":{"id":"z"}},{"id":"2"}]}`, `{"items":[{"id":"1"},{"id":"2"}]}`},
		{jsonStart + `"items":[{"id":"1"},"` + strings.Repeat("k", 100) + `",{"id":"2"}]}`, `{"items":[{},{}],"truncated":false}`},
	} {
		assertFeed(t, c[0], c[1])
	}
	assertFeed(t, notice+jsonStart+`"items":[{"title":"é"}]}`, `{"items":[{"title":"é"}]}`, anyfeed.WithContentType("text/html; charset=latin1"))
}

func TestAWarningAboutALateFindNamesItsItem(t *testing.T) {
	unsafe := anyfeed.WithExtractors(func(it *anyfeed.Item) []anyfeed.Enclosure { return []anyfeed.Enclosure{{URL: it.Title}} })
	feed := parse(t, "<rss><channel>\n<item/>\n<item><title>javascript:a</title></item>\n<item/>"+channelEnd, unsafe)
	assert.Contains(t, feed.Warnings, anyfeed.Warning{Code: anyfeed.WarnUnsafeURL, Message: `the value "javascript:a" was dropped`, Line: 3, Item: 2})
}

// Each list is charged as it grows, or one item could outgrow the limit by it.
func TestEveryListCountsAgainstTheMemoryLimit(t *testing.T) {
	for _, part := range []string{
		`<enclosure url="#"/>`, "<author>#</author>", "<category>#</category>", "<media:content/>", "<media:group/>", "<podcast:person/>", "<x:a/>",
	} {
		var content strings.Builder
		for i := range 3000 {
			content.WriteString(strings.ReplaceAll(part, "#", fmt.Sprint(i)))
		}
		// Spread over items, so that the reader's own buffers stay small.
		_, err := anyfeed.Parse(strings.NewReader(rss(strings.Repeat("<item>"+content.String()+"</item>", 40))), anyfeed.WithLimits(anyfeed.Limits{Memory: 4 << 20}))
		require.ErrorIs(t, err, anyfeed.ErrLimit, part)
	}
}

func TestAnOptionalThatIsNotSetIsNull(t *testing.T) {
	data, err := json.Marshal([]anyfeed.Optional[int]{{}, some(0)})
	require.NoError(t, err)
	assert.JSONEq(t, "[null,0]", string(data))
}
