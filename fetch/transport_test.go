package fetch_test

import (
	"crypto/tls"
	"errors"
	"io"
	"net"
	"net/http"
	"net/http/httptest"
	"net/netip"
	"net/url"
	"slices"
	"strings"
	"sync"
	"testing"
	"testing/synctest"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/anyfeed-go/anyfeed"
	"github.com/anyfeed-go/anyfeed/fetch"
)

// proxy notes what it is asked for. It answers plain requests itself, and tunnels to one site whatever the target.
type proxy struct {
	site  *site
	mutex sync.Mutex
	asked []string
}

func newProxy(t *testing.T, s *site) (*proxy, *url.URL) {
	t.Helper()
	p := &proxy{site: s}
	server := httptest.NewServer(p)
	t.Cleanup(server.Close)
	return p, &url.URL{Scheme: "http", Host: server.Listener.Addr().String()}
}

func (p *proxy) take() []string {
	p.mutex.Lock()
	defer p.mutex.Unlock()
	asked := p.asked
	p.asked = nil
	return asked
}

func (p *proxy) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	p.mutex.Lock()
	p.asked = append(p.asked, r.Method+" "+r.Host)
	p.mutex.Unlock()
	switch {
	case p.site == nil:
		reply(http.StatusBadGateway, "")(w, r)
	case r.Method == http.MethodConnect:
		p.tunnel(w)
	default:
		p.site.ServeHTTP(w, r)
	}
}

func (p *proxy) tunnel(w http.ResponseWriter) {
	server, err := net.Dial("tcp", p.site.Listener.Addr().String())
	if err != nil {
		panic(err)
	}
	defer server.Close()
	client, _, err := http.NewResponseController(w).Hijack()
	if err != nil {
		panic(err)
	}
	defer client.Close()
	_, _ = io.WriteString(client, "HTTP/1.1 200 OK\r\n\r\n")
	go func() { _, _ = io.Copy(server, client) }()
	_, _ = io.Copy(client, server)
}

func TestTheTargetIsCheckedBeforeTheProxyIsAsked(t *testing.T) {
	s := newSite(t)
	s.set("/feed", reply(200, feed("")))
	s.set("/inward", redirect(302, "http://private.example/feed"))
	p, address := newProxy(t, s)
	for _, client := range []*fetch.Client{
		{Allow: only("127.0.0.2/32"), Proxy: http.ProxyURL(address)},
		{Allow: only("127.0.0.2/32"), Transport: &http.Transport{Proxy: http.ProxyURL(address)}},
	} {
		mustPoll(t, client, fetch.State{URL: "http://allowed.example/feed"})
		mustPoll(t, client, fetch.State{URL: "http://unknown.example/feed"})
		for _, url := range []string{"http://127.0.0.2/inward", "http://127.0.0.3/", "https://private.example/", "http://localhost/", address.String()} {
			_, err := client.Get(t.Context(), url)
			require.ErrorIs(t, err, fetch.ErrRefusedAddress, url)
		}
		assert.Equal(t, []string{"GET allowed.example", "GET unknown.example", "GET 127.0.0.2"}, p.take())
	}
}

// exceptLoopback lets a guarded client reach a site by name, while the site's own address stays refused.
func exceptLoopback(proxy *url.URL) func(*http.Request) (*url.URL, error) {
	return func(r *http.Request) (*url.URL, error) {
		if r.URL.Hostname() == "127.0.0.1" {
			return nil, nil
		}
		return proxy, nil
	}
}

func TestAProxysAddressIsNoExceptionForFeeds(t *testing.T) {
	s := newSite(t)
	s.set("/feed", reply(200, feed("")))
	p, address := newProxy(t, s)
	client := &fetch.Client{Proxy: exceptLoopback(address)}
	mustPoll(t, client, fetch.State{URL: "http://unknown.example/feed"})
	_, err := client.Get(t.Context(), address.String()+"/feed")
	require.ErrorIs(t, err, fetch.ErrRefusedAddress)
	assert.Len(t, p.take(), 1)
}

func TestTheEnvironmentsProxyIsTheDefault(t *testing.T) {
	for _, client := range []*fetch.Client{{}, {AllowPrivate: true}, {Transport: new(http.Transport)}} {
		for _, url := range []string{"http://unknown.example/", "https://unknown.example/"} {
			_, err := client.Get(t.Context(), url)
			require.ErrorContains(t, err, "Bad Gateway")
		}
		assert.Equal(t, []string{"GET unknown.example", "CONNECT unknown.example:443"}, environmentProxy.take())
	}
	_, err := fetch.Get(t.Context(), "https://private.example/")
	require.ErrorIs(t, err, fetch.ErrRefusedAddress)
	assert.Empty(t, environmentProxy.take())
}

