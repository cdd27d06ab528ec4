package htmlspec

import (
	"bytes"
	"slices"
	"strings"
	"unicode"
	"unicode/utf16"
	"unicode/utf8"

	"golang.org/x/net/html"
	"golang.org/x/text/encoding/charmap"

	"github.com/anyfeed-go/anyfeed/internal/chars"
)

const maxEntityName = 64

// Unescape appends text with its character references decoded once. A reference
// needs its semicolon, so that a URL's "&copy=2" survives.
func Unescape(dst, text []byte) []byte {
	for {
		if dst, text = UnescapeXML(dst, text); len(text) == 0 {
			return dst
		}
		if control, n := XMLReference(text); n > 0 {
			dst, text = chars.AppendRune(dst, control), text[n:]
		} else if reference := NamedReference(text); Entity(reference) != "" {
			dst, text = append(dst, Entity(reference)...), text[len(reference):]
		} else {
			dst, text = append(dst, '&'), text[1:]
		}
	}
}

// UnescapeXML appends text up to the first "&" that XML alone cannot explain,
// or that stands for a control character. It returns the text from there on.
func UnescapeXML(dst, text []byte) (_, rest []byte) {
	// No reference is shorter than its character, so the text fits.
	n := len(dst)
	dst = slices.Grow(dst, len(text))[:n+len(text)]
	for {
		if len(text) == 0 || text[0] != '&' {
			i := bytes.IndexByte(text, '&')
			if i < 0 {
				return dst[:n+copy(dst[n:], text)], nil
			}
			n, text = n+copy(dst[n:], text[:i]), text[i:]
		}
		char, length := XMLReference(text)
		if length == 0 || chars.IsControl(char) {
			return dst[:n], text
		}
		n, text = n+utf8.EncodeRune(dst[n:], char), text[length:]
	}
}

// XMLReference decodes the numeric or predefined reference that b starts with.
// The length is 0 if there is none.
func XMLReference(b []byte) (char rune, length int) {
	switch {
	case chars.HasPrefix(b, "&lt;"):
		return '<', 4
	case chars.HasPrefix(b, "&gt;"):
		return '>', 4
	case chars.HasPrefix(b, "&quot;"):
		return '"', 6
	case chars.HasPrefix(b, "&amp;"):
		return '&', 5
	case chars.HasPrefix(b, "&apos;"):
		return '\'', 6
	}
	char, length = numericReference(b)
	switch {
	case 0x80 <= char && char < 0xA0:
		char = charmap.Windows1252.DecodeByte(byte(char))
	case utf16.IsSurrogate(char):
		low, more := numericReference(b[length:])
		if char = utf16.DecodeRune(char, low); char != utf8.RuneError {
			length += more
		}
	}
	return char, length
}

func numericReference(b []byte) (char rune, length int) {
	if len(b) < len("&#9;") || !chars.HasPrefix(b, "&#") {
		return 0, 0
	}
	base, first := rune(10), 2
	if chars.Lower(b[2]) == 'x' {
		base, first = 16, 3
	}
	for i := first; i < len(b); i++ {
		digit := base
		switch c := chars.Lower(b[i]); {
		case c == ';' && i > first:
			return char, i + 1
		case chars.IsDigit(c):
			digit = rune(c - '0')
		case chars.IsLetter(c):
			digit = rune(c-'a') + 10
		}
		if digit >= base {
			break
		}
		char = min(char*base+digit, unicode.MaxRune+1)
	}
	return 0, 0
}

// NamedReference returns the "&name;" that b starts with, or nil.
func NamedReference(b []byte) []byte {
	for i := 1; i < min(len(b), maxEntityName); i++ {
		switch c := b[i]; {
		case c == ';' && i > 1:
			return b[:i+1]
		case chars.IsLetter(c), c == '_':
		case i == 1, !chars.IsDigit(c) && c != '-' && c != '.':
			return nil
		}
	}
	return nil
}

// Entity returns the text of one of HTML's named references, or "".
func Entity(reference []byte) string {
	text := html.UnescapeString(string(reference))
	if len(text) > 1 && strings.HasSuffix(text, ";") {
		return "" // unknown, or only its start is known, as in "&copyright;"
	}
	return text
}
