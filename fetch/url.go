package fetch

import (
	"cmp"
	"fmt"
	"net"
	"net/url"
	"regexp"
	"strings"

	"github.com/anyfeed-go/anyfeed/internal/urlref"
)

var subscriptionScheme = regexp.MustCompile(`(?i)^(?:feed|itms|itpc|pcast|podcast|rss):(?:/*(https?:)|//)`)

// parseURL reads an http or https URL, or one that a "subscribe" link wraps in another scheme.
// Its errors do not repeat the URL, since in a malformed one the secrets cannot be told from the rest.
func parseURL(text string) (*url.URL, error) {
	text = urlref.Clean(text)
	if match := subscriptionScheme.FindStringSubmatch(text); match != nil {
		text = cmp.Or(match[1], "http://") + text[len(match[0]):]
	}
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

// withCredentials gives u the credentials of owner if it has none, and is on owner's origin or its upgrade to https.
func withCredentials(u, owner *url.URL) *url.URL {
	if u.User != nil || owner.User == nil {
		return u
	}
	from, to := hostAndPort(owner), hostAndPort(u)
	same := u.Scheme == owner.Scheme && from == to
	upgrade := owner.Scheme == "http" && u.Scheme == "https" && strings.HasSuffix(from, ":80") && to == strings.TrimSuffix(from, "80")+"443"
	if same || upgrade {
		u.User = owner.User
	}
	return u
}
