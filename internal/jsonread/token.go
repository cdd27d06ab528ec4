package jsonread

import (
	"bytes"
	"encoding/hex"
	"slices"
	"strings"
	"unicode/utf16"
	"unicode/utf8"

	"github.com/anyfeed-go/anyfeed/internal/chars"
	"github.com/anyfeed-go/anyfeed/internal/damage"
)

// nextEntry moves past white space and commas, and returns the byte that it stops at.
func (r *Reader) nextEntry() (byte, bool) {
	commas := 0
	for r.pos = r.skipSpace(r.pos); r.has(r.pos); r.pos = r.skipSpace(r.pos + 1) {
		c := r.in.Buf[r.pos]
		if c == ',' {
			commas++
			continue
		}
		if mayStartNotice(c) && r.skipNotice() {
			r.pos--
			continue
		}
		if r.in.HasPrefixFold(r.pos, "//") { // a comment, as in a file written by hand
			r.malformed(r.pos)
			if r.pos = r.in.IndexByte(r.pos, '\n'); !r.has(r.pos) {
				break
			}
			continue
		}
		expected := 1
		if c == '}' || c == ']' || r.first {
			expected = 0
		}
		if r.first = false; commas != expected {
			r.malformed(r.pos)
		}
		return c, true
	}
	return 0, false
}

// key reads a member's name and colon, and moves to its value.
func (r *Reader) key() (key span, ok bool) {
	if key, ok = r.quoted(); !ok {
		key, ok = r.damagedKey()
	}
	if r.pos = r.skipSpace(r.pos); !ok || !r.has(r.pos) {
		return key, false
	}
	if r.in.Buf[r.pos] == ':' {
		r.pos = r.skipSpace(r.pos + 1)
	} else {
		r.malformed(r.pos)
	}
	if r.has(r.pos) && mayStartNotice(r.in.Buf[r.pos]) {
		r.skipNotice()
	}
	return key, r.has(r.pos)
}

// scalar reads a string, or a value without quotes, which is empty where the value is missing.
func (r *Reader) scalar(isMember bool) (Kind, span, bool) {
	if text, ok := r.quoted(); ok {
		return String, text, true
	}
	start := r.pos
	if r.in.Buf[start] == '"' {
		text, ok := r.damagedString(start+1, isMember)
		return String, text, ok
	}
	text, ok := r.word(",}]<")
	word := r.in.Buf[text.start:text.end]
	isNumber := len(word) > 0 && len(bytes.Trim(word, "0123456789+-.eE")) == 0
	switch {
	case string(word) == "null":
		return Null, text, ok
	case !ok || isNumber || string(word) == "true" || string(word) == "false":
		return Literal, text, ok
	}
	r.malformed(start)
	if bytes.IndexByte(word, '"') < 0 && (r.endsValue(r.pos, isMember) || strings.IndexByte(",}]", r.in.Buf[r.pos]) >= 0 && !bytes.ContainsAny(word, "<>")) {
		return Literal, text, ok
	}
	text, ok = r.damagedString(start, isMember) // the opening quote is missing
	return String, text, ok
}

// word reads up to white space or one of the stops.
func (r *Reader) word(stops string) (span, bool) {
	start := r.pos
	for r.has(r.pos) && !chars.IsSpace(r.in.Buf[r.pos]) && strings.IndexByte(stops, r.in.Buf[r.pos]) < 0 {
		r.pos++
	}
	return span{start, r.pos}, r.has(r.pos)
}

// quoted reads a string whose quotes are in order. Otherwise it reports false, and stays where it is.
func (r *Reader) quoted() (span, bool) {
	if r.in.Buf[r.pos] != '"' {
		return span{}, false
	}
	start := r.pos + 1
	end := r.nextQuote(start, start)
	if !r.has(end) || !r.endsString(end+1) {
		return span{}, false
	}
	if i := bytes.IndexByte(r.in.Buf[start:end], '\n'); i >= 0 {
		r.malformed(start + i)
	}
	r.pos = end + 1
	return span{start, end}, true
}

// nextQuote returns the offset of the next quote that is not escaped, in a string whose text begins at start.
func (r *Reader) nextQuote(start, offset int) int {
	at := r.in.IndexByte(offset, '"')
	for ; r.has(at); at = r.in.IndexByte(at+1, '"') {
		backslashes := 0
		for at-backslashes > start && r.in.Buf[at-1-backslashes] == '\\' {
			backslashes++
		}
		if backslashes%2 == 0 {
			break
		}
	}
	return at
}

