package fetch

import (
	"context"
	"errors"
	"fmt"
	"io"
	"net/url"
	"slices"
	"strings"

	"github.com/anyfeed-go/anyfeed"
)

const (
	typeJSON = "application/json"
	// maxAnchors is how many of a page's anchors are tried.
	maxAnchors = 8
)

var feedTypes = map[anyfeed.Format]string{
	anyfeed.FormatRSS:  "application/rss+xml",
	anyfeed.FormatAtom: "application/atom+xml",
	anyfeed.FormatJSON: "application/feed+json",
}

// customaryPaths are where WordPress, Ghost, Jekyll, Hugo and their like put a feed.
var customaryPaths = []string{"feed", "rss", "feed.xml", "rss.xml", "atom.xml", "index.xml", "feed.json"}

func isFeedType(mimeType string) bool {
	switch mimeType {
	case feedTypes[anyfeed.FormatRSS], feedTypes[anyfeed.FormatAtom], feedTypes[anyfeed.FormatJSON], "application/rdf+xml":
		return true
	}
	return false
}

// Discover finds the feeds of a web page, whose address may lack its scheme. If that is a feed itself, it is returned.
//
// Those that the page declares come back in its order, up to 100, without being fetched. Failing those, it tries
// the anchors that look like feeds, and then a few customary paths, and returns what proves to be a feed.
// If there is none, there are no links and no error. Only the first 8 MiB of a page are read.
func (c *Client) Discover(ctx context.Context, address string) ([]anyfeed.Link, error) {
	p, address, err := c.fetchTypedPage(ctx, address)
	if err != nil {
		return nil, err
	}
	return c.discover(ctx, address, p)
}

// DiscoverIn is Discover for a page that is already in hand, and came from url.
func (c *Client) DiscoverIn(ctx context.Context, url string, page io.Reader) ([]anyfeed.Link, error) {
	url = completions(url)[0]
	u, err := parseURL(url)
	if err != nil {
		return nil, err
	}
	p, err := readPage(page, u, "", nil)
	if err != nil {
		return nil, err
	}
	return c.discover(ctx, url, p)
}

func (c *Client) discover(ctx context.Context, address string, p *page) ([]anyfeed.Link, error) {
	if p.format != "" {
		return []anyfeed.Link{{URL: address, Rel: "self", Type: feedTypes[p.format]}}, nil
	}
	// Plain JSON counts only in want of the proper type.
	if slices.ContainsFunc(p.feeds, func(l anyfeed.Link) bool { return l.Type == feedTypes[anyfeed.FormatJSON] }) {
		p.feeds = slices.DeleteFunc(p.feeds, func(l anyfeed.Link) bool { return l.Type == typeJSON })
	}
	if len(p.feeds) > 0 {
		return p.feeds, nil
	}
	links, err := c.guess(ctx, p)
	if len(links) > 0 {
		return links, nil
	}
	if err == nil && p.cut {
		err = fmt.Errorf("%s: %w: the first %d MiB of the page offer no feed", publicPart(p.url), anyfeed.ErrLimit, maxPageSize>>20)
	}
	return nil, err
}

// guess returns all the anchors that are feeds, or else the first customary path that is one. The guesses share one Timeout.
func (c *Client) guess(ctx context.Context, p *page) ([]anyfeed.Link, error) {
	ctx, cancel := context.WithTimeout(ctx, c.timeout())
	defer cancel()
	s := search{client: c, page: p.url, tried: map[string]bool{withoutUser(p.url).String(): true}}
	// The site's own feeds go before those of a blogroll.
	slices.SortStableFunc(p.anchors, func(a, b anyfeed.Link) int { return s.distance(a) - s.distance(b) })
	for _, anchor := range p.anchors[:min(len(p.anchors), maxAnchors)] {
		if err := s.try(ctx, anchor.URL); err != nil {
			return s.found, err
		}
	}
	for _, folder := range []string{folderOf(p.url), "/"} {
		for _, path := range customaryPaths {
			if len(s.found) > 0 {
				return s.found, nil
			}
			if err := s.try(ctx, folder+path); err != nil {
				return nil, err
			}
		}
	}
	return s.found, nil
}

// folderOf takes /blog, as well as /blog/ and /blog/index.html, for the folder /blog/.
func folderOf(u *url.URL) string {
	name := u.EscapedPath()[strings.LastIndexByte(u.EscapedPath(), '/')+1:]
	if name == "" || strings.Contains(name, ".") {
		return "./"
	}
	return "./" + name + "/"
}

// search tries the places where a page's feed may be.
type search struct {
	client *Client
	page   *url.URL
	tried  map[string]bool
	found  []anyfeed.Link
}

func (s *search) distance(link anyfeed.Link) int {
	if u, err := url.Parse(link.URL); err == nil && strings.EqualFold(u.Host, s.page.Host) {
		return 0
	}
	return 1
}

// try notes ref if it is a feed. A wrong guess is no error: an error ends the search.
func (s *search) try(ctx context.Context, ref string) error {
	u, err := resolve(s.page, ref)
	if err != nil || s.tried[u.String()] {
		return nil
	}
	link := anyfeed.Link{URL: u.String(), Rel: "alternate"}
	x := exchange{start: withCredentials(u, s.page)}
	part, cancel := context.WithTimeout(ctx, s.client.timeout()/4) // one dead host must leave time for the other guesses
	defer cancel()
	feed, _, err := s.client.fetchFeed(part, &x, []anyfeed.Option{anyfeed.StopAfter(0), anyfeed.WithLimits(anyfeed.Limits{Bytes: maxPageSize})})
	final := withoutUser(x.final).String()
	if err == nil && !s.tried[final] {
		link.Type, link.Title = feedTypes[feed.Format], feed.Title
		s.found = append(s.found, link)
	}
	s.tried[link.URL], s.tried[final] = true, true
	if ctx.Err() != nil || errors.Is(err, ErrBadSetting) || isBusy(x.status) && mayShareSecrets(s.page, x.final) {
		return err
	}
	return nil
}
