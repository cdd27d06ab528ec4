package xmlread

import (
	"iter"
	"maps"
	"slices"
)

// skipKnown passes over the record that node starts, if Known knows it. It takes the first end tag of that name for the
// record's own. That is safe, since a caller comes to know only the records for which StandsAlone was true.
func (r *Reader) skipKnown(node *Node) bool {
	if r.lookahead.reach = 0; node.selfClosing || r.in.Position(node.start) < r.offeredUntil {
		return false
	}
	end := r.find(&r.lookahead.recordEnds, node.endTag, node.body, node.body+near)
	if end < 0 {
		return false
	}
	end += len(node.endTag) + len(">")
	if r.offeredUntil = r.in.Position(end); !r.in.Has(end-1) || r.moreFollows(end, node.shape) || !r.Known(r.in.Buf[node.start:end]) {
		return false
	}
	node.Skipped, node.end, r.pos = true, end, end
	r.in.DropRepairs(end)
	return true
}

// StandsAlone reports whether the record just read is the text that Known was shown, and nothing after it had a say in how it was read.
func (r *Reader) StandsAlone(record *Node) bool {
	end := r.in.Position(record.end)
	return end == r.offeredUntil && !record.Unclosed && r.lookahead.reach <= end
}

// Entities yields the references and values of the entities that the DOCTYPE declares, in a fixed order.
func (r *Reader) Entities() iter.Seq[string] {
	return func(yield func(string) bool) {
		for _, reference := range slices.Sorted(maps.Keys(r.entities)) {
			if !yield(reference + r.entities[reference]) {
				return
			}
		}
	}
}
