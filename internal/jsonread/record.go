package jsonread

import (
	"bytes"
	"regexp"
	"slices"
	"strings"
)

// Brackets and quotes cannot be trusted after damage, so one wrong one could cost every later record.
// A record, or a member before the list, is therefore first read strictly.
// If that fails, the start of the next one is found by
// its keys, and the damaged one is read again, leniently, in the stretch up to there.

// RecordKeys tell a record from the other objects in a document. Without any, damage is repaired by brackets alone.
type RecordKeys struct {
	// Own keys are found in records only, and Shared ones in other objects too.
	Own, Shared []string
}

// How far the next record is looked for; and how many times the text, and a little more, may be read twice.
const (
	maxRecordSearch          = 8 << 20
	rereadShare, rereadGrace = 8, 1 << 20
)

// nextRecord reads one entry of the streamed array. Like the other reading methods, it reports false if the input ends first.
func (r *Reader) nextRecord() bool {
	c, ok := r.nextEntry()
	switch {
	case !ok:
		return r.passLimit()
	case c == r.listEnd && r.limit == 0:
		r.pos, r.inList, r.listEnded = r.pos+1, false, true
	case c == '"' && r.listEnd == '}':
		_, ok = r.key()
		r.first = true
	case c == '{' && r.startsAgain(r.pos):
		return r.abandon()
	case c == '{' && r.opensNothing(r.pos+1):
		r.malformed(r.pos)
		r.pos, r.first = r.pos+1, true
	case c == '{' && (r.limit == 0 || r.hasFirstKey(r.pos+1)):
		return r.record()
	case c == '"' && r.hasOwnKey(r.pos) && (len(r.firstKey) == 0 || r.hasFirstKey(r.pos)):
		r.malformed(r.pos) // the opening brace is missing
		return r.record()
	case c == '"' && r.limit == 0 && r.keyAt(r.pos) != nil && !r.hasOwnKey(r.pos) && r.nextRecordStart(r.pos) < 0:
		r.malformed(r.pos) // the list has no closing bracket
		r.inList, r.listEnded, r.first = false, true, true
	case c == '[' || c == '}' || c == ']':
		r.malformed(r.pos)
		r.pos++
	default:
		r.malformed(r.pos)
		if r.limit == 0 {
			r.setLimit(r.nextRecordStart(r.pos))
		}
		r.pos = r.skipJunk(r.pos + 1)
		r.first = true
	}
	return ok
}

// opensNothing reports whether the brace before offset is a stray one, with the next record or the end of the list right after it.
func (r *Reader) opensNothing(offset int) bool {
	if offset = r.skipSpace(offset); r.has(offset) && r.in.Buf[offset] == ',' {
		offset = r.skipSpace(offset + 1)
	}
	return r.has(offset) && (r.in.Buf[offset] == '{' || r.in.Buf[offset] == ']' && r.keyAt(r.skipSpace(offset+1)) == nil)
}

// skipJunk passes over text between records, such as a server's notice, up to where a record or the end of the list could be.
func (r *Reader) skipJunk(offset int) int {
	for r.has(offset) && strings.IndexByte("{],", r.in.Buf[offset]) < 0 {
		offset++
	}
	return offset
}

// passLimit goes on after a damaged stretch. It reports false if there was none, and so the input has ended.
func (r *Reader) passLimit() bool {
	if r.limit == 0 {
		return false
	}
	r.pos, r.limit, r.first = r.limit, 0, true
	return true
}

// readTwice reads strictly. If that fails, it reads again leniently, up to the offset that next finds.
func (r *Reader) readTwice(read func() bool, next func(offset int) int) bool {
	start := r.pos
	r.strict = r.Keys.Own != nil && r.limit == 0 && r.mayReread(start)
	ok := read() && !r.faulty
	if r.strict && !ok && r.in.Err() == nil {
		r.reread += int64(r.pos - start)
		r.strict, r.faulty = false, false
		r.values, r.pos = r.values[:0], start
		r.setLimit(next(start + 1))
		ok = read()
	}
	if r.strict = false; !ok && r.limit > 0 {
		r.malformed(start)
		return true
	}
	return ok
}

