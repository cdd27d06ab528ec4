package xmlread

import (
	"bytes"

	"github.com/anyfeed-go/anyfeed/internal/chars"
)

// The repairs in this file find the end of an attribute value whose quotes are wrong.

// maxMarkupInValue is the longest attribute value that may hold an unescaped "<".
const maxMarkupInValue = 1024

// startsAttribute reports whether rest is another quoted attribute, or the end of the tag.
func startsAttribute(rest []byte) bool {
	rest = bytes.TrimLeft(rest, " \t\n,;")
	name := 0
	for name < len(rest) && isNameByte(rest[name]) {
		name++
	}
	if rest = rest[name:]; name == 0 {
		return bytes.HasPrefix(bytes.TrimLeft(rest, "/ \t\n"), []byte(">"))
	}
	return bytes.HasPrefix(rest, []byte(`="`)) || bytes.HasPrefix(rest, []byte(`='`))
}

// damagedValue reads a quoted value with stray quotes, a "<", or no closing quote.
func (r *Reader) damagedValue(t *tag, quote byte, start int) int {
	buf := r.in.Buf[:t.next]
	lastSpace, bracket := -1, -1
	for i := start; i < len(buf); i++ {
		switch c := buf[i]; {
		case c == quote && startsAttribute(buf[i+1:]):
			if i > start+1 && buf[start] == quote && buf[i-1] == quote {
				return r.addValue(start+1, i-1) + 2 // doubled, as by a spreadsheet
			}
			return r.addValue(start, i) + 1
		case c == quote && buf[i-1] == '=' && lastSpace > 0 && startsAttribute(buf[lastSpace:i+1]):
			return r.addValue(start, lastSpace) // url="a.mp3 length="1"
		case chars.IsSpace(c), c == quote:
			lastSpace = i
		case c == '>' && bracket < 0:
			bracket = i
		}
	}
	if bracket >= 0 {
		if bracket > start && buf[bracket-1] == '/' {
			bracket--
		}
		return r.addValue(start, start+len(bytes.TrimRight(buf[start:bracket], "\"' \t\n")))
	}
	if end := r.quoteAfterMarkup(quote, t.next); end >= 0 {
		t.next = r.in.IndexByte(end, '<')
		return r.addValue(start, end) + 1
	}
	return r.addValue(start, t.next)
}

// quoteAfterMarkup finds the quote that ends a value like "a <b>bold</b> title", or -1.
// It never looks past the end tag of an open element.
func (r *Reader) quoteAfterMarkup(quote byte, offset int) int {
	for i := offset; i < offset+maxMarkupInValue && r.in.Has(i+2); i++ {
		switch rest := r.in.Buf[i:]; {
		case rest[0] == quote && endsValue(rest[1:]):
			return i
		case rest[0] == quote, rest[0] == '<' && rest[1] == '/' && r.openTally(r.nameAt(i+2)) != nil:
			return -1
		}
	}
	return -1
}

// unquotedValue reads a value with no quotes, or with a word processor's curly ones.
func (r *Reader) unquotedValue(buf []byte, start int) int {
	const curly = "“”‘’"
	if opener := len("“"); len(buf)-start > opener && bytes.ContainsAny(buf[start:start+opener], curly) {
		text := buf[start+opener:]
		if i := bytes.IndexAny(text, curly+">"); i >= 0 && text[i] != '>' {
			return r.addValue(start+opener, start+opener+i) + opener
		}
	}
	end := start
	for end < len(buf) && !endsValue(buf[end:]) {
		end++
	}
	r.addValue(start, start+len(bytes.TrimRight(buf[start:end], `"'`)))
	return end
}
