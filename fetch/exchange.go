package fetch

import (
	"context"
	"fmt"
	"io"
	"net/http"
	"net/http/cookiejar"
	"net/url"
	"time"

	"github.com/anyfeed-go/anyfeed"
)

// exchange is a GET request with its redirects.
type exchange struct {
	start      *url.URL
	accept     string
	validators validators
	turn       *turn // nil outside PollAll

	clock   *countdown
	cookies *cookiejar.Jar // nil until one is set

	asked       bool // a request has been sent
	final       *url.URL
	moved       *url.URL    // where the permanent redirects at the start led, if there were any
	status      int         // of the last response, or 0 if the last request got none
	header      http.Header // of the same
	notModified bool
}

// run follows x to its end, and passes the body, if there is one, to read.
func (c *Client) run(ctx context.Context, x *exchange, read func(ctx context.Context, body io.Reader) error) error {
	ctx, x.clock = startCountdown(ctx, c.timeout())
	defer x.clock.end()
	x.final = x.start
	if err := c.follow(ctx, x, read); err != nil {
		return explain(ctx, err, x.start, x.final)
	}
	return nil
}

// follow does the redirects itself: http.Client would copy the first hop's headers to the others, and add a Referer.
func (c *Client) follow(ctx context.Context, x *exchange, read func(context.Context, io.Reader) error) error {
	for redirects, permanent := 0, true; ; {
		if err := c.hop(ctx, x, read); err != nil {
			return err
		}
		switch location := x.header.Get("Location"); {
		case x.notModified, hasDocument(x.status):
			return nil
		case x.status == http.StatusNotAcceptable && x.accept != acceptAnything:
			x.accept = acceptAnything // some servers refuse a list that they don't understand
		case isRedirect(x.status) && location != "":
			redirects++
			if err := c.checkRedirects(redirects); err != nil {
				return err
			}
			permanent = permanent && (x.status == http.StatusMovedPermanently || x.status == http.StatusPermanentRedirect)
			if err := x.redirect(location, permanent); err != nil {
				return err
			}
		default:
			return &StatusError{Code: x.status}
		}
	}
}

const acceptAnything = "*/*"

func hasDocument(status int) bool {
	return status == http.StatusOK || status == http.StatusNonAuthoritativeInfo
}

func isRedirect(status int) bool {
	switch status {
	case http.StatusMovedPermanently, http.StatusFound, http.StatusSeeOther, http.StatusTemporaryRedirect, http.StatusPermanentRedirect:
		return true
	}
	return false
}

func (c *Client) checkRedirects(count int) error {
	if limit := orDefault(c.MaxRedirects, 10); count > limit {
		return fmt.Errorf("%w: Client.MaxRedirects: there are more than %d redirects", anyfeed.ErrLimit, limit)
	}
	return nil
}

func (x *exchange) redirect(location string, permanent bool) error {
	next, err := resolve(x.final, location)
	if err != nil {
		return fmt.Errorf("redirect to a %w", err)
	}
	x.keepCookies()
	x.final = withCredentials(withCredentials(next, x.final), x.start)
	if x.final.String() == x.start.String() {
		x.moved = nil // it only went to get a cookie
	} else if permanent {
		x.moved = x.final
	}
	return nil
}

// keepCookies is for the sites that redirect to a page that sets a cookie, and back.
func (x *exchange) keepCookies() {
	if cookies := (&http.Response{Header: x.header}).Cookies(); len(cookies) > 0 {
		if x.cookies == nil {
			x.cookies, _ = cookiejar.New(nil) // it never fails
		}
		x.cookies.SetCookies(x.final, cookies)
	}
}

// hop makes one request to x.final.
func (c *Client) hop(ctx context.Context, x *exchange, read func(context.Context, io.Reader) error) error {
	x.status, x.header = 0, nil
	if x.turn != nil {
		leave, err := x.turn.enter(ctx, x)
		if err != nil {
			return err
		}
		defer leave()
	}
	if err := ctx.Err(); err != nil {
		return err
	}
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()
	request := x.request(ctx)
	conditional := x.validators.addTo(request.Header, x.final)
	x.asked = true
	response, err := c.send(request)
	if err != nil {
		return err
	}
	defer response.Body.Close()
	x.status, x.header = response.StatusCode, response.Header
	x.notModified = conditional && x.status == http.StatusNotModified
	if x.turn != nil {
		x.turn.noteAnswer(x)
	}
	if hasDocument(x.status) {
		return readBody(response, func(body io.Reader) error { return read(ctx, body) })
	}
	drain(response, cancel)
	return nil
}

func (x *exchange) request(ctx context.Context) *http.Request {
	request := (&http.Request{Method: http.MethodGet, URL: withoutUser(x.final), Header: http.Header{
		"Accept":          {x.accept},
		"Accept-Encoding": {"gzip"},
	}}).WithContext(ctx)
	if user := x.final.User; user != nil {
		password, _ := user.Password()
		request.SetBasicAuth(user.Username(), password)
	}
	if x.cookies != nil {
		for _, cookie := range x.cookies.Cookies(x.final) {
			request.AddCookie(cookie)
		}
	}
	return request
}

// drain reads a body that nobody wants, so that its connection can be used again, unless a new one is cheaper.
func drain(response *http.Response, cancel context.CancelFunc) {
	const maxSize, maxTime = 256 << 10, time.Second
	if response.Body != http.NoBody && response.ContentLength < maxSize {
		defer time.AfterFunc(maxTime, cancel).Stop()
		_, _ = io.CopyN(io.Discard, response.Body, maxSize)
	}
}
