package bench_test

import (
	"bytes"
	"cmp"
	"fmt"
	"strings"
	"testing"

	"github.com/anyfeed-go/anyfeed"
	"github.com/anyfeed-go/anyfeed/internal/corpus/corpustest"
	"github.com/anyfeed-go/anyfeed/safehtml"
)

func BenchmarkDetect(b *testing.B) {
	var feeds [][]byte
	for _, data := range corpustest.All(b, "..") {
		feeds = append(feeds, data)
	}
	for i := 0; b.Loop(); i++ {
		if _, err := anyfeed.Detect(feeds[i%len(feeds)]); err != nil {
			b.Fatal(err)
		}
	}
}

func BenchmarkText(b *testing.B) { onNotes(b, func(h anyfeed.HTML) { h.Text() }) }

func BenchmarkSafeHTML(b *testing.B) {
	onNotes(b, func(h anyfeed.HTML) { safehtml.Clean(h, "https://example.com/") })
}

func BenchmarkSafeHTMLHostile(b *testing.B) {
	onShapes(b, func(notes string) { safehtml.Clean(anyfeed.HTML(notes), "https://example.com/") }, []shape{
		{"divs", "", "<div>x"},
		{"lists", "", "<dd><li>x"},
		{"tables", "", "<table><div>x"},
		{"formatting", "", "<b><i>x"},
		{"open link", `<p><a href="/` + strings.Repeat("a", 2000) + `">`, "<p>x"},
		{"ignored end tags", "", "<q><div></q></hr>x"},
		{"footnotes", "", `<a href="#a" id=a>x</a>`},
		{"stray brackets", "", "x<y "},
		{"open quotes", "", `<a b=">" `},
		{"open frames", "", "<iframe src=/a>"},
		{"dots", "", "www.."},
	})
}

// shape is a hostile input: a start, and a unit that is repeated.
type shape struct{ name, start, unit string }

// onShapes times each shape at two sizes. Time is linear if both give the same MB/s.
func onShapes(b *testing.B, read func(string), shapes []shape) {
	for _, s := range shapes {
		for _, size := range []int{100_000, 1_000_000} {
			input := s.start + strings.Repeat(s.unit, size/len(s.unit))
			b.Run(fmt.Sprint(s.name, "/", size), func(b *testing.B) {
				b.SetBytes(int64(len(input)))
				for b.Loop() {
					read(input)
				}
			})
		}
	}
}

// onNotes times the notes of every recorded item one by one, and then the short ones alone, and then all as one.
func onNotes(b *testing.B, convert func(anyfeed.HTML)) {
	var all, short []anyfeed.HTML
	var joined strings.Builder
	for _, data := range corpustest.All(b, "..") {
		for item, err := range anyfeed.NewDecoder(bytes.NewReader(data)).Items() {
			if err != nil {
				b.Fatal(err)
			}
			notes := cmp.Or(item.Content, item.Summary)
			if all = append(all, notes); len(notes) < 300 {
				short = append(short, notes)
			}
			joined.WriteString(string(notes))
		}
	}
	for i, notes := range [][]anyfeed.HTML{all, short, {anyfeed.HTML(joined.String())}} {
		b.Run([]string{"all", "short", "joined"}[i], func(b *testing.B) {
			size := 0
			for _, h := range notes {
				size += len(h)
			}
			b.SetBytes(int64(size))
			for b.Loop() {
				for _, h := range notes {
					convert(h)
				}
			}
		})
	}
}
