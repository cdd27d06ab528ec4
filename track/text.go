package track

import (
	"bytes"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/anyfeed-go/anyfeed"
	"github.com/anyfeed-go/anyfeed/internal/chars"
	"github.com/anyfeed-go/anyfeed/internal/htmlspec"
)

// hashNotes hashes the text of the notes, and its opening. HTML.Text would not do:
// it shows the markup as layout, and it may improve, while a stored hash must not change.
func (r *reader) hashNotes(html anyfeed.HTML) (whole, start uint32) {
	const openingLen = 120
	r.buffer = appendWithoutTags(r.buffer[:0], string(html))
	if bytes.IndexByte(r.buffer, '&') >= 0 {
		r.buffer, r.text = htmlspec.Unescape(r.text[:0], r.buffer), r.buffer
	}
	r.buffer = dropTypesetting(r.buffer)
	return hash32(r.buffer), r.hashLetters(r.buffer, openingLen)
}

func appendWithoutTags(dst []byte, html string) []byte {
	for {
		text, rest, found := strings.Cut(html, "<")
		if dst = append(dst, text...); !found {
			return dst
		}
		switch {
		case strings.HasPrefix(rest, "!--"):
			_, html, _ = strings.Cut(rest, "-->")
		case rest == "", !chars.IsLetter(rest[0]) && rest[0] != '/' && rest[0] != '!' && rest[0] != '?':
			dst, html = append(dst, '<'), rest
		default:
			if html, found = afterTag(rest); !found {
				return append(append(dst, '<'), rest...) // as in "if x<y then"
			}
			if name := htmlspec.TagName(rest); strings.EqualFold(name, "script") || strings.EqualFold(name, "style") {
				html = atEndTag(html, name)
			}
		}
	}
}

// afterTag returns what follows the ">" of the tag that html starts in. A quoted value may hold one too.
func afterTag(html string) (rest string, found bool) {
	for i := 0; i < len(html); i++ {
		switch html[i] {
		case '>':
			return html[i+1:], true
		case '=':
			for i+1 < len(html) && html[i+1] <= ' ' {
				i++
			}
			if i+1 < len(html) && (html[i+1] == '"' || html[i+1] == '\'') {
				i += 2 + strings.IndexByte(html[i+2:], html[i+1])
			}
		}
	}
	return "", false
}

func atEndTag(html, name string) string {
	for {
		i := strings.Index(html, "</")
		if i < 0 {
			return ""
		}
		if strings.EqualFold(htmlspec.TagName(html[i+2:]), name) {
			return html[i:]
		}
		html = html[i+2:]
	}
}

// keptBytes is 0 for the ASCII that dropTypesetting drops, and else 1. Adding it spares a branch at each space.
var keptBytes = func() (kept [256]uint8) {
	for c := '!'; c < 256; c++ {
		if c != '"' && c != '\'' {
			kept[c] = 1
		}
	}
	return kept
}()

// dropTypesetting removes, in place, the white space and quotation marks, which change with the publisher's software.
func dropTypesetting(text []byte) []byte {
	n := 0
	for i := 0; i < len(text); i++ {
		c := text[i]
		if c == 0xC2 || c == 0xE2 { // the first bytes of the characters below
			char, size := utf8.DecodeRune(text[i:])
			if char == '\u00A0' || char == '\u00AD' || '\u2000' <= char && char <= '\u200F' || '‘' <= char && char <= '‟' {
				i += size - 1
				continue
			}
		}
		text[n] = c
		n += int(keptBytes[c])
	}
	return text[:n]
}

// asciiLetters holds the lower case of each letter and digit, and 0 for punctuation.
var asciiLetters = func() (letters [utf8.RuneSelf]byte) {
	for c := range byte(utf8.RuneSelf) {
		if chars.IsLetter(c) || chars.IsDigit(c) || c == '+' { // "C++" is not "C"
			letters[c] = chars.Lower(c)
		}
	}
	return letters
}()

// hashLetters hashes text in lower case and without punctuation, up to about limit bytes of the result.
func (r *reader) hashLetters(text []byte, limit int) uint32 {
	letters := r.text[:0]
	for i := 0; i < len(text) && len(letters) < limit; {
		if c := text[i]; c < utf8.RuneSelf {
			if letter := asciiLetters[c]; letter != 0 {
				letters = append(letters, letter)
			} else if 0 < i && i+1 < len(text) && chars.IsDigit(text[i-1]) && chars.IsDigit(text[i+1]) {
				letters = append(letters, c) // version 1.12 is not 11.2
			}
			i++
			continue
		}
		char, size := utf8.DecodeRune(text[i:])
		if !isPunctuation(char) {
			letters = utf8.AppendRune(letters, unicode.ToLower(char))
		}
		i += size
	}
	r.text = letters
	return hash32(letters)
}

// isPunctuation goes by fixed blocks, since Unicode's categories grow with each Go release.
func isPunctuation(char rune) bool {
	return char < 'À' || '\u2000' <= char && char <= '\u206F' || '\u3000' <= char && char <= '\u3003'
}
