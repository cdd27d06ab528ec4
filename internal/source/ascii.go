package source

// IsSpace reports whether c is white space. It relies on Input having removed other control characters.
func IsSpace(c byte) bool { return c <= ' ' }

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
