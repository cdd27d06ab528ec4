// Package chars classifies characters, and scans text for the ones that need care.
package chars

// IsSpace reports whether c is white space. Control characters count too, since clean text has no others.
func IsSpace(c byte) bool { return c <= ' ' }

// The range tests here rely on bytes wrapping around: one below the start becomes a large number.
// Setting the bit 0x20 turns an ASCII capital into its small letter.

// IsDigit reports whether c is an ASCII digit.
func IsDigit(c byte) bool { return c-'0' < 10 }

// IsLetter reports whether c is an ASCII letter.
func IsLetter(c byte) bool { return (c|0x20)-'a' < 26 }

// Lower returns c in lower case if it is an ASCII letter, else as it is.
func Lower(c byte) byte {
	if c-'A' < 26 {
		return c | 0x20
	}
	return c
}

// AppendLower appends text with its ASCII letters in lower case.
func AppendLower[T string | []byte](dst []byte, text T) []byte {
	for i := range len(text) {
		dst = append(dst, Lower(text[i]))
	}
	return dst
}

// LeadingDigits returns the number that text starts with, which overflows past 18 digits.
func LeadingDigits(text []byte) (n int64, digits int) {
	for ; digits < len(text) && IsDigit(text[digits]); digits++ {
		n = n*10 + int64(text[digits]-'0')
	}
	return n, digits
}

// HasPrefix is bytes.HasPrefix for a string, which the compiler turns into a few comparisons if s is constant.
func HasPrefix(b []byte, s string) bool { return len(b) >= len(s) && string(b[:len(s)]) == s }
