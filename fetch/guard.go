package fetch

import (
	"errors"
	"fmt"
	"net"
	"net/http"
	"net/netip"
	"sync"
	"syscall"
	"time"

	"code.dny.dev/ssrf"
)

var addresses = ssrf.New()

// checkAddress refuses any address that is not on the public internet.
func checkAddress(addr netip.Addr) error {
	target := addr.WithZone("").Unmap()
	if ssrf.IPv6NAT64Prefix.Contains(target) {
		// An IPv6-only network reaches every IPv4 site this way.
		target = netip.AddrFrom4([4]byte(target.AsSlice()[12:]))
	}
	if !target.IsValid() || addresses.SafeAddr(target) != nil {
		return fmt.Errorf("%w: %s is not public, and Client.AllowPrivate is not set", ErrRefusedAddress, addr)
	}
	return nil
}

// guard makes t check each address as it dials, which no redirect or DNS answer can get around.
func guard(t *http.Transport) *http.Transport {
	dialer := net.Dialer{Control: func(_, address string, _ syscall.RawConn) error {
		target, _ := netip.ParseAddrPort(address) // what cannot be parsed is invalid, and so refused
		return checkAddress(target.Addr())
	}}
	dialer.Timeout = dialTimeout
	t.DialContext = dialer.DialContext
	return t
}

// dialTimeout ends a dial or handshake that outlives the request that started it.
const dialTimeout = 30 * time.Second

func newTransport() *http.Transport {
	return &http.Transport{
		DialContext:            (&net.Dialer{Timeout: dialTimeout}).DialContext,
		TLSHandshakeTimeout:    dialTimeout,
		ForceAttemptHTTP2:      true,
		MaxIdleConns:           256,
		MaxIdleConnsPerHost:    32,
		IdleConnTimeout:        90 * time.Second,
		MaxResponseHeaderBytes: 1 << 20,
	}
}

// There are two, since a pooled connection is not checked again.
var (
	guardedTransport = sync.OnceValue(func() *http.Transport { return guard(newTransport()) })
	openTransport    = sync.OnceValue(func() *http.Transport {
		t := newTransport()
		t.Proxy = http.ProxyFromEnvironment
		return t
	})
)

type guardedCopy struct{ of, transport *http.Transport }

var errUnguarded = errors.New("fetch: addresses cannot be checked through this Client.Transport: " +
	"give an *http.Transport with no proxy or dialer, or set AllowPrivate")

func (c *Client) transport() (http.RoundTripper, error) {
	switch {
	case c.Transport == nil && c.AllowPrivate:
		return openTransport(), nil
	case c.Transport == nil:
		return guardedTransport(), nil
	case c.AllowPrivate:
		return c.Transport, nil
	}
	own, ok := c.Transport.(*http.Transport)
	//nolint:staticcheck // the deprecated dialers still work, and would get around the check
	if !ok || own.Proxy != nil || own.DialContext != nil || own.DialTLSContext != nil || own.Dial != nil || own.DialTLS != nil {
		return nil, errUnguarded
	}
	guarded := c.guarded.Load()
	if guarded == nil || guarded.of != own {
		guarded = &guardedCopy{own, guard(own.Clone())}
		c.guarded.Store(guarded)
	}
	return guarded.transport, nil
}
