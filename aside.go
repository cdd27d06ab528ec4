package anyfeed

import "github.com/anyfeed-go/anyfeed/internal/kit"

// nsAside is where package write puts what would be invalid in its own place, or would be read as a field there.
const nsAside = "https://github.com/anyfeed-go/anyfeed"

func readAsideFeed(f *feedDraft, e element) bool {
	switch e.Name() {
	case "managingeditor", "webmaster": // RSS allows neither without an address
		return kit.Fill(e, &f.RSS, (*RSSChannel).read)
	}
	return readAsideItem(nil, e)
}

// readAsideItem puts the children of an aside back into Extensions, unread.
func readAsideItem(_ *itemDraft, e element) bool {
	return e.Name() == "aside" && e.EachAny(func(element) bool { return false })
}
