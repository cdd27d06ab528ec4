package xmlread

import (
	"bytes"
	"fmt"

	"github.com/anyfeed-go/anyfeed/internal/chars"
	"github.com/anyfeed-go/anyfeed/internal/damage"
)

// The repairs in this file decide where one record ends and the next begins.

// interrupts reports whether a record or container that starts inside a tree ends that tree.
// It does, unless it holds only text, or is quoted in a field or element that is properly closed.
func (r *Reader) interrupts(node *Node, t tag) bool {
	switch field := r.containers + 1; {
	case node.selfClosing, r.in.HasPrefixFold(t.next, "</") && r.isNameAt(t.next+len("</"), node.shape):
		return false
	case !r.inRecord():
		return !r.grammar.Quotes(&r.nodes[0]) || !r.endsAhead(r.containers, node.body, nil) && !r.nestsWell(node.start)
	case node.Role == Container:
		return false
	default:
		return len(r.open) == field || !r.endsAhead(field, node.body, nil) && !r.nestsWell(node.start)
	}
}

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

func (r *Reader) inRecord() bool { return r.nodes[0].Role == Record }

// hasOpenRecord reports whether a record has started and not yet ended.
func (r *Reader) hasOpenRecord() bool { return len(r.open) > r.containers && r.inRecord() }

// betweenFields reports whether the innermost open element is a record.
func (r *Reader) betweenFields() bool { return len(r.open) == r.containers+1 && r.inRecord() }

// looseFields looks at the markup from offset on. If a record's end tag comes before any record's
// start tag, it returns the offset of that tag's name. It passes each name that a record has only once to note.
func (r *Reader) looseFields(offset int, note func(name []byte)) (endName int) {
	for t := range r.preview(offset, offset+near) {
		switch {
		case t.kind == previewJunk:
		case r.isRecordAt(t.name):
			if t.kind == previewEnd {
				return t.name
			}
			r.lookahead.headedUntil = r.in.Position(t.name)
			return -1
		case t.kind == previewStart && r.grammar.NamesOnce(r.localNameAt(t.name)):
			note(r.nameAt(t.name))
		case t.kind == previewEnd && r.containers > 0 && r.isNameAt(t.name, r.shapeAt(r.containers-1)):
			r.lookahead.headedUntil = r.in.Position(t.name)
			return -1
		}
	}
	r.lookahead.headedUntil = r.in.Position(offset + near)
	return -1
}

// recordGoesOn reports whether the fields from offset on are the rest of the current record, so that the start or
// end tag before them is a stray one. They are, unless they repeat a field that a record has only once.
func (r *Reader) recordGoesOn(offset int) bool {
	if r.nestedRecords {
		return false // the end tag ahead may be that of an outer record
	}
	once := map[string]bool{}
	if r.looseFields(offset, func(name []byte) { once[string(bytes.ToLower(name))] = true }) < 0 {
		return false
	}
	for i := 1; i < len(r.nodes) && r.spend(offset, offset); i = r.nodes[i].next {
		if field := &r.nodes[i]; field.kind == elementNode && once[field.tally.name] {
			return false
		}
	}
	return r.mayLook(offset)
}

// moreFollows reports whether a record's end tag is followed by something other than the next record or the end of their container.
func (r *Reader) moreFollows(offset int, record *shape) bool {
	const maxSpace = 1024
	for limit := offset + maxSpace; offset < limit && (offset+1 < len(r.in.Buf) || r.Patient && r.in.Has(offset+1)); offset++ {
		switch c := r.in.Buf[offset]; {
		case chars.IsSpace(c):
		case c == '<' && r.in.Buf[offset+1] == '/':
			return r.containers > 0 && !r.mayBeNameAt(offset+2, r.shapeAt(r.containers-1))
		default:
			return c != '<' || !r.mayBeNameAt(offset+1, record)
		}
	}
	return false
}

// mayBeNameAt is isNameAt for a reader that may not wait for more input.
func (r *Reader) mayBeNameAt(offset int, element *shape) bool {
	return !r.Patient && offset+len(element.Qualified) >= len(r.in.Buf) || r.isNameAt(offset, element)
}

// missingStartTag returns the start tag that the record whose first field is node lacks, if it is one.
func (r *Reader) missingStartTag(node *Node) *shape {
	likelihood, endName, hasField := r.grammar.MayBegin(node), -1, false
	if likelihood != Unlikely && r.in.Position(node.start) >= r.lookahead.headedUntil {
		endName = r.looseFields(node.start, func([]byte) { hasField = true })
	}
	if endName < 0 && likelihood == Likely {
		return r.untaggedRecord(node.start)
	}
	if endName < 0 || likelihood == Either && !r.hasBegun(node, endName) {
		return nil
	}
	if r.lookahead.headedUntil = r.in.Position(endName); !hasField {
		return nil
	}
	return r.recordShape(r.nameAt(endName))
}

func (r *Reader) recordShape(name []byte) *shape { return r.shapeOf(fmt.Appendf(nil, "<%s>", name)) }

// hasBegun reports whether the record that ends at endName has begun by node. A document's records are alike,
// so it has unless the field that the next record starts with stands after node.
func (r *Reader) hasBegun(node *Node, endName int) bool {
	var first []byte
	for t := range r.preview(endName, endName+near) {
		if t.kind == previewStart && t.depth == 1 {
			first = r.nameAt(t.name)
		}
		if first != nil || t.kind == previewEnd {
			break
		}
	}
	for t := range r.preview(node.start, endName) {
		if t.kind == previewStart && t.depth == 0 && t.name > node.body && bytes.Equal(r.nameAt(t.name), first) {
			return false
		}
	}
	return first != nil
}

// closesTooSoon returns the plain start tag for a record such as <item/> whose fields and end tag follow it, or nil.
func (r *Reader) closesTooSoon(node *Node) *shape {
	if !node.selfClosing || !r.moreFollows(node.end, node.shape) {
		return nil
	}
	if endName := r.looseFields(node.end, func([]byte) {}); endName >= 0 && r.isNameAt(endName, node.shape) {
		return r.recordShape(r.nameAt(endName))
	}
	return nil
}

// openHeadless opens a record that has no start tag, before the field at offset.
func (r *Reader) openHeadless(record *shape, offset int) bool {
	t, bindings := tag{shape: record, end: offset, next: offset}, len(r.bindings)
	node := r.addElement(t, offset, len(r.values))
	if node.Role = r.grammar.Role(node); node.Role != Record {
		r.dropElement(node, bindings)
		r.pos = offset
		return false
	}
	r.in.NextRecord()
	r.lastRecord, r.mended = record, true
	r.in.Report(damage.MissingStartTag, offset, []byte(record.Qualified))
	return r.enter(node, t, bindings)
}

// startsAgain reports whether a second root begins another copy of a download that was cut off.
// One that is only quoted, or is stray, lacks the attributes or is followed by the end tags of what is open.
func (r *Reader) startsAgain(root *Node) bool {
	if len(r.root.attrs) > 0 && !root.HasAttrs() {
		return false
	}
	hasRecord := false
	for t := range r.preview(root.start, root.start+near) {
		if t.kind == previewEnd && r.openTally(r.nameAt(t.name)) != nil {
			return false
		}
		hasRecord = hasRecord || t.kind == previewStart && r.isRecordAt(t.name)
	}
	return hasRecord
}

// endsEarly reports whether the end tag before offset, which would close the current tree, stands in the middle of a record.
func (r *Reader) endsEarly(offset int) bool {
	return r.betweenFields() && r.moreFollows(offset, r.nodes[0].shape) && r.recordGoesOn(offset)
}