func protocolFeed(w http.ResponseWriter, r *http.Request) {
	reply(200, feed("<description>"+r.Proto+"</description>"))(w, r)
}

func TestOwnTransportOnHTTP2(t *testing.T) {
	s, trusting := newTLSSite(t)
	url := s.set("/feed", protocolFeed)
	used := trusting.Clone()
	used.ForceAttemptHTTP2 = true
	offering := used.Clone() // it offers h2, as a copy of any Transport without TLS settings does
	offering.ForceAttemptHTTP2 = false
	onlyHTTP1 := trusting.Clone()
	onlyHTTP1.TLSNextProto = map[string]func(string, *tls.Conn) http.RoundTripper{}

	for transport, want := range map[*http.Transport]anyfeed.HTML{trusting: "HTTP/2.0", used: "HTTP/2.0", offering: "HTTP/2.0", onlyHTTP1: "HTTP/1.1"} {
		client := &fetch.Client{Allow: only("127.0.0.1/32"), Transport: transport}
		s.connections.Store(0)
		for range 3 {
			assert.Equal(t, want, mustPoll(t, client, fetch.State{URL: url}).Feed.Description)
		}
		assert.EqualValues(t, 1, s.connections.Load())
		_, err := (&fetch.Client{Transport: transport}).Get(t.Context(), url)
		require.ErrorIs(t, err, fetch.ErrRefusedAddress)
	}
}

func TestHTTP2ThroughAProxy(t *testing.T) {
	s, transport := newTLSSite(t)
	s.set("/feed", protocolFeed)
	p, address := newProxy(t, s)
	transport.TLSClientConfig.ServerName = "127.0.0.1"
	client := &fetch.Client{Transport: transport, Proxy: http.ProxyURL(address)}
	assert.EqualValues(t, "HTTP/2.0", mustPoll(t, client, fetch.State{URL: "https://unknown.example/feed"}).Feed.Description)
	assert.Equal(t, []string{"CONNECT unknown.example:443"}, p.take())
}

type roundTripper func(*http.Request) (*http.Response, error)

func (f roundTripper) RoundTrip(r *http.Request) (*http.Response, error) { return f(r) }

func TestWrapSeesEveryHopAndKeepsTheGuard(t *testing.T) {
	s := newSite(t)
	s.set("/a", redirect(302, "/b"))
	s.set("/b", redirect(302, s.set("/c", reply(200, feed("")))))
	_, address := newProxy(t, s)
	var seen []string
	client := &fetch.Client{Proxy: exceptLoopback(address), Wrap: func(next http.RoundTripper) http.RoundTripper {
		seen = append(seen, "wrap")
		return roundTripper(func(r *http.Request) (*http.Response, error) {
			seen = append(seen, r.URL.Path)
			return next.RoundTrip(r)
		})
	}}
	for _, url := range []string{"http://unknown.example/a", "http://unknown.example/b"} {
		_, err := client.Get(t.Context(), url)
		require.ErrorIs(t, err, fetch.ErrRefusedAddress)
	}
	assert.Equal(t, []string{"wrap", "/a", "/b", "/c", "/b", "/c"}, seen)
}

