package fetch

import (
	"net/http"
	"net/url"
	"regexp"
	"slices"
	"strings"

	"github.com/anyfeed-go/anyfeed"
	"github.com/anyfeed-go/anyfeed/internal/chars"
)

const (
	// maxLinks bounds the links of one kind that a header or a page can give.
	maxLinks = 100
	// maxLinkLength bounds their URLs, and the base URL that each of them may repeat.
	maxLinkLength = 2048
)

// The Link header of RFC 8288: <url>; name=value; name="value", <url>…
var (
	headerLink      = regexp.MustCompile(`<([^<>]*)>((?:"(?:[^"\\]|\\.)*"|[^",<])*)`)
	headerParameter = regexp.MustCompile(`;\s*([^\s=;]+)\s*=\s*(?:"((?:[^"\\]|\\.)*)"|([^;]*))`)
	quotedPair      = regexp.MustCompile(`\\(.)`)
)

// headerLinks returns the links of the Link header as they are written.
func headerLinks(header http.Header) []anyfeed.Link {
	var links []anyfeed.Link
	for _, match := range headerLink.FindAllStringSubmatch(strings.Join(header.Values("Link"), ","), maxLinks) {
		attrs := map[string]string{}
		for _, parameter := range slices.Backward(headerParameter.FindAllStringSubmatch(match[2], maxLinks)) { // the first of a name counts
			attrs[strings.ToLower(parameter[1])] = cleanText([]byte(quotedPair.ReplaceAllString(parameter[2], "$1") + parameter[3]))
		}
		if _, aboutAnother := attrs["anchor"]; !aboutAnother {
			attrs["href"] = cleanText([]byte(match[1]))
			links = append(links, linksOf(attrs)...)
		}
	}
	return links[:min(len(links), maxLinks)]
}

func cleanText(text []byte) string { return strings.TrimSpace(string(chars.CleanText(text))) }

// linksOf returns a link for each relation that the attributes of an element, or of a header, name.
func linksOf(attrs map[string]string) []anyfeed.Link {
	mimeType, _, _ := strings.Cut(strings.ToLower(attrs["type"]), ";")
	link := anyfeed.Link{
		URL: attrs["href"], Type: strings.TrimSpace(mimeType),
		Title: strings.Join(strings.Fields(attrs["title"]), " "), Language: attrs["hreflang"],
	}
	var links []anyfeed.Link
	for link.Rel = range strings.FieldsSeq(strings.ToLower(attrs["rel"])) {
		if link.URL != "" && len(links) < maxLinks {
			links = append(links, link)
		}
	}
	return links
}

// resolveLinks makes the links absolute, and drops repeats and those that are not http or https.
func resolveLinks(base *url.URL, written []anyfeed.Link) []anyfeed.Link {
	var links []anyfeed.Link
	for _, link := range written {
		if u, err := resolve(base, link.URL); err == nil {
			if link.URL = u.String(); len(link.URL) <= maxLinkLength && indexOfLink(links, link) < 0 {
				links = append(links, link)
			}
		}
	}
	return links
}

func indexOfLink(links []anyfeed.Link, link anyfeed.Link) int {
	return slices.IndexFunc(links, func(l anyfeed.Link) bool { return l.URL == link.URL && l.Rel == link.Rel })
}
