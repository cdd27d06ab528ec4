package xmlread

import (
	"github.com/anyfeed-go/anyfeed/internal/damage"
)

// readTree reads the markup at pos, and all that it encloses.
func (r *Reader) readTree() {
	for at := r.pos; at+1 < len(r.in.Buf) || r.in.Has(at+1); at = r.pos {
		goOn := true
		switch r.in.Buf[at+1] {
		case '/':
			goOn = r.endTag(at)
		case '!', '?':
			r.section(at)
		default:
			goOn = r.startTag(at)
		}
		if !goOn || len(r.open) == r.containers {
			return
		}
		r.pos = r.in.IndexByte(r.pos, '<')
	}
	r.pos = len(r.in.Buf)
	r.cutTree()
}

// startTag reads the tag at offset, and reports whether the tree goes on.
func (r *Reader) startTag(offset int) bool {
	values, bindings := len(r.values), len(r.bindings)
	tag := r.scanTag(offset)
	if tag.shape == nil {
		r.values = r.values[:values]
		r.bareLessThan(offset)
		return r.in.Err() == nil
	}
	node := r.addElement(tag, offset, values)
	node.Role = r.grammar.Role(node)
	inTree := len(r.open) > r.containers
	if inTree && bindings > r.open[r.containers].bindings && node.Role == Plain {
		node.Role = r.roleOutside(node)
	}
	switch {
	case tag.shape.tally == r.root.tally && r.containers > 0 && r.startsAgain(node):
		r.dropElement(node, bindings)
		r.pos, r.abandoned = offset, true
		r.cutTree()
		return false
	case inTree && node.Role != Plain && r.interrupts(node, tag):
		isRecord := node.Role == Record
		r.dropElement(node, bindings)
		if isRecord && r.inRecord() && len(r.nodes) > 1 && r.recordGoesOn(tag.end) {
			r.in.Report(damage.StrayStartTag, offset, r.in.Buf[offset:tag.end])
			r.addSection(skippedNode, offset, tag.end, tag.end, tag.end)
			return true
		}
		r.nestedRecords = r.nestedRecords || r.betweenFields()
		r.closeUnclosed(r.containers, offset)
		r.pos = offset
		return false
	case inTree:
		node.Role = Plain
	case node.Role == Record && r.Known != nil && r.skipKnown(node):
		r.lastRecord = tag.shape
		r.unbind(bindings)
		return false
	case node.Role == Record:
		if record := r.closesTooSoon(node); record != nil {
			r.dropElement(node, bindings)
			return r.openHeadless(record, tag.end)
		}
		r.in.NextRecord()
		r.lastRecord = tag.shape
	case r.containers == 0 && node.Role == Plain:
		r.dropElement(node, bindings)
		r.reportStrayText(offset)
		r.pos = tag.end
		return false
	case node.Role == Plain:
		if record := r.missingStartTag(node); record != nil {
			r.dropElement(node, bindings)
			return r.openHeadless(record, offset)
		}
	}
	return r.enter(node, tag, bindings)
}

// enter makes node the innermost open element, unless its tag closes itself.
func (r *Reader) enter(node *Node, tag tag, bindings int) bool {
	if tag.malformed {
		r.in.Report(damage.MalformedTag, node.start, r.in.Buf[node.start:tag.end])
	}
	if len(r.open) >= r.in.MaxDepth() && !r.makeRoom(node, &bindings) {
		return false
	}
	r.pos = tag.end
	if tag.shape.selfClosing {
		r.unbind(bindings)
		return r.in.Err() == nil
	}
	if node.Role == Container {
		r.containers, r.containerSpace = r.containers+1, node.Space
	} else if end := r.endOfEndTag(tag.next, tag.shape); end > 0 && node.Role == Plain {
		node.bodyEnd, node.end, r.pos = tag.next, end, end // most elements hold only text, and need not be opened
		r.unbind(bindings)
		return r.in.Err() == nil
	} else {
		r.pos = tag.next
	}
	tag.shape.tally.open++
	r.open = append(r.open, openElement{tag.shape.id, node.index, bindings})
	return r.in.Err() == nil
}

// endTag reads the tag at offset, and reports whether the tree goes on.
func (r *Reader) endTag(offset int) bool {
	if len(r.open) > r.containers {
		if end := r.endOfEndTag(offset, r.shapeAt(len(r.open)-1)); end > 0 && (len(r.open) > r.containers+1 || !r.endsEarly(end)) {
			r.closeInnermost(len(r.nodes), offset, end)
			r.pos = end
			return true
		}
	}
	return r.matchEndTag(offset)
}

// endOfEndTag returns the end of the tag at offset if that is element's end tag to the letter, and else 0.
func (r *Reader) endOfEndTag(offset int, element *shape) int {
	buf, last := r.in.Buf, offset+len(element.endTag)
	if last < len(buf) && buf[last] == '>' && string(buf[offset:last]) == element.endTag {
		return last + 1
	}
	return 0
}

// closeInnermost ends an element before the node next. Its end tag spans bodyEnd to end.
func (r *Reader) closeInnermost(next, bodyEnd, end int) {
	depth := len(r.open) - 1
	element := r.open[depth]
	r.shapeAt(depth).tally.open--
	r.open = r.open[:depth]
	if depth < r.containers {
		r.containers = depth
		if depth == 0 {
			return // records after a premature end of the root still need its namespaces
		}
	} else {
		node := &r.nodes[element.node]
		node.next, node.bodyEnd, node.end = next, bodyEnd, end
	}
	r.unbind(element.bindings)
}
