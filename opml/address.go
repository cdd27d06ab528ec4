package opml

import (
	"net/url"
	"regexp"
	"strings"

	"github.com/anyfeed-go/anyfeed/internal/chars"
	"github.com/anyfeed-go/anyfeed/internal/urlref"
)

var (
	// bareHost matches an address typed without its scheme, but not a file's name such as "feed.xml".
	bareHost = regexp.MustCompile(`(?i)^(?:(?://|www\.)[\pL\d-]+(?:\.[\pL\d-]+)+(?::\d+)?(?:[/?]|$)|(?:[\pL\d-]+\.)+\pL{2,}(?::\d+)?/)\S*$`)
	// command matches the addresses that Snownews, Newsboat and Liferea hand to a shell.
	command = regexp.MustCompile(`(?i)^(?:exec:|filter:|\|)`)
)

// feedAddress returns the URL to fetch, or "" if the address is none.
func feedAddress(address string) string {
	if address = mendAddress(address); hasWebHost(urlref.Unwrap(address)) {
		return address
	}
	return ""
}

// siteAddress returns an http or https URL, or "" if the address is none.
func siteAddress(address string) string {
	if address = mendAddress(address); hasWebHost(address) {
		return address
	}
	return ""
}

// mendAddress undoes wrapping and double escaping, and supplies a missing scheme.
func mendAddress(address string) string {
	if address == "" || urlref.IsCleanWeb(address) {
		return address
	}
	if address = urlref.Unescape(urlref.Clean(address)); bareHost.MatchString(address) {
		return "https://" + strings.TrimPrefix(address, "//")
	}
	return address
}

func hasWebHost(address string) bool {
	if !urlref.IsWeb(address) {
		return false
	}
	origin, _ := urlref.Split(address)
	if _, host, _ := strings.Cut(origin, "://"); isPlainHost(host) {
		return true // which spares most addresses the cost of net/url
	}
	u, err := url.Parse(origin)
	return err == nil && u.Hostname() != ""
}

func isPlainHost(host string) bool {
	for i := range len(host) {
		if c := host[i]; !chars.IsLetter(c) && !chars.IsDigit(c) && c != '.' && c != '-' {
			return false
		}
	}
	return host != ""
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
