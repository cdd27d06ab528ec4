package fetch

import (
	"context"
	"fmt"
	"iter"

	"github.com/anyfeed-go/anyfeed"
)

// Pages yields a feed and then its older pages, by rel="next", rel="prev-archive" or next_url.
// It ends at the last page, at one that it has seen before, or at one that StopAfter has stopped.
// An error is yielded last. More than Client.MaxPages is anyfeed.ErrLimit.
func (c *Client) Pages(ctx context.Context, url string, opts ...anyfeed.Option) iter.Seq2[*anyfeed.Feed, error] {
	return func(yield func(*anyfeed.Feed, error) bool) {
		if err := c.walk(ctx, url, opts, func(page *anyfeed.Feed) bool { return yield(page, nil) }); err != nil {
			yield(nil, err)
		}
	}
}

func (c *Client) walk(ctx context.Context, url string, opts []anyfeed.Option, yield func(*anyfeed.Feed) bool) error {
	first, err := parseURL(url)
	if err != nil {
		return err
	}
	limit, seen := orDefault(c.MaxPages, 100), map[string]bool{}
	for pages, next := 0, first; !seen[withoutUser(next).String()]; pages++ {
		if pages == limit {
			return fmt.Errorf("%s: %w: Client.MaxPages: there are more than %d pages", publicPart(first), anyfeed.ErrLimit, limit)
		}
		x := exchange{start: next}
		page, _, err := c.fetchFeed(ctx, &x, opts)
		final := withoutUser(x.final).String()
		if err != nil || seen[final] {
			return err
		}
		seen[withoutUser(next).String()], seen[final] = true, true

		link, found := page.FindLink("next")
		if !found {
			link, found = page.FindLink("prev-archive")
		}
		if stopped := page.Stopped; !yield(page) || !found || stopped {
			return nil
		}
		if next, err = resolve(x.final, link.URL); err != nil {
			return fmt.Errorf("%s: the next page has a %w", publicPart(x.final), err)
		}
		next = withCredentials(next, first)
	}
	return nil
}
