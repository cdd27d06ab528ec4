package fetch

import (
	"context"
	"io"

	"github.com/anyfeed-go/anyfeed"
)

const acceptFeeds = "application/rss+xml, application/atom+xml, application/feed+json, " +
	"application/rdf+xml;q=0.9, application/xml;q=0.9, text/xml;q=0.9, application/json;q=0.8, */*;q=0.1"

// fetchFeed returns the feed and the checksum of what was read of it, or neither if the answer is 304.
func (c *Client) fetchFeed(ctx context.Context, x *exchange, opts []anyfeed.Option) (feed *anyfeed.Feed, sum checksum, err error) {
	x.accept = acceptFeeds
	err = c.run(ctx, x, func(ctx context.Context, body io.Reader) (err error) {
		if body = io.TeeReader(body, &sum); x.turn != nil {
			body = x.turn.memory.meter(ctx, body, x.clock)
		}
		known := []anyfeed.Option{anyfeed.WithBaseURL(x.final.String()), anyfeed.WithContentType(x.header.Get("Content-Type"))}
		if feed, err = anyfeed.Parse(body, append(known, opts...)...); err == nil {
			addHeaderLinks(feed, x)
		}
		return err
	})
	return feed, sum, err
}

// addHeaderLinks puts the hub and self links of the Link header first, where WebSub ranks them.
func addHeaderLinks(feed *anyfeed.Feed, x *exchange) {
	var links []anyfeed.Link
	hasSelf := false
	for _, link := range resolveLinks(x.final, headerLinks(x.header)) {
		if link.Rel == "self" && !hasSelf {
			feed.FeedURL, hasSelf = link.URL, true
		}
		if link.Rel == "self" || link.Rel == "hub" {
			links = append(links, link)
		}
	}
	if links == nil {
		return
	}
	fromHeader := len(links)
	for _, link := range feed.Links {
		if i := indexOfLink(links[:fromHeader], link); i >= 0 {
			links[i] = link // the document may say more about it
		} else {
			links = append(links, link)
		}
	}
	feed.Links = links
}
