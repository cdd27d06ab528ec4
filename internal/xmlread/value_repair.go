package xmlread

import (
	"bytes"
	"slices"

	"github.com/anyfeed-go/anyfeed/internal/chars"
	"github.com/anyfeed-go/anyfeed/internal/htmlspec"
)

// The repairs in this file find the end of an attribute value whose quotes are wrong.

// maxMarkupInValue is the longest attribute value that may hold an unescaped "<".
const maxMarkupInValue = 64 << 10

// startsAttribute reports whether rest is another quoted attribute, or the end of the tag.
func startsAttribute(rest []byte) bool {
	rest = bytes.TrimLeft(rest, " \t\n,;\u00a0") // markup copied from a web page has no-break spaces
	name := 0
	for name < len(rest) && isNameByte(rest[name]) {
		name++
	}
	if rest = rest[name:]; name == 0 {
		return bytes.HasPrefix(bytes.TrimLeft(rest, "/ \t\n"), []byte(">"))
	}
	rest, hasEquals := bytes.CutPrefix(bytes.TrimLeft(rest, " "), []byte("="))
	rest = bytes.TrimLeft(rest, " ")
	return hasEquals && len(rest) > 0 && (rest[0] == '"' || rest[0] == '\'')
}

// closesValue reports whether the quote before rest is a closing one, and not part of the text as in 'Kids' corner'.
func closesValue(rest []byte, quote byte) bool {
	if !endsValue(rest) {
		return false
	}
	end := 0
	for end < len(rest) && rest[end] != '=' && rest[end] != '>' {
		end++
	}
	// Another quote before the next value shows that this one goes on, unless it is a stray one or opens a pair as in length"1".
	words, after, found := bytes.Cut(rest[:end], []byte{quote})
	if words = bytes.TrimSpace(words); !found || len(words) == 0 {
		return true
	}
	return !bytes.ContainsAny(words, " \t\n") && !endsValue(after) && bytes.Count(after, []byte{quote})%2 == 1
}

// damagedValue reads a quoted value with stray quotes, a "<", or no closing quote.
func (r *Reader) damagedValue(t *tag, quote byte, start int) int {
	buf := r.in.Buf[:t.next]
	lastSpace, bracket := -1, -1
	for i := start; i < len(buf); i++ {
		switch c := buf[i]; {
		case c == quote && startsAttribute(buf[i+1:]):
			if i > start+1 && buf[start] == quote && bytes.IndexByte(buf[start+1:i], quote) == i-start-2 {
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
	if !bytes.HasSuffix(bytes.TrimSpace(buf[start:]), []byte("/>")) {
		if end := r.quoteAfterMarkup(quote, t.next, bracket < 0); end >= 0 {
			t.next = r.in.IndexByte(end, '<')
			return r.addValue(start, end) + 1
		}
	}
	if bracket >= 0 {
		if bracket > start && buf[bracket-1] == '/' {
			bracket--
		}
		return r.addValue(start, start+len(bytes.TrimRight(buf[start:bracket], "\"' \t\n")))
	}
	return r.addValue(start, t.next)
}

// quoteAfterMarkup finds the quote that ends a value like "a <a href="/">linked</a> title", or -1.
// It never looks past the end tag of an open element, or a tag of the same name as the one being read.
// With mayBeCut, the value may end inside a link or picture, as a description does that was shortened.
func (r *Reader) quoteAfterMarkup(quote byte, offset int, mayBeCut bool) int {
	own := r.key[1:] // the tag so far
	own = own[:slices.IndexFunc(own, func(c byte) bool { return !isNameByte(c) })]
	cut, reopened := -1, 0
	for at := range r.markupAhead(offset, offset+maxMarkupInValue) {
		isEnd := r.in.HasPrefixFold(at, "</")
		name := r.nameAt(at + len("<"))
		if isEnd {
			name = r.nameAt(at + len("</"))
		}
		switch isOpen := r.openTally(name) != nil; {
		case bytes.EqualFold(name, own), isOpen && isEnd && reopened == 0:
			return cut
		case isOpen && isEnd:
			reopened--
		case isOpen && htmlspec.Lookup(name) != 0:
			reopened++ // a page's <body> in the body of a list
		}
		next := r.in.IndexByte(at+1, '<')
		text := r.in.Buf[at:next]
		tagLen, firstEnd := innerTag(text, quote)
		for i := tagLen; i < len(text); i++ {
			if text[i] == quote && startsAttribute(text[i+1:]) {
				return at + i
			}
		}
		if cut = -1; mayBeCut && firstEnd >= 0 && (string(name) == "a" || string(name) == "img") {
			cut = at + firstEnd
		}
	}
	return -1
}

// innerTag returns how much of text, which starts with "<", is a start tag whose quotes are its own.
// It also returns the first of those quotes that could end the outer value, or -1.
func innerTag(text []byte, quote byte) (length, firstEnd int) {
	firstEnd = -1
	if len(text) < len("<a") || !isNameStart(text[1]) {
		return 0, firstEnd
	}
	inValue := false
	for i, c := range text {
		switch {
		case c == '>' && !inValue:
			return i, firstEnd
		case c != quote:
		case inValue:
			if inValue = false; firstEnd < 0 && startsAttribute(text[i+1:]) {
				firstEnd = i
			}
		case text[i-1] == '=':
			inValue = true
		default:
			return i, firstEnd // no tag after all, as in "a <b"
		}
	}
	return len(text), firstEnd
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
