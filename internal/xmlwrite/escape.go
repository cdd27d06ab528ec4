package xmlwrite

import (
	"strings"
	"unicode/utf8"

	"github.com/anyfeed-go/anyfeed/internal/chars"
)

// Special marks with 1 the bytes that cannot simply be copied in some place.
type Special [256]uint8

var inText, inAttr = SpecialBytes("&<>"), SpecialBytes("&<>\"\t\n")

// SpecialBytes marks markup, the control characters other than a tab and a line feed, and what lies beyond ASCII.
func SpecialBytes(markup string) *Special {
	s := new(Special)
	for c := range len(s) {
		if c < ' ' && c != '\t' && c != '\n' || c >= 0x7F || strings.IndexByte(markup, byte(c)) >= 0 {
			s[c] = 1
		}
	}
	return s
}

// PlainLen returns how much of text can be copied as it is, sound characters beyond ASCII included.
// It takes eight bytes a step while it can.
func (s *Special) PlainLen(text string) int {
	for rest := text; ; {
		for len(rest) >= 8 && s[rest[0]]|s[rest[1]]|s[rest[2]]|s[rest[3]]|s[rest[4]]|s[rest[5]]|s[rest[6]]|s[rest[7]] == 0 {
			rest = rest[8:]
		}
		for len(rest) > 0 && s[rest[0]] == 0 {
			rest = rest[1:]
		}
		n := 0
		if len(rest) > 0 && rest[0] >= utf8.RuneSelf {
			n = wideLen(rest)
		}
		if n == 0 {
			return len(text) - len(rest)
		}
		rest = rest[n:]
	}
}

// wideLen measures the sound characters beyond ASCII that text starts with.
// Most alphabets take two bytes, and most other scripts three, which are checked without decoding them.
func wideLen(text string) int {
	rest := text
	for len(rest) > 0 && rest[0] >= utf8.RuneSelf {
		switch c := rest[0]; {
		case c >= 0xC3 && c <= 0xDF && len(rest) > 1 && !utf8.RuneStart(rest[1]):
			rest = rest[2:]
		case c >= 0xE1 && c <= 0xEC && len(rest) > 2 && !utf8.RuneStart(rest[1]) && !utf8.RuneStart(rest[2]):
			rest = rest[3:]
		default:
			char, size := utf8.DecodeRuneInString(rest)
			if size == 1 || char < 0xA0 || char == 0xFFFE || char == 0xFFFF {
				return len(text) - len(rest)
			}
			rest = rest[size:]
		}
	}
	return len(text) - len(rest)
}

func (w *Writer) escape(text string, s *Special) {
	for {
		n := s.PlainLen(text)
		if w.copy(text[:n]); n == len(text) {
			return
		}
		char, size := utf8.DecodeRuneInString(text[n:])
		w.buf, text = append(w.buf, replacement(char)...), text[n+size:]
	}
}

// replacement returns what stands for a special character.
func replacement(char rune) string {
	switch char {
	case '&':
		return "&amp;"
	case '<':
		return "&lt;"
	case '>':
		return "&gt;"
	case '"':
		return "&quot;"
	case '\t':
		return "&#9;"
	case '\n':
		return "&#10;"
	case '\r':
		return "&#13;"
	case '\v', '\f', 0x85: // word processors put these between words
		return " "
	case utf8.RuneError, 0xFFFE, 0xFFFF:
		return "\uFFFD"
	}
	return ""
}

// fitsCDATA also refuses the start of a section, which lenient readers take for a nested one.
func fitsCDATA(text string) bool {
	return chars.IsClean(text) && !contains(text, "]]>") && !contains(text, "[CDATA[") &&
		!contains(text, "\uFFFE") && !contains(text, "\uFFFF")
}

// contains is quicker than strings.Contains where the first byte is rare.
func contains(text, part string) bool {
	i := strings.IndexByte(text, part[0])
	return i >= 0 && strings.Contains(text[i:], part)
}
