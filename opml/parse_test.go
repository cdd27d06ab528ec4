package opml_test

import (
	"encoding/json"
	"errors"
	"io"
	"strings"
	"testing"
	"testing/iotest"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/anyfeed-go/anyfeed"
	"github.com/anyfeed-go/anyfeed/opml"
)

// feeds expands "[a]" to a feed named a, and "[a>" to one whose tag stays open.
var feeds = strings.NewReplacer("[", `<outline xmlUrl="https://e.example/" text="`, "]", `"/>`, ">>", `">`)

func TestDamagedStructure(t *testing.T) {
	const a, b, end = `<outline text="A">`, `<outline text="B">`, "</outline>"
	for name, c := range map[string]struct{ document, want string }{
		"no slash, first":       {inBody(a + "[1>>[2]" + end + b + "[3]" + end + "[4]"), "A/1 A/2 B/3 4"},
		"no slash, last":        {inBody(a + "[1][2>>" + end + b + "[3]" + end + "[4]"), "A/1 A/2 B/3 4"},
		"no slash at all":       {inBody(a + "[1>>[2>>" + end + b + "[3>>" + end + "[4>>"), "A/1 A/2 B/3 4"},
		"one end tag lost":      {inBody(a + "[1>>[2>>" + end + end + b + "[3>>" + end + end), "A/1 A/2 B/3"},
		"folder never closed":   {inBody("[1]" + a + "[2]"), "1 A/2"},
		"end tag too many":      {inBody(a + "[1]" + end + end + "[2]"), "A/1 2"},
		"no bracket":            {inBody(`<outline text="1" xmlUrl="https://e.example/"/` + "\n[2]"), "1 2"},
		"quotes and spaces":     {inBody(`<outline text = "a "b"" xmlUrl = "https://e.example/"/>`), `a "b"`},
		"no closing quote":      {inBody(`<outline xmlUrl="https://e.example/" text="1/>[2]`), "1 2"},
		"nor a bracket":         {inBody(`<outline xmlUrl="https://e.example/" text="1` + "\n[2]"), "1 2"},
		"apostrophes":           {inBody(`<outline text='Kids' and Mom's corner' xmlUrl='https://e.example/'/>`), "Kids' and Mom's corner"},
		"stray quote":           {inBody(`<outline text="1" " xmlUrl="https://e.example/"/>`), "1"},
		"no equals sign":        {inBody(`<outline text="1" type"rss" xmlUrl="https://e.example/"/>`), "1"},
		"title never closed":    {"<opml><head><title>T</head><body>[1]</body></opml>", "1"},
		"head never closed":     {"<opml><head><title>T<body>" + a + "[1]" + end + "</body></opml>", "A/1"},
		"HTML between outlines": {inBody(a + "[1]<br>[2]<p>[3>>" + end + end + "[4]"), "A/1 A/2 A/3 4"},
		"after the root":        {inBody("[1]") + "[2]", "1 2"},
		"two documents":         {`<?xml version="1.0"?>` + inBody("[1]") + `<?xml version="1.0"?>` + inBody("[2]"), "1 2"},
		"text before the root":  {"Notice: in export.php\n" + inBody("[1]"), "1"},
		"comment never closed":  {inBody("[1]\n<!-- old ones\n[2]"), "1 2"},
	} {
		t.Run(name, func(t *testing.T) {
			list := parse(t, feeds.Replace(c.document))
			assert.Equal(t, c.want, strings.Join(paths(list), " "))
			assert.False(t, list.Truncated)
			if name != "after the root" && name != "two documents" {
				assert.NotEmpty(t, list.Warnings)
			}
			requireRoundTrip(t, list)
		})
	}
}

