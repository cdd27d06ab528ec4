package dates

import (
	"bytes"
	"regexp"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/unicode/norm"

	"github.com/anyfeed-go/anyfeed/internal/chars"
	"github.com/anyfeed-go/anyfeed/internal/htmltext"
)

const (
	maxLength = 255
	maxTokens = 32
)

// dateToken is a number or a word, with the punctuation before it.
type dateToken struct {
	number     int64
	start, end uint8
	digits     uint8 // 0 for a word
	mark       byte  // the last punctuation since the token before, or 0
	spaced     bool  // white space stands right before the token
}

// tokenize reports false for text that is too long to be a date.
func (p *parser) tokenize(text []byte) bool {
	if len(text) > maxLength {
		return false
	}
	p.text = text
	mark, spaced, afterColon := byte(0), false, false
	for i := 0; i < len(text); {
		c := text[i]
		if c < utf8.RuneSelf && !chars.IsDigit(c) && !chars.IsLetter(c) {
			if spaced = chars.IsSpace(c); !spaced {
				mark, afterColon = c, afterColon || c == ':'
			}
			i++
			continue
		}
		if p.count == maxTokens {
			return false
		}
		token := &p.tokens[p.count]
		token.start, token.mark, token.spaced = uint8(i), mark, spaced
		if number, digits := chars.LeadingDigits(text[i:]); digits > 0 {
			token.number, token.digits, i = number, uint8(digits), i+digits
		} else {
			i = wordEnd(text, i, afterColon)
		}
		token.end, mark, spaced = uint8(i), 0, false
		p.count++
	}
	return true
}

// dateUnit returns the unit of the CJK character that text starts with, or 0.
func dateUnit(text []byte) (unit byte, size int) {
	if len(text) == 0 || text[0] < utf8.RuneSelf {
		return 0, 0
	}
	char, size := utf8.DecodeRune(text)
	return dateUnits[char], size
}

// wordEnd takes a CJK unit alone, and a place name such as America/Port-au-Prince whole.
func wordEnd(text []byte, start int, afterClock bool) int {
	if unit, size := dateUnit(text[start:]); unit != 0 {
		return start + size
	}
	end := start
	for end < len(text) && (chars.IsLetter(text[end]) || text[end] >= utf8.RuneSelf) {
		end++
	}
	if afterClock && end+1 < len(text) && text[end] == '/' && chars.IsLetter(text[end+1]) {
		for end < len(text) && (chars.IsLetter(text[end]) || chars.IsDigit(text[end]) || bytes.IndexByte([]byte("/_+-"), text[end]) >= 0) {
			end++
		}
	}
	return end
}

func plainDate(text []byte) []byte {
	if found := chars.ScanLine(text); !found.Markup && !found.NonASCII {
		return text
	}
	if found := timeElement.FindSubmatch(text); found != nil {
		text = found[1]
	}
	return foldDate(htmltext.Line(text))
}

// timeElement finds the exact value in HTML's <time>, which Drupal prints for a date.
var timeElement = regexp.MustCompile(`(?i)<time\s[^<>]*datetime\s*=\s*["']([^"']+)`)

// foldDate leaves only ASCII and letters: no accents, and one form of each digit, space and dash.
func foldDate(text []byte) []byte {
	return norm.NFC.Bytes(bytes.Map(func(r rune) rune {
		switch {
		case r < utf8.RuneSelf:
			return r
		case unicode.Is(unicode.Mn, r):
			return -1
		case r == 'ı':
			return 'i'
		case r == '−' || unicode.Is(unicode.Pd, r):
			return '-'
		case '٠' <= r && r <= '٩', '۰' <= r && r <= '۹':
			return '0' + r&0xF
		case unicode.IsLetter(r):
			return unicode.ToLower(r)
		}
		return ' '
	}, norm.NFKD.Bytes(text)))
}
