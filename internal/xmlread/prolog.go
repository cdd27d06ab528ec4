package xmlread

import (
	"bytes"
	"math"
	"slices"

	"github.com/anyfeed-go/anyfeed/internal/damage"
	"github.com/anyfeed-go/anyfeed/internal/htmlspec"
)

// maxPreamble is how much stray text may stand before the root.
const maxPreamble = 1 << 20

// page is what FindRoot knows of another document that it is passing over.
type page struct {
	root    string // its lower-case name, while it is open
	quoting string // the same for an open element whose content is only text, such as a textarea
}

// FindRoot opens the first element that isRoot accepts, as a container. It passes over what servers
// print before a document, the start of a web page included, but does not look inside another XML document.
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
			if isRoot(node) && (stray < 0 || r.isMeant(t)) {
				return r.openRoot(node, t, stray), ""
			}
			if r.page.enter(node, stray < 0) {
				other = node.Qualified
			}
			r.dropElement(node, 0)
		} else if r.in.HasPrefixFold(offset, "</") {
			r.page.leave(r.nameAt(offset + 2))
		}
		if stray < 0 {
			stray = offset
		}
		r.values, r.text = r.values[:0], r.text[:0]
		r.pos = r.nextMarkup(offset+1, stray+maxPreamble)
	}
	return nil, other
}

// isMeant reports whether a root after other text starts a document. In a sentence or a sample, <rss> is only mentioned.
func (r *Reader) isMeant(t tag) bool {
	if !r.isBlank(t.end, t.next) || r.page.quoting != "" {
		return false
	}
	if r.page.root != "html" {
		return r.page.root == ""
	}
	child := r.localNameAt(r.skipProlog(t.end) + 1)
	return len(child) > 0 && string(child) != "work" && // pages state their licence in RDF
		(htmlspec.Lookup(child) == 0 || string(child) == "title" || string(child) == "link")
}

// enter notes a start tag, and reports whether it is another document's root.
func (p *page) enter(node *Node, isFirst bool) bool {
	switch name := node.tally.name; {
	case p.root == "" && (node.Lower == "html" || isFirst && node.HTML == 0):
		p.root = name
		return true
	case p.quoting == "" && !node.selfClosing && slices.Contains([]string{"textarea", "script", "code", "xmp", "template"}, name):
		p.quoting = name
	}
	return false
}

func (p *page) leave(name []byte) {
	if bytes.EqualFold(name, []byte(p.root)) {
		p.root = ""
	} else if bytes.EqualFold(name, []byte(p.quoting)) {
		p.quoting = ""
	}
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
	node.Role, r.cursor, r.root = Container, 1, node.shape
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
			end = r.commentEnd(offset)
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

// skipPast returns the end of the next closer, or of the input.
func (r *Reader) skipPast(offset int, closer string) int {
	if end := r.in.Index(offset, math.MaxInt/2, closer); end >= 0 {
		return end + len(closer)
	}
	return len(r.in.Buf)
}

// doctype reads the declarations from offset on, and returns where the DOCTYPE ends.
func (r *Reader) doctype(offset int) int {
	if r.in.HasPrefixFold(r.in.SkipSpace(offset), "html") {
		r.page.root = "html"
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
			offset = r.skipPast(offset+len(commentOpener), commentCloser) - 1
		case r.in.HasPrefixFold(offset, "<?"):
			offset = r.skipPast(offset+len("<?"), instructionCloser) - 1
		case r.in.HasPrefixFold(offset, "<!entity"):
			offset = r.declareEntity(offset+len("<!entity")) - 1
		case c == '<' && !r.in.HasPrefixFold(offset, "<!"):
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
		r.entities[reference] == "" && r.in.Reserve(&r.reserved.entities, r.reserved.entities+entrySize+len(reference)+len(value)) {
		if r.entities == nil {
			r.entities = map[string]string{}
		}
		r.entities[reference] = string(value)
	}
	return min(end+1, len(r.in.Buf))
}
