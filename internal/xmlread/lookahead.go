package xmlread

import (
	"bytes"
	"iter"

	"github.com/anyfeed-go/anyfeed/internal/chars"
)

// Where damage could be repaired in two ways, the reader looks ahead to see which one fits the rest.

const (
	// near is how far it looks as a rule. It looks far to tell deep nesting from unclosed
	// elements. The search for a section's closer has its own limit.
	near, far = 512 << 10, 8 << 20

	// All looking ahead together may cover so many times the text, and a little more, so that time stays linear.
	lookaheadShare, lookaheadGrace = 4, 1 << 20

	maxNameLength = 256
)

// lookahead holds what looking ahead has cost and found. Its positions are those of Input.Position.
type lookahead struct {
	spent       int64
	reach       int64 // the furthest that it has looked for the current record
	fieldEnd    int64 // how far the current field is known to last
	headedUntil int64 // no record that lacks its start tag begins before here
	taggedUntil int64 // nor one that lacks both tags
	flatUntil   int64 // up to here, deep nesting is known to be unclosed elements

	cdataOpeners, cdataClosers, commentOpeners, commentClosers, instructionClosers, recordEnds search
}

// spend books a search from one offset to another, and reports whether looking ahead may go on.
func (r *Reader) spend(from, to int) bool {
	r.lookahead.spent += int64(to-from) + 1
	r.lookahead.reach = max(r.lookahead.reach, r.in.Position(to))
	return r.mayLook(to)
}

func (r *Reader) mayLook(offset int) bool {
	return r.lookahead.spent < lookaheadGrace+lookaheadShare*r.in.Position(offset)
}

// search remembers a stretch in which some text does not start, since damage can ask for it again and again.
type search struct{ from, to int64 }

// find returns the offset of the first text that starts between from and limit, or -1.
func (r *Reader) find(s *search, text string, from, limit int) int {
	position := r.in.Position(from)
	if position < s.from || position > s.to {
		s.from, s.to = position, position
	}
	at := r.in.Index(from+int(s.to-position), limit, text)
	if at >= 0 {
		limit = at
	}
	s.to = max(s.to, r.in.Position(min(limit, len(r.in.Buf))))
	r.lookahead.reach = max(r.lookahead.reach, r.in.Position(limit))
	return at
}

// markupAhead yields the offset of each "<" between offset and limit, as far as it may look.
func (r *Reader) markupAhead(offset, limit int) iter.Seq[int] {
	return func(yield func(int) bool) {
		for r.mayLook(offset) {
			at := r.in.Index(offset, limit, "<")
			if at < 0 {
				r.spend(offset, min(limit, len(r.in.Buf)))
				return
			}
			if r.spend(offset, at); !yield(at) {
				return
			}
			offset = at + 1
		}
	}
}

// endTagAhead returns the offset of element's end tag, or -1 if a start tag of the same name, one of stop's name,
// or the limit comes first. It looks inside sections too, since these may be what is broken.
func (r *Reader) endTagAhead(element, stop *shape, offset, limit int) int {
	for at := range r.markupAhead(offset, limit) {
		switch {
		case r.isNameAt(at+1, element), stop != nil && r.isNameAt(at+1, stop):
			return -1
		case r.in.HasPrefixFold(at+1, "/") && r.isNameAt(at+2, element):
			return at
		}
	}
	return -1
}

// recordsStart reports whether at least n start tags of records stand between offset and limit, in sections or not.
func (r *Reader) recordsStart(n, offset, limit int) bool {
	for at := range r.markupAhead(offset, limit) {
		if r.isRecordAt(at + 1) {
			if n--; n == 0 {
				return true
			}
		}
	}
	return false
}

// endsAhead reports whether the open element at depth has its end tag after offset.
func (r *Reader) endsAhead(depth, offset int, stop *shape) bool {
	if r.in.Position(offset) < r.lookahead.fieldEnd {
		return true
	}
	if r.shapeAt(depth).tally.open > 1 {
		return false // a stray <rss> would be closed by the real one's end tag
	}
	at := r.endTagAhead(r.shapeAt(depth), stop, offset, offset+near)
	if at >= 0 {
		r.lookahead.fieldEnd = r.in.Position(at)
	}
	return at >= 0
}

// isNameAt reports whether the element's name stands at offset, in any letter case.
func (r *Reader) isNameAt(offset int, element *shape) bool {
	name := element.tally.name
	return r.in.HasPrefixFold(offset, name) && r.in.Has(offset+len(name)) && !isNameByte(r.in.Buf[offset+len(name)])
}

func (r *Reader) nameAt(offset int) []byte {
	end := offset
	for r.in.Has(end) && isNameByte(r.in.Buf[end]) {
		end++
	}
	return r.in.Buf[offset:end]
}

// localNameAt returns the name at offset without its prefix and in lower case. It holds until the next call.
func (r *Reader) localNameAt(offset int) []byte {
	name := r.nameAt(offset)
	name = name[bytes.IndexByte(name, ':')+1:]
	r.lower = chars.AppendLower(r.lower[:0], name[:min(len(name), maxNameLength)])
	return r.lower
}

func (r *Reader) isRecordAt(offset int) bool { return r.grammar.NamesRecord(r.localNameAt(offset)) }

// openTally returns the tally of the open elements with this name, or nil if there are none.
func (r *Reader) openTally(name []byte) *tally {
	var lower [maxNameLength]byte
	if t := r.tallies[string(chars.AppendLower(lower[:0], name))]; t != nil && t.open > 0 {
		return t
	}
	return nil
}

func isNameStart(c byte) bool { return chars.IsLetter(c) || c == '_' || c >= 0x80 }

func isNameByte(c byte) bool {
	return isNameStart(c) || chars.IsDigit(c) || c == ':' || c == '-' || c == '.'
}