// unendedString ends a string that has reached the next record, or the end of the input.
func (r *Reader) unendedString(start int) (span, bool) {
	if r.limit > 0 {
		r.pos = r.limit
		return span{start, start + len(bytes.TrimRight(r.in.Buf[start:r.limit], "]}, \t\n"))}, false
	}
	if !r.faulty {
		r.pos, r.cutInString = len(r.in.Buf), true
	}
	return span{}, false
}

func (r *Reader) endsString(offset int) bool {
	next := r.skipSpace(offset)
	if !r.has(next) {
		return true
	}
	switch r.in.Buf[next] {
	case ':', '}', ']':
		return true
	case '"', '/':
		return next > offset && (r.in.Buf[next] == '"' || r.in.HasPrefixFold(next, "//")) // a comma is missing, or a comment follows
	case ',':
		next = r.skipSpace(next + 1)
		return !r.has(next) || !chars.IsLetter(r.in.Buf[next]) || bytes.IndexByte(r.in.Buf[offset:next], '\n') >= 0 ||
			r.in.HasPrefixFold(next, "true") || r.in.HasPrefixFold(next, "false") || r.in.HasPrefixFold(next, "null") || r.isKeyText(next) || r.pastNotice(next) > next
	}
	return r.pastNotice(next) > next
}

func (r *Reader) malformed(offset int) {
	if r.faulty, r.readable = r.strict, 0; !r.strict {
		r.in.Report(damage.MalformedJSON, offset, r.in.Excerpt(offset))
	}
}

// has reports whether there is input at offset. For a damaged record, the input ends where the next one starts.
func (r *Reader) has(offset int) bool { return offset < r.readable || r.reaches(offset) }

func (r *Reader) reaches(offset int) bool {
	if r.faulty || r.limit > 0 && offset >= r.limit || !r.in.Has(offset) {
		return false
	}
	if r.limit == 0 {
		r.readable = len(r.in.Buf)
	}
	return true
}

// setLimit starts or ends a damaged stretch. An offset of 0 or less is none.
func (r *Reader) setLimit(offset int) { r.limit, r.readable = max(offset, 0), 0 }

func (r *Reader) skipSpace(offset int) int {
	for r.has(offset) && chars.IsSpace(r.in.Buf[offset]) {
		offset++
	}
	return offset
}

// decode returns a stretch of the window with its escapes decoded.
func (r *Reader) decode(s span) []byte {
	text := r.in.Buf[s.start:s.end]
	i := bytes.IndexByte(text, '\\')
	if i < 0 {
		return text
	}
	from := len(r.text)
	if !r.in.Reserve(&r.reserved.text, from+len(text)) {
		return nil
	}
	out := slices.Grow(r.text, len(text))
	for ; i >= 0; i = bytes.IndexByte(text, '\\') {
		if i+1 < len(text) && plainEscapes[text[i+1]] != 0 {
			out, text = append(append(out, text[:i]...), plainEscapes[text[i+1]]), text[i+2:]
			continue
		}
		char, n := unescape(text[i:])
		if offset := s.end - len(text) + i; n == 1 {
			r.in.Report(damage.MalformedJSON, offset, text[i:])
		} else if chars.IsControl(char) {
			r.in.Report(damage.ControlCharacter, offset, text[i:i+n])
		}
		out, text = chars.AppendRune(append(out, text[:i]...), char), text[i+n:]
	}
	out = append(out, text...)
	r.text = out
	return out[from:]
}

// plainEscapes are those that stand for a byte of clean text. HTML in JSON is full of them.
var plainEscapes = [256]byte{'"': '"', '/': '/', '\\': '\\', 'n': '\n', 't': '\t', 'r': '\r', '\'': '\''}

// unescape decodes any other escape that b starts with. A backslash that starts none stands for itself.
func unescape(b []byte) (char rune, length int) {
	switch {
	case chars.HasPrefix(b, `\b`):
		return '\b', 2
	case chars.HasPrefix(b, `\f`):
		return '\f', 2
	}
	const size = len(`\u0000`)
	char, ok := codeUnit(b)
	if !ok {
		return '\\', 1
	}
	if !utf16.IsSurrogate(char) {
		return char, size
	}
	low, _ := codeUnit(b[size:])
	if char = utf16.DecodeRune(char, low); char != utf8.RuneError {
		return char, 2 * size
	}
	return char, size
}

func codeUnit(b []byte) (rune, bool) {
	if len(b) < len(`\u0000`) || b[0] != '\\' || b[1] != 'u' {
		return 0, false
	}
	var unit [2]byte
	_, err := hex.Decode(unit[:], b[2:6])
	return rune(unit[0])<<8 | rune(unit[1]), err == nil
}
