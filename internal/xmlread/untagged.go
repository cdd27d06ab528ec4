package xmlread

import (
	"bytes"
	"slices"
	"strings"
)

// The repairs in this file find a record by its key fields, where its tags are lost or garbled.

// How many different key fields make a record: beside damage, and in markup that is well-formed.
// Publishers do repeat single fields, and give a channel a guid or an enclosure.
const keysBesideDamage, keysWithoutTags = 2, 3

// untaggedRecord returns a start tag for the fields from offset up to the next record, if they are one that was pasted in without either tag.
func (r *Reader) untaggedRecord(offset int) *shape {
	if r.in.Position(offset) < r.lookahead.taggedUntil {
		return nil
	}
	keys, nextRecord := map[string]bool{}, -1
	for t := range r.preview(offset, offset+near) {
		r.lookahead.taggedUntil = r.in.Position(max(t.name, offset))
		if t.kind == previewStart && r.isRecordAt(t.name) {
			nextRecord = t.name
		}
		if t.kind == previewEnd || nextRecord >= 0 {
			break
		}
		if t.kind == previewStart && t.depth == 0 {
			if name := strings.ToLower(string(r.nameAt(t.name))); r.grammar.NamesKey(name) {
				keys[name] = true
			}
		}
	}
	switch {
	case len(keys) < keysWithoutTags:
	case r.lastRecord != nil:
		return r.recordShape([]byte(r.lastRecord.Qualified))
	case nextRecord >= 0:
		return r.recordShape(r.nameAt(nextRecord))
	}
	return nil
}

// giveBackRecord shortens a damaged tree that has taken in the fields of another record, so that those are read again.
func (r *Reader) giveBackRecord() {
	if len(r.nodes) == 0 || r.abandoned {
		return
	}
	root, first := &r.nodes[0], -1
	switch {
	case root.kind != elementNode || root.cut:
	case root.Role == Record:
		first = r.secondRecord()
	case root.Unclosed && root.next < len(r.nodes) && slices.ContainsFunc(r.nodes[root.next:], r.isStrayRecordEnd):
		first = root.next // as after <itme>
	}
	if first < 0 || !r.spend(r.nodes[first].start, r.pos) {
		return
	}
	r.pos, r.nodes = r.nodes[first].start, r.nodes[:first]
	root.next, root.bodyEnd, root.end, root.Unclosed = first, r.pos, r.pos, true
	r.lookahead.headedUntil, r.lookahead.taggedUntil, r.lookahead.fieldEnd = 0, 0, 0
}

func (r *Reader) isStrayRecordEnd(n Node) bool {
	return n.kind == skippedNode && r.in.HasPrefixFold(n.start, "</") && r.isRecordAt(n.start+len("</"))
}

// secondRecord returns the index of the field from which the current record's key fields come again with other values, or -1.
// That is what is left when bytes are lost across the end of one record and the start of the next.
func (r *Reader) secondRecord() int {
	keys, repeated, first := map[string]*Node{}, map[string]bool{}, -1
	for field := range r.Children(&r.nodes[0]) {
		switch name := field.tally.name; {
		case keys[name] == nil:
			if first < 0 && r.grammar.NamesKey(name) {
				keys[name] = field
			}
		case !field.Unclosed && !bytes.Equal(r.Source(field), r.Source(keys[name])):
			if repeated[name] = true; first < 0 {
				first = field.index
			}
		}
	}
	if len(repeated) < keysBesideDamage {
		return -1
	}
	return first
}
