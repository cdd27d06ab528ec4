package xmlread

import (
	"bytes"
	"slices"

	"github.com/anyfeed-go/anyfeed/internal/chars"
)

// tag is a start tag that has been split into its shape and its values.
type tag struct {
	shape     *shape // nil if the "<" starts no tag
	end       int
	next      int // the next "<" after end
	malformed bool
}

// scanTag slices the attribute values out of the tag at offset, into r.values.
func (r *Reader) scanTag(offset int) tag {
	if !isNameStart(r.in.Buf[offset+1]) {
		return tag{}
	}
	t := tag{next: offset + 1 + bytes.IndexByte(r.in.Buf[offset+1:], '<')}
	if t.next == offset {
		t.next = r.in.IndexByte(len(r.in.Buf), '<')
	}
	// Records repeat, so this tag mostly has one of the two shapes that last followed the previous tag's.
	// Comparing with those spares cutting out the values and looking the rest up, which is 5% of a parse.
	for _, next := range &r.list[r.last].followers {
		if next.initial == r.in.Buf[offset+1] {
			guess := r.list[next.id]
			if t.end = r.match(guess, offset, t.next); t.end > 0 {
				t.shape = r.use(guess)
				return t
			}
		}
	}
	// Otherwise copy the tag to r.key piece by piece, with each value left empty.
	r.key = r.key[:0]
	for from := offset; ; {
		markup := r.in.Buf[from:t.next]
		i := 0
		for i < len(markup) && markup[i] != '=' && markup[i] != '>' {
			i++
		}
		switch {
		case i == len(markup):
			return r.endWithoutBracket(t, markup)
		case markup[i] == '>':
			if markup = markup[:i+1]; from > offset {
				r.key = append(r.key, markup...)
				markup = r.key
			}
			t.end, t.shape = from+i+1, r.shapeOf(markup)
			t.malformed = t.malformed || t.shape != nil && t.shape.repaired
			return t
		}
		r.key = append(append(r.key, markup[:i]...), `=""`...)
		if from = r.scanValue(&t, from+i+1); r.in.Err() != nil {
			return tag{}
		}
	}
}

// match returns the end of the tag at offset if that has this very shape, and else 0.
func (r *Reader) match(s *shape, offset, limit int) int {
	buf, values, from := r.in.Buf[:limit], len(r.values), 0
	for i := range s.attrs {
		markup := s.markup[from:s.attrs[i].quote]
		length := -1
		if chars.HasPrefix(buf[offset:], markup) {
			offset += len(markup)
			length = bytes.IndexByte(buf[offset:], '"')
		}
		if length < 0 {
			r.values = r.values[:values]
			return 0
		}
		offset, from = r.addValue(offset, offset+length), from+len(markup)
	}
	if !chars.HasPrefix(buf[offset:], s.markup[from:]) {
		r.values = r.values[:values]
		return 0
	}
	return offset + len(s.markup) - from
}

// endWithoutBracket accepts a tag that lacks only its ">": nothing but space is left before the next tag.
func (r *Reader) endWithoutBracket(t tag, rest []byte) tag {
	trimmed := bytes.TrimSpace(rest)
	afterValue := len(r.key) > 0 && (len(trimmed) == 0 || string(trimmed) == "/")
	nameAlone := len(r.key) == 0 && len(trimmed) >= len("<item") && len(trimmed) < len(rest) && !bytes.ContainsAny(trimmed, " \t\n")
	if t.next == len(r.in.Buf) || !afterValue && !nameAlone {
		return tag{}
	}
	r.key = append(append(r.key, trimmed...), '>')
	return tag{shape: r.shapeOf(r.key), end: t.next, next: t.next, malformed: true}
}

// scanValue notes the value that follows an equals sign, and returns where the markup resumes.
func (r *Reader) scanValue(t *tag, offset int) int {
	buf := r.in.Buf[:t.next]
	for offset < len(buf) && chars.IsSpace(buf[offset]) {
		if offset++; offset < len(buf) && isNameStart(buf[offset]) && startsAttribute(buf[offset:]) {
			t.malformed = true
			return r.addValue(offset-1, offset-1) // length= url="…"
		}
	}
	if offset == len(buf) || buf[offset] != '"' && buf[offset] != '\'' {
		t.malformed = true
		return r.unquotedValue(buf, offset)
	}
	quote, start := buf[offset], offset+1
	if i := bytes.IndexByte(buf[start:], quote); i >= 0 && closesValue(buf[start+i+1:], quote) {
		return r.addValue(start, start+i) + 1
	}
	t.malformed = true
	return r.damagedValue(t, quote, start)
}

func (r *Reader) addValue(start, end int) int {
	n := len(r.values)
	if n == cap(r.values) || n%1024 == 1023 { // the budget is told in steps
		r.growValues()
	}
	r.values = r.values[:n+1]
	r.values[n].start, r.values[n].end = start, end
	return end
}

func (r *Reader) growValues() {
	r.in.Reserve(&r.reserved.values, len(r.values)/1024*1024*spanSize)
	if len(r.values) == cap(r.values) {
		r.values = slices.Grow(r.values, max(len(r.values), 64))
	}
}

// endsValue reports whether rest can follow a closing quote.
func endsValue(rest []byte) bool {
	return len(rest) == 0 || chars.IsSpace(rest[0]) || rest[0] == '>' || bytes.HasPrefix(rest, []byte("/>"))
}
