package xmlread

import (
	"bytes"

	"github.com/anyfeed-go/anyfeed/internal/chars"
	"github.com/anyfeed-go/anyfeed/internal/damage"
)

// A section is CDATA, a comment or a processing instruction. One that is never closed would run on to the closer
// of a later one, and swallow the items between. But a closed one may hold anything, and its text must never
// become markup. So a section is cut short only where reading it as XML says would leave the document ill-formed.

const (
	cdataOpener, cdataCloser     = "<![cdata[", "]]>"
	commentOpener, commentCloser = "<!--", "-->"
	instructionCloser            = "?>"
)

// section reads the CDATA section, comment, instruction or declaration at offset.
func (r *Reader) section(offset int) {
	end := -1
	switch {
	case chars.HasPrefix(r.in.Buf[offset:], "<![CDATA["), r.in.HasPrefixFold(offset, cdataOpener):
		r.cdata(offset)
		return
	case r.in.HasPrefixFold(offset, commentOpener):
		end = r.commentEnd(offset)
	case r.in.Buf[offset+1] == '?':
		end = r.instructionEnd(offset)
	case r.in.HasPrefixFold(offset, "<!doctype"), r.in.HasPrefixFold(offset, "<![if"), r.in.HasPrefixFold(offset, "<![endif"):
		end = r.bracketEnd(offset) // as in a web page, or text from Word
	}
	if end < 0 {
		r.bareLessThan(offset)
	} else {
		r.addSection(skippedNode, offset, end, end, end)
	}
}

func (r *Reader) cdata(offset int) {
	body := offset + len(cdataOpener)
	end := r.closer(&r.lookahead.cdataClosers, cdataCloser, body)
	if end >= 0 && r.isCDATAMeant(offset, body, end) {
		r.addSection(cdataNode, offset, body, end, end+len(cdataCloser))
		return
	}

	switch at := r.boundary(body, end); {
	case at >= 0 && r.inField(): // the closer is missing
		r.in.Report(damage.BrokenSection, offset, r.in.Buf[offset:at])
		r.addSection(cdataNode, offset, body, at, at)
	case at >= 0: // the opener is stray
		r.in.Report(damage.BrokenSection, offset, r.in.Buf[offset:at])
		r.addSection(skippedNode, offset, body, body, body)
	case end < 0:
		r.cutSection(offset, body)
	default:
		r.in.Report(damage.BrokenSection, offset, r.in.Buf[offset:end])
		if outer := r.outerCloser(end + len(cdataCloser)); outer >= 0 {
			r.addSection(nestedCDATANode, offset, body, outer, outer+len(cdataCloser))
		} else {
			r.addSection(cdataNode, offset, body, end, end+len(cdataCloser))
		}
	}
}

// isCDATAMeant reports whether the closer at end is the section's own.
func (r *Reader) isCDATAMeant(offset, body, end int) bool {
	first := bytes.IndexByte(r.in.Buf[body:end], '<')
	if first < 0 {
		return true
	}
	// Searching for an opener from its bracket on skips the many "<" of HTML.
	if r.find(&r.lookahead.cdataOpeners, "[CDATA[", body+first, end) < 0 && !r.mayHoldRecordEnd(body+first, end) {
		return true
	}
	return r.acceptSection(offset, body, end, cdataCloser)
}

// acceptSection reports whether a section that holds markup is well-formed, and warns if it hides the end of its record.
func (r *Reader) acceptSection(offset, body, end int, closer string) bool {
	if !r.continuesWell(r.place(), end+len(closer)) {
		return false
	}
	if r.crossesRecords(body, end) {
		r.in.Report(damage.SectionOverRecord, offset, r.in.Buf[offset:end])
	}
	return true
}

// crossesRecords reports whether a section in a record holds that record's end tag, or a start tag without an end tag.
// Of a section in one of the document's own fields, it reports whether it holds that field's end tag and then a record.
func (r *Reader) crossesRecords(body, end int) bool {
	if !r.hasOpenRecord() {
		if !r.inField() {
			return false
		}
		fieldEnd := r.endTagAhead(r.shapeAt(len(r.open)-1), nil, body, end)
		return fieldEnd >= 0 && r.recordsStart(1, fieldEnd, end)
	}
	record, quoted := r.shapeAt(r.containers), 0
	for at := range r.markupAhead(body, end) {
		if r.isNameAt(at+1, record) {
			quoted++
		} else if r.in.HasPrefixFold(at+1, "/") && r.isNameAt(at+2, record) {
			if quoted--; quoted < 0 {
				break
			}
		}
	}
	return quoted != 0
}

// mayHoldRecordEnd is quick enough to ask of every section.
func (r *Reader) mayHoldRecordEnd(body, end int) bool {
	return r.hasOpenRecord() && r.find(&r.lookahead.recordEnds, r.nodes[0].endTag, body, end) >= 0
}

