// Package fetch gets feeds over HTTP, the way a good poller does.
//
// [Get] fetches one feed. [Client.Poll] and [Client.PollAll] add conditional
// requests, moves and a schedule, all kept in a [State] that the caller stores.
//
// The defaults suit URLs that come from strangers: private addresses are refused,
// time and size are bounded, and credentials go only to their own origin.
package fetch

import (
	"cmp"
	"context"
	"net/http"
	"net/netip"
	"net/url"
	"time"

	"github.com/anyfeed-go/anyfeed"
)

// Client fetches feeds. The zero value works, and a zero field has its default.
// It is safe for concurrent use. Keep one, since it holds connections and knows which hosts are busy.
type Client struct {
	// Allow lists the loopback, private and other special addresses that may be reached.
	Allow []netip.Prefix
	// AllowPrivate allows all of them.
	AllowPrivate bool
	// Proxy picks the proxy for a request, or nil for none. The default is http.ProxyFromEnvironment.
	// The target is checked before the proxy is asked. The proxy's own address may be private.
	Proxy func(*http.Request) (*url.URL, error)
	// Transport is for TLS settings and the like. An *http.Transport with no dialer is copied, and the copy
	// gets the guard, the proxy and health checks. Any other is used as it is, and so needs AllowPrivate.
	Transport http.RoundTripper
	// Wrap puts tracing, metrics or a cache around the guarded transport. It is called once, and its result sees every hop.
	Wrap func(http.RoundTripper) http.RoundTripper

	// Header returns the caller's own headers for a URL, which replace the default ones.
	// It is asked for each hop, so that a secret goes only where it is meant to.
	Header func(*url.URL) http.Header
	// UserAgent should name the app and a way to reach its maker.
	UserAgent string
	// ParseOptions gives one feed its own options, after those passed to Poll or PollAll.
	// It is called in the goroutine that calls them, so it needs no lock against the loop over the results.
	ParseOptions func(State) []anyfeed.Option

	// Timeout covers a whole exchange, from the first dial to the last byte. The default is one minute.
	Timeout time.Duration
	// MaxRedirects is 10 by default, and MaxPages, for Pages, is 100.
	MaxRedirects, MaxPages int
	// Concurrency is how many feeds PollAll fetches at once, 32 by default.
	// PerHost is how many of them may be on one host, 4 by default.
	Concurrency, PerHost int
	// MinInterval and MaxInterval bound the time to State.NextPoll. The defaults are 15 minutes and 24 hours.
	// Only a server's Retry-After can exceed MaxInterval.
	MinInterval, MaxInterval time.Duration
	// Rests is where PollAll notes the hosts that ask to be left alone, if you want to store them or to share them
	// between clients. By default they last as long as the Client.
	Rests *Rests

	network  network
	ownRests Rests
}

func (c *Client) rests() *Rests { return cmp.Or(c.Rests, &c.ownRests) }

const defaultUserAgent = "anyfeed/1 (+https://github.com/anyfeed-go/anyfeed)"

// orDefault takes a negative setting for an unset one.
func orDefault[T int | time.Duration](setting, fallback T) T {
	return cmp.Or(max(setting, 0), fallback)
}

func (c *Client) timeout() time.Duration     { return orDefault(c.Timeout, time.Minute) }
func (c *Client) minInterval() time.Duration { return orDefault(c.MinInterval, 15*time.Minute) }
func (c *Client) maxInterval() time.Duration {
	return orDefault(c.MaxInterval, max(c.minInterval(), day))
}

// Get fetches and parses one feed with the zero Client.
func Get(ctx context.Context, url string, opts ...anyfeed.Option) (*anyfeed.Feed, error) {
	return new(Client).Get(ctx, url, opts...)
}

// Get fetches and parses one feed.
func (c *Client) Get(ctx context.Context, url string, opts ...anyfeed.Option) (*anyfeed.Feed, error) {
	start, err := parseURL(url)
	if err != nil {
		return nil, err
	}
	feed, _, err := c.fetchFeed(ctx, &exchange{start: start}, opts)
	return feed, err
}
