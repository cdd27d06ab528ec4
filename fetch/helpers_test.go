package fetch_test

import (
	"context"
	"crypto/tls"
	"crypto/x509"
	"fmt"
	"net"
	"net/http"
	"net/http/httptest"
	"net/netip"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"github.com/anyfeed-go/anyfeed"
	"github.com/anyfeed-go/anyfeed/fetch"
)

const oneItem = `<item><title>One</title><enclosure url="one.mp3"/></item>`

func feed(channel string) string {
	return `<rss xmlns:atom="http://www.w3.org/2005/Atom"><channel><title>Show</title>` + channel + `</channel></rss>`
}

// reply answers with a status, a body and pairs of header names and values.
func reply(status int, body string, header ...string) http.HandlerFunc {
	return func(w http.ResponseWriter, _ *http.Request) {
		for i := 0; i < len(header); i += 2 {
			w.Header().Add(header[i], header[i+1])
		}
		w.WriteHeader(status)
		fmt.Fprint(w, body)
	}
}

func redirect(status int, location string) http.HandlerFunc {
	return reply(status, "", "Location", location)
}

// site is a server whose pages can change, and which keeps the last request to each.
type site struct {
	*httptest.Server
	pages, requests    sync.Map
	asked, connections atomic.Int64
}

func (s *site) set(path string, handler http.HandlerFunc) string {
	s.pages.Store(path, handler)
	if s.Server == nil {
		return "http://127.0.0.1" + path // for inMemory
	}
	return s.URL + path
}

func (s *site) header(t *testing.T, path string) http.Header {
	t.Helper()
	header, asked := s.requests.Load(path)
	require.True(t, asked, path)
	return header.(http.Header)
}

func (s *site) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	s.asked.Add(1)
	s.requests.Store(r.URL.Path, r.Header)
	if handler, found := s.pages.Load(r.URL.Path); found {
		handler.(http.HandlerFunc)(w, r)
	} else {
		http.NotFound(w, r)
	}
}

func newSite(t *testing.T) *site {
	t.Helper()
	s := unstartedSite(t)
	s.Start()
	return s
}

// newTLSSite speaks HTTP/2, and comes with the Transport that a caller would write to trust it.
func newTLSSite(t *testing.T) (*site, *http.Transport) {
	t.Helper()
	s := unstartedSite(t)
	s.EnableHTTP2 = true
	s.StartTLS()
	roots := x509.NewCertPool()
	roots.AddCert(s.Certificate())
	return s, &http.Transport{TLSClientConfig: &tls.Config{RootCAs: roots}}
}

func unstartedSite(t *testing.T) *site {
	t.Helper()
	s := new(site)
	s.Server = httptest.NewUnstartedServer(s)
	s.Config.ConnState = func(_ net.Conn, state http.ConnState) {
		if state == http.StateNew {
			s.connections.Add(1)
		}
	}
	t.Cleanup(s.Close)
	return s
}

func only(prefix string) []netip.Prefix { return []netip.Prefix{netip.MustParsePrefix(prefix)} }

func mustPoll(t *testing.T, client *fetch.Client, state fetch.State, opts ...anyfeed.Option) fetch.Result {
	t.Helper()
	result, err := client.Poll(t.Context(), state, opts...)
	require.NoError(t, err)
	return result
}

// dated is an item for each time.
func dated(times ...time.Time) string {
	var items strings.Builder
	for _, t := range times {
		fmt.Fprintf(&items, "<item><guid>%d</guid><pubDate>%s</pubDate></item>", t.Unix(), t.Format(time.RFC1123Z))
	}
	return items.String()
}

// every is n items a gap apart, of which the newest is this old.
func every(gap time.Duration, n int, age time.Duration) string {
	var times []time.Time
	for i := range n {
		times = append(times, time.Now().Add(-age-time.Duration(i)*gap))
	}
	return dated(times...)
}

const day = 24 * time.Hour

// advance moves synctest's clock, and takes no real time.
func advance(d time.Duration) { <-time.After(d) }

func withUser(url string) string { return strings.Replace(url, "://", "://user:s3cret@", 1) }

func local() *fetch.Client { return &fetch.Client{AllowPrivate: true} }

// pipes is a listener with no socket, so that a server can run under synctest's clock.
type pipes chan net.Conn

func (p pipes) Accept() (net.Conn, error) {
	if conn, open := <-p; open {
		return conn, nil
	}
	return nil, net.ErrClosed
}
func (p pipes) Close() error   { close(p); return nil }
func (p pipes) Addr() net.Addr { return &net.UnixAddr{Name: "pipe"} }

// inMemory returns a client whose every connection, whatever the host, is a pipe to handler.
func inMemory(t *testing.T, handler http.Handler) *fetch.Client {
	t.Helper()
	listener := make(pipes)
	server := &http.Server{Handler: handler}
	go func() { _ = server.Serve(listener) }()
	transport := &http.Transport{DialContext: func(context.Context, string, string) (net.Conn, error) {
		ours, theirs := net.Pipe()
		listener <- theirs
		return ours, nil
	}}
	t.Cleanup(func() {
		transport.CloseIdleConnections()
		require.NoError(t, server.Close())
	})
	return &fetch.Client{AllowPrivate: true, Transport: transport}
}
