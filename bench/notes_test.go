package bench_test

import (
	"bytes"
	"cmp"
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