func TestUnusualButWellFormed(t *testing.T) {
	const a, end = `<outline text="A">`, "</outline>"
	for name, c := range map[string]struct{ document, want string }{
		"empty":             {"<opml/>", ""},
		"no head or body":   {"<opml>" + a + "[1]" + end + "</opml>", "A/1"},
		"only outlines":     {a + "[1]" + end + "\n[2]", "A/1 2"},
		"upper case":        {`<OPML><BODY><OUTLINE TEXT="1" XMLURL="https://e.example/"/></BODY></OPML>`, "1"},
		"default namespace": {`<opml xmlns="http://opml.org/spec2"><body>[1]</body></opml>`, "1"},
		"prefix":            {`<o:opml xmlns:o="urn:o"><o:body><o:outline text="1" xmlUrl="https://e.example/"/></o:body></o:opml>`, "1"},
		"unknown wrapper":   {inBody("<group><g>" + a + "[1]" + end + "</g>[2]</group>[3]"), "A/1 2 3"},
		"another's outline": {inBody(`<x:outline xmlns:x="urn:x" xmlUrl="https://e.example/"/>[1]`), "1"},
		"XML comment":       {inBody("<!-- " + a + "[1]" + end + " -->[2]"), "2"},
		"isComment":         {inBody(`<outline isComment="true">[1]` + end + `<outline isComment="false">[2]` + end), "2"},
		"feed in a feed":    {inBody(a + "[1>>[2]" + end + end), "A/1 A/2"},
		"repeats":           {inBody("[1][1]"), "1 1"},
	} {
		t.Run(name, func(t *testing.T) {
			list := parse(t, feeds.Replace(c.document))
			assert.Equal(t, c.want, strings.Join(paths(list), " "))
			assert.Empty(t, list.Warnings)
			requireRoundTrip(t, list)
		})
	}
}

func TestUnescapedValues(t *testing.T) {
	for _, text := range []string{
		`Q&A & more`,
		`The "Best" Show`,
		`"Best" of "all", they say`,
		`I <3 you`,
		`12" vinyl`,
		`7" and 12" singles`,
		`" spaced " out`,
		`"This" and "that"`,
		`<html><body>A page</body></html>`,
		`<![CDATA[a "b" <i>c</i>]]>`,
		`a <b and c`,
		`a > b <i>c</i>`,
		`Next -> <a href="https://e.example/" rel="x">page</a>`,
		`<p>A "quoted" word.</p><img src="a.png" alt=""/> End`,
		`<a href='x'>"y"</a>`,
		`Cut in <a href="https://e.exa`,
		strings.Repeat(`<p>Long <a href="/">notes</a>.</p>`, 200),
	} {
		document := inBody(`<outline text="A"><outline description="` + text + `" text="1" xmlUrl="https://e.example/1"/>` + feeds.Replace("</outline>[2]"))
		list, err := opml.Parse(iotest.OneByteReader(strings.NewReader(document)))
		require.NoError(t, err)
		if assert.Equal(t, []string{"A/1", "2"}, paths(list), text) {
			assert.Equal(t, text, list.Subscriptions()[0].Outline.Description)
		}
		assert.NotEmpty(t, list.Warnings, text)
	}
}

func TestEveryCutGivesOnlyWholeFeeds(t *testing.T) {
	document := inBody(`<outline text="A"><outline text="1" xmlUrl="https://e.example/1"/><outline xmlUrl="https://e.example/2" text="2"/></outline>`)
	whole := parse(t, document).Subscriptions()
	for end := strings.Index(document, "<head>"); end < len(document); end++ {
		cut := document[:end]
		list := parse(t, cut)
		assert.Equal(t, !strings.HasSuffix(cut[:strings.LastIndex(cut, ">")], "</body"), list.Truncated, cut)
		assert.NotEmpty(t, list.Warnings, cut)
		assert.ElementsMatch(t, whole[:strings.Count(cut, "/>")], list.Subscriptions(), cut)
	}
}

func TestHead(t *testing.T) {
	list := parse(t, `<opml><head><title> My
		list </title><ownerName>Jo</ownerName><ownerEmail>jo@e.example</ownerEmail><docs>d</docs><dateModified>soon</dateModified></head></opml>`)
	assert.Equal(t, []string{"My list", "Jo", "jo@e.example"}, []string{list.Title, list.OwnerName, list.OwnerEmail})
	assert.Zero(t, list.Modified)
	assert.Equal(t, []anyfeed.WarningCode{anyfeed.WarnDate}, codes(list))
	assert.Contains(t, list.Warnings[0].Message, `dateModified "soon"`)
	assert.Len(t, list.Head.Elements, 2)
	requireRoundTrip(t, list)

	for text, want := range map[string]string{
		"04 Jul 17 00:58:04 +0200":   "2017-07-03T22:58:04Z",
		"Jun 11, 2026 23:22:41":      "2026-06-11T23:22:41Z",
		"2024-11-07 20:18:01.109756": "2024-11-07T20:18:01Z",
		"1498468298144":              "2017-06-26T09:11:38Z",
	} {
		list := parse(t, "<opml><head><dateCreated>"+text+"</dateCreated></head></opml>")
		assert.Equal(t, want, list.Created.Format(time.RFC3339Nano))
		requireRoundTrip(t, list)
	}
}

