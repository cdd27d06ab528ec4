package xmlread

import (
	"bytes"
	"iter"
	"slices"
)

// A preview reads the tags ahead as XML would, and builds nothing. It tells a well-formed
// document, which must be read as it stands, from one that needs repair.

type previewKind uint8

const (
	previewStart previewKind = iota
	previewEnd               // closes no element that began in the preview
	previewJunk              // a "]]>" outside any CDATA section, which XML forbids
)

type previewTag struct {
	kind  previewKind
	name  int // its offset
	depth int // how many elements that began in the preview are open around it
}

// preview yields the start tags from offset on, and the end tags that are not theirs.
// It ends at the limit, at the end of the input, or when it may look no further.
func (r *Reader) preview(offset, limit int) iter.Seq[previewTag] {
	return func(yield func(previewTag) bool) {
		var open previewStack
		for goOn := true; goOn && r.mayLook(offset); {
			at := r.in.Index(offset, limit, "<")
			end := -1
			if at >= 0 {
				end = r.markupEnd(at, limit)
			}
			if end < 0 {
				r.spend(offset, max(offset, min(limit, len(r.in.Buf))))
				return
			}
			if r.spend(offset, end); bytes.Contains(r.in.Buf[offset:at], []byte(cdataCloser)) && !yield(previewTag{kind: previewJunk}) {
				return
			}
			switch c := r.in.Buf[at+1]; {
			case c == '/':
				goOn = open.pop(r.nameAt(at+2)) || yield(previewTag{previewEnd, at + 2, open.depth()})
			case isNameStart(c):
				if goOn = yield(previewTag{previewStart, at + 1, open.depth()}); r.in.Buf[end-2] != '/' {
					open.push(r.nameAt(at + 1))
				}
			}
			offset = end
		}
	}
}

// previewStack holds the names of the open elements. Of very many, it only counts the outer ones.
type previewStack struct {
	names     [][]byte
	forgotten int
}

func (s *previewStack) depth() int { return s.forgotten + len(s.names) }

func (s *previewStack) push(name []byte) {
	const most = 256
	if len(s.names) == most {
		s.names, s.forgotten = slices.Delete(s.names, 0, most/2), s.forgotten+most/2
	}
	s.names = append(s.names, name)
}

// pop closes the element with this name, even past a few that HTML has left open, and reports whether there was one.
func (s *previewStack) pop(name []byte) bool {
	if len(s.names) == 0 && s.forgotten > 0 {
		s.forgotten--
		return true
	}
	const maxUnclosed = 16
	for i := len(s.names) - 1; i >= max(0, len(s.names)-maxUnclosed); i-- {
		if bytes.EqualFold(s.names[i], name) {
			s.names = s.names[:i]
			return true
		}
	}
	return false
}

// markupEnd returns where the tag or section at offset ends, or -1 if that is out of reach.
func (r *Reader) markupEnd(offset, limit int) int {
	for _, section := range [...][2]string{{cdataOpener, cdataCloser}, {commentOpener, commentCloser}, {"<?", instructionCloser}} {
		if r.in.HasPrefixFold(offset, section[0]) {
			if end := r.in.Index(offset+len(section[0]), limit, section[1]); end >= 0 {
				return end + len(section[1])
			}
			return -1
		}
	}
	var quote byte
	for i := offset + 1; i < limit && r.in.Has(i); i++ {
		switch c := r.in.Buf[i]; {
		case c == '<':
			return i // the tag is malformed
		case c == '>' && quote == 0:
			return i + 1
		case c == quote:
			quote = 0
		case quote == 0 && (c == '"' || c == '\''):
			quote = c
		}
	}
	return -1
}

// place is where in the document a section opens.
type place struct {
	open       []openElement
	containers int
	inRecord   bool
}

func (r *Reader) place() place { return place{r.open, r.containers, r.hasOpenRecord()} }

// continuesWell reports whether the elements that were open at p are closed in order after offset, as they would be in a
// well-formed document if the section that ends there were meant to. In doubt it reports true.
func (r *Reader) continuesWell(p place, offset int) bool {
	depth, closedOne, recordInRecord := len(p.open)-1, false, false
	for t := range r.preview(offset, offset+near) {
		switch {
		case t.kind == previewStart && t.depth == 0 && r.isRecordAt(t.name):
			if depth < p.containers {
				return true
			}
			recordInRecord = recordInRecord || p.inRecord && depth == p.containers
		case t.kind == previewStart:
		case t.kind == previewEnd && depth >= 0 && r.isNameAt(t.name, r.list[p.open[depth].shape]):
			if depth < p.containers || depth == p.containers && p.inRecord {
				return true
			}
			depth, closedOne = depth-1, true
		case !closedOne, t.kind == previewEnd && !p.inRecord && r.isRecordAt(t.name):
			return false
		}
		// Once the section's own element has ended in order, a later fault is other damage.
	}
	return !recordInRecord
}

// nestsWell reports whether the element whose start tag is at offset ends inside the innermost open one.
func (r *Reader) nestsWell(offset int) bool {
	for t := range r.preview(offset, offset+near) {
		if t.kind == previewEnd {
			nests := t.depth == 0 && r.isNameAt(t.name, r.shapeAt(len(r.open)-1))
			if nests { // the field lasts at least that far, so what is nested deeper needs no preview of its own
				r.lookahead.fieldEnd = r.in.Position(t.name)
			}
			return nests
		}
	}
	return false
}