func (r *Reader) record() bool {
	r.in.NextRecord()
	start := r.pos
	ok := r.readTwice(r.recordOnce, r.nextRecordStart)
	if !ok && r.cutInString && r.Keys.Own != nil {
		if end := r.listEndAtEnd(start); end > 0 { // the last record only lacks a closing quote
			r.values, r.pos = r.values[:0], start
			r.setLimit(end)
			r.recordOnce()
			r.malformed(start)
			return true
		}
	}
	if r.limit > 0 && r.startsAgain(r.limit) {
		r.pos = r.limit
		return r.abandon()
	}
	return ok
}

func (r *Reader) recordOnce() bool {
	start := r.pos
	r.cutInString = false
	ok := r.recordObject() && !r.tookTheRest(start, r.nextRecordStart)
	if len(r.values) > 1 && (ok && r.strict || len(r.firstKey) == 0) {
		key := r.values[1].key
		r.firstKey = append(r.firstKey[:0], r.in.Buf[key.start:min(key.end, key.start+maxKey)]...)
	}
	if ok && r.strict && r.Known != nil && r.Known(r.in.Buf[start:r.pos]) {
		r.values[0].Skipped = true
		r.in.DropRepairs(r.pos)
		r.in.DropRecord()
	}
	return ok
}

var documentEnd = regexp.MustCompile(`\}\s*(\])\s*\}\s*$`)

// listEndAtEnd returns the offset of the list's closing bracket if the input, which has been read to its end, ends as a whole document does.
func (r *Reader) listEndAtEnd(offset int) int {
	tail := max(offset, len(r.in.Buf)-maxGap)
	if found := documentEnd.FindSubmatchIndex(r.in.Buf[tail:]); found != nil {
		return tail + found[2]
	}
	return -1
}

// tookTheRest reports whether a value has ended only with the document's own closing brace,
// because something inside it was left open and took in what next finds.
func (r *Reader) tookTheRest(start int, next func(offset int) int) bool {
	if !r.strict || !r.Patient || r.has(r.skipPunctuation(r.pos)) || len(bytes.TrimSpace(r.in.Buf[r.pos:])) > 0 {
		return false
	}
	at := next(start + 1)
	return at >= 0 && at < r.pos
}

// recordObject reads the object at pos, which may lack its opening brace.
func (r *Reader) recordObject() bool {
	start := r.pos
	r.values = append(r.values, Value{Kind: Object, Record: true, text: span{start, start}})
	if r.in.Buf[start] == '{' {
		r.pos++
	}
	ok := r.in.Nest(recordDepth)
	for r.first = true; ok; {
		if ok = r.members(0, recordDepth); !ok || !r.recordGoesOn() {
			break
		}
		r.malformed(r.pos)
	}
	r.values[0].next = len(r.values)
	return ok && !r.faulty
}

// recordGoesOn reports whether the bracket that seemed to end the record was a stray one, and moves past it.
// It was, if the next thing is a record's key that this one has not had.
func (r *Reader) recordGoesOn() bool {
	at := r.pos
	for (r.Patient || r.limit > 0 || at < len(r.in.Buf)) && at-r.pos < maxGap && r.has(at) && strings.IndexByte("]}, \t\n", r.in.Buf[at]) >= 0 {
		at++
	}
	if at == len(r.in.Buf) || bytes.IndexByte(r.in.Buf[r.pos:at], ']') >= 0 && r.in.Buf[r.pos-1] == '}' && r.limit == 0 {
		return false
	}
	key := r.keyAt(at)
	if key == nil || !slices.Contains(r.Keys.Own, string(key)) && !slices.Contains(r.Keys.Shared, string(key)) {
		return false
	}
	if r.hasMember(0, key) {
		return false
	}
	r.pos, r.first = at, true
	return true
}

// hasMember reports whether the object at index, which is the innermost open one, has had this key.
func (r *Reader) hasMember(index int, key []byte) bool {
	for i := index + 1; i < len(r.values); i = r.values[i].next {
		if r.reread++; bytes.Equal(r.in.Buf[r.values[i].key.start:r.values[i].key.end], key) {
			return true
		}
	}
	return false
}

// startsNextObject reports whether the brace at pos, where a key is due, starts a record or the sibling of the object at index.
// A sibling repeats one of that object's keys.
func (r *Reader) startsNextObject(index int) bool {
	return !r.mayReread(r.pos) || index > 0 && r.hasFirstKey(r.pos+1) ||
		r.hasKey(r.pos+1, func(key []byte) bool { return r.hasMember(index, key) })
}

