package anyfeed

import "github.com/anyfeed-go/anyfeed/internal/kit"

const nsFeedBurner = "http://rssnamespace.org/feedburner/ext/1.0"

// FeedBurner holds the publisher's own URLs, where the item's are FeedBurner's tracking redirects.
type FeedBurner struct {
	OrigLink          string `json:"origLink,omitempty"`
	OrigEnclosureLink string `json:"origEnclosureLink,omitempty"`
}

func readFeedBurnerItem(it *itemDraft, e element) bool {
	return kit.Fill(e, &it.FeedBurner, (*FeedBurner).read)
}

func (f *FeedBurner) read(e element) bool {
	switch e.Name() {
	case "origlink":
		return kit.Keep(&f.OrigLink, e.Token().URL())
	case "origenclosurelink":
		return kit.Keep(&f.OrigEnclosureLink, e.Token().URL())
	}
	return false
}