// recordEnd returns the offset of the current record's end tag, if that stands before limit, or -1.
func (r *Reader) recordEnd(offset, limit int) int {
	if !r.hasOpenRecord() {
		return -1
	}
	return r.endTagAhead(r.shapeAt(r.containers), nil, offset, limit)
}

// commentEnd returns where reading goes on after the comment at offset. Of an unclosed one, only the opener is skipped.
func (r *Reader) commentEnd(offset int) int {
	body := offset + len(commentOpener)
	end := r.closer(&r.lookahead.commentClosers, commentCloser, body)
	at := r.boundary(body, end)
	if at < 0 && end < 0 {
		r.cutSection(offset, body)
		return r.pos
	}
	nested := end >= 0 && r.find(&r.lookahead.commentOpeners, commentOpener, body, end) >= 0
	unclosed := at >= 0 && (end < 0 || nested || r.leavesFieldAndRecord(body, at, end) || !r.acceptSection(offset, body, end, commentCloser))
	if unclosed || nested {
		r.in.Report(damage.BrokenSection, offset, r.in.Excerpt(offset))
	}
	if unclosed {
		return body
	}
	return end + len(commentCloser)
}

// leavesFieldAndRecord reports whether a comment passes the end of its field, at boundary, and then that of its record.
// It is the one well-formed thing that is not read as XML says:
// publishers type "<!--" and "-->" in their text far more often than they mean that.
func (r *Reader) leavesFieldAndRecord(body, boundary, limit int) bool {
	return r.inField() && r.recordEnd(body, limit) > boundary
}

// instructionEnd returns where "<?…" ends, or -1.
func (r *Reader) instructionEnd(offset int) int {
	body, next := offset+len("<?"), r.in.IndexByte(offset+1, '<')
	if i := bytes.Index(r.in.Buf[body:next], []byte(instructionCloser)); i >= 0 {
		return body + i + len(instructionCloser)
	}
	// An instruction may hold tags, but the XML declaration does not, nor does Word's "<?xml:namespace … />".
	if name := r.nameAt(body); len(name) > 0 && !r.tagsEndInstructions && !bytes.EqualFold(name, []byte("xml")) && bytes.IndexByte(name, ':') < 0 {
		if end := r.closer(&r.lookahead.instructionClosers, instructionCloser, body); end >= 0 && r.acceptSection(offset, body, end, instructionCloser) {
			return end + len(instructionCloser)
		}
	}
	return r.bracketEnd(offset)
}

// bracketEnd returns the end of markup that a plain ">" closes, or -1.
func (r *Reader) bracketEnd(offset int) int {
	next := r.in.IndexByte(offset+1, '<')
	if i := bytes.IndexByte(r.in.Buf[offset:next], '>'); i >= 0 {
		return offset + i + 1
	}
	return -1
}

// boundary finds the first sign that a section has run past its place: the end tag of the element
// or tree that it opened in; else a record, the root or the end of its container.
// Without an end, it looks as far as near.
func (r *Reader) boundary(body, end int) int {
	if end < 0 {
		end = body + near
	}
	if len(r.open) > r.containers {
		at := r.endTagAhead(r.shapeAt(len(r.open)-1), nil, body, end)
		if at < 0 && len(r.open) > r.containers+1 {
			at = r.endTagAhead(r.shapeAt(r.containers), nil, body, end)
		}
		if at >= 0 {
			return at
		}
	}
	for at := range r.markupAhead(body, end) {
		if len(r.open) > 0 && r.isNameAt(at+1, r.shapeAt(0)) || r.isRecordAt(at+1) ||
			r.containers > 0 && r.in.HasPrefixFold(at+1, "/") && r.isNameAt(at+2, r.shapeAt(r.containers-1)) {
			return at
		}
	}
	return -1
}

// inField reports whether the innermost open element is one that holds text, rather than a record or a container.
func (r *Reader) inField() bool {
	return len(r.open) > r.containers+1 || len(r.open) > r.containers && !r.inRecord()
}

// cutSection passes over a section that has neither a closer nor a boundary. As a rule the input has ended in it.
func (r *Reader) cutSection(offset, body int) {
	if r.in.Has(body + near) {
		r.in.Report(damage.BrokenSection, offset, r.in.Excerpt(offset))
		r.pos = body + near
	} else {
		r.pos = len(r.in.Buf)
	}
}

// outerCloser finds the second "]]>" of a section that a template wrapped in another, or -1.
func (r *Reader) outerCloser(offset int) int {
	if len(r.open) == 0 {
		return -1
	}
	for at := range r.markupAhead(offset, offset+near) {
		if r.in.HasPrefixFold(at, cdataOpener) || r.in.HasPrefixFold(at, "</") && r.openTally(r.nameAt(at+2)) != nil {
			if i := bytes.LastIndex(r.in.Buf[offset:at], []byte(cdataCloser)); i >= 0 {
				return offset + i
			}
			break
		}
	}
	return -1
}
