package episode

import (
	"bytes"
	"cmp"
	"io"
	"slices"
	"strings"

	"github.com/anyfeed-go/anyfeed"
	"github.com/anyfeed-go/anyfeed/internal/htmltext"
	"github.com/anyfeed-go/anyfeed/internal/urlref"
)

// Chapters is like the function [Chapters], for a file from this origin.
func (o Origin) Chapters(r io.Reader) ([]anyfeed.Chapter, error) {
	in := o.open(r)
	defer in.Close()
	if !isJSON(in) {
		if hasTimings(in.Buf) {
			return nil, refusal(in, ErrNotChapters, "an SRT or WebVTT transcript")
		}
		return nil, refusal(in, ErrNotChapters, describe(in))
	}
	var chapters []anyfeed.Chapter
	var untimed *anyfeed.Chapter
	first := true
	instead := readList(in, "chapters", func(entry fields) bool {
		chapter, start := o.chapter(entry)
		if start == given {
			chapters = append(chapters, chapter)
		} else if first && start == absent && chapter.Title != "" {
			untimed = &chapter
		}
		first = false
		return start == given
	})
	if instead != "" || in.Err() != nil {
		return nil, refusal(in, ErrNotChapters, instead)
	}
	if untimed != nil {
		chapters = slices.Insert(chapters, 0, *untimed) // some encoders leave out a zero
	}
	slices.SortStableFunc(chapters, func(a, b anyfeed.Chapter) int { return cmp.Compare(a.Start, b.Start) })
	return chapters, nil
}

// presence tells whether an entry has a start time.
type presence uint8

const (
	absent presence = iota
	unreadable
	given
)

func readStart(text []byte) (anyfeed.Duration, presence) {
	if start, ok := readTime(text); ok {
		return start, given
	}
	return 0, unreadable
}

func (o Origin) chapter(entry fields) (c anyfeed.Chapter, start presence) {
	for name, text := range entry {
		switch string(name) {
		case "starttime", "start_time", "start":
			c.Start, start = readStart(text)
		case "endtime", "end_time", "end":
			c.End, _ = readTime(text)
		case "title":
			c.Title = oneLine(string(htmltext.Line(text)))
		case "url", "href":
			c.URL = webURL(o.URL, string(text))
		case "img", "image":
			c.Image = webURL(o.URL, string(text))
		case "toc":
			c.Hidden = bytes.EqualFold(text, []byte("false")) || string(text) == "0"
		}
	}
	if c.End <= c.Start {
		c.End = 0
	}
	return c, start
}

// webURL resolves ref, and drops one of another scheme than the web's: an app opens these at a tap.
func webURL(base, ref string) string {
	// A longer base is not used, as every chapter would hold a copy of it.
	const maxBase = 256
	if ref = urlref.Clean(ref); ref == "" {
		return ""
	}
	if strings.HasPrefix(ref, "www.") {
		return "http://" + ref
	}
	if base = urlref.WithoutQuery(urlref.WithoutUser(base)); urlref.IsWeb(base) && len(base) <= maxBase {
		ref = urlref.Resolve(base, ref)
	}
	if urlref.Scheme(ref) != "" && !urlref.IsWeb(ref) {
		return ""
	}
	return ref
}