func TestAWrongSettingIsNoFailureOfTheFeed(t *testing.T) {
	s := newSite(t)
	state := fetch.State{URL: s.set("/feed", reply(200, feed(""))), ETag: "1", Failures: 1}
	dialling := &http.Transport{DialContext: new(net.Dialer).DialContext}
	for _, c := range []struct {
		field  string
		client *fetch.Client
	}{
		{"Transport", &fetch.Client{Transport: dialling}},
		{"Transport", &fetch.Client{Transport: roundTripper(dialling.RoundTrip)}},
		{"Proxy", &fetch.Client{Transport: dialling, AllowPrivate: true, Proxy: http.ProxyURL(nil)}},
		{"Proxy", &fetch.Client{Proxy: func(*http.Request) (*url.URL, error) { return nil, errors.New("no list") }}},
		{"Proxy", &fetch.Client{Proxy: http.ProxyURL(&url.URL{Scheme: "ftp", Host: s.Listener.Addr().String()})}},
		{"Allow", &fetch.Client{Allow: []netip.Prefix{{}}}},
		{"Wrap", &fetch.Client{Wrap: func(http.RoundTripper) http.RoundTripper { return nil }}},
		{"UserAgent", &fetch.Client{UserAgent: "app\n"}},
		{"Header", &fetch.Client{Header: func(*url.URL) http.Header { return http.Header{"X-Key": {"s3cret\n"}} }}},
	} {
		results := 0
		for result, err := range c.client.PollAll(t.Context(), slices.Values([]fetch.State{state})) {
			require.ErrorIs(t, err, fetch.ErrBadSetting, c.field)
			require.ErrorContains(t, err, "Client."+c.field)
			assert.NotContains(t, err.Error(), "s3cret")
			assert.Equal(t, state, result.State)
			results++
		}
		assert.Equal(t, 1, results)
	}
	assert.Zero(t, s.asked.Load())
}

func TestAProxysFaultIsNoFailureOfTheFeed(t *testing.T) {
	server := httptest.NewServer(reply(http.StatusProxyAuthRequired, ""))
	defer server.Close()
	for scheme, want := range map[string]string{"http": "407", "https": "cannot be reached"} {
		client := &fetch.Client{Proxy: http.ProxyURL(&url.URL{Scheme: scheme, User: url.UserPassword("user", "s3cret"), Host: server.Listener.Addr().String()})}
		for _, state := range []fetch.State{{URL: "http://unknown.example/"}, {URL: "https://unknown.example/"}} {
			result, err := client.Poll(t.Context(), state)
			require.ErrorIs(t, err, fetch.ErrBadSetting)
			require.ErrorContains(t, err, want)
			assert.NotContains(t, err.Error(), "s3cret")
			assert.Equal(t, state, result.State)
		}
	}
}

func download(t *testing.T, client *fetch.Client, url string, header http.Header) (string, error) {
	t.Helper()
	request, err := http.NewRequestWithContext(t.Context(), http.MethodGet, url, nil)
	require.NoError(t, err)
	request.Header = header
	response, err := client.HTTPClient().Do(request)
	if err != nil {
		return "", err
	}
	defer response.Body.Close()
	data, err := io.ReadAll(response.Body)
	return string(data), err
}

func TestHTTPClient(t *testing.T) {
	own, other := newSite(t), newSite(t)
	start := own.set("/start", redirect(302, other.set("/audio", reply(206, "sound")))) + "?token=s3cret"
	_, err := download(t, new(fetch.Client), start, nil)
	require.ErrorIs(t, err, fetch.ErrRefusedAddress)

	client := &fetch.Client{Allow: only("127.0.0.1/32"), UserAgent: "mine"}
	body, err := download(t, client, start, http.Header{"Range": {"bytes=5-"}, "Authorization": {"s3cret"}, "Cookie": {"a=s3cret"}})
	require.NoError(t, err)
	assert.Equal(t, "sound", body)
	assert.Equal(t, "s3cret", own.header(t, "/start").Get("Authorization"))
	assert.Equal(t, http.Header{"Range": {"bytes=5-"}, "User-Agent": {"mine"}}, other.header(t, "/audio"))

	p, address := newProxy(t, own)
	_, err = download(t, &fetch.Client{Proxy: exceptLoopback(address)}, "http://unknown.example/start", nil)
	require.ErrorIs(t, err, fetch.ErrRefusedAddress)
	assert.Len(t, p.take(), 1, "it was the redirect that was refused")
	_, err = download(t, client, own.set("/loop", redirect(302, "/loop")), nil)
	require.ErrorIs(t, err, anyfeed.ErrLimit)
}

func TestHTTPClientTimesOutOnlyOnSilence(t *testing.T) {
	for _, bytes := range []int{0, 10} {
		synctest.Test(t, func(t *testing.T) {
			client, start := inMemory(t, http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
				for range bytes {
					advance(50 * time.Second)
					_, _ = io.WriteString(w, "x")
					w.(http.Flusher).Flush()
				}
				<-r.Context().Done()
			})), time.Now()
			body, err := download(t, client, anyURL, nil)
			require.ErrorIs(t, err, fetch.ErrTimeout)
			assert.Equal(t, strings.Repeat("x", bytes), body)
			assert.Equal(t, time.Duration(bytes)*50*time.Second+time.Minute, time.Since(start))
		})
	}
}
