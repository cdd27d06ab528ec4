package main

import (
	"errors"
	"fmt"
	"io"
	"net/netip"
	"net/url"
	"os"
	"strings"

	"github.com/anyfeed-go/anyfeed"
	"github.com/anyfeed-go/anyfeed/internal/redact"
	"github.com/anyfeed-go/anyfeed/internal/urlref"
	"github.com/anyfeed-go/anyfeed/opml"
)

// source is a feed to read.
type source struct {
	address string // a URL, a path, or "-"
	isURL   bool
	trusted bool // the user typed it, or has given -private
}

// reach is how far a request and its redirects may go.
type reach int

const (
	public reach = iota
	publicAndLoopback
	anywhere
	reaches // how many there are
)

var loopback = []netip.Prefix{netip.MustParsePrefix("127.0.0.0/8"), netip.MustParsePrefix("::1/128")}

// reachAt gives the reach of a source that is now at this address. A list may be a stranger's, so it leads to
// this machine only where it says so in plain sight: never by a name that resolves here, or by a redirect.
func (s source) reachAt(address string) reach {
	switch {
	case s.trusted:
		return anywhere
	case spellsLoopback(s.address) && spellsLoopback(address):
		return publicAndLoopback
	}
	return public
}

func spellsLoopback(address string) bool {
	origin, _ := urlref.Split(address)
	u, err := url.Parse(origin)
	if err != nil {
		return false
	}
	ip, _ := netip.ParseAddr(u.Hostname())
	return ip.IsLoopback() || strings.EqualFold(u.Hostname(), "localhost")
}

// isURL leaves C:\feed.xml and notes:2024.xml to be files.
func isURL(source string) bool {
	scheme := urlref.Scheme(source)
	rest := strings.TrimPrefix(source[len(scheme):], ":")
	return len(scheme) > 1 && (strings.HasPrefix(rest, "//") || urlref.IsWeb(rest))
}

// sources returns those that were typed, and then each feed of the lists once.
func (c *command) sources() (sources []source) {
	seen := map[string]bool{}
	for _, address := range c.typed {
		sources, seen[urlKey(address)] = append(sources, source{address, c.discover || isURL(address), true}), true
	}
	for _, path := range c.lists {
		subscriptions, err := c.readList(path)
		if err != nil {
			c.report(loaded{err: err})
		}
		for _, subscription := range subscriptions {
			if key := urlKey(subscription.URL); !seen[key] {
				sources, seen[key] = append(sources, source{subscription.URL, true, c.private}), true
			}
		}
	}
	return sources
}

// urlKey is the same for the spellings of a URL that make the same request.
func urlKey(address string) string {
	u, err := url.Parse(urlref.Escape(urlref.Clean(address)))
	if err != nil {
		return address
	}
	u.Host, u.Fragment = strings.ToLower(u.Host), ""
	return u.String()
}

func (c *command) readList(path string) ([]opml.Subscription, error) {
	if isURL(path) {
		return nil, errors.New(redact.URL(path) + ": -opml takes a file, or - for standard input")
	}
	name, input, err := c.open(path)
	if err != nil {
		return nil, err
	}
	defer input.Close()
	list, err := opml.Parse(input)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", name, err)
	}
	for _, warning := range list.Warnings {
		// Only these mean that a feed is left out. Cron would mail the mere repairs after every run.
		if warning.Code == anyfeed.WarnValue || warning.Code == anyfeed.WarnUnsafeURL {
			c.warn(name, warning.String())
		}
	}
	subscriptions := list.Subscriptions()
	if list.Truncated {
		return subscriptions, errors.New(name + ": the list is cut off, so feeds may be missing")
	} else if len(subscriptions) == 0 {
		c.warn(name, "the list has no feeds")
	}
	return subscriptions, nil
}

func (c *command) open(path string) (name string, input io.ReadCloser, err error) {
	if path == "-" {
		return "standard input", io.NopCloser(c.stdin), nil
	}
	input, err = os.Open(path)
	return path, input, err
}
