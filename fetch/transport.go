package fetch

import (
	"cmp"
	"fmt"
	"net"
	"net/http"
	"net/netip"
	"slices"
	"sync"
	"time"

	"golang.org/x/net/http/httpguts"
)

// network is what a Client builds from its settings. A request passes Client.Wrap, then
// Client.route, and then one of the routes.
type network struct {
	wrapOnce sync.Once
	wrapped  http.RoundTripper

	mutex  sync.Mutex
	routes *routes
}

type roundTripFunc func(*http.Request) (*http.Response, error)

func (f roundTripFunc) RoundTrip(r *http.Request) (*http.Response, error) { return f(r) }

func badSetting(format string, args ...any) error {
	return fmt.Errorf("%w: %w", ErrBadSetting, fmt.Errorf(format, args...))
}

// send adds the client's headers to a request that it may change, and makes one round trip.
func (c *Client) send(request *http.Request) (*http.Response, error) {
	if _, has := request.Header["User-Agent"]; !has {
		if !httpguts.ValidHeaderFieldValue(c.UserAgent) {
			return nil, badSetting("Client.UserAgent has a control character")
		}
		request.Header.Set("User-Agent", cmp.Or(c.UserAgent, defaultUserAgent))
	}
	if c.Header != nil {
		for name, values := range c.Header(withoutUser(request.URL)) {
			if !httpguts.ValidHeaderFieldName(name) || slices.ContainsFunc(values, func(v string) bool { return !httpguts.ValidHeaderFieldValue(v) }) {
				return nil, badSetting("Client.Header gave a malformed name, or a value with a control character")
			}
			if name = http.CanonicalHeaderKey(name); name == "Cookie" && request.Header.Get(name) != "" && len(values) > 0 {
				values = []string{values[0] + "; " + request.Header.Get(name)} // a redirect's cookie must come back too
			}
			request.Header[name] = values
		}
	}
	c.network.wrapOnce.Do(func() {
		if c.network.wrapped = roundTripFunc(c.route); c.Wrap != nil {
			c.network.wrapped = c.Wrap(c.network.wrapped)
		}
	})
	if c.network.wrapped == nil {
		return nil, badSetting("Client.Wrap returned nil")
	}
	return c.network.wrapped.RoundTrip(request)
}

// route is the guarded transport.
func (c *Client) route(request *http.Request) (*http.Response, error) {
	transport, err := c.pickTransport(request)
	if err != nil {
		if request.Body != nil {
			_ = request.Body.Close()
		}
		return nil, err
	}
	return transport.RoundTrip(request)
}

func (c *Client) pickTransport(request *http.Request) (http.RoundTripper, error) {
	template, isPlain := c.Transport.(*http.Transport)
	if c.Transport != nil && (!isPlain || hasDialer(template)) {
		if !c.AllowPrivate || c.Proxy != nil {
			return nil, badSetting("this Client.Transport dials for itself, so it needs AllowPrivate and no Client.Proxy: " +
				"give an *http.Transport with no dialer, and put a wrapper in Client.Wrap")
		}
		return c.Transport, nil
	}
	if i := slices.IndexFunc(c.Allow, func(p netip.Prefix) bool { return !p.IsValid() }); i >= 0 {
		return nil, badSetting("Client.Allow[%d] is not a valid prefix", i)
	}
	proxy, err := c.pickProxy(request, template)
	if err != nil {
		return nil, err
	}
	routes := c.network.routesFor(template, guard{c.AllowPrivate, c.Allow})
	if proxy == nil {
		return routes.direct, nil
	}
	return proxied{routes.proxied, proxy}, routes.guard.checkHost(request.Context(), request.URL.Hostname())
}

func hasDialer(t *http.Transport) bool {
	//nolint:staticcheck // the deprecated dialers still work, and would get around the guard
	return t != nil && (t.DialContext != nil || t.DialTLSContext != nil || t.Dial != nil || t.DialTLS != nil)
}

// routes are two pools of connections for one guard, since a pooled connection is not checked again.
type routes struct {
	template *http.Transport
	guard    guard

	direct  *http.Transport // checks what it dials
	proxied *http.Transport // dials only proxies
}

// sharedRoutes let clients that are made for one call, as by Get, reuse connections.
var sharedRoutes = sync.OnceValues(func() (guarded, open *routes) {
	return newRoutes(nil, guard{}), newRoutes(nil, guard{off: true})
})

func (n *network) routesFor(template *http.Transport, g guard) *routes {
	if guarded, open := sharedRoutes(); template == nil && g.off {
		return open
	} else if template == nil && len(g.allow) == 0 {
		return guarded
	}
	n.mutex.Lock()
	defer n.mutex.Unlock()
	if n.routes == nil || n.routes.template != template || !n.routes.guard.equal(g) {
		n.routes = newRoutes(template, guard{g.off, slices.Clone(g.allow)})
	}
	return n.routes
}

// dialTimeout ends a dial or handshake that outlives the request that started it.
const dialTimeout = 30 * time.Second

func newRoutes(template *http.Transport, g guard) *routes {
	r := &routes{template: template, guard: g, direct: newTransport(template), proxied: newTransport(template)}
	r.direct.Proxy = nil
	r.direct.DialContext = (&net.Dialer{Timeout: dialTimeout, Control: g.checkDial}).DialContext
	useProxies(r.proxied)
	return r
}

// newTransport copies template, if there is one, and fills in what it leaves unset.
func newTransport(template *http.Transport) *http.Transport {
	t := new(http.Transport)
	if template != nil {
		t = template.Clone()
	}
	// A copy offers HTTP/2 to servers as its original did, but with a dialer it speaks it only if forced.
	t.ForceAttemptHTTP2 = true
	if t.TLSNextProto["h2"] != nil {
		t.TLSNextProto = nil // it leads to the original's connections
	}
	// Without pings, one silent connection would take every later request to its host.
	t.HTTP2 = cmp.Or(t.HTTP2, new(http.HTTP2Config))
	t.HTTP2.SendPingTimeout = cmp.Or(t.HTTP2.SendPingTimeout, 15*time.Second)
	t.HTTP2.PingTimeout = cmp.Or(t.HTTP2.PingTimeout, 15*time.Second)

	t.TLSHandshakeTimeout = cmp.Or(t.TLSHandshakeTimeout, dialTimeout)
	t.MaxIdleConns = cmp.Or(t.MaxIdleConns, 256)
	t.MaxIdleConnsPerHost = cmp.Or(t.MaxIdleConnsPerHost, 32)
	t.IdleConnTimeout = cmp.Or(t.IdleConnTimeout, 90*time.Second)
	t.MaxResponseHeaderBytes = cmp.Or(t.MaxResponseHeaderBytes, 256<<10)
	return t
}
