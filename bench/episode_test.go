package bench_test

import (
	"bytes"
	"path"
	"strings"
	"testing"

	"github.com/anyfeed-go/anyfeed"
	"github.com/anyfeed-go/anyfeed/episode"
	"github.com/anyfeed-go/anyfeed/internal/corpus"
	"github.com/anyfeed-go/anyfeed/internal/corpus/corpustest"
)

// BenchmarkEpisodeFiles times the recorded files of each format.
func BenchmarkEpisodeFiles(b *testing.B) {
	files, sizes := map[string][][]byte{}, map[string]int{}
	for file, data := range corpustest.Files(b, "..", corpus.EpisodeFiles) {
		format := path.Dir(file.Name)
		files[format], sizes[format] = append(files[format], data), sizes[format]+len(data)
	}
	for _, format := range []string{"chapters", "srt", "vtt", "json", "html"} {
		b.Run(format, func(b *testing.B) {
			b.SetBytes(int64(sizes[format]))
			for b.Loop() {
				for _, data := range files[format] {
					var err error
					if format == "chapters" {
						_, err = episode.Chapters(bytes.NewReader(data))
					} else {
						_, err = episode.Transcript(bytes.NewReader(data))
					}
					if err != nil {
						b.Fatal(err)
					}
				}
			}
		})
	}
}

func BenchmarkChaptersInNotes(b *testing.B) {
	onNotes(b, func(h anyfeed.HTML) { episode.ChaptersInNotes(&anyfeed.Item{Content: h}) })
}

func BenchmarkEpisodeHostile(b *testing.B) {
	const timing = "0:01.0 --> 0:02.0\n"
	onShapes(b, func(file string) {
		// An error is as good an answer as any.
		_, _ = episode.Transcript(strings.NewReader(file))
		episode.ChaptersInNotes(&anyfeed.Item{Content: anyfeed.HTML(file)})
	}, []shape{
		{"cues", "", timing + "a\n\n"},
		{"lines", timing, "A: b\n"},
		{"voices", timing, "<v a>b"},
		{"open voices", timing, "<v a <c.{\\"},
		{"words", `{"segments":[`, `{"body":"a"},`},
		{"damaged entries", `{"segments":[`, `{"body":"a},`},
		{"closing quotes", `{"segments":[`, `{"body":")"},`},
		{"cites", "<p>", "<b></b><cite>a</cite>"},
		{"stamps", "", "0:00 a 0:01 "},
		{"links", "0:00 a<br>0:30 b", `<a href="/">x`},
	})
}
