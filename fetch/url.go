package fetch

import (
	"fmt"
	"net"
	"net/url"
	"regexp"
	"strings"

	"github.com/anyfeed-go/anyfeed/internal/urlref"
)

// parseURL reads an http or https URL, or one that a "subscribe" link wraps in another scheme.
// Its errors do not repeat the URL, since in a malformed one the secrets cannot be told from the rest.
func parseURL(text string) (*url.URL, error) {
	text = urlref.Unwrap(urlref.Clean(text))
	if !urlref.IsWeb(text) {
		return nil, fmt.Errorf("%w: it does not start with http:// or https://", ErrBadURL)
	}
	u, err := url.Parse(urlref.Escape(text))
	if err != nil || u.Hostname() == "" {
		return nil, fmt.Errorf("%w: its host, port or credentials are malformed", ErrBadURL)
	}
	u.Fragment, u.RawFragment = "", ""
	return u, nil
}

// bareAddress matches a host, with perhaps a port and a path. Credentials are not sent by a guessed scheme.
var bareAddress = regexp.MustCompile(`^(?://)?((?:[^\s:/?#@\[]+|\[[\da-fA-F:.]+\])(?::\d+)?(?:[/?#].*)?)$`)

// completions lists the URLs that a typed address can stand for, the best first.
func completions(address string) []string {
	if match := bareAddress.FindStringSubmatch(urlref.Clean(address)); match != nil {
		return []string{"https://" + match[1], "http://" + match[1]}
	}
	return []string{address}
}

// resolve reads a reference found at base. The credentials of base are not copied.
func resolve(base *url.URL, ref string) (*url.URL, error) {
	return parseURL(urlref.Resolve(withoutUser(base).String(), urlref.Clean(ref)))
}

func withoutUser(u *url.URL) *url.URL {
	bare := *u
	bare.User = nil
	return &bare
}

func hostAndPort(u *url.URL) string {
	port := u.Port()
	if port == "" {
		port = map[string]string{"http": "80", "https": "443"}[u.Scheme]
	}
	return net.JoinHostPort(strings.ToLower(u.Hostname()), port)
}

// mayShareSecrets reports whether u is on owner's origin, or on its upgrade to https.
func mayShareSecrets(owner, u *url.URL) bool {
	from, to := hostAndPort(owner), hostAndPort(u)
	same := u.Scheme == owner.Scheme && from == to
	upgrade := owner.Scheme == "http" && u.Scheme == "https" && strings.HasSuffix(from, ":80") && to == strings.TrimSuffix(from, "80")+"443"
	return same || upgrade
}

// withCredentials gives u the credentials of owner, if it has none and may share them.
func withCredentials(u, owner *url.URL) *url.URL {
	if u.User == nil && owner.User != nil && mayShareSecrets(owner, u) {
		u.User = owner.User
	}
	return u
}
