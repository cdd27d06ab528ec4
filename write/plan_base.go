package write

import (
	"slices"
	"strings"

	"github.com/anyfeed-go/anyfeed"
	"github.com/anyfeed-go/anyfeed/internal/urlref"
)

// planBase keeps BaseURL where readers would assume another. Unless the notes need it, it is kept only if it
// can be nothing but an xml:base. Else it may be a private feed's address, or a link from before an edit.
func (it *itemPlan) planBase() {
	switch p := it.feed; {
	case it.BaseURL == "":
	case it.BaseURL == it.assumedBase():
		it.BaseURL = ""
	case hasRelativeURL(it.Summary) || hasRelativeURL(it.Content):
	case !it.isOwnFormat, p.given.Link == "", slices.Contains(p.replacedLinks, it.BaseURL),
		it.BaseURL != it.Link && indexLink(it.given.Links, relAlternate, it.BaseURL) >= 0:
		it.BaseURL = ""
	}
}

func (it *itemPlan) assumedBase() string {
	site := when(urlref.IsWeb(it.feed.Link), it.feed.Link)
	if urlref.IsWeb(it.Link) && (site == "" || urlref.SameSite(it.Link, site)) {
		return it.Link
	}
	return site
}

func hasRelativeURL(html anyfeed.HTML) bool {
	for rest := string(html); ; {
		name, value, found := strings.Cut(rest, "=")
		if rest = value; !found {
			return false
		}
		name = strings.ToLower(name[max(0, len(name)-len("poster")):])
		holdsURL := strings.HasSuffix(name, "href") || strings.HasSuffix(name, "src") || name == "srcset" || name == "poster"
		if holdsURL && urlref.Scheme(strings.TrimLeft(value, `"' `)) == "" {
			return true
		}
	}
}
