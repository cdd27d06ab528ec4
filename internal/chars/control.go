package chars

import (
	"bytes"
	"unicode"
	"unicode/utf8"
)

// IsControl reports whether char is a control character other than a tab or a line break.
func IsControl(char rune) bool {
	return char < ' ' && char != '\t' && char != '\n' && char != '\r' || 0x7F <= char && char < 0xA0
}

// AppendRune appends char unless it is a control character.
// Those that word processors put between words leave a space.
func AppendRune(dst []byte, char rune) []byte {
	switch {
	case !IsControl(char):
		return utf8.AppendRune(dst, char)
	case unicode.IsSpace(char):
		return append(dst, ' ')
	}
	return dst
}

// CleanText returns text as valid UTF-8 without control characters.
func CleanText(text []byte) []byte {
	return bytes.Map(func(char rune) rune {
		if IsControl(char) {
			return -1
		}
		return char
	}, text)
}
