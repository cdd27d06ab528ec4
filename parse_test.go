package anyfeed_test

import (
	"io"
	"strings"
	"testing"
	"testing/iotest"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"golang.org/x/net/html/charset"
	"golang.org/x/text/encoding/unicode"

	"github.com/anyfeed-go/anyfeed"
)

func TestDetect(t *testing.T) {
	for start, want := range map[string]anyfeed.Format{
		`<?xml version="1.0"?><rss version="2.0">`:                      anyfeed.FormatRSS,
		`<rdf:RDF xmlns="http://purl.org/rss/1.0/"><chan`:               anyfeed.FormatRSS,
		`<rdf:RDF><channel><tit`:                                        anyfeed.FormatRSS,
		`<feed xmlns="http://www.w3.org/2005/Atom">`:                    anyfeed.FormatAtom,
		`<entry xmlns="http://www.w3.org/2005/Atom"><title>`:            anyfeed.FormatAtom,
		`{"title":"T","version":"https:\/\/jsonfeed.org\/version\/1","`: anyfeed.FormatJSON,
	} {
		got, err := anyfeed.Detect([]byte(start))
		require.NoError(t, err, start)
		assert.Equal(t, want, got, start)
	}
	_, err := anyfeed.Detect([]byte("<html>"))
	require.ErrorIs(t, err, anyfeed.ErrNotFeed)
}

func TestAtomEntryDocument(t *testing.T) {
	feed := parse(t, `<entry xmlns="http://www.w3.org/2005/Atom" xml:base="https://e.example/a/"><id>1</id><title>Alone</title><link href="b"/></entry>`)
	require.Equal(t, []string{"Alone"}, titles(feed))
	assert.Equal(t, "https://e.example/a/b", feed.Items[0].Link)
	assert.Empty(t, feed.Title)
	assert.Empty(t, feed.Warnings)
}

func TestAtomContentOfOtherTypes(t *testing.T) {
	feed := parse(t, atomStart+`<entry><title mode="base64">SMOp</title><content type="text/html" mode="base64">PHA+YTwvcD4=</content></entry>
		<entry><id>2</id><content type="image/png">iVBO</content></entry></feed>`)
	assert.Equal(t, "Hé", feed.Items[0].Title)
	assert.Equal(t, anyfeed.HTML("<p>a</p>"), feed.Items[0].Content)
	assert.Empty(t, feed.Items[1].Content)
	assert.Equal(t, "iVBO", feed.Items[1].Extensions[0].Text)
}

func TestDecoderYieldsEachItemAsItArrives(t *testing.T) {
	for start, item := range map[string]string{
		channelStart:            "<item><title>A</title></item>",
		jsonStart + `"items":[`: `{"title":"A"}`,
	} {
		d := anyfeed.NewDecoder(io.MultiReader(strings.NewReader(start+item), readerFunc(func([]byte) (int, error) {
			t.Error("the decoder waited for more than the item")
			return 0, io.EOF
		})))
		for got, err := range d.Items() {
			require.NoError(t, err)
			assert.Equal(t, "A", got.Title)
			assert.NotEmpty(t, d.Feed().Title)
			break
		}
	}
}

func TestDecoderGoesOnAfterABreak(t *testing.T) {
	d := anyfeed.NewDecoder(strings.NewReader(rss("<item><title>A</title></item><item><title>B</title></item><language>en</language>")))
	var got []string
	for range 3 {
		for item, err := range d.Items() {
			require.NoError(t, err)
			got = append(got, item.Title)
			break
		}
	}
	assert.Equal(t, []string{"A", "B"}, got)
	assert.Equal(t, "en", d.Feed().Language)
	assert.Empty(t, d.Feed().Items)
}

func TestStopAfter(t *testing.T) {
	document := rss("<item><title>A</title></item><item><title>B</title></item>")
	for n, want := range [][]string{nil, {"A"}, {"A", "B"}, {"A", "B"}} {
		feed := parse(t, document, anyfeed.StopAfter(n))
		assert.Equal(t, want, titles(feed))
		assert.Equal(t, n <= 2, feed.Stopped)
		assert.False(t, feed.Truncated)
	}
}

func TestFilesAsPeopleSaveThem(t *testing.T) {
	utf16 := func(order unicode.Endianness) func(string) string {
		return func(s string) string {
			encoded, err := unicode.UTF16(order, unicode.UseBOM).NewEncoder().String(s)
			require.NoError(t, err)
			return encoded
		}
	}
	for _, path := range sampleFeeds(t) {
		clean := readFile(t, path)
		for name, save := range map[string]func(string) string{
			"byte order mark": func(s string) string { return "\uFEFF" + s },
			"UTF-16 LE":       utf16(unicode.LittleEndian),
			"UTF-16 BE":       utf16(unicode.BigEndian),
			"CR LF":           strings.NewReplacer("\n", "\r\n").Replace,
			"CR":              strings.NewReplacer("\n", "\r").Replace,
			"blank lines":     func(s string) string { return "\n\n" + s + "\n\n" },
		} {
			got, err := anyfeed.Parse(iotest.OneByteReader(strings.NewReader(save(clean))))
			require.NoError(t, err)
			assert.Equal(t, parse(t, clean), got, "%s with %s", path, name)
		}
	}
}

