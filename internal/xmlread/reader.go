// Package xmlread reads XML, well-formed or not, as a stream of small trees.
//
// Text is sliced in bulk. What is left of a start tag without its attribute
// values is its shape, which encoding/xml parses once. Recovery from damage is
// part of this one pass. The package knows nothing of feeds: a Grammar tells it
// which elements are records, and what an unclosed element may hold.
package xmlread

import (
	"bytes"
	"slices"

	"github.com/anyfeed-go/anyfeed/internal/chars"
	"github.com/anyfeed-go/anyfeed/internal/source"
)

// Role says how an element is read.
type Role uint8

const (
	// Plain is an element that is read whole.
	Plain Role = iota
	// Record is read whole too, and its start tag ends whatever was left open before it.
	Record
	// Container is returned as a bare start tag, and its children follow one by one.
	Container
)

// Likelihood is a Grammar's opinion of whether an element belongs to a record.
type Likelihood uint8

// An element that Either can have is a record's unless the field that records start with is still to come.
const (
	Unlikely Likelihood = iota
	Either
	Likely
)

// Grammar is what the reader needs to know of a vocabulary.
type Grammar interface {
	// Namespace interprets a declaration. The URI is empty for an undeclared prefix.
	Namespace(prefix string, uri []byte) Namespace
	// Role is asked at each start tag.
	Role(*Node) Role
	// Quotes reports whether what looks like a record inside this element is only its content.
	Quotes(*Node) bool
	// Holds reports whether child belongs in parent, whose end tag is missing.
	Holds(parent, child *Node) bool
	// MayBegin reports whether an element outside any record could be the first field of one that lacks its start tag.
	MayBegin(*Node) Likelihood
	// NamesRecord and NamesOnce are asked while looking ahead, where only a lower-case local name is known.
	// They report whether it is that of a record, and of a field that a record has only once.
	NamesRecord(name []byte) bool
	NamesOnce(name []byte) bool
	// NamesKey reports whether a whole lower-case name is that of a field which tells a record from
	// the others, and which cannot be the document's own.
	NamesKey(name string) bool
}

// Reader reads one document.
type Reader struct {
	// Patient lets the reader wait for the tag after a record before it returns that record. Otherwise it sees
	// through a stray end tag only if what follows has already arrived, and gives up sooner on a missing closer.
	Patient bool
	// Wanted, if positive, is how many records the caller will take. The search for a closer need not go far beyond them.
	Wanted int
	// Known, if set, is shown the bytes of each record that is closed in the ordinary way, before it is read.
	// If it reports true, the record is returned Skipped and empty.
	Known func(text []byte) bool

	in      *source.Input
	grammar Grammar
	pos     int

	open             []openElement
	containers       int        // how many of the open elements are containers; the rest are the current tree
	containerSpace   *Namespace // that of the last one opened
	nestedRecords    bool       // a record has started directly inside another
	abandoned        bool       // the document starts again at pos, and the rest is not read
	offeredUntil     int64      // the end of the last record that Known was shown
	root, lastRecord *shape
	mended           bool // a tag of the current tree or its fields is missing or stray, not just one inside a field
	cutRecord        bool
	inStrayText      bool // it has been reported

	nodes  []Node // the current tree in document order
	cursor int    // the node that Next returns next
	values []span
	text   []byte // decoded text, kept as long as the tree
	key    []byte // the shape of the tag being scanned
	lower  []byte // the name being looked at
	last   int    // the shape of the start tag before

	vocabulary
	bindings            []binding
	entities            map[string]string
	page                page
	tagsEndInstructions bool // see StableText
	hasDTD              bool
	lookahead           lookahead
	overdue             *overdue
	reserved            struct{ nodes, values, text, vocabulary, bindings, entities int }
}

type openElement struct {
	shape    int
	node     int
	bindings int
}

// What a reader takes into the pool is bounded, and every garbage collection has to visit its nodes.
const maxPooled, maxPooledNodes = 256 << 10, 512

var pool source.Pool[Reader]

// NewReader returns a reader of in. Call FindRoot first.
func NewReader(in *source.Input, grammar Grammar) *Reader {
	r := pool.Get()
	r.in, r.grammar = in, grammar
	r.beginDocument()
	return r
}

// Close recycles the reader, with the shapes that it has learnt.
func (r *Reader) Close() {
	if max(cap(r.text), cap(r.key)) > maxPooled {
		r.text, r.key = nil, nil
	}
	if max(cap(r.nodes), cap(r.values)) > maxPooledNodes {
		r.nodes, r.values = nil, nil
	}
	for depth := range r.open {
		r.shapeAt(depth).tally.open = 0
	}
	r.unbind(0)
	r.forgetUndeclared()
	if r.size > maxVocabulary {
		r.nodes, r.open, r.bindings = nil, nil, nil // they point into it
		r.prune()
	}
	*r = Reader{
		open: r.open[:0], nodes: r.nodes[:0], values: r.values[:0], text: r.text[:0], key: r.key[:0], lower: r.lower,
		bindings: r.bindings, vocabulary: r.vocabulary,
	}
	pool.Put(r)
}

func (r *Reader) shapeAt(depth int) *shape { return r.list[r.open[depth].shape] }

// Depth returns the number of open containers.
func (r *Reader) Depth() int { return r.containers }

// CutRecord reports whether the input ended inside a record, which was left out.
func (r *Reader) CutRecord() bool { return r.cutRecord }

// Next returns the next child of an open container, or nil at the end of the
// input or after an error. The node and its text hold until the next call.
func (r *Reader) Next() *Node {
	for r.in.Err() == nil {
		for r.cursor < len(r.nodes) {
			node := &r.nodes[r.cursor]
			if r.cursor = node.next; node.kind == elementNode && !node.cut {
				return node
			}
		}
		r.nodes, r.values, r.text, r.cursor = r.nodes[:0], r.values[:0], r.text[:0], 0
		r.in.Record = 0
		if r.abandoned {
			r.in.Abandon(r.pos)
			r.pos = 0
			return nil
		}
		if !r.skipText() {
			r.in.ReportRepairs(r.pos + 1)
			return nil
		}
		r.inStrayText = r.inStrayText && r.containers == 0
		if r.readTree(); r.mended {
			r.mended = false
			r.giveBackRecord()
		}
		r.in.ReportRepairs(r.pos)
		if r.overdue != nil {
			r.watchOverdue(r.pos)
		}
	}
	return nil
}

// skipText moves to the next "<" between trees, holding on to nothing.
func (r *Reader) skipText() bool {
	for {
		text := r.in.Buf[r.pos:]
		next := bytes.IndexByte(text, '<')
		if next >= 0 {
			text = text[:next]
		}
		if i := slices.IndexFunc(text, func(c byte) bool { return !chars.IsSpace(c) }); i >= 0 {
			r.reportStrayText(r.pos + i)
		}
		if r.pos = r.in.Release(r.pos + len(text)); next >= 0 || !r.in.Has(r.pos) {
			return next >= 0
		}
	}
}
