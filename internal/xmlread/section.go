package xmlread

import (
	"bytes"

	"github.com/anyfeed-go/anyfeed/internal/chars"
	"github.com/anyfeed-go/anyfeed/internal/damage"
)

const cdataOpener = "<![cdata["

var (
	cdataEnd   = []byte("]]>")
	commentEnd = []byte("-->")
)

// section reads the CDATA section, comment, instruction or declaration at offset.
func (r *Reader) section(offset int) {
	switch {
	case chars.HasPrefix(r.in.Buf[offset:], "<![CDATA["), r.in.HasPrefixFold(offset, cdataOpener):
		r.cdata(offset)
	case r.in.HasPrefixFold(offset, "<!--"):
		r.comment(offset)
	case r.in.Buf[offset+1] == '!' && !r.in.HasPrefixFold(offset, "<!doctype") &&
		!r.in.HasPrefixFold(offset, "<![if") && !r.in.HasPrefixFold(offset, "<![endif"):
		r.bareLessThan(offset)
	default:
		if end := r.instructionEnd(offset); end < 0 {
			r.bareLessThan(offset)
		} else {
			r.addSection(skippedNode, offset, end, end, end)
		}
	}
}

// instructionEnd returns where "<?…" or "<!…" ends, or -1. Word ends its instructions with a bare ">".
func (r *Reader) instructionEnd(offset int) int {
	limit := r.in.IndexByte(offset+1, '<')
	for _, terminator := range [...]string{"?>", ">"} {
		if i := bytes.Index(r.in.Buf[offset:limit], []byte(terminator)); i >= 0 {
			return offset + i + len(terminator)
		}
	}
	return -1
}

// terminator finds the next s. The last answer is kept, as damage can ask for it again and again.
func (r *Reader) terminator(from int, s []byte, last *int64) (offset int, found bool) {
	offset = r.in.Index(from+int(max(0, *last-r.in.Position(from))), s)
	*last = r.in.Position(offset)
	return offset, offset < len(r.in.Buf)
}

func (r *Reader) cdata(offset int) {
	body := offset + len(cdataOpener)
	end, terminated := r.terminator(body, cdataEnd, &r.lookahead.cdataEnd)
	limit := r.laterOpener(body, end)
	if terminated && (limit == end || r.isSplit(end)) {
		r.addSection(cdataNode, offset, body, end, end+len(cdataEnd))
		return
	}

	if at := r.enclosingEndTag(body, limit); at >= 0 {
		// The terminator is missing: the one that was found belongs to a later section.
		r.in.Report(damage.BrokenSection, offset, r.in.Buf[offset:at])
		r.addSection(cdataNode, offset, body, at, at)
	} else if !terminated {
		r.pos = end
	} else if outer := r.outerTerminator(end + len(cdataEnd)); outer >= 0 {
		r.in.Report(damage.BrokenSection, offset, r.in.Buf[offset:end])
		r.addSection(nestedCDATANode, offset, body, outer, outer+len(cdataEnd))
	} else {
		r.addSection(cdataNode, offset, body, end, end+len(cdataEnd))
	}
}

// laterOpener returns where another CDATA section starts before end, or else end.
// Searching from its bracket on skips the many "<" of HTML.
func (r *Reader) laterOpener(from, end int) int {
	from += int(max(0, r.lookahead.cdataStart-r.in.Position(from)))
	if i := bytes.Index(r.in.Buf[from:end], []byte("[CDATA[")); i >= 0 {
		end = from + i
	}
	r.lookahead.cdataStart = r.in.Position(end)
	return end
}

// isSplit reports the proper way to quote a terminator, "]]]]><![CDATA[>", at the one that is found.
func (r *Reader) isSplit(end int) bool {
	return r.in.Buf[end-1] == ']' && r.in.HasPrefixFold(end+len(cdataEnd), cdataOpener)
}

// outerTerminator finds the second "]]>" of a section that a template wrapped in another, or -1.
func (r *Reader) outerTerminator(offset int) int {
	if len(r.open) == 0 {
		return -1
	}
	for at := range r.markupAhead(offset) {
		if r.in.HasPrefixFold(at, cdataOpener) || r.in.HasPrefixFold(at, "</") && r.openTally(r.nameAt(at+2)) != nil {
			if i := bytes.LastIndex(r.in.Buf[offset:at], cdataEnd); i >= 0 {
				return offset + i
			}
			break
		}
	}
	return -1
}

func (r *Reader) comment(offset int) {
	body := offset + len("<!--")
	end, terminated := r.terminator(body, commentEnd, &r.lookahead.commentEnd)
	limit := end
	if i := bytes.Index(r.in.Buf[body:end], []byte("<!--")); i >= 0 {
		limit = body + i // the terminator may be this later comment's
	}
	switch {
	case (limit < end || !terminated) && r.enclosingEndTag(body, limit) >= 0:
		r.in.Report(damage.BrokenSection, offset, r.in.Buf[offset:limit])
		r.addSection(skippedNode, offset, body, body, body)
	case terminated:
		if limit < end {
			r.in.Report(damage.BrokenSection, offset, r.in.Buf[offset:end])
		}
		end += len(commentEnd)
		r.addSection(skippedNode, offset, end, end, end)
	default:
		r.pos = end
	}
}

// enclosingEndTag finds, before limit, the end tag of the innermost element or else of the tree.
func (r *Reader) enclosingEndTag(offset, limit int) int {
	if len(r.open) == 0 {
		return -1
	}
	at := r.endTagAhead(r.shapeAt(len(r.open)-1), nil, offset, limit)
	if at < 0 && len(r.open) > r.containers+1 {
		return r.endTagAhead(r.shapeAt(r.containers), nil, offset, limit)
	}
	return at
}
