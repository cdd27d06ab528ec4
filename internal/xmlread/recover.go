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
	if depth == r.containers && (r.endsEarly(end) || r.inRecord() && r.inField() && r.looseFields(end, func([]byte) {}) >= 0) {
		depth = -1
	}
	switch {
	case len(r.open) == 0:
		r.reportStrayText(offset)
	case depth < 0:
		r.mended = r.mended || r.betweenFields()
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
		if depth == r.containers-1 && len(r.open) > r.containers && r.recordEnd(offset, offset+near) >= 0 {
			return -1 // "</channel>" typed in the middle of an item
		}
		if r.shapeAt(depth).tally == tally {
			return depth
		}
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
// The node at index next is the first after it, and cut tells that the input has ended.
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
		r.mended = r.mended || len(r.open) <= r.containers+2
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
	if r.hasOpenRecord() {
		r.cutRecord = true
	}
	for len(r.open) > r.containers {
		r.closeInnermostUnclosed(len(r.nodes), r.pos, true)
	}
}

// makeRoom is called at the depth limit. Elements that are never closed, such as HTML's <p> and <font>,
// are damage and not nesting. So those inside the current field end here, before node, which is the last one read.
func (r *Reader) makeRoom(node *Node, bindings *int) bool {
	field := r.containers
	if len(r.open) > field && r.inRecord() {
		field++
	}
	if len(r.open) > field+1 && r.leavesOpen(field, node) {
		for len(r.open) > field+1 {
			r.closeInnermostUnclosed(node.index, node.start, false)
		}
		*bindings = len(r.bindings)
		r.bind(node)
	}
	return r.in.Nest(len(r.open) + 1)
}

// leavesOpen reports whether the open element at depth field ends while elements inside it, node among them, are still open.
func (r *Reader) leavesOpen(field int, node *Node) bool {
	if r.in.Position(node.start) < r.lookahead.flatUntil {
		return true
	}
	unclosed, end := len(r.open)-1-field, node.start+far
	for t := range r.preview(node.start, end) {
		switch {
		case t.kind != previewEnd:
		case t.depth == 0 && unclosed > 0 && r.isNameAt(t.name, r.shapeAt(field+unclosed)):
			if unclosed--; unclosed == 0 {
				return false
			}
		default:
			r.lookahead.flatUntil = r.in.Position(t.name)
			return true
		}
	}
	r.lookahead.flatUntil = r.in.Position(end)
	return node.Prefix == "" && node.HTML != 0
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