// maxGap bounds the white space, and maxKey the keys, that looking for a record passes over.
const maxGap, maxKey = 256, 64

// keyAt returns the plain key whose opening quote is at offset, or nil if there is none.
func (r *Reader) keyAt(offset int) []byte {
	if !r.has(offset) || r.in.Buf[offset] != '"' {
		return nil
	}
	end := r.in.Index(offset+1, offset+maxKey, `"`)
	if end < 0 {
		return nil
	}
	if colon := r.skipSpace(end + 1); !r.has(colon) || r.in.Buf[colon] != ':' {
		return nil
	}
	return r.in.Buf[offset+1 : end]
}

// hasFirstKey reports whether an object, whose inside starts at offset, starts as the last record did.
func (r *Reader) hasFirstKey(offset int) bool {
	return len(r.firstKey) > 0 && bytes.Equal(r.keyAt(r.skipSpace(offset)), r.firstKey)
}

// hasOwnKey reports whether the members from offset on have a key that only records have.
func (r *Reader) hasOwnKey(offset int) bool {
	return r.hasKey(offset, func(key []byte) bool { return slices.Contains(r.Keys.Own, string(key)) })
}

// hasKey reports whether one of the first few members from offset on has a key that matches.
func (r *Reader) hasKey(offset int, matches func(key []byte) bool) bool {
	const maxMembers = 6
	for range maxMembers {
		offset = r.skipSpace(offset)
		key := r.keyAt(offset)
		if key == nil {
			return false
		}
		if matches(key) {
			return true
		}
		if offset = r.skipValue(offset + len(key) + len(`""`)); offset < 0 {
			return false
		}
	}
	return false
}

// skipValue returns the offset after the comma that ends a short value, or -1.
func (r *Reader) skipValue(offset int) int {
	const maxValue = 2048
	inString, depth := false, 0
	for limit := offset + maxValue; offset < limit && depth >= 0 && r.has(offset) && r.mayReread(offset); offset++ {
		r.reread++
		switch c := r.in.Buf[offset]; {
		case c == '\\':
			offset++
		case c == '"':
			inString = !inString
		case inString:
		case c == '{' || c == '[':
			depth++
		case c == '}' || c == ']':
			depth--
		case c == ',' && depth == 0:
			return offset + 1
		}
	}
	return -1
}

func (r *Reader) mayReread(offset int) bool {
	return r.reread < rereadGrace+rereadShare*r.in.Position(offset)
}

// nextRecordStart returns the offset of the next brace that opens a record or starts the document again, or -1.
func (r *Reader) nextRecordStart(offset int) int {
	if r.Keys.Own == nil || r.in.Position(offset) < r.noRecordUntil {
		return -1
	}
	inNestedList := false // of objects that look like records
	limit, from := offset+maxRecordSearch, offset
	for at := r.in.Index(from, limit, "{"); at >= 0; at = r.in.Index(from, limit, "{") {
		before := bytes.TrimRight(r.in.Buf[from:at], " \t\n")
		inSentence := len(before) > 0 && !bytes.ContainsAny(r.in.Buf[from+len(before)-1:at], ",[]}\"\n") // as in <!-- wp:image {"id":1} -->
		inNestedList = inNestedList && !endsList(before)
		switch from = at + 1; {
		case r.startsAgain(at):
			return at
		case inSentence, !r.hasOwnKey(from), bytes.HasSuffix(before, []byte(":")):
		case bytes.HasSuffix(before, []byte("[")):
			inNestedList = true
		case !inNestedList && (r.hasFirstKey(from) || bytes.HasSuffix(bytes.TrimRight(before, ", \t\n"), []byte("}"))):
			return at
		}
	}
	r.noRecordUntil = r.in.Position(limit - maxRecordSearch/2)
	return -1
}

func endsList(text []byte) bool {
	_, rest, _ := bytes.Cut(text, []byte("}"))
	return bytes.IndexByte(rest, ']') >= 0
}

// startsAgain reports whether the document's own start stands at offset, as when a download was cut off and then sent again.
func (r *Reader) startsAgain(offset int) bool {
	for i, c := range r.start {
		if !r.in.Has(offset+i) || r.in.Buf[offset+i] != c {
			return false
		}
	}
	return len(r.start) > 0
}

func (r *Reader) abandon() bool {
	r.in.Abandon(r.pos)
	r.pos = 0
	r.setLimit(0)
	return false
}
