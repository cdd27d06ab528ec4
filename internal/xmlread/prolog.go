package xmlread

import (
	"bytes"

	"github.com/anyfeed-go/anyfeed/internal/damage"
	"github.com/anyfeed-go/anyfeed/internal/htmlspec"
)

// maxPreamble is how much stray text may stand before the root.
const maxPreamble = 1 << 20

// FindRoot opens the first element that isRoot accepts, as a container. It passes over
// what servers print before a document, but does not look inside another document.
// Without a root it returns the name of the element that it took for that other document's, if any.
func (r *Reader) FindRoot(isRoot func(*Node) bool) (root *Node, other string) {
	stray := -1 // where the first text or element that is no root starts
	for r.pos = r.skipProlog(r.pos); r.in.Has(r.pos+1) && (stray < 0 || r.pos-stray < maxPreamble); r.pos = r.skipProlog(r.pos) {
		offset, t := r.pos, tag{}
		if r.in.Buf[offset] == '<' {
			t = r.scanTag(offset)
		}
		if t.shape != nil {
			node := r.addElement(t, offset, 0)
			// In a sentence, <rss> is only mentioned.
			if isRoot(node) && (stray < 0 || r.inOther == "" && r.isBlank(t.end, t.next)) {
				return r.openRoot(node, t, stray), ""
			}
			if r.inOther == "" && (node.Lower == "html" || stray < 0 && node.HTML == 0) {
				r.inOther, other = t.shape.tally.name, node.Qualified
			}
			r.dropElement(node, 0)
		} else if r.inOther != "" && r.in.HasPrefixFold(offset, "</") && bytes.EqualFold(r.nameAt(offset+2), []byte(r.inOther)) {
			r.inOther = ""
		}
		if stray < 0 {
			stray = offset
		}
		r.values, r.text = r.values[:0], r.text[:0]
		r.pos = r.nextMarkup(offset+1, stray+maxPreamble)
	}
	return nil, other
}

// nextMarkup is IndexByte with a limit, for input that may be no XML at all.
func (r *Reader) nextMarkup(offset, limit int) int {
	for offset < limit && r.in.Has(offset) && r.in.Buf[offset] != '<' {
		offset++
	}
	return offset
}

func (r *Reader) openRoot(node *Node, t tag, stray int) *Node {
	if stray >= 0 {
		r.in.Report(damage.TextBeforeRoot, stray, r.in.Buf[stray:node.start])
	}
	node.Role, r.cursor = Container, 1
	r.enter(node, t, len(r.bindings))
	return node
}

// RereadRoot makes Next return the root whole, for a document that is a single record.
func (r *Reader) RereadRoot(root *Node) {
	if r.containers > 0 {
		r.closeInnermost(0, 0, 0)
	}
	r.pos = root.start
}

// skipProlog passes over white space, comments, instructions and the DOCTYPE.
func (r *Reader) skipProlog(offset int) int {
	for {
		offset = r.in.SkipSpace(offset)
		end := -1
		switch {
		case r.in.HasPrefixFold(offset, "\uFEFF"): // each included PHP file can add one
			end = offset + len("\uFEFF")
		case r.in.HasPrefixFold(offset, "<!--"):
			end = r.skipComment(offset)
		case r.in.HasPrefixFold(offset, "<!doctype"):
			end = r.doctype(offset + len("<!doctype"))
		case r.in.HasPrefixFold(offset, "<?"):
			end = r.instructionEnd(offset)
		}
		if end < 0 {
			return offset
		}
		offset = end
	}
}

func (r *Reader) skipComment(offset int) int {
	end := r.in.Index(offset+len("<!--"), commentEnd)
	return min(end+len(commentEnd), len(r.in.Buf))
}

// doctype reads the declarations from offset on, and returns where the DOCTYPE ends.
func (r *Reader) doctype(offset int) int {
	if r.in.HasPrefixFold(r.in.SkipSpace(offset), "html") {
		r.inOther = "html"
	}
	inSubset := false
	for ; r.in.Has(offset); offset++ {
		switch c := r.in.Buf[offset]; {
		case c == '"' || c == '\'':
			offset, r.hasDTD = r.in.IndexByte(offset+1, c), r.hasDTD || !inSubset
		case c == '[' || c == ']':
			inSubset = c == '['
		case c == '>' && !inSubset:
			return offset + 1
		case r.in.HasPrefixFold(offset, "<!--"):
			offset = r.skipComment(offset) - 1
		case r.in.HasPrefixFold(offset, "<!entity"):
			offset = r.declareEntity(offset+len("<!entity")) - 1
		case c == '<' && !r.in.HasPrefixFold(offset, "<!") && !r.in.HasPrefixFold(offset, "<?"):
			return offset // it was never closed
		}
	}
	return len(r.in.Buf)
}

// declareEntity notes an entity that is plain text. One that is external,
// or is built from others, is never expanded.
func (r *Reader) declareEntity(offset int) int {
	offset = r.in.SkipSpace(offset)
	name := r.nameAt(offset)
	offset = r.in.SkipSpace(offset + len(name))
	if len(name) == 0 || !r.in.Has(offset) || r.in.Buf[offset] != '"' && r.in.Buf[offset] != '\'' {
		return offset
	}
	end := r.in.IndexByte(offset+1, r.in.Buf[offset])
	value, rest := htmlspec.UnescapeXML(nil, r.in.Buf[offset+1:end])
	const entrySize = 64
	if reference := "&" + string(name) + ";"; len(rest) == 0 && !bytes.Contains(r.in.Buf[offset:end], []byte("<")) &&
		r.entities[reference] == "" && r.in.Charge(entrySize+len(reference)+len(value)) {
		if r.entities == nil {
			r.entities = map[string]string{}
		}
		r.entities[reference] = string(value)
	}
	return min(end+1, len(r.in.Buf))
}
