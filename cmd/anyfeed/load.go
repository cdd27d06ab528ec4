package main

import (
	"context"
	"errors"
	"fmt"
	"iter"
	"slices"

	"github.com/anyfeed-go/anyfeed"
	"github.com/anyfeed-go/anyfeed/internal/redact"
)

// fetchAhead is how many sources may be under way or waiting to be printed.
const fetchAhead = 8

// loaded is what one source gave.
type loaded struct {
	name    string // without a URL's secrets
	feed    *anyfeed.Feed
	offered []anyfeed.Link
	err     error
}

// loadAll yields the sources in order. URLs are fetched ahead; files wait their turn, to save memory.
func (c *command) loadAll(ctx context.Context, sources []source) iter.Seq[loaded] {
	return func(yield func(loaded) bool) {
		pending, started := make([]chan loaded, len(sources)), 0
		for i, source := range sources {
			for ; started < min(i+fetchAhead, len(sources)); started++ {
				if next := sources[started]; next.isURL {
					done := make(chan loaded, 1)
					pending[started] = done
					go func() { done <- c.loadURL(ctx, next) }()
				}
			}
			var result loaded
			if pending[i] == nil {
				result = c.loadFile(source.address)
			} else {
				c.progress(fmt.Sprintf("fetching %d of %d…", i+1, len(sources)))
				result = <-pending[i]
				c.progress("")
			}
			if !yield(result) {
				return
			}
		}
	}
}

func (c *command) progress(text string) {
	if c.onTerminal {
		fmt.Fprintf(c.stderr, "\r%-30s\r", text)
	}
}

func (c *command) loadFile(path string, options ...anyfeed.Option) loaded {
	name, input, err := c.open(path)
	if err != nil {
		return loaded{err: err}
	}
	defer input.Close()
	feed, err := anyfeed.Parse(input, slices.Concat(c.options, options)...)
	if err != nil {
		err = fmt.Errorf("%s: %w", name, err)
	}
	return loaded{name: name, feed: feed, err: err}
}

func (c *command) loadURL(ctx context.Context, s source) loaded {
	url, client := s.address, &c.clients[s.reachAt(s.address)]
	result := loaded{name: redact.URL(url)}
	if c.discover {
		if result.offered, result.err = client.Discover(ctx, url); result.err == nil && len(result.offered) == 0 {
			result.err = fmt.Errorf("%s: the page offers no feed", result.name)
		}
		return result
	}
	if result.feed, result.err = client.Get(ctx, url, c.options...); errors.Is(result.err, anyfeed.ErrNotFeed) {
		result.offered, _ = client.Discover(ctx, url) // the first error is the one to report
	}
	return result
}
