package anyfeed_test

import (
	"crypto/sha256"
	"encoding/binary"
	"fmt"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/anyfeed-go/anyfeed"
)

// recipe is the derived id as docs/fields.md describes it.
func recipe(link, title, date, media, text string) string {
	var facts []byte
	for _, fact := range []string{link, title, date, media, text} {
		facts = append(binary.BigEndian.AppendUint64(facts, uint64(len(fact))), fact...)
	}
	sum := sha256.Sum256(facts)
	return fmt.Sprintf("anyfeed:%x", sum[:16])
}

// Users store derived ids, so no row here may ever change.
func TestEverySourceOfADerivedID(t *testing.T) {
	link, title, date := recipe("v", "", "", "", ""), recipe("", "v", "", "", ""), recipe("", "", "v", "", "")
	media, text, nothing := recipe("", "", "", "v?q", ""), recipe("", "", "", "", "v"), recipe("", "", "", "", "")
	for _, c := range []struct {
		document, want string
		contents       []string
	}{
		{inItem, link, []string{
			"<link> v </link><link>w</link>", "<link/><link>v</link><description>w</description>", `<atom:link href="v">w</atom:link>`,
			`<link rel="self" href="w"/><link rel="Alternate" href="v"/>`,
		}},
		{inItem, title, []string{"<title>v</title><title>w</title><description>w</description>", "<atom:title>v</atom:title><title>w</title>"}},
		{inItem, date, []string{
			"<updated>w</updated><pubDate>v</pubDate>", "<atom:published>v</atom:published><pubDate>w</pubDate>", "<modified>w</modified><issued>v</issued>",
			"<dc:date>v</dc:date><pubDate>w</pubDate>", "<atom:updated>v</atom:updated>", "<modified>v</modified><updated>w</updated>",
		}},
		{inItem, media, []string{
			`<enclosure url="v?q"/><media:content url="w"/>`, `<media:content url="v?q"/><enclosure url="w"/>`, `<atom:link rel="enclosure" href="v?q"/>`,
			`<media:group><media:content/><media:content url="v?q"/></media:group>`,
			`<podcast:alternateEnclosure><podcast:source uri="v?q"/></podcast:alternateEnclosure>`,
		}},
		{inItem, text, []string{
			"<content:encoded>w</content:encoded><description>v</description>", "<atom:content>w</atom:content><atom:summary>v</atom:summary>",
			"<content:encoded>v</content:encoded>", "<atom:content>v</atom:content><content:encoded>w</content:encoded>",
		}},
		{inItem, nothing, []string{
			"<dc:title>w</dc:title><itunes:title>w</itunes:title><itunes:summary>w</itunes:summary><dcterms:date>w</dcterms:date><created>w</created>",
			`<enclosure href="w"/><podcast:source url="w"/><x:enclosure url="w"/><x:link>w</x:link><media:title>w</media:title><x:encoded>w</x:encoded>`,
			`<x:source uri="w"/><x:group><media:content url="w"/></x:group><x:alternateEnclosure><podcast:source uri="w"/></x:alternateEnclosure><x:content url="w"/>`,
			`<x:title>w</x:title><x:pubDate>w</x:pubDate><x:updated>w</x:updated><x:description>w</x:description><x:content>w</x:content><x:date>w</x:date>`,
			`<enc:enclosure xmlns:enc="http://purl.oclc.org/net/rss_2.0/enc#" url="w" rdf:resource="w"/><image>w</image>`,
		}},
		{inItem, recipe("", "t", "", "v", ""), []string{`<title>t</title><enclosure url="v?q"/>`}},
		{inItem, recipe("l", "", "", "v", ""), []string{`<link>l</link><enclosure url="v?q"/>`}},
		// What the fields themselves lose or gain stays as written in the id.
		{inItem, recipe("a?b&amp;c", "<b>x</b>\n y", "", "", ""), []string{"<link>a?b&amp;amp;c</link><title>&lt;b>x&lt;/b>\n y</title>"}},
		{inItem, recipe("a\n\tb", "", "", "c\nd", ""), []string{"<link href='a\n\tb'/><enclosure url='c\nd'/>"}},
		{inItem, recipe("", "a\n\nb Vec<T>", "then", "", ""), []string{`<title>a<br/><i>b</i> Vec<T></title><pubDate><time datetime="2024-01-01">then</time></pubDate>`}},
		{inEntry, recipe("l", "t", "d", "m", ""), []string{`<link rel="enclosure" href="m"/><link href="l"/><title>t</title><published>d</published>`}},
		{inJSONItem, link, []string{`"url":"v","external_url":"w","summary":"w",`}},
		{inJSONItem, title, []string{`"Title":" v ",`}},
		{inJSONItem, date, []string{`"date_modified":"w","date_published":"v",`, `"date_modified":"v",`}},
		{inJSONItem, media, []string{`"attachments":[{},{"url":"v?q"},{"url":"w"}],`, `"attachments":{"url":"v?q"},`}},
		{inJSONItem, text, []string{`"content_html":"w","summary":"v",`, `"content_text":"w","content_html":"v",`, `"content_text":"v",`}},
		{inJSONItem, recipe("", "a &amp; b", "", "", ""), []string{`"title":"a &amp; b",`}},
	} {
		for _, content := range c.contents {
			document := strings.Replace(c.document, "@", content, 1)
			assert.Equal(t, c.want, parse(t, document).Items[0].ID, content)
			assert.Equal(t, c.want, parse(t, document, anyfeed.WithBaseURL("https://e.example/"), anyfeed.WithExtractors()).Items[0].ID, content)
		}
	}
}

