package bench_test

import (
	"bytes"
	"encoding/xml"
	"fmt"
	"io"
	"strings"
	"testing"

	"github.com/anyfeed-go/anyfeed/internal/corpus"
	"github.com/anyfeed-go/anyfeed/internal/corpus/corpustest"
	"github.com/anyfeed-go/anyfeed/opml"
)

// usualOutline is the struct that programs give encoding/xml, which is the baseline.
type usualOutline struct {
	Text     string         `xml:"text,attr"`
	Title    string         `xml:"title,attr"`
	Type     string         `xml:"type,attr,omitempty"`
	XMLURL   string         `xml:"xmlUrl,attr,omitempty"`
	HTMLURL  string         `xml:"htmlUrl,attr,omitempty"`
	Outlines []usualOutline `xml:"outline"`
}

type usualList struct {
	XMLName  xml.Name       `xml:"opml"`
	Outlines []usualOutline `xml:"body>outline"`
}

func subscriptions(n int) []opml.Subscription {
	all := make([]opml.Subscription, n)
	for i := range all {
		site := fmt.Sprintf("https://show%d.example/", i)
		all[i] = opml.Subscription{
			URL: site + "feed?format=rss&page=1", Site: site, Title: fmt.Sprint("Talk & Café, number ", i), Folders: []string{fmt.Sprint("Folder ", i/25)},
		}
	}
	return all
}

// BenchmarkOPML times a small list and one at the limit. "parse" includes Subscriptions.
func BenchmarkOPML(b *testing.B) {
	for _, n := range []int{20, 200_000} {
		var list opml.List
		var document bytes.Buffer
		var usual usualList
		feeds := subscriptions(n)
		list.Add(feeds...)
		run := func(name string, work func() error) {
			b.Run(fmt.Sprint(name, "/", n), func(b *testing.B) {
				b.SetBytes(int64(document.Len()))
				b.ReportAllocs()
				for b.Loop() {
					if err := work(); err != nil {
						b.Fatal(err)
					}
				}
			})
		}
		if err := opml.Write(&document, &list); err != nil {
			b.Fatal(err)
		}
		if err := xml.Unmarshal(document.Bytes(), &usual); err != nil {
			b.Fatal(err)
		}
		run("parse", func() error { return readList(document.Bytes()) })
		run("xml.Unmarshal", func() error { return xml.Unmarshal(document.Bytes(), new(usualList)) })
		run("write", func() error { return opml.Write(io.Discard, &list) })
		run("xml.Encode", func() error { return xml.NewEncoder(io.Discard).Encode(&usual) })
		run("add", func() error { new(opml.List).Add(feeds...); return nil })
	}
}

func readList(document []byte) error {
	list, err := opml.Parse(bytes.NewReader(document))
	if err == nil {
		list.Subscriptions()
	}
	return err
}

// BenchmarkOPMLRecorded times all the recorded lists.
func BenchmarkOPMLRecorded(b *testing.B) {
	var documents [][]byte
	var lists []*opml.List
	size := 0
	for _, data := range corpustest.Files(b, "..", corpus.OPML) {
		list, err := opml.Parse(bytes.NewReader(data))
		if err != nil {
			b.Fatal(err)
		}
		documents, lists, size = append(documents, data), append(lists, list), size+len(data)
	}
	run := func(name string, work func(i int) error) {
		b.Run(name, func(b *testing.B) {
			b.SetBytes(int64(size))
			for b.Loop() {
				for i := range lists {
					if err := work(i); err != nil {
						b.Fatal(err)
					}
				}
			}
		})
	}
	run("parse", func(i int) error { return readList(documents[i]) })
	run("write", func(i int) error { return opml.Write(io.Discard, lists[i]) })
}

func BenchmarkOPMLHostile(b *testing.B) {
	const body, value = "<opml><body>", `<opml><body><outline text="`
	onShapes(b, func(document string) {
		// An error is as good an answer as any.
		if list, err := opml.Parse(strings.NewReader(document)); err == nil {
			list.Subscriptions()
			_ = opml.Write(io.Discard, list)
		}
	}, []shape{
		{"outlines", body, "<outline/>"},
		{"commands", body, `<outline xmlUrl="|a"/>`},
		{"links", body, `<outline type="link" url="a.b/rss"/>`},
		{"deep folders", body + strings.Repeat(`<outline text="a">`, 500), `<outline xmlUrl="http://a"/>`},
		{"wrappers", body, strings.Repeat("<a>", 400) + "<outline/>" + strings.Repeat("</a>", 400)},
		{"roots", "", "<opml></opml>"},
		{"roots in the root", body, "<opml/>"},
		{"open elements", body, "<a><outline/>"},
		{"attributes", body, `<outline é="" x:b="" c=""/>`},
		{"quotes", value, `" `},
		{"quotes and names", value, `"a `},
		{"markup in a value", value, `<a href="b">`},
		{"open values", body, `<a b="<c d="<e f="`},
		{"open values of one tag", value, `<b>" a="`},
		{"open comments", body, "<!--<outline/>"},
	})
}