func TestLegacyEncodings(t *testing.T) {
	for label, title := range map[string]string{
		"iso-2022-jp": "日本語 and 表示", "shift_jis": "日本語 and 表示", "euc-jp": "日本語", "euc-kr": "한국어", "gb18030": "中文 🐟", "big5": "功能",
		"koi8-r": "Привет", "windows-1252": "Café ’",
	} {
		title = strings.Repeat(title, 4000) // so that characters straddle the reads
		encoding, _ := charset.Lookup(label)
		document, err := encoding.NewEncoder().String(`<?xml version="1.0" encoding="` + label + `"?>` + rss("<item><title>"+title+"</title></item>"))
		require.NoError(t, err)
		for _, r := range []io.Reader{strings.NewReader(document), chunked(document)} {
			feed, err := anyfeed.Parse(r)
			require.NoError(t, err)
			assert.Equal(t, []string{title}, titles(feed), label)
			assert.Empty(t, feed.Warnings, label)
		}
	}
}

func TestURLs(t *testing.T) {
	base := anyfeed.WithBaseURL("https://user:secret@e.example/a/feed?token=secret")
	for link, want := range map[string]string{
		"www.o.example/a":               "https://www.o.example/a",
		"www.html":                      "https://e.example/a/www.html",
		"#top":                          "https://e.example/a/feed#top",
		"../100%/a%2Fb c.html":          "https://e.example/100%/a%2Fb c.html",
		"https://e.example/a\n   /b":    "https://e.example/a/b",
		"JaVa&#9;Script:alert(1)":       "",
		"?a=1&amp;amp;amp;b&amp;#038;c": "https://e.example/a/feed?a=1&b&c",
		"e.example/b":                   "https://e.example/b",
		"E.example":                     "https://E.example",
		"o.example/b":                   "https://e.example/a/o.example/b",
		"My Show.mp3":                   "https://e.example/a/My Show.mp3",
		"see https://o.example/a.html":  "",
		"Note: none yet":                "",
		"Ask us. Soon":                  "",
		"N/A":                           "",
		"VBScript:MsgBox(1)":            "",
		"&#1; data:text/html,x":         "",
		"mailto:studio@e.example":       "mailto:studio@e.example",
		"https://e.example/?a=&#13;1":   "https://e.example/?a=1",
	} {
		item, _ := parseItem(t, "<link>"+link+"</link><description>x</description>", base)
		assert.Equal(t, want, item.Link, link)
	}

	feed := parse(t, rss(`<image><url>logo.png</url></image><link>https://e.example/</link>`))
	assert.Equal(t, "https://e.example/logo.png", feed.Image.URL, "a base may come after the feed's own URLs")
}

func TestPeople(t *testing.T) {
	for text, want := range map[string]anyfeed.Person{
		"The Desk <desk@e.example>":              {Name: "The Desk", Email: "desk@e.example"},
		`"Desk, The" &lt;desk@e.example&gt;`:     {Name: "Desk, The", Email: "desk@e.example"},
		"The Desk (desk@e.example)":              {Name: "The Desk", Email: "desk@e.example"},
		"desk@e.example (The Desk (Night))":      {Name: "The Desk (Night)", Email: "desk@e.example"},
		"mailto:desk@e.example":                  {Email: "desk@e.example"},
		"desk@e.example?subject=Feed (The Desk)": {Name: "The Desk", Email: "desk@e.example"},
		"@desk@social.example":                   {Name: "@desk@social.example"},
		"Live @ Five":                            {Name: "Live @ Five"},
	} {
		item, _ := parseItem(t, "<author>"+text+"</author>")
		assert.Equal(t, []anyfeed.Person{want}, item.Authors, text)
	}
}

func TestITunesAuthorNamesALoneAddress(t *testing.T) {
	item, _ := parseItem(t, "<author>desk@e.example</author><itunes:author>The Desk</itunes:author>")
	assert.Equal(t, []anyfeed.Person{{Name: "The Desk", Email: "desk@e.example"}}, item.Authors)
}

func TestNotes(t *testing.T) {
	for content, want := range map[string]anyfeed.HTML{
		`<description>a</description><content:encoded>b</content:encoded>`:                         "b",
		`<description>a</description><content:encoded><![CDATA[<p>&nbsp;</p>]]></content:encoded>`: "a",
		`<description>a</description><content:encoded><![CDATA[<img src="b">]]></content:encoded>`: `<img src="b">`,
		`<itunes:summary><![CDATA[Q&amp;A & a < b]]></itunes:summary>`:                             "Q&amp;A &amp; a &lt; b",
	} {
		item, _ := parseItem(t, content)
		assert.Equal(t, want, item.Notes())
	}
}

type readerFunc func([]byte) (int, error)

func (f readerFunc) Read(p []byte) (int, error) { return f(p) }
