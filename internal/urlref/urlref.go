// Package urlref resolves URL references as RFC 3986 does, but byte for byte.
// net/url refuses a stray "%", and re-encodes paths in a way that breaks signed URLs.
package urlref

import (
	"strings"
	"unicode/utf8"

	"github.com/anyfeed-go/anyfeed/internal/chars"
)

// Clean trims a reference and, as browsers do, removes the tabs and line breaks inside it.
func Clean(ref string) string {
	ref = strings.TrimSpace(strings.Trim(strings.TrimSpace(ref), "\uFEFF\u200B")) // invisible, and pasted along with it
	if chars.IsOneLine(ref) {
		return ref
	}
	var clean []byte
	for line := range strings.FieldsFuncSeq(ref, func(r rune) bool { return r < ' ' || chars.IsControl(r) }) {
		clean = append(clean, strings.TrimSpace(line)...) // a wrapped URL is indented too
	}
	return strings.ToValidUTF8(string(clean), "\uFFFD")
}

// Scheme returns the scheme of ref in lower case, or "" if ref is relative.
func Scheme(ref string) string {
	if n := webPrefix(ref); n > 0 {
		return ref[:n-len("://")]
	}
	for i := range len(ref) {
		switch c := ref[i]; {
		case c == ':' && isHostAndPort(ref):
			return ""
		case c == ':':
			return strings.ToLower(ref[:i])
		case !chars.IsLetter(c) && (i == 0 || !chars.IsDigit(c) && c != '+' && c != '-' && c != '.'):
			return ""
		}
	}
	return ""
}

// IsWeb reports whether ref is an http or https URL.
func IsWeb(ref string) bool {
	scheme := Scheme(ref)
	return (scheme == "https" || scheme == "http") && strings.HasPrefix(ref[len(scheme):], "://")
}

// IsCleanWeb reports whether ref is an ordinary URL, with no white space and nothing to unescape.
func IsCleanWeb(ref string) bool {
	return webPrefix(ref) > 0 && ref[len(ref)-1] < utf8.RuneSelf && !chars.HasSpaceOr(ref, ';')
}

// webPrefix returns the length of the "http://" or "https://" that ref starts with, or 0.
func webPrefix(ref string) int {
	switch {
	case len(ref) >= 8 && ref[:8] == "https://":
		return 8
	case len(ref) >= 7 && ref[:7] == "http://":
		return 7
	}
	return 0
}

// WithoutQuery returns ref up to its query or fragment.
func WithoutQuery(ref string) string {
	for _, c := range [...]byte{'?', '#'} {
		if i := strings.IndexByte(ref, c); i >= 0 {
			ref = ref[:i]
		}
	}
	return ref
}

// Split returns the "scheme://host" that ref starts with, if any, and the rest.
func Split(ref string) (origin, rest string) {
	end := len(Scheme(ref))
	if end > 0 {
		end++
	}
	if strings.HasPrefix(ref[end:], "//") {
		end += 2
		for end < len(ref) && ref[end] != '/' && ref[end] != '?' && ref[end] != '#' {
			end++
		}
	}
	return ref[:end], ref[end:]
}

// WithoutUser returns ref without its user name and password.
func WithoutUser(ref string) string {
	if strings.IndexByte(ref, '@') < 0 {
		return ref
	}
	origin, _ := Split(ref)
	if at := strings.LastIndexByte(origin, '@'); at >= 0 {
		return origin[:strings.Index(origin, "//")+2] + ref[at+1:]
	}
	return ref
}

// Escape encodes what may not stand in a path or query, as browsers do. Left alone,
// one such byte would make net/url refuse the URL, or re-encode all of its path.
func Escape(ref string) string {
	const hex = "0123456789ABCDEFabcdef"
	isHex := func(i int) bool { return i < len(ref) && strings.IndexByte(hex, ref[i]) >= 0 }
	origin, _ := Split(ref)
	var out []byte
	copied := 0
	for i := len(origin); i < len(ref); i++ {
		if c := ref[i]; c <= ' ' || c > 'z' && c != '~' || c == '"' || c == '<' || c == '>' || c == '\\' || c == '^' || c == '`' || c == '%' && (!isHex(i+1) || !isHex(i+2)) {
			out, copied = append(append(out, ref[copied:i]...), '%', hex[c>>4], hex[c&0xF]), i+1
		}
	}
	if out == nil {
		return ref
	}
	return string(out) + ref[copied:]
}

// Resolve returns ref as seen from base. An absolute ref is returned as it is.
func Resolve(base, ref string) string {
	if base == "" || Scheme(ref) != "" {
		return ref
	}
	origin, path := Split(WithoutQuery(base))
	switch {
	case strings.HasPrefix(ref, "//"):
		return origin[:strings.IndexByte(origin, ':')+1] + ref
	case ref == "" || ref[0] == '#':
		base, _, _ = strings.Cut(base, "#")
		return base + ref
	case ref[0] == '?':
		return origin + path + ref
	case ref[0] == '/':
		path = ""
	case path == "" && origin != "":
		path = "/"
	default:
		path = path[:strings.LastIndexByte(path, '/')+1]
	}
	own := WithoutQuery(ref)
	return origin + removeDots(path+own) + ref[len(own):]
}

func removeDots(path string) string {
	if !strings.HasPrefix(path, "/") || !strings.Contains(path, "/.") {
		return path
	}
	out, last := make([]byte, 0, len(path)), ""
	for last = range strings.SplitSeq(path[1:], "/") {
		switch last {
		case ".":
		case "..":
			for len(out) > 0 && out[len(out)-1] != '/' {
				out = out[:len(out)-1]
			}
			out = out[:max(len(out)-1, 0)]
		default:
			out = append(append(out, '/'), last...)
		}
	}
	if last == "." || last == ".." {
		out = append(out, '/')
	}
	return string(out)
}
