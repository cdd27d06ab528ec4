package xmlread

import (
	"bytes"

	"github.com/anyfeed-go/anyfeed/internal/source"
)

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
		r.in.Report(source.MalformedTag, offset, r.in.Buf[offset:end])
	}
	r.pos = end

	depth := r.depthOf(tally, offset)
	switch {
	case len(r.open) == 0:
		r.reportAfterRoot(offset)
	case depth < 0:
		r.in.Report(source.StrayEndTag, offset, name)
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

// interrupts reports whether a record or container that starts inside a tree ends that tree.
// It does, unless it is quoted in a field or a foreign element that is properly closed.
func (r *Reader) interrupts(node *Node) bool {
	switch field := r.containers + 1; {
	case !r.inRecord():
		return r.nodes[0].Prefix == "" || !r.endsAhead(r.containers, node.body, nil)
	case node.Role == Container, node.selfClosing:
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
		r.in.Report(source.MissingEndTag, reportAt, []byte(r.list[element.shape].Qualified))
	}
	r.closeInnermost(next, offset, offset)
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
		r.reportAfterRoot(offset)
	case r.pos < len(r.in.Buf): // or else it is a tag that was cut off
		r.in.Report(source.BareLessThan, offset, r.in.Buf[offset:r.pos])
	}
}

// reportAfterRoot quotes the first of whatever follows the root element.
func (r *Reader) reportAfterRoot(offset int) {
	if r.pastRoot {
		return
	}
	r.pastRoot = true
	const excerpt = 60
	r.in.Has(offset + excerpt)
	text, _, _ := bytes.Cut(r.in.Buf[offset:min(offset+excerpt, len(r.in.Buf))], []byte{'\n'})
	r.in.Report(source.TextAfterRoot, offset, text)
}
