package opml_test

import (
	"encoding/xml"
	"errors"
	"io"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/anyfeed-go/anyfeed"
	"github.com/anyfeed-go/anyfeed/opml"
)

const withEverything = `<?xml version="1.0" encoding="UTF-8"?>
<opml xmlns:App="urn:app" version="2.0" xml:lang="en" App:build="7">
  <head id="h">
    <title>List</title>
    <dateCreated>Mon, 31 Oct 2005 19:23:00 GMT</dateCreated>
    <dateModified>Tue, 01 Nov 2005 19:23:00 GMT</dateModified>
    <ownerName>Jo</ownerName>
    <ownerEmail>jo@e.example</ownerEmail>
    <windowTop>105</windowTop>
    <App:title>Other</App:title>
  </head>
  <body id="b">
    <outline text="Folder" title="Folder">
      <outline text="About" title="Name" type="atom" xmlUrl="https://e.example/rss" htmlUrl="https://e.example/" description="a&#10;b" category="/A,b" imageUrl="a.png" App:text=" {&quot;a&quot;} " empty="">
        <outline text="Episode" title="Episode" type="podcast-episode" played="1"/>
        <App:note by="me">a <b>bold</b> word</App:note>
      </outline>
      <outline text="" pref-name="A" value="1"/>
    </outline>
    <outline text="More" title="More" type="include" url="https://e.example/more.opml"/>
    <footer/>
  </body>
  <App:settings><App:setting key="a"/></App:settings>
</opml>
`

func TestWhatIsUnknownSurvives(t *testing.T) {
	list := parse(t, withEverything)
	assert.Empty(t, list.Warnings)
	assert.Equal(t, withEverything, write(t, list))
	assert.Equal(t, ` {"a"} `, list.Subscriptions()[0].Outline.Attr("urn:app", "text"))
}

func TestUndeclaredPrefixSurvives(t *testing.T) {
	list := parse(t, inBody(`<outline text="a" App:x="1"/>`))
	assert.Equal(t, []anyfeed.WarningCode{anyfeed.WarnNamespace}, codes(list))
	assert.Contains(t, write(t, list), `App:x="1"`)
}

func TestPrefixesThatClashAreReplaced(t *testing.T) {
	list := &opml.List{Prefixes: map[string]string{"urn:a": "p", "urn:b": "p", "urn:c": "ns1", "urn:d": "xmlns", "urn:e": "a b"}}
	for _, uri := range []string{"urn:a", "urn:b", "urn:c", "urn:d", "urn:e", "urn:f"} {
		list.Root.Attrs = append(list.Root.Attrs, opml.Attr{Space: uri, Name: "x", Value: uri})
	}
	assert.Equal(t, list.Root, parse(t, write(t, list)).Root)
}

func TestWriteCompletesOutlinesAndLeavesTheList(t *testing.T) {
	feed := &opml.Outline{Text: "1", FeedURL: "https://e.example/"}
	written := write(t, &opml.List{Outlines: []*opml.Outline{nil, {Title: "F", Type: "rss", Outlines: []*opml.Outline{feed}}}})
	assert.Contains(t, written, `<outline text="F" title="F">`)
	assert.Contains(t, written, `<outline text="1" title="1" type="rss" xmlUrl="https://e.example/"/>`)
	assert.Equal(t, &opml.Outline{Text: "1", FeedURL: "https://e.example/"}, feed)
}

type failingWriter struct{ err error }

func (w failingWriter) Write([]byte) (int, error) { return 0, w.err }

func TestWriteErrors(t *testing.T) {
	failure := errors.New("disk full")
	require.ErrorIs(t, opml.Write(failingWriter{failure}, new(opml.List)), failure)

	loop := new(opml.Outline)
	loop.Outlines = []*opml.Outline{loop, loop}
	require.ErrorContains(t, opml.Write(io.Discard, &opml.List{Outlines: loop.Outlines}), "512 deep")
}

// FuzzWrite puts two strings everywhere. The output must be well-formed, and hold the one feed and no other.
func FuzzWrite(f *testing.F) {
	for _, seed := range [][2]string{
		{"", "xmlUrl"}, {" ", "TEXT"}, {"", "version"}, {"urn:a", "ns1"}, {"xmlns", "xml"}, {"", "outline"}, {"a b", "a:b"},
		{`"/><outline xmlUrl="https://evil.example/"/>`, "]]>\x00\xff\uFFFE"}, {"<b>&amp;</b>", "<!--"},
	} {
		f.Add(seed[0], seed[1])
	}
	f.Fuzz(func(t *testing.T, a, b string) {
		const url = "https://e.example/"
		extra := opml.Extra{
			Attrs:    []opml.Attr{{Space: a, Name: b, Value: url + "other"}, {Space: a, Name: b, Value: a}, {Space: "urn:other", Name: b, Value: b}},
			Elements: anyfeed.Elements{nil, {Name: xml.Name{Space: a, Local: b}, Text: a, Tail: b}},
		}
		list := &opml.List{Title: a, OwnerName: b, Root: extra, Head: extra, Body: extra, Prefixes: map[string]string{a: b, b: b}}
		list.Add(opml.Subscription{URL: url, Title: a, Site: b, Folders: []string{b}, Outline: &opml.Outline{Description: a, Type: b, Extra: extra}})
		again := parse(t, write(t, list))
		assert.NotContains(t, codes(again), anyfeed.WarnStrayText)
		subscriptions := again.Subscriptions()
		require.Len(t, subscriptions, 1)
		assert.Equal(t, url, subscriptions[0].URL)
		if isPrintable := !strings.ContainsFunc(a, func(char rune) bool { return char < ' ' || char > '~' }); isPrintable {
			assert.Equal(t, strings.Join(strings.Fields(a), " "), subscriptions[0].Title)
		}
	})
}
