package fetch

import (
	"context"
	"io"
	"net/http"
)

// HTTPClient returns a client for artwork and audio, with the same guard, proxy, headers and limit on redirects.
// A download may be of any size and take any time: Timeout bounds each wait for the server instead.
func (c *Client) HTTPClient() *http.Client {
	return &http.Client{Transport: roundTripFunc(c.download), CheckRedirect: c.checkRedirect}
}

// checkRedirect takes back what http.Client is too free with.
func (c *Client) checkRedirect(request *http.Request, via []*http.Request) error {
	first := via[0]
	if first.Header.Get("Referer") == "" {
		request.Header.Del("Referer") // it would show a private feed's token
	}
	if !mayShareSecrets(first.URL, request.URL) {
		request.Header.Del("Authorization")
		request.Header.Del("Cookie")
	}
	request.URL = withCredentials(request.URL, first.URL)
	return c.checkRedirects(len(via))
}

func (c *Client) download(request *http.Request) (*http.Response, error) {
	ctx, clock := startCountdown(request.Context(), c.timeout())
	request = request.Clone(ctx)
	if request.Header == nil {
		request.Header = http.Header{}
	}
	response, err := c.send(request)
	if err != nil {
		defer clock.end()
		return nil, markTimeout(ctx, err)
	}
	clock.timer.Stop()
	response.Body = &watchedBody{response.Body, ctx, clock, c}
	return response, nil
}

// watchedBody gives each read the whole timeout.
type watchedBody struct {
	body   io.ReadCloser
	ctx    context.Context
	clock  *countdown
	client *Client
}

func (b *watchedBody) Read(p []byte) (int, error) {
	b.clock.timer.Reset(b.client.timeout())
	defer b.clock.timer.Stop()
	n, err := b.body.Read(p)
	if err != nil && err != io.EOF { //nolint:errorlint // a reader's end is io.EOF itself
		err = markTimeout(b.ctx, err)
	}
	return n, err
}

func (b *watchedBody) Close() error {
	defer b.clock.end()
	return b.body.Close()
}
