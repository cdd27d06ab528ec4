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
	"net/url"
	"sync/atomic"
	"time"

	"github.com/anyfeed-go/anyfeed"
)

// Client fetches feeds. The zero value works, and a zero field has its default.
// It is safe for concurrent use.
type Client struct {
	// AllowPrivate allows loopback, private, link-local and other special addresses.
	// Only then is a proxy from the environment used, since behind one no address can be checked.
	AllowPrivate bool
	// Header returns the caller's own headers for a URL, which replace the default ones.
	// It is asked for each hop, so that a secret goes only where it is meant to.
	Header func(*url.URL) http.Header
	// UserAgent should name the app and a way to reach its maker.
	UserAgent string
	// Timeout covers a whole exchange, from the first dial to the last byte. The default is one minute.
	Timeout time.Duration
	// Transport replaces the default one. Unless AllowPrivate is set, it must be an *http.Transport
	// with no proxy or dialer of its own, and a copy of it that checks addresses is used.
	Transport http.RoundTripper

	// MaxRedirects is 10 by default, and MaxPages, for Pages, is 100.
	MaxRedirects, MaxPages int
	// Concurrency is how many feeds PollAll fetches at once, 32 by default.
	// PerHost is how many of them may be on one host, 4 by default.
	Concurrency, PerHost int
	// MinInterval and MaxInterval bound the time to State.NextPoll. The defaults are 15 minutes and 24 hours.
	MinInterval, MaxInterval time.Duration

	guarded atomic.Pointer[guardedCopy]
}

const defaultUserAgent = "anyfeed/1 (+https://github.com/anyfeed-go/anyfeed)"

// orDefault takes a negative setting for an unset one.
func orDefault[T int | time.Duration](setting, fallback T) T {
	return cmp.Or(max(setting, 0), fallback)
}

// Get fetches and parses one feed with the zero Client.
func Get(ctx context.Context, url string, opts ...anyfeed.Option) (*anyfeed.Feed, error) {
	return new(Client).Get(ctx, url, opts...)
}

// Get fetches and parses one feed.
func (c *Client) Get(ctx context.Context, url string, opts ...anyfeed.Option) (*anyfeed.Feed, error) {
	result, err := c.Poll(ctx, State{URL: url}, opts...)
	return result.Feed, err
}
