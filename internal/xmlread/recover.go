package xmlread

import "github.com/anyfeed-go/anyfeed/internal/damage"

// matchEndTag reads an end tag that is not the innermost element's to the letter.
func (r *Reader) matchEndTag(offset int) bool {
	name := r.nameAt(offset + 2)
	end := r.in.SkipSpace(offset + 2 + len(name))
	if !r.in.Has(end) {
		r.pos = end // cut off
		return true
	}
	tally, complete := r.openTally(name), r.in.Buf[end] == '>'
	switch {
	case complete:
		end++
	case tally == nil:
		r.bareLessThan(offset)
		return true
	default:
		r.in.Report(damage.MalformedTag, offset, r.in.Buf[offset:end])
	}
	r.pos = end

	depth := r.depthOf(tally, offset)
	switch {
	case len(r.open) == 0:
		r.reportStrayText(offset)
	case depth < 0:
		r.in.Report(damage.StrayEndTag, offset, name)
		r.addSection(skippedNode, offset, end, end, end)
	case depth < r.containers && len(r.open) > r.containers:
		r.closeUnclosed(r.containers, offset)
		r.pos = offset // the tree is returned first, while its container is still open
		return false
	default:
		r.closeUnclosed(depth+1, offset)
		r.closeInnermost(len(r.nodes), offset, end)
	}
	return r.in.Err() == nil
}

// depthOf returns the index in open of the element that an end tag closes, or -1.
func (r *Reader) depthOf(tally *tally, offset int) int {
	if tally == nil {
		return -1
	}
	field := r.containers + 1
	for depth := len(r.open) - 1; ; depth-- {
		if depth == field-1 && len(r.open) > field && r.inRecord() && r.endsAhead(field, offset, r.shapeAt(depth)) {
			return -1 // "</item>" typed in the middle of a description
		}
		if r.shapeAt(depth).tally == tally {
			return depth
		}
	}
}

func (r *Reader) inRecord() bool { return r.nodes[0].Role == Record }

// roleOutside is the role that node would have but for the default namespaces
// of the current tree, whose elements may have been left open.
func (r *Reader) roleOutside(node *Node) Role {
	outside, inside := r.nodes[0].Space, node.Space
	if node.Prefix != "" || node.declares {
		return Plain
	}
	if r.containers > 0 {
		outside = r.containerSpace
	}
	node.Space = outside
	role := r.grammar.Role(node)
	node.Space = inside
	return role
}

// interrupts reports whether a record or container that starts inside a tree ends that tree.
// It does, unless it holds only text, or is quoted in a field or element that is properly closed.
func (r *Reader) interrupts(node *Node, t tag) bool {
	switch field := r.containers + 1; {
	case node.selfClosing, r.in.HasPrefixFold(t.next, "</") && r.isNameAt(t.next+len("</"), node.shape):
		return false
	case !r.inRecord():
		return !r.grammar.Quotes(&r.nodes[0]) || !r.endsAhead(r.containers, node.body, nil)
	case node.Role == Container:
		return false
	default:
		return len(r.open) == field || !r.endsAhead(field, node.body, nil)
	}
}

// closeUnclosed ends, at offset, the open elements from depth on.
func (r *Reader) closeUnclosed(depth, offset int) {
	for len(r.open) > depth {
		r.closeInnermostUnclosed(len(r.nodes), offset, false)
	}
}

// closeInnermostUnclosed ends an element that lacks its end tag before the first child
// that it cannot hold. That child and those after it become its siblings.
func (r *Reader) closeInnermostUnclosed(next, offset int, cut bool) {
	element := r.open[len(r.open)-1]
	reportAt := offset
	if len(r.open) > r.containers {
		node := &r.nodes[element.node]
		node.Unclosed, node.cut, reportAt = true, cut, node.start
		for i := node.index + 1; i < next && node.Role != Record; i = r.nodes[i].next {
			if child := &r.nodes[i]; child.kind == elementNode && !r.grammar.Holds(node, child) {
				next, offset, node.cut = i, child.start, false
			}
		}
		cut = node.cut
	}
	if !cut {
		r.in.Report(damage.MissingEndTag, reportAt, []byte(r.list[element.shape].Qualified))
	}
	unprefixed := r.unprefixed
	inside := unprefixed.declared
	r.closeInnermost(next, offset, offset)
	for i := next; inside != unprefixed.declared && i < len(r.nodes); i++ {
		if r.nodes[i].Space == inside { // its new siblings were never in its default namespace
			r.nodes[i].Space = r.resolve(unprefixed, offset)
		}
	}
}

// cutTree ends the current tree at the end of the input.
func (r *Reader) cutTree() {
	if len(r.open) > r.containers && r.inRecord() {
		r.cutRecord = true
	}
	for len(r.open) > r.containers {
		r.closeInnermostUnclosed(len(r.nodes), r.pos, true)
	}
}

// makeRoom is called at the depth limit. HTML's unclosed <p> and <br> are not
// nesting, so they end here, before node, which is the last one read.
func (r *Reader) makeRoom(node *Node, bindings *int) bool {
	if depth := r.lenient; depth > r.containers {
		for len(r.open) > depth {
			r.closeInnermostUnclosed(node.index, node.start, false)
		}
		*bindings = len(r.bindings)
		r.bind(node)
	}
	return r.in.Nest(len(r.open) + 1)
}

// bareLessThan passes over a "<" that starts no markup, and so is text.
func (r *Reader) bareLessThan(offset int) {
	r.pos = r.in.IndexByte(offset+1, '<')
	switch {
	case r.containers == 0 && len(r.open) == 0:
		r.reportStrayText(offset)
	case r.pos < len(r.in.Buf): // or else it is a tag that was cut off
		r.in.Report(damage.BareLessThan, offset, r.in.Buf[offset:r.pos])
	}
}

// reportStrayText quotes the start of text between two trees, or of all that follows the root element.
func (r *Reader) reportStrayText(offset int) {
	if r.inStrayText {
		return
	}
	r.inStrayText = true
	r.in.ReportRepairs(offset) // as Release may already have, depending on how the input arrives
	r.in.Report(damage.StrayText, offset, r.in.Excerpt(offset))
}
