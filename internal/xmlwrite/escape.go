package xmlwrite

import (
	"strings"
	"unicode/utf8"
)

// special marks with 1 the bytes that cannot simply be copied in some place.
type special [256]uint8

var inCDATA, inText, inAttr = specialBytes(""), specialBytes("&<>"), specialBytes("&<>\"\t\n")

func specialBytes(markup string) (s special) {
	for c := range len(s) {
		if c < ' ' && c != '\t' && c != '\n' || c >= 0x7F || strings.IndexByte(markup, byte(c)) >= 0 {
			s[c] = 1
		}
	}
	return s
}

// plainLen returns how much of text can be copied as it is. It takes eight bytes a step while it can.
func plainLen(text string, s *special) int {
	rest := text
	for {
		for len(rest) >= 8 && s[rest[0]]|s[rest[1]]|s[rest[2]]|s[rest[3]]|s[rest[4]]|s[rest[5]]|s[rest[6]]|s[rest[7]] == 0 {
			rest = rest[8:]
		}
		for len(rest) > 0 && s[rest[0]] == 0 {
			rest = rest[1:]
		}
		if len(rest) == 0 || rest[0] < utf8.RuneSelf {
			return len(text) - len(rest)
		}
		for len(rest) > 0 && rest[0] >= utf8.RuneSelf {
			char, size := utf8.DecodeRuneInString(rest)
			if size == 1 || char < 0xA0 || char == 0xFFFE || char == 0xFFFF {
				return len(text) - len(rest)
			}
			rest = rest[size:]
		}
	}
}

func (w *Writer) escape(text string, s *special) {
	for {
		n := plainLen(text, s)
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
	return plainLen(text, &inCDATA) == len(text) && !strings.Contains(text, "]]>") && !strings.Contains(text, "[CDATA[")
}
