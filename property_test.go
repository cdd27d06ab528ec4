package anyfeed_test

import (
	"errors"
	"fmt"
	"io"
	"math/rand/v2"
	"reflect"
	"regexp"
	"strings"
	"sync"
	"testing"
	"testing/iotest"
	"unicode"
	"unicode/utf8"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/anyfeed-go/anyfeed"
)

var damage = []string{
	"<", ">", "&", "\"", "'", "]]>", "</p>", "<p>", "<br>", "<b", "</", "<a href=\"", "<a href='x", "<img src=x ", "</div>", "&#", "&#x1b;",
	"&nbsp;", "&bogus;", "\xff", "\xe2\x82", "\x00", "\r", "<?", "<!", "<?php ", "=", "</channel>", "</rss>", "</item>", "<title>", "</title>",
	"<link>", "<x:y>", "<description>", "</description>", `<a xmlns="urn:z">`, `<a xmlns:itunes="urn:z">`, `<a xml:base="/z/">`,
}

func seeded() *rand.Rand { return rand.New(rand.NewPCG(1, 2)) }

// mutants yields the samples and cases, each with a few bytes cut out or some damage put in.
func mutants(t *testing.T, each int) (documents []string) {
	t.Helper()
	random := seeded()
	pieces := append([]string{"<![CDATA[", "<!--", "<item>", "{", "}", "[", "]", ",", "\\"}, damage...)
	for _, path := range append(sampleFeeds(t), caseInputs(t)...) {
		clean := readFile(t, path)
		for range each {
			document := clean
			for range 1 + random.IntN(4) {
				i := random.IntN(len(document) + 1)
				document = document[:i] + pieces[random.IntN(len(pieces))] + document[min(i+random.IntN(3), len(document)):]
			}
			documents = append(documents, document)
		}
	}
	return documents
}

// requireSound checks what must hold of the result of any input.
func requireSound(t *testing.T, document string) {
	t.Helper()
	feed, err := anyfeed.Parse(strings.NewReader(document))
	inPieces, piecesErr := anyfeed.Parse(chunked(document))
	require.Equal(t, fmt.Sprint(err), fmt.Sprint(piecesErr), document)
	if err != nil {
		require.True(t, errors.Is(err, anyfeed.ErrNotFeed) || errors.Is(err, anyfeed.ErrLimit), err)
		return
	}
	if !reflect.DeepEqual(feed, inPieces) {
		require.Equal(t, feed, inPieces, "%q", document)
	}
	requireCleanStrings(t, reflect.ValueOf(feed))
	requireRoundTrip(t, feed)
}

func chunked(document string) io.Reader {
	random, rest := seeded(), strings.NewReader(document)
	return iotest.DataErrReader(readerFunc(func(p []byte) (int, error) {
		return rest.Read(p[:min(len(p), 1+random.IntN(9))])
	}))
}

func requireCleanStrings(t *testing.T, v reflect.Value) {
	isControl := func(r rune) bool { return unicode.IsControl(r) && !strings.ContainsRune("\t\n\r", r) }
	switch v.Kind() {
	case reflect.String:
		if !utf8.ValidString(v.String()) || strings.ContainsFunc(v.String(), isControl) {
			t.Fatalf("unclean text: %q", v.String())
		}
	case reflect.Pointer:
		requireCleanStrings(t, v.Elem())
	case reflect.Slice:
		for i := range v.Len() {
			requireCleanStrings(t, v.Index(i))
		}
	case reflect.Struct:
		for i := range v.NumField() {
			requireCleanStrings(t, v.Field(i))
		}
	default:
	}
}

func TestAnyInputGivesASoundResultHoweverItIsChunked(t *testing.T) {
	for _, document := range mutants(t, 8) {
		requireSound(t, document)
	}
}

func TestResultsDependOnNeitherHistoryNorConcurrency(t *testing.T) {
	documents := mutants(t, 2)
	want := make([]*anyfeed.Feed, len(documents))
	for i, document := range documents {
		want[i], _ = anyfeed.Parse(strings.NewReader(document))
	}
	var workers sync.WaitGroup
	for worker := range uint64(4) {
		workers.Go(func() {
			for _, i := range rand.New(rand.NewPCG(worker, 0)).Perm(len(documents)) {
				got, _ := anyfeed.Parse(strings.NewReader(documents[i]))
				assert.True(t, reflect.DeepEqual(want[i], got), documents[i])
			}
		})
	}
	workers.Wait()
}

