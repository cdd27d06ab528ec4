package fetch

import (
	"context"
	"errors"
	"net"
	"net/http"
	"net/url"
	"slices"
)

func (c *Client) pickProxy(request *http.Request, template *http.Transport) (*url.URL, error) {
	pick := http.ProxyFromEnvironment
	if c.Proxy != nil {
		pick = c.Proxy
	} else if template != nil && template.Proxy != nil {
		pick = template.Proxy
	}
	proxy, err := pick(request)
	if err != nil {
		return nil, badSetting("Client.Proxy: %w", err)
	}
	if proxy != nil && (proxy.Hostname() == "" || !slices.Contains([]string{"", "http", "https", "socks5", "socks5h"}, proxy.Scheme)) {
		return nil, badSetting("Client.Proxy, or the environment, names a proxy that is no http, https or socks5 URL")
	}
	return proxy, nil
}

// proxyKey carries the proxy in a request's context, so that Client.Proxy cannot answer differently after the check.
type proxyKey struct{}

var errProxyCredentials = badSetting("Client.Proxy, or the environment, names a proxy that wants other credentials (HTTP 407)")

// useProxies readies t for use by proxied.
func useProxies(t *http.Transport) {
	t.Proxy = func(r *http.Request) (*url.URL, error) { return r.Context().Value(proxyKey{}).(*url.URL), nil }
	t.DialContext = (&net.Dialer{Timeout: dialTimeout}).DialContext
	if t.OnProxyConnectResponse == nil {
		t.OnProxyConnectResponse = func(_ context.Context, _ *url.URL, _ *http.Request, response *http.Response) error {
			if response.StatusCode == http.StatusProxyAuthRequired {
				return errProxyCredentials
			}
			return nil
		}
	}
}

// proxied sends requests through one proxy, and tells its faults from the feed's.
type proxied struct {
	transport *http.Transport
	proxy     *url.URL
}

func (p proxied) RoundTrip(request *http.Request) (*http.Response, error) {
	response, err := p.transport.RoundTrip(request.WithContext(context.WithValue(request.Context(), proxyKey{}, p.proxy)))
	if failed, ok := errors.AsType[*net.OpError](err); ok && failed.Op == "proxyconnect" {
		return nil, badSetting("Client.Proxy, or the environment, names a proxy that cannot be reached: %w", failed.Err)
	}
	// Inside a tunnel, it is the site that speaks.
	if err == nil && response.StatusCode == http.StatusProxyAuthRequired && request.URL.Scheme == "http" {
		_ = response.Body.Close()
		return nil, errProxyCredentials
	}
	return response, err
}
