package main

import (
	"context"
	"errors"
	"fmt"
	"iter"
	"os"
	"strings"

	"github.com/anyfeed-go/anyfeed"
	"github.com/anyfeed-go/anyfeed/internal/urlref"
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
func (c *command) loadAll(ctx context.Context, sources []string) iter.Seq[loaded] {
	return func(yield func(loaded) bool) {
		pending, started := make([]chan loaded, len(sources)), 0
		for i, source := range sources {
			for ; started < min(i+fetchAhead, len(sources)); started++ {
				if url := sources[started]; c.discover || isURL(url) {
					done := make(chan loaded, 1)
					pending[started] = done
					go func() { done <- c.loadURL(ctx, url) }()
				}
			}
			var result loaded
			if pending[i] == nil {
				result = c.loadFile(source)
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

// isURL leaves C:\feed.xml and notes:2024.xml to be files.
func isURL(source string) bool {
	scheme := urlref.Scheme(source)
	rest := strings.TrimPrefix(source[len(scheme):], ":")
	return len(scheme) > 1 && (strings.HasPrefix(rest, "//") || urlref.IsWeb(rest))
}

func (c *command) loadFile(path string) loaded {
	result, input := loaded{name: "standard input"}, c.stdin
	if path != "-" {
		file, err := os.Open(path)
		if err != nil {
			return loaded{err: err}
		}
		defer file.Close()
		result.name, input = path, file
	}
	if result.feed, result.err = anyfeed.Parse(input, c.options...); result.err != nil {
		result.err = fmt.Errorf("%s: %w", result.name, result.err)
	}
	return result
}

func (c *command) loadURL(ctx context.Context, url string) loaded {
	result := loaded{name: urlref.WithoutQuery(url)}
	if at := strings.LastIndexByte(result.name, '@'); at >= 0 {
		result.name = result.name[at+1:]
	}
	if c.discover {
		if result.offered, result.err = c.client.Discover(ctx, url); result.err == nil && len(result.offered) == 0 {
			result.err = fmt.Errorf("%s: the page offers no feed", result.name)
		}
		return result
	}
	if result.feed, result.err = c.client.Get(ctx, url, c.options...); errors.Is(result.err, anyfeed.ErrNotFeed) {
		result.offered, _ = c.client.Discover(ctx, url) // the first error is the one to report
	}
	return result
}