var (
	itemEnd = regexp.MustCompile(`</item>|</entry>|\n    }`)
	listEnd = regexp.MustCompile(`</channel>\s*</rss>|</feed>|</rdf:RDF>|\n  ]`)
)

func TestACutKeepsTheItemsBeforeIt(t *testing.T) {
	for _, path := range sampleFeeds(t) {
		document := readFile(t, path)
		whole, ends := parse(t, document), itemEnd.FindAllStringIndex(document, -1)
		require.Len(t, ends, len(whole.Items), path)
		list := listEnd.FindStringIndex(document)
		closed := min(list[1], list[0]+len("</channel>"))
		for cut, ended := 0, 0; cut < len(document); cut++ {
			if ended < len(ends) && ends[ended][1] == cut {
				ended++
			}
			feed, err := anyfeed.Parse(strings.NewReader(document[:cut]))
			if _, undetected := anyfeed.Detect([]byte(document[:cut])); undetected != nil && ended == 0 {
				require.ErrorIs(t, err, anyfeed.ErrNotFeed)
				continue
			}
			require.NoError(t, err, "%s cut at %d", path, cut)
			require.Len(t, feed.Items, ended, "%s cut at %d", path, cut)
			require.True(t, ended == 0 || reflect.DeepEqual(whole.Items[:ended], feed.Items), "%s cut at %d", path, cut)
			require.Equal(t, cut < closed, feed.Truncated, "%s cut at %d", path, cut)
		}
	}
}

func TestDamageStaysInItsItem(t *testing.T) {
	document := func(title, description string) string {
		item := func(id, title, description string) string {
			return `<item><title>` + title + `</title><guid isPermaLink="false">` + id + `</guid><description>` + description +
				`</description><link>/` + id + `</link><itunes:duration>60</itunes:duration>` + enclosure + "</item>\n"
		}
		return rss(`<link>https://e.example/</link>` + item("1", "One", "a") + item("2", title, description) + item("3", "Three's", "<![CDATA[<p>c</p>]]>") + item("4", "Four", "d"))
	}
	want, random := parse(t, document("Two", "b")).Items, seeded()
	for range 5000 {
		var text [2]string
		for range 1 + random.IntN(4) {
			text[random.IntN(2)] += damage[random.IntN(len(damage))] + "word"[:random.IntN(5)]
		}
		got := parse(t, document(text[0], text[1])).Items
		require.Len(t, got, len(want), "%q", text)
		for _, i := range []int{0, 2, 3} {
			require.True(t, reflect.DeepEqual(want[i], got[i]), "%q changed item %d", text, i)
		}
	}
}

func TestAReadersErrorIsNeverAShorterFeed(t *testing.T) {
	random := seeded()
	for _, path := range append(sampleFeeds(t), glob(t, "testdata/cases/encoding/*.xml")...) {
		document := readFile(t, path)
		for _, failure := range []error{errors.New("reset"), io.ErrUnexpectedEOF, fmt.Errorf("wrapped: %w", io.EOF)} {
			for _, cut := range []int{0, len(document), random.IntN(len(document)), random.IntN(len(document))} {
				feed, err := anyfeed.Parse(io.MultiReader(strings.NewReader(document[:cut]), iotest.ErrReader(failure)))
				require.Equal(t, failure, err, "%s cut at %d", path, cut)
				require.Nil(t, feed)
			}
		}
	}
	_, err := anyfeed.Parse(readerFunc(func([]byte) (int, error) { return 0, nil }))
	require.ErrorIs(t, err, io.ErrNoProgress)
}

func FuzzParse(f *testing.F) {
	for _, path := range append(sampleFeeds(f), caseInputs(f)...) {
		f.Add(readFile(f, path))
	}
	f.Fuzz(requireSound)
}

func FuzzHTMLText(f *testing.F) {
	f.Add("<ol><li>a<pre> b\n</pre></ol><script>c</script>&amp;<br/>")
	f.Fuzz(func(t *testing.T, html string) {
		text := anyfeed.HTML(strings.ToValidUTF8(html, "")).Text()
		requireCleanStrings(t, reflect.ValueOf(text))
		require.Equal(t, strings.TrimSpace(text), text)
	})
}
