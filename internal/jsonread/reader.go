// Package jsonread reads a JSON object, well-formed or not, one member at a time.
//
// encoding/json gives up at the first raw line break or trailing comma, and
// holds a value of any size in memory. This reader slices strings in bulk,
// keeps what a damaged document still says, and counts what it holds.
package jsonread

import (
	"bytes"
	"iter"
	"slices"
	"strings"

	"github.com/anyfeed-go/anyfeed/internal/damage"
	"github.com/anyfeed-go/anyfeed/internal/source"
)

// Kind is the type of a value.
type Kind uint8

// The kinds of value. A Literal is a number, true or false.
const (
	Null Kind = iota
	Literal
	String
	Array
	Object
)

const valueSize = 64 // in memory, for the budget

// The depths of the document's own members, and of its records.
const memberDepth, recordDepth = 2, 3

// Value is a member of an object or an element of an array.
type Value struct {
	Kind Kind
	// Record tells that the value is an element of the streamed array.
	Record bool
	// Skipped tells that Reader.Known knew the record.
	Skipped bool

	key, text   span
	index, next int // next is the first value that is no descendant
}

type span struct{ start, end int }

// Offset returns where the value starts in the input's window.
func (v *Value) Offset() int { return v.text.start }

// Reader reads one document.
type Reader struct {
	// Keys may be set before the first call of Next.
	Keys RecordKeys
	// Patient lets the reader wait for what follows a record before it returns that record.
	// Otherwise it sees through a stray bracket only if what follows has already arrived.
	Patient bool
	// Known, if set, is shown the bytes of each record that is valid JSON. If it reports true, the record is returned Skipped.
	Known func(text []byte) bool

	in      *source.Input
	pos     int
	listKey string
	listEnd byte

	inList, listEnded, ended bool
	first                    bool // no entry of the innermost array or object has been read, so no comma is due
	values                   []Value
	text                     []byte
	lowerKeys                map[string]string // by the key as written
	reserved                 struct{ values, text int }

	strict, faulty                bool   // a record is being read strictly, and has failed
	cutInString                   bool   // the input has ended inside a string
	readable                      int    // offsets below this need no further test in has
	limit                         int    // if not 0, where the record after a damaged one starts
	firstKey                      []byte // that of the last record
	start                         []byte // the document up to its list, or a part of that
	origin, reread, noRecordUntil int64
}

var pool source.Pool[Reader]

// NewReader returns a reader of the object whose "{" is at offset.
// The elements of its array named listKey are returned one by one.
func NewReader(in *source.Input, offset int, listKey string) *Reader {
	r := pool.Get()
	r.in, r.pos, r.listKey, r.first, r.origin = in, offset+1, listKey, true, in.Position(offset)
	return r
}

// Close recycles the reader, with the keys that it has met. Calling it is optional.
func (r *Reader) Close() {
	const maxValues, maxText = 4096, 256 << 10
	if cap(r.values) <= maxValues && cap(r.text) <= maxText {
		*r = Reader{values: r.values[:0], text: r.text[:0], firstKey: r.firstKey[:0], start: r.start[:0], lowerKeys: r.lowerKeys}
		pool.Put(r)
	}
}

// ListEnded reports whether the streamed array was read to its end.
func (r *Reader) ListEnded() bool { return r.listEnded && !r.inList }

// Ended reports whether the object was read to its end.
func (r *Reader) Ended() bool { return r.ended }

// Next returns the next member or record, or nil at the end of the object or input.
// The value and its text hold until the next call.
func (r *Reader) Next() *Value {
	for !r.ended {
		r.values, r.text, r.in.Record = r.values[:0], r.text[:0], 0
		if r.limit == 0 {
			r.pos, r.readable = r.in.Release(r.pos), 0
		}
		var ok bool
		if r.inList {
			ok = r.nextRecord()
		} else {
			ok = r.nextMember()
		}
		if r.in.ReportRepairs(r.pos); !ok || r.in.Err() != nil {
			return nil
		}
		if len(r.values) > 0 {
			return &r.values[0]
		}
	}
	r.skipTrailer()
	return nil
}

func (r *Reader) nextMember() bool {
	c, ok := r.nextEntry()
	switch {
	case !ok:
		return r.passLimit()
	case r.listEnded && r.resumesList(r.skipPunctuation(r.pos)):
		return true
	case c == '}' && r.limit == 0 && (r.listEnded || r.Keys.Own == nil || r.keyAt(r.skipPunctuation(r.pos)) == nil):
		r.pos, r.ended = r.pos+1, true
		return true
	case c == '}' || c == ']':
		r.malformed(r.pos)
		r.pos++
		return true
	case r.listEnded:
		return r.member()
	}
	return r.readTwice(r.member, r.listStart)
}

func (r *Reader) member() bool {
	start := r.pos
	key, ok := r.key()
	if ok && (r.in.Buf[r.pos] == '[' || r.in.Buf[r.pos] == '{') && strings.EqualFold(string(r.decode(key)), r.listKey) {
		r.strict = false
		r.enterList()
		return true
	}
	return ok && r.value(key, memberDepth) && !r.tookTheRest(start, r.listStart)
}

// listStart returns the offset of the streamed array's key, or -1.
func (r *Reader) listStart(offset int) int {
	key, limit := `"`+r.listKey+`"`, offset+maxRecordSearch
	for at := r.in.Index(offset, limit, key); at >= 0 && r.mayReread(at); at = r.in.Index(at+1, limit, key) {
		if r.reread += int64(at - offset); r.keyAt(at) != nil && r.in.HasPrefixFold(r.skipSpace(r.skipSpace(at+len(key))+1), "[") {
			return at
		}
	}
	r.reread += int64(min(limit, len(r.in.Buf)) - offset)
	return -1
}

