package xmlread

import (
	"iter"

	"github.com/anyfeed-go/anyfeed/internal/chars"
)

const (
	maxLookahead = 256 << 10
	// lookaheadShare bounds all looking ahead to a multiple of the text read, so time stays linear.
	lookaheadShare = 4
	maxNameLength  = 256
)

// lookahead is the account of the searches that tell one kind of damage from another.
// Its positions are those of Input.Position.
type lookahead struct {
	spent                            int64
	fieldEnd                         int64 // where the end tag of the current field was found
	cdataStart, cdataEnd, commentEnd int64 // where the last search for each ended
}

// markupAhead yields the offset of each "<" from offset on, as far as it may look.
func (r *Reader) markupAhead(offset int) iter.Seq[int] {
	return func(yield func(int) bool) {
		allowed := 4*maxLookahead + lookaheadShare*r.in.Position(offset)
		for at := offset; at-offset < maxLookahead && r.lookahead.spent < allowed; at++ {
			from := at
			at = r.in.IndexByte(at, '<')
			r.lookahead.spent += int64(at-from) + 1
			if at == len(r.in.Buf) || !yield(at) {
				return
			}
		}
	}
}

// endTagAhead returns the offset of element's end tag, or -1 if a start tag of
// the same name, one of stop's name, or the offset limit comes first.
func (r *Reader) endTagAhead(element, stop *shape, offset, limit int) int {
	for at := range r.markupAhead(offset) {
		switch {
		case limit >= 0 && at >= limit, r.isNameAt(at+1, element), stop != nil && r.isNameAt(at+1, stop):
			return -1
		case r.in.HasPrefixFold(at+1, "/") && r.isNameAt(at+2, element):
			return at
		}
	}
	return -1
}

// endsAhead reports whether the open element at depth has its end tag after offset.
func (r *Reader) endsAhead(depth, offset int, stop *shape) bool {
	if r.in.Position(offset) < r.lookahead.fieldEnd {
		return true
	}
	at := r.endTagAhead(r.shapeAt(depth), stop, offset, -1)
	if at >= 0 {
		r.lookahead.fieldEnd = r.in.Position(at)
	}
	return at >= 0
}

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
