package fetch

import (
	"bytes"
	"context"
	"fmt"
	"io"
	"net/url"
	"slices"
	"strings"

	"golang.org/x/net/html"
	"golang.org/x/net/html/charset"

	"github.com/anyfeed-go/anyfeed"
	"github.com/anyfeed-go/anyfeed/internal/chars"
)

const (
	maxPageSize  = 8 << 20
	maxFeedLinks = 100
	maxBaseURL   = 2048
	typeJSON     = "application/json"
)

var feedTypes = map[anyfeed.Format]string{
	anyfeed.FormatRSS:  "application/rss+xml",
	anyfeed.FormatAtom: "application/atom+xml",
	anyfeed.FormatJSON: "application/feed+json",
}

// Discover returns the first 100 feeds that a web page offers, in its order, without fetching them.
// If url is a feed itself, it is returned as it is. A page that offers none gives no links and no error.
// Only the first 8 MiB of a page are read.
func (c *Client) Discover(ctx context.Context, url string) ([]anyfeed.Link, error) {
	start, err := parseURL(url)
	if err != nil {
		return nil, err
	}
	var links []anyfeed.Link
	x := exchange{start: start, accept: "text/html, application/xhtml+xml, " + acceptFeeds}
	err = c.run(ctx, &x, func(body io.Reader) error {
		page, format, err := readUnlessFeed(body)
		switch {
		case err != nil || len(page) == 0:
			return err
		case format != "":
			links = []anyfeed.Link{{URL: url, Rel: "self", Type: feedTypes[format]}}
			return nil
		}
		text, err := charset.NewReader(bytes.NewReader(page), x.header.Get("Content-Type"))
		if err != nil {
			return err
		}
		if links = feedLinks(text, x.final); links == nil && len(page) > maxPageSize {
			return fmt.Errorf("%w: the first %d MiB of the page offer no feed", anyfeed.ErrLimit, maxPageSize>>20)
		}
		return nil
	})
	return links, err
}

// readUnlessFeed stops early if the start of the body shows a feed.
func readUnlessFeed(body io.Reader) ([]byte, anyfeed.Format, error) {
	var page bytes.Buffer
	for _, size := range [...]int64{16 << 10, maxPageSize + 1} {
		if _, err := page.ReadFrom(io.LimitReader(body, size-int64(page.Len()))); err != nil {
			return nil, "", err
		}
		if format, err := anyfeed.Detect(page.Bytes()); err == nil {
			return page.Bytes(), format, nil
		}
	}
	return page.Bytes(), "", nil
}

func feedLinks(page io.Reader, base *url.URL) []anyfeed.Link {
	declared, baseHref := scanLinks(page)
	if own, err := resolve(base, baseHref); err == nil && len(baseHref) <= maxBaseURL {
		base = own
	}
	// Plain JSON counts only in want of the proper type, and WordPress's API is no feed.
	hasJSONFeed := slices.ContainsFunc(declared, func(l anyfeed.Link) bool { return l.Type == feedTypes[anyfeed.FormatJSON] })
	var links []anyfeed.Link
	for _, link := range declared {
		u, err := resolve(base, link.URL)
		if err != nil || link.Type == typeJSON && (hasJSONFeed || strings.Contains(link.URL, "wp-json") || strings.Contains(link.URL, "rest_route=")) {
			continue
		}
		if link.URL = u.String(); !slices.ContainsFunc(links, func(l anyfeed.Link) bool { return l.URL == link.URL }) {
			links = append(links, link)
		}
	}
	return links
}

// scanLinks returns the links to feeds as they are written, and the href of the first base element.
func scanLinks(page io.Reader) (links []anyfeed.Link, base string) {
	z := html.NewTokenizer(page)
	for kind := z.Next(); kind != html.ErrorToken && len(links) < maxFeedLinks; kind = z.Next() {
		name, more := z.TagName()
		if string(name) == "noscript" {
			z.NextIsNotRawText()
		}
		if !more || string(name) != "link" && string(name) != "base" {
			continue
		}
		attrs := map[string]string{}
		for more {
			var key, value []byte
			key, value, more = z.TagAttr()
			attrs[string(key)] = strings.TrimSpace(string(chars.CleanText(value)))
		}
		if string(name) == "base" && base == "" {
			base = attrs["href"]
		} else if link, ok := feedLink(attrs); ok {
			links = append(links, link)
		}
	}
	return links, base
}

func feedLink(attrs map[string]string) (anyfeed.Link, bool) {
	mimeType, _, _ := strings.Cut(strings.ToLower(attrs["type"]), ";")
	link := anyfeed.Link{
		URL: attrs["href"], Rel: "alternate", Type: strings.TrimSpace(mimeType),
		Title: strings.Join(strings.Fields(attrs["title"]), " "), Language: attrs["hreflang"],
	}
	rels := strings.Fields(strings.ToLower(attrs["rel"]))
	switch link.Type {
	case feedTypes[anyfeed.FormatRSS], feedTypes[anyfeed.FormatAtom], feedTypes[anyfeed.FormatJSON], "application/rdf+xml", typeJSON:
		return link, link.URL != "" && (slices.Contains(rels, "alternate") || slices.Contains(rels, "feed"))
	}
	return link, false
}
