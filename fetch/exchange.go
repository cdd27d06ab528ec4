package fetch

import (
	"cmp"
	"context"
	"fmt"
	"io"
	"net/http"
	"net/url"
	"time"

	"github.com/anyfeed-go/anyfeed"
)

const acceptFeeds = "application/rss+xml, application/atom+xml, application/feed+json, " +
	"application/rdf+xml;q=0.9, application/xml;q=0.9, text/xml;q=0.9, application/json;q=0.8, */*;q=0.1"

// exchange is a GET request with its redirects.
type exchange struct {
	start              *url.URL
	accept             string
	etag, lastModified string

	final       *url.URL
	moved       *url.URL    // where the permanent redirects at the start led, if there were any
	header      http.Header // of the last response
	notModified bool
}

// run follows x to its end, and passes the body, if there is one, to read.
func (c *Client) run(ctx context.Context, x *exchange, read func(body io.Reader) error) error {
	ctx, cancel := context.WithTimeout(ctx, orDefault(c.Timeout, time.Minute))
	defer cancel()
	x.final = x.start
	response, err := c.follow(ctx, x)
	if err == nil {
		err = x.receive(response, read)
		_ = response.Body.Close()
	}
	if err != nil {
		return explain(ctx, err, x.start, x.final)
	}
	return nil
}

// follow does the redirects itself: http.Client would copy the first hop's headers to the others, and add a Referer.
func (c *Client) follow(ctx context.Context, x *exchange) (*http.Response, error) {
	transport, err := c.transport()
	if err != nil {
		return nil, err
	}
	limit, permanent := orDefault(c.MaxRedirects, 10), true
	for redirects := 0; ; redirects++ {
		response, err := transport.RoundTrip(c.request(ctx, x))
		if err != nil {
			return nil, err
		}
		status, location := response.StatusCode, response.Header.Get("Location")
		if !isRedirect(status) || location == "" {
			return response, nil
		}
		_ = response.Body.Close()
		if redirects == limit {
			return nil, fmt.Errorf("%w: Client.MaxRedirects: there are more than %d redirects", anyfeed.ErrLimit, limit)
		}
		next, err := resolve(x.final, location)
		if err != nil {
			return nil, fmt.Errorf("redirect to a %w", err)
		}
		x.final = withCredentials(withCredentials(next, x.final), x.start)
		if permanent = permanent && (status == http.StatusMovedPermanently || status == http.StatusPermanentRedirect); permanent {
			x.moved = x.final
		}
	}
}

func isRedirect(status int) bool {
	switch status {
	case http.StatusMovedPermanently, http.StatusFound, http.StatusSeeOther, http.StatusTemporaryRedirect, http.StatusPermanentRedirect:
		return true
	}
	return false
}

func (c *Client) request(ctx context.Context, x *exchange) *http.Request {
	request := (&http.Request{Method: http.MethodGet, URL: withoutUser(x.final), Header: http.Header{
		"User-Agent":      {cmp.Or(c.UserAgent, defaultUserAgent)},
		"Accept":          {x.accept},
		"Accept-Encoding": {"gzip"},
	}}).WithContext(ctx)
	if x.etag != "" {
		request.Header.Set("If-None-Match", x.etag)
	}
	if x.lastModified != "" {
		request.Header.Set("If-Modified-Since", x.lastModified)
	}
	if user := x.final.User; user != nil {
		password, _ := user.Password()
		request.SetBasicAuth(user.Username(), password)
	}
	if c.Header != nil {
		for name, values := range c.Header(withoutUser(x.final)) {
			request.Header[http.CanonicalHeaderKey(name)] = values
		}
	}
	return request
}

func (x *exchange) receive(response *http.Response, read func(io.Reader) error) error {
	x.header = response.Header
	switch status := response.StatusCode; {
	case status == http.StatusNotModified && x.etag+x.lastModified != "":
		x.notModified = true
		return nil
	case status != http.StatusOK && status != http.StatusNonAuthoritativeInfo:
		return &StatusError{Code: status}
	}
	return readBody(response, read)
}

// fetchFeed returns no feed if the answer is "not modified".
func (c *Client) fetchFeed(ctx context.Context, x *exchange, opts []anyfeed.Option) (feed *anyfeed.Feed, err error) {
	x.accept = acceptFeeds
	err = c.run(ctx, x, func(body io.Reader) (err error) {
		known := []anyfeed.Option{anyfeed.WithBaseURL(x.final.String()), anyfeed.WithContentType(x.header.Get("Content-Type"))}
		feed, err = anyfeed.Parse(body, append(known, opts...)...)
		return err
	})
	return feed, err
}
