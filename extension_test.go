package anyfeed_test

import (
	"encoding/json"
	"encoding/xml"
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/anyfeed-go/anyfeed"
)

func TestDecodeMatchesUnmarshal(t *testing.T) {
	type rig struct {
		XMLName xml.Name `xml:"urn:x rig"`
		Size    int      `xml:"size,attr"`
		Unit    string   `xml:"urn:y unit,attr"`
		Lang    string   `xml:"http://www.w3.org/XML/1998/namespace lang,attr"`
		Mics    []string `xml:"urn:x mics>mic"`
		Text    string   `xml:",chardata"`
		Note    struct {
			Inner string `xml:",innerxml"`
		} `xml:"note"`
	}
	const source = `<x:rig xmlns:x="urn:x" xmlns:y="urn:y" size="2" y:unit='"in"' xml:lang="en">a &amp; <![CDATA[<b>]]>
		<x:mics><x:mic>left</x:mic><x:mic>right</x:mic></x:mics>c<note>1 &lt; <b k="v">2</b><br/>3</note></x:rig>`
	var want, got rig
	require.NoError(t, xml.Unmarshal([]byte(source), &want))
	item, _ := parseItem(t, source)
	require.NoError(t, item.Extensions[0].Decode(&got))
	assert.Equal(t, want, got)

	require.Error(t, item.Extensions[0].Decode(&struct {
		XMLName xml.Name `xml:"other"`
	}{}))
}

func TestElementJSON(t *testing.T) {
	item, _ := parseItem(t, `<x:a k="v">text<b/>tail</x:a>`)
	data, err := json.Marshal(item.Extensions)
	require.NoError(t, err)
	assert.JSONEq(t, `[{"space":"urn:x","name":"a","attrs":[{"name":"k","value":"v"}],"text":"text","children":[{"name":"b","tail":"tail"}]}]`, string(data))
}

func TestAllKnowsANamespaceByAnyOfItsURIs(t *testing.T) {
	item, _ := parseItem(t, `<podcast:audio url="a"/><x:audio/><podcast:audio url="b"/>`)
	found := slices.Collect(item.Extensions.All("https://github.com/Podcastindex-org/podcast-namespace/blob/main/docs/1.0.md", "audio"))
	require.Len(t, found, 2)
	assert.Equal(t, "b", found[1].Attr("url"))
	assert.Nil(t, item.Podcast)
}

func TestNoElementIsLost(t *testing.T) {
	item, _ := parseItem(t, `<title>First</title><title>Second</title><itunes:year>2024</itunes:year>
		<media:content url="a.mp3"><x:inside/></media:content><enclosure url="a.mp3"><x:below/></enclosure><undeclared:tag/>`)
	var names []string
	for _, e := range item.Extensions {
		names = append(names, e.Name.Space+" "+e.Name.Local)
	}
	assert.Equal(t, []string{" title", "http://www.itunes.com/dtds/podcast-1.0.dtd year", "urn:x inside", "urn:x below", "undeclared tag"}, names)
}

func TestJSONFeedExtensions(t *testing.T) {
	feed := parse(t, jsonStart+`"items":[{"id":"1","_studio":{"Take":9007199254740993,"live":true,"mics":["a","b"],"odd key":"x","none":null}}]}`)
	var got struct {
		Take int64    `xml:"Take"`
		Live bool     `xml:"live"`
		Mics []string `xml:"mics"`
		Odd  string   `xml:"odd_key"`
	}
	for e := range feed.Items[0].Extensions.All("", "_studio") {
		require.NoError(t, e.Decode(&got))
	}
	assert.Equal(t, []any{int64(9007199254740993), true, []string{"a", "b"}, "x"}, []any{got.Take, got.Live, got.Mics, got.Odd})
}

func TestJSONExtensionsKeepTheirTypes(t *testing.T) {
	data, err := json.Marshal(parse(t, jsonStart+`"_a":["1",1],"_b":null,"items":[]}`).Extensions)
	require.NoError(t, err)
	assert.JSONEq(t, `[{"name":"_a","text":"1","inArray":true},{"name":"_a","text":"1","literal":true,"inArray":true},{"name":"_b","literal":true}]`, string(data))
}

func TestAnAsideIsUnwrappedUnread(t *testing.T) {
	const ns = ` xmlns:a="https://github.com/anyfeed-go/anyfeed">`
	feed := parse(t, rss("<a:aside"+ns+"<language>en</language><item><title>A</title></item></a:aside><a:webMaster"+ns+"The Desk</a:webMaster>"))
	require.Len(t, feed.Extensions, 2)
	assert.Equal(t, []string{"language", "item", ""}, []string{feed.Extensions[0].Name.Local, feed.Extensions[1].Name.Local, feed.Language})
	assert.Equal(t, "The Desk", feed.RSS.WebMaster.Name)
}

func TestHTMLText(t *testing.T) {
	for html, want := range map[anyfeed.HTML]string{
		"<p>One\n  <b>two</b></p><p>&nbsp;</p><p>Three<br>four</p>":                   "One two\n\nThree\nfour",
		"Intro<ul><li>a<li><p>b</p><ol><li>c</li><li>d</li></ol></li></ul>End":        "Intro\n\n- a\n- b\n1. c\n2. d\n\nEnd",
		"<style>p{}</style>a<script>if (1<2) x('</p>')</script>b<!-- c --><iframe/>d": "abd",
		"<pre>a\n  b</pre><table><tr><td>1</td><td>2</td></tr><tr><td>3</table>":      "a\n  b\n\n1 2\n3",
		"Plain notes\nover two lines &amp; ?a=1&copy=2":                               "Plain notes\nover two lines & ?a=1&copy=2",
		"One\n\n\nTwo <a\nhref=x>link</a>\nThree":                                     "One\n\nTwo link\nThree",
		"a<br>b\nc":                           "a\nb c",
		"a < b &lt;i&gt; &#27;[0m\x1b\u009b!": "a < b <i> [0m !",
		"":                                    "",
	} {
		assert.Equal(t, want, html.Text())
	}
}
