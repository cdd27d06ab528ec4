package write

import (
	"slices"

	"github.com/anyfeed-go/anyfeed"
)

// chapters leaves out the hidden ones, since Podlove's form would show them.
func (e *encoder) chapters(chapters []anyfeed.Chapter) {
	if !slices.ContainsFunc(chapters, func(c anyfeed.Chapter) bool { return !c.Hidden }) {
		return
	}
	e.start(nsChapters, "chapters", attrs{"version", "1.2"})
	for i := 0; i < len(chapters) && !e.Discards(); i++ {
		if c := &chapters[i]; !c.Hidden {
			e.start(nsChapters, "chapter", attrs{"start", clock(c.Start), "href", c.URL, "image", c.Image})
			e.Attr("title", term(c.Title))
			e.End()
		}
	}
	e.End()
}