func TestEncodings(t *testing.T) {
	document := feeds.Replace(inBody("[é]"))
	var utf16 []byte
	for _, char := range "\uFEFF" + document {
		utf16 = append(utf16, byte(char), byte(char>>8))
	}
	latin1 := `<?xml version="1.0" encoding="ISO-8859-1"?>` + strings.ReplaceAll(document, "é", "\xE9")
	for _, encoded := range []string{"\uFEFF" + document, string(utf16), latin1} {
		assert.Equal(t, []string{"é"}, paths(parse(t, encoded)))
	}
}

func TestRefusalsSayWhatTheInputIs(t *testing.T) {
	for document, want := range map[string]string{
		`<rss><channel><description><opml><body/></opml></description></channel></rss>`:  "an RSS feed",
		`<rdf:RDF xmlns="http://purl.org/rss/1.0/"><channel/></rdf:RDF>`:                 "an RSS feed",
		`<feed xmlns="http://www.w3.org/2005/Atom"><title>A</title></feed>`:              "an Atom feed",
		`{"version":"https://jsonfeed.org/version/1.1","title":"<opml> <b>","items":[]}`: "a JSON feed",
		`<!DOCTYPE html><html><body><p>An <opml> file</p></body></html>`:                 "an HTML page",
		`<html><body><textarea>` + inBody("") + `</textarea></body></html>`:              "an HTML page",
		`<plist><dict/></plist>`:               `XML with the root element "plist"`,
		`<?xml version="1.0"?><opml vers`:      "XML that ends before its root element is complete",
		"https://e.example/rss?token=secret\n": "text, read as utf-8",
		" \n":                                  "empty",
	} {
		list, err := opml.Parse(strings.NewReader(document))
		assert.Nil(t, list)
		require.ErrorIs(t, err, opml.ErrNotOPML, document)
		assert.EqualError(t, err, "not an OPML list: the input is "+want)
	}
}

func TestReadersErrorIsReturned(t *testing.T) {
	failure := errors.New("disk on fire")
	for _, start := range []string{"", "<opml><body>", inBody("")} {
		list, err := opml.Parse(io.MultiReader(strings.NewReader(start), iotest.ErrReader(failure)))
		assert.Nil(t, list)
		assert.ErrorIs(t, err, failure)
	}
}

func TestWarningsQuoteNoSecret(t *testing.T) {
	for _, url := range []string{"https://secret:secret@e.example/a?secret=1&secret=secret&secret;", "secret:secret@e.example/a", "e?secret"} {
		for _, damaged := range []string{
			`<outline xmlUrl="URL"/>`, `<outline xmlUrl=URL/>`, `<outline xmlUrl="URL text="a"/>`, `outline xmlUrl="URL"/>`,
			`< outline xmlUrl="URL"/>`, `<outline xmlUrl "URL"/>`, `<outline URL/>`, "<URL>", "</URL>", "<!-- URL", "<![CDATA[URL",
			`<outline text="URL" xmlUrl="exec:curl URL"/>`, `<outline title="URL" xmlUrl="app:URL"/>`,
			`<outline text="curl -u me:secret e" xmlUrl="|curl -u me:secret e"/>`,
			`<outline text="URL" xmlUrl="https://e.example/" filtercmd="URL"/>`, `<head><dateCreated>URL</dateCreated></head>`,
		} {
			list := parse(t, url+"\n"+inBody(strings.ReplaceAll(damaged, "URL", url)))
			require.NotEmpty(t, list.Warnings)
			for _, w := range list.Warnings {
				assert.NotContains(t, w.String(), "secret", damaged)
			}
		}
	}
}

func TestWarningsGiveEachLineUpToALimit(t *testing.T) {
	list := parse(t, inBody(strings.Repeat("\n"+`<outline text="a & b & c"/>`, 30)))
	require.Len(t, list.Warnings, 21)
	assert.Equal(t, anyfeed.Warning{Code: anyfeed.WarnUnescaped, Message: "a bare & was read as text", Line: 21}, list.Warnings[19])
	assert.Equal(t, anyfeed.WarnMore, list.Warnings[20].Code)
}

func TestListSurvivesJSON(t *testing.T) {
	list := parse(t, withEverything)
	stored, err := json.Marshal(list)
	require.NoError(t, err)
	var again opml.List
	require.NoError(t, json.Unmarshal(stored, &again))
	assert.Equal(t, list, &again)
}