func (r *Reader) enterList() {
	const maxStart = 256
	if from := int(r.origin - r.in.Position(0)); from >= 0 {
		r.start = append(r.start[:0], r.in.Buf[from:min(r.pos+1, from+maxStart)]...)
	}
	r.listEnd, r.inList, r.first = ']', true, true
	if r.in.Buf[r.pos] == '{' {
		if r.malformed(r.pos); r.hasOwnKey(r.pos + 1) {
			return // the opening bracket is missing
		}
		r.listEnd = '}' // PHP writes an array with gaps as an object
	}
	r.pos++
}

// resumesList goes back into a list that a stray bracket has closed, if a record starts at offset.
func (r *Reader) resumesList(offset int) bool {
	if !r.has(offset) || r.in.Buf[offset] != '{' || r.startsAgain(offset) || !r.hasOwnKey(offset+1) && !r.hasFirstKey(offset+1) {
		return false
	}
	r.malformed(offset)
	r.pos, r.inList, r.first = offset, true, true
	return true
}

func (r *Reader) skipPunctuation(offset int) int {
	for limit := offset + maxGap; offset < limit && r.has(offset) && strings.IndexByte("[]}, \t\n", r.in.Buf[offset]) >= 0; {
		offset++
	}
	return offset
}

func (r *Reader) skipTrailer() {
	if r.pos = r.in.SkipSpace(r.pos); r.in.Has(r.pos) {
		r.in.Report(damage.StrayText, r.pos, r.in.Excerpt(r.pos))
	}
	r.in.Drain()
	r.pos, r.readable = 0, 0
}

// value reads the value at pos, and all that it encloses.
func (r *Reader) value(key span, depth int) bool {
	index := len(r.values)
	if !r.in.Reserve(&r.reserved.values, index*valueSize) {
		return false
	}
	if index == cap(r.values) {
		r.values = slices.Grow(r.values, max(index, 32))
	}
	r.values = append(r.values, Value{key: key, index: index})
	var kind Kind
	text, ok := span{r.pos, r.pos}, false
	switch r.in.Buf[r.pos] {
	case '{':
		r.pos, r.first = r.pos+1, true
		kind, ok = Object, r.in.Nest(depth) && r.members(index, depth)
	case '[':
		kind, ok = Array, r.in.Nest(depth) && r.array(depth)
	default:
		kind, text, ok = r.scalar(key.end > 0)
	}
	value := &r.values[index]
	value.Kind, value.text, value.next = kind, text, len(r.values)
	return ok
}

// members reads the rest of the object at index.
func (r *Reader) members(index, depth int) bool {
	for {
		c, ok := r.nextEntry()
		switch {
		case !ok:
			return false
		case c == '}':
			r.pos++
			return true
		case c == '{' && !r.startsNextObject(index):
			r.malformed(r.pos) // the brace is stray
			r.pos, r.first = r.pos+1, true
			continue
		case c == ']' || c == '{':
			r.malformed(r.pos) // the closing brace is missing
			return true
		}
		if key, ok := r.key(); !ok || !r.value(key, depth+1) {
			return false
		}
	}
}

func (r *Reader) array(depth int) bool {
	for r.pos, r.first = r.pos+1, true; ; {
		c, ok := r.nextEntry()
		switch {
		case !ok:
			return false
		case c == ']':
			r.pos++
			return true
		case c == '}':
			r.malformed(r.pos) // the closing bracket is missing
			return true
		}
		if !r.value(span{}, depth+1) {
			return false
		}
	}
}

// Children yields the members of an object or the elements of an array.
func (r *Reader) Children(v *Value) iter.Seq[*Value] {
	return func(yield func(*Value) bool) {
		for i := v.index + 1; i < v.next && yield(&r.values[i]); {
			i = r.values[i].next
		}
	}
}

// Key returns the name of a member.
func (r *Reader) Key(v *Value) []byte { return r.decode(v.key) }

// LowerKey returns it in lower case. Every item has the same keys, so short ones are remembered.
func (r *Reader) LowerKey(v *Value) string {
	written := r.in.Buf[v.key.start:v.key.end]
	lower, known := r.lowerKeys[string(written)]
	if known {
		return lower
	}
	const maxKeys = 256
	if r.lowerKeys == nil || len(r.lowerKeys) == maxKeys {
		r.lowerKeys = map[string]string{}
	}
	if lower = strings.ToLower(string(r.Key(v))); len(written) <= maxKey && bytes.IndexByte(written, '\\') < 0 {
		r.lowerKeys[string(written)] = lower
	}
	return lower
}

// KeyAt returns the name of the member at offset, for a message.
func (r *Reader) KeyAt(offset int) string {
	i, found := slices.BinarySearchFunc(r.values, offset, func(v Value, offset int) int { return v.Offset() - offset })
	if !found || r.values[i].key.end == 0 {
		return "the value"
	}
	return string(r.Key(&r.values[i]))
}

// Text returns a string's value, or a literal as it is written. It is empty for other kinds.
func (r *Reader) Text(v *Value) []byte {
	if v.Kind == Null {
		return nil
	}
	return r.decode(v.text)
}

// Source returns the member that Next has just returned, as it was written.
func (r *Reader) Source(v *Value) []byte { return r.in.Buf[v.key.start:r.pos] }