// Users store derived ids. These values were worked out from the recipe in docs/fields.md, and must never change.
func TestDerivedIDsAreFrozen(t *testing.T) {
	const full, bare = "anyfeed:9cc2b1c9c0bdddbcac063b63c81e4a4c", "anyfeed:a6b60d555c5da956d7fcff964576051a"
	for want, items := range map[string][]string{
		full: {
			`<title>A &amp; B</title><link>/a</link><pubDate>5 Mar 2024</pubDate><enclosure url="a.mp3?v=1"/><description>x</description>`,
			`<media:group><media:content url="a.mp3?v=2"/></media:group><pubDate> 5 Mar 2024 </pubDate><link>/a</link><title><![CDATA[A & B]]></title><enclosure url="b.mp3"/>`,
		},
		bare: {`<enclosure url="a.mp3?v=1"/><description>x</description>`},
	} {
		for _, content := range items {
			item, _ := parseItem(t, content)
			assert.Equal(t, want, item.ID)
			item, _ = parseItem(t, content, anyfeed.WithBaseURL("https://e.example/"), anyfeed.WithExtractors())
			assert.Equal(t, want, item.ID)
		}
	}
	assert.Equal(t, full, parse(t, atomStart+`<entry><title>A &amp; B</title><link href="/a"/><updated>5 Mar 2024</updated><link rel="enclosure" href="a.mp3"/></entry></feed>`).Items[0].ID)
	assert.Equal(t, full, parse(t, jsonStart+`"items":[{"title":"A & B","url":"/a","date_published":"5 Mar 2024","attachments":[{"url":"a.mp3"}]}]}`).Items[0].ID)
}

// These are the ids that 0.1.0 derived, for which an instruction with tags in it was text.
func TestAnInstructionInATitleKeepsItsDerivedID(t *testing.T) {
	for title, want := range map[string]string{
		`a<?p <b> c?>b`:                      "anyfeed:de218b2938ea9fd03fd0bdfcda3a4491",
		`a<?php echo "<i>c</i> &amp; d" ?>b`: "anyfeed:dad40c69c3edb9074c221b0e59b8c08b",
		`a<?p c > <br/> d?>b`:                "anyfeed:92f70cca7b15a16a46dd15e0f073abb7",
		`a<?p c?>b`:                          "anyfeed:ffc1f0f8b61b68b2933c7227d2a43d47",
	} {
		item, _ := parseItem(t, "<title>"+title+"</title>")
		assert.Equal(t, []string{"ab", want}, []string{item.Title, item.ID}, title)
	}
}
