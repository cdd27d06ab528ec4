package write

import "github.com/anyfeed-go/anyfeed"

func (e *encoder) feedBurner(f *anyfeed.FeedBurner) {
	if f != nil {
		e.text(nsFeedBurner, "origLink", f.OrigLink)
		e.text(nsFeedBurner, "origEnclosureLink", f.OrigEnclosureLink)
	}
}
