package anyfeed

const nsFeedBurner = "http://rssnamespace.org/feedburner/ext/1.0"

// FeedBurner holds the publisher's own URLs, where the item's are FeedBurner's tracking redirects.
type FeedBurner struct {
	OrigLink          string `json:"origLink,omitempty"`
	OrigEnclosureLink string `json:"origEnclosureLink,omitempty"`
}

func readFeedBurnerItem(it *itemDraft, e element) bool {
	return fill(e, &it.FeedBurner, (*FeedBurner).read)
}

func (f *FeedBurner) read(e element) bool {
	switch e.Lower {
	case "origlink":
		return keep(&f.OrigLink, e.text().url())
	case "origenclosurelink":
		return keep(&f.OrigEnclosureLink, e.text().url())
	}
	return false
}
