package urlref

import (
	"regexp"
	"slices"
	"strings"
)

// Unescape mends a URL whose ampersands were escaped once too often, or more.
func Unescape(ref string) string {
	if !strings.Contains(ref, "&amp;") && !strings.Contains(ref, "&#") {
		return ref
	}
	return escapedAmpersand.ReplaceAllLiteralString(ref, "&")
}

var escapedAmpersand = regexp.MustCompile(`&(amp;|#0*38;|#[xX]0*26;)+`)

// host returns the host and port of an absolute URL, in lower case and without "www.".
func host(ref string) string {
	origin, _ := Split(ref)
	return strings.TrimPrefix(strings.ToLower(origin[strings.LastIndexAny(origin, "/@")+1:]), "www.")
}

// SameSite reports whether two absolute URLs have one host, or one's is a subdomain of the other's.
func SameSite(a, b string) bool {
	if origin, _ := Split(b); len(a) > len(origin) && strings.HasPrefix(a, origin) && a[len(origin)] == '/' {
		return true
	}
	short, long := host(a), host(b)
	if len(short) > len(long) {
		short, long = long, short
	}
	sub, found := strings.CutSuffix(long, short)
	return found && (sub == "" || strings.HasSuffix(sub, "."))
}

// LacksScheme reports whether a reference that seems relative starts with a host: the base's own, or any with "www." or a port.
func LacksScheme(base, ref string) bool {
	first, _, _ := strings.Cut(WithoutQuery(ref), "/")
	return isHostAndPort(ref) || strings.HasPrefix(first, "www.") && strings.Count(first, ".") > 1 || strings.Contains(first, ".") && IsWeb(base) && host("//"+first) == host(base)
}

// isHostAndPort reports whether ref starts as "example.com:8080/" does, where no scheme stands before the colon.
func isHostAndPort(ref string) bool {
	name, rest, _ := strings.Cut(ref, ":")
	port, _, _ := strings.Cut(rest, "/")
	return strings.Contains(name, ".") && !strings.ContainsAny(name, "/?# ") && port != "" && strings.Trim(port, "0123456789") == ""
}

// IsWords reports whether a reference is no URL at all, as in "Coming soon" or "N/A". A file's name may have spaces, though.
func IsWords(ref string) bool {
	if scheme := Scheme(ref); scheme != "" {
		return strings.HasPrefix(ref[len(scheme):], ": ")
	}
	if slices.ContainsFunc(placeholders, func(word string) bool { return strings.EqualFold(ref, word) }) {
		return true
	}
	path := WithoutQuery(ref)
	first, _, _ := strings.Cut(path, "/")
	dot := strings.LastIndexByte(path, '.')
	hasExtension := dot > 0 && dot < len(path)-1 && len(path)-dot <= len(".xhtml") && !strings.ContainsAny(path[dot:], " /")
	endsInHost := strings.HasSuffix(path, ".com") || strings.HasSuffix(path, ".net") || strings.HasSuffix(path, ".org")
	return strings.Contains(first, " ") && (!hasExtension || endsInHost || strings.Contains(path, "://"))
}

// placeholders are what programs and people put for a URL that they lack.
var placeholders = []string{"null", "nil", "none", "undefined", "false", "n/a", "tbd", "tba", "-"}

// IsGravatar knows the author's portrait, which WordPress adds to every post, behind its image proxy too.
func IsGravatar(url string) bool {
	const hostsEnd = len("https://i0.wp.com/secure.gravatar.com/userimage")
	_, path, _ := strings.Cut(url[:min(len(url), hostsEnd)], "gravatar.com/")
	return strings.HasPrefix(path, "avatar") || strings.HasPrefix(path, "userimage")
}
