package track

import (
	"net/url"
	"slices"
	"strings"

	"github.com/anyfeed-go/anyfeed/internal/chars"
	"github.com/anyfeed-go/anyfeed/internal/urlref"
)

// A place holds the hashes of a URL, without its scheme, tracking prefixes and signature.
type place struct {
	address uint32 // all of it
	host    uint32
	path    uint32 // in lower case and without a last slash
	name    uint32 // the path's last part, with the query
}

func (r *reader) hashURL(ref string) place {
	if ref == "" {
		return place{}
	}
	host, path, query := unwrap(ref)
	b := chars.AppendLower(r.buffer[:0], host)
	p := place{host: hash32(b)}
	b = append(b, path...)
	name := len(host) + strings.LastIndexByte(path, '/') + 1
	b = appendLasting(b, query)
	p.address, p.name = hash32(b), hash32(b[name:])
	if path = strings.TrimRight(path, "/"); path == "" {
		path = host // one home page is not like another
	}
	r.buffer = chars.AppendLower(b[:0], path)
	p.path = hash32(r.buffer)
	return p
}

// unwrap splits the address that stands behind any tracking prefixes. A prefix is followed by the
// real address, as in tracker.example/e/CODE/cdn.example/12.mp3, or else has it in its query.
// The query includes the fragment.
func unwrap(ref string) (host, path, query string) {
	const maxDepth = 8
	for range maxDepth {
		path = urlref.WithoutQuery(ref)
		query = ref[len(path):]
		if ref = wrappedURL(path, query); ref == "" {
			break
		}
	}
	origin, path := urlref.Split(path)
	host = origin[strings.LastIndexAny(origin, "/@")+1:]
	path = unescape(path)
	for rest := path; len(rest) > 0; {
		end := 1 + strings.IndexByte(rest[1:], '/')
		if end == 0 {
			break
		}
		if dir := rest[1:end]; looksLikeHost(dir) {
			host, path = dir, rest[end:]
		}
		rest = rest[end:]
	}
	return host, path, query
}

// wrappedURL returns the URL that a query holds, unless the path names a file of its own.
func wrappedURL(path, query string) string {
	if !strings.Contains(query, "=http") {
		return ""
	}
	for parameter := range strings.SplitSeq(query, "&") {
		_, value, _ := strings.Cut(parameter, "=")
		if value = unescape(value); urlref.IsWeb(value) {
			outer, inner := extension(path), extension(urlref.WithoutQuery(value))
			if inner != "" && (outer == "" || outer == inner || isPageExtension(outer)) {
				return value
			}
		}
	}
	return ""
}

// extension returns that of the file which a URL without a query names.
func extension(ref string) string {
	_, path := urlref.Split(ref)
	if dot := strings.LastIndexAny(path, "./"); dot >= 0 && path[dot] == '.' {
		return path[dot+1:]
	}
	return ""
}

func isPageExtension(s string) bool {
	return slices.Contains([]string{"php", "asp", "aspx", "cgi", "jsp", "htm", "html"}, s)
}

func unescape(s string) string {
	if !strings.Contains(s, "%") {
		return s
	}
	if plain, err := url.PathUnescape(s); err == nil {
		return plain
	}
	return s
}

// looksLikeHost is true of "cdn.example", and false of "redirect.mp3", "index.php" and "v1.2".
func looksLikeHost(dir string) bool {
	dir, _, _ = strings.Cut(dir, ":")
	dot := strings.LastIndexByte(dir, '.')
	if dot < 1 || len(dir)-dot < len(".de") || isPageExtension(dir[dot+1:]) {
		return false
	}
	for i := range len(dir) {
		if c := dir[i]; !chars.IsLetter(c) && (i > dot || !chars.IsDigit(c) && c != '.' && c != '-' && c != '_') {
			return false
		}
	}
	return true
}

// appendLasting appends the parameters and fragment of a query, less those that sign, date or track a request.
func appendLasting(dst []byte, query string) []byte {
	for query != "" {
		end := 1 + strings.IndexAny(query[1:], "&#")
		if end == 0 {
			end = len(query)
		}
		if name, _, isPair := strings.Cut(query[1:end], "="); end > 1 && (!isPair || !isPassing(name)) {
			dst = append(append(dst, '&'), query[1:end]...)
		}
		query = query[end:]
	}
	return dst
}

var (
	passingNames = []string{"exp", "ts", "time", "timestamp", "updated", "modified", "hash", "auth", "policy", "nonce"}
	passingParts = []string{"utm_", "token", "sig", "expir", "hmac", "session", "key-pair", "x-amz-", "x-goog-"}
)

func isPassing(name string) bool {
	name = strings.ToLower(name)
	return slices.Contains(passingNames, name) ||
		slices.ContainsFunc(passingParts, func(part string) bool { return strings.Contains(name, part) })
}
