package anyfeed

import (
	"cmp"
	"slices"

	"github.com/anyfeed-go/anyfeed/internal/kit"
)

const nsChapters = "http://podlove.org/simple-chapters"

// Chapter is a part of an episode. Those in a feed are Podlove Simple Chapters, and package episode reads the other forms.
type Chapter struct {
	Start Duration `json:"start,omitempty"`
	// End is 0 unless a chapters file gives it. The chapter then lasts until the next one that is not Hidden.
	End Duration `json:"end,omitempty"`
	// Hidden tells that a chapters file keeps the chapter out of the table of contents.
	Hidden bool   `json:"hidden,omitempty"`
	Title  string `json:"title,omitempty"`
	URL    string `json:"url,omitempty"`
	Image  string `json:"image,omitempty"`
}

func readChaptersItem(it *itemDraft, e element) bool {
	if e.Name() != "chapters" || it.Chapters != nil {
		return false // only the first list counts
	}
	kit.Presize(e.Scope, &it.Chapters, e.CountNamed("chapter"))
	e.EachNamed("chapter", func(c element) bool {
		return kit.Add(c.Scope, &it.Chapters, Chapter{
			Start: Duration(c.Attr("start").Duration()), Title: c.Attr("title").DecodedLine(),
			URL: c.Attr("href").URL(), Image: c.Attr("image").URL(),
		})
	})
	kit.NilIfEmpty(&it.Chapters)
	slices.SortStableFunc(it.Chapters, func(a, b Chapter) int { return cmp.Compare(a.Start, b.Start) })
	return true
}
