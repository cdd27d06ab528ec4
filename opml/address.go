package opml

import (
	"cmp"
	"net/url"
	"regexp"
	"strings"

	"github.com/anyfeed-go/anyfeed/internal/urlref"
)

var (
	// subscribeScheme matches what "subscribe" links put in place of "http://", or before it.
	subscribeScheme = regexp.MustCompile(`(?i)^(?:feed|itms|itpc|pcast|podcast|rss):(?:/*(https?:)|//)`)
	// bareHost matches an address typed without its scheme, but not a file's name such as "feed.xml".
	bareHost = regexp.MustCompile(`(?i)^(?:(?://|www\.)[\pL\d-]+(?:\.[\pL\d-]+)+(?::\d+)?(?:[/?]|$)|(?:[\pL\d-]+\.)+\pL{2,}(?::\d+)?/)\S*$`)
	// command matches the addresses that Snownews, Newsboat and Liferea hand to a shell.
	command = regexp.MustCompile(`(?i)^(?:exec:|filter:|\|)`)
)

// feedAddress returns the URL to fetch, or "" if the address is none.
func feedAddress(address string) string {
	if site := siteAddress(address); site != "" {
		return site
	}
	address = urlref.Unescape(urlref.Clean(address))
	if match := subscribeScheme.FindStringSubmatch(address); match != nil && hasWebHost(cmp.Or(match[1], "http://")+address[len(match[0]):]) {
		return address
	}
	return ""
}

// siteAddress returns an http or https URL, or "" if the address is none.
func siteAddress(address string) string {
	if !urlref.IsCleanWeb(address) {
		address = urlref.Unescape(urlref.Clean(address))
	}
	if address != "" && !urlref.IsWeb(address) && bareHost.MatchString(address) {
		address = "https://" + strings.TrimPrefix(address, "//")
	}
	if !hasWebHost(address) {
		return ""
	}
	return address
}

func hasWebHost(address string) bool {
	if !urlref.IsWeb(address) {
		return false
	}
	origin, _ := urlref.Split(address)
	u, err := url.Parse(origin)
	return err == nil && u.Hostname() != ""
}

var feedWord = regexp.MustCompile(`(?i)\bfeeds?\d*\b|\brss\d*\b|\batom\b|\.xml\b`)

// adoptLinks finds the feeds that early podcast directories give in the attribute url. With type="link", that is
// how others give web pages. So links count only in a list without any xmlUrl, and if most of them look like feeds.
// It reports whether they did.
func adoptLinks(entries []entry) bool {
	var links []*Outline
	hasFeeds := false
	for _, e := range entries {
		o := e.outline
		address := o.Attr("", "url")
		switch {
		case o.FeedURL != "" || address == "":
		case strings.EqualFold(o.Type, "rss"), strings.EqualFold(o.Type, "atom"):
			o.FeedURL = urlref.Clean(address)
		case strings.EqualFold(o.Type, "link") && !strings.HasSuffix(strings.ToLower(urlref.WithoutQuery(address)), ".opml"):
			links = append(links, o)
		}
		hasFeeds = hasFeeds || o.FeedURL != ""
	}
	if hasFeeds {
		return false
	}
	likeFeeds := 0
	for _, o := range links {
		const enough = 256
		if address := o.Attr("", "url"); feedWord.MatchString(address[:min(len(address), enough)]) {
			likeFeeds++
		}
	}
	if 2*likeFeeds <= len(links) {
		return false
	}
	for _, o := range links {
		o.FeedURL, o.Type = urlref.Clean(o.Attr("", "url")), "rss"
	}
	return true
}
