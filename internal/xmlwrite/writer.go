// Package xmlwrite streams indented XML that is well-formed whatever its strings hold.
package xmlwrite

import (
	"errors"
	"io"
	"sync"
)

// MaxDepth is how deep elements may nest. It also ends a tree that contains itself.
const MaxDepth = 512

// ErrDepth is the error for elements that nest deeper than MaxDepth.
var ErrDepth = errors.New("elements nest more than 512 deep")

// flushSize is how much is gathered for each write.
const flushSize = 32 << 10

var buffers = sync.Pool{New: func() any { return new([]byte) }}

// Writer takes the elements of one document. After an error it does nothing.
type Writer struct {
	out io.Writer // nil during the survey
	buf []byte
	err error

	open       []openElement
	inStartTag bool
	namespaces
}

type openElement struct {
	space, defaultSpace *Namespace
	local               string
	hasChildren         bool
	verbatim            bool // white space counts here, so none is added
}

// outside is what encloses the root. Nothing writes to it.
var outside openElement

// Document writes a UTF-8 document, whose root element body starts and ends.
//
// It calls body twice. The first call writes nothing: it is a survey of the namespaces in use, so that
// the root can declare them all. It may pass over elements of the known namespaces, and Declare those instead.
// The known namespaces are those that Lookup finds.
func Document(out io.Writer, known []*Namespace, body func(*Writer)) error {
	w := &Writer{namespaces: namespaces{known: known}, open: make([]openElement, 0, 8)}
	if body(w); w.err != nil {
		return w.err
	}
	buf := buffers.Get().(*[]byte)
	w.out, w.buf = out, (*buf)[:0]
	w.copy(`<?xml version="1.0" encoding="UTF-8"?>`)
	body(w)
	w.buf = append(w.buf, '\n')
	w.flush()
	*buf = w.buf
	buffers.Put(buf)
	return w.err
}

// Err returns the first error, so that a long loop can stop early.
func (w *Writer) Err() error { return w.err }

// Discards reports whether values are thrown away, as in the survey, so that the work of formatting one can be spared.
func (w *Writer) Discards() bool { return w.out == nil || w.err != nil }

// StartDefault starts the root, and makes its namespace the default one, which needs no prefix.
func (w *Writer) StartDefault(space *Namespace, local string) {
	w.rootDefault = space
	w.Start(space, local)
}

// Start starts an element. A nil namespace is none. A name that is not a constant must come from Name.
func (w *Writer) Start(space *Namespace, local string) {
	if len(w.open) >= MaxDepth && w.err == nil {
		w.err = ErrDepth
	}
	if w.err != nil {
		return
	}
	outer := &outside
	if n := len(w.open); n > 0 {
		outer = &w.open[n-1]
		outer.hasChildren = true
	}
	prefixed, defaultSpace := space, outer.defaultSpace
	if space == nil || space == w.rootDefault {
		prefixed, defaultSpace = nil, space
	}
	if w.out != nil {
		if w.endStartTag(); !outer.verbatim {
			w.newLine()
		}
	}
	w.open = append(w.open, openElement{})
	e := &w.open[len(w.open)-1]
	e.space, e.defaultSpace, e.local, e.verbatim = prefixed, defaultSpace, local, outer.verbatim
	if w.out == nil {
		w.use(prefixed)
		return
	}
	w.buf, w.inStartTag = appendName(append(w.buf, '<'), prefixed, local), true
	if defaultSpace != outer.defaultSpace {
		w.Attr("xmlns", defaultSpace.uri())
	}
	if len(w.open) == 1 {
		w.declare()
	} else if w.isUndeclared(e.space) {
		w.AttrIn(xmlns, e.space.Prefix, e.space.URI)
	}
}

// Attr adds an attribute to the element that has just started. The caller sees to it that no name comes twice.
func (w *Writer) Attr(local, value string) { w.AttrIn(nil, local, value) }

// AttrIn is Attr for an attribute in a namespace.
func (w *Writer) AttrIn(space *Namespace, local, value string) {
	if w.Discards() {
		w.use(space)
		return
	}
	w.buf = append(appendName(append(w.buf, ' '), space, local), '=', '"')
	w.escape(value, inAttr)
	w.buf = append(w.buf, '"')
}

// Verbatim turns indentation off inside the current element, as mixed content needs.
func (w *Writer) Verbatim() {
	if w.err == nil {
		w.open[len(w.open)-1].verbatim = true
	}
}

// Leaf writes an element that holds only text. As most do, it has a short cut for one that changes no namespace.
func (w *Writer) Leaf(space *Namespace, local, text string) {
	outer := &outside
	if n := len(w.open); n > 0 && n < MaxDepth {
		outer = &w.open[n-1]
	}
	prefixed := space
	if space == outer.defaultSpace {
		prefixed = nil
	} else if space == nil || space == w.rootDefault || w.isUndeclared(space) {
		outer = &outside
	}
	if outer == &outside || outer.verbatim || text == "" || w.Discards() {
		w.Start(space, local)
		w.Text(text)
		w.End()
		return
	}
	outer.hasChildren = true
	w.endStartTag()
	w.newLine()
	w.buf = append(appendName(append(w.buf, '<'), prefixed, local), '>')
	w.escape(text, inText)
	w.buf = append(appendName(append(w.buf, '<', '/'), prefixed, local), '>')
}

// Text writes character data. Control characters are dropped, and invalid UTF-8 becomes U+FFFD.
func (w *Writer) Text(text string) {
	if text != "" && !w.Discards() {
		w.Verbatim()
		w.endStartTag()
		w.escape(text, inText)
	}
}

// CDATA is Text in a CDATA section. Text that one section cannot hold is escaped instead.
func (w *Writer) CDATA(text string) {
	if w.Discards() {
		return
	}
	if !fitsCDATA(text) {
		w.Text(text)
		return
	}
	w.Verbatim()
	w.endStartTag()
	w.buf = append(w.buf, "<![CDATA["...)
	w.copy(text)
	w.buf = append(w.buf, "]]>"...)
}

// End ends the current element.
func (w *Writer) End() {
	if w.err != nil {
		return
	}
	e := &w.open[len(w.open)-1]
	w.open = w.open[:len(w.open)-1]
	switch {
	case w.out == nil:
		return
	case w.inStartTag:
		w.buf, w.inStartTag = append(w.buf, '/', '>'), false
	default:
		if e.hasChildren && !e.verbatim {
			w.newLine()
		}
		w.buf = append(appendName(append(w.buf, '<', '/'), e.space, e.local), '>')
	}
	if len(w.buf) >= flushSize {
		w.flush()
	}
}

func (w *Writer) endStartTag() {
	if w.inStartTag {
		w.buf, w.inStartTag = append(w.buf, '>'), false
	}
}

// newLine indents only so far, or the output would grow with the square of the depth.
func (w *Writer) newLine() {
	const indented = "\n                                "
	w.buf = append(w.buf, indented[:min(1+2*len(w.open), len(indented))]...)
}

// copy passes long text through the buffer in parts.
func (w *Writer) copy(text string) {
	for len(w.buf)+len(text) > 2*flushSize {
		n := min(len(text), flushSize)
		w.buf, text = append(w.buf, text[:n]...), text[n:]
		w.flush()
	}
	w.buf = append(w.buf, text...)
}

func (w *Writer) flush() {
	if w.err == nil {
		var n int
		if n, w.err = w.out.Write(w.buf); w.err == nil && n < len(w.buf) {
			w.err = io.ErrShortWrite
		}
	}
	w.buf = w.buf[:0]
}

func (w *Writer) declare() {
	for _, spaces := range [...][]*Namespace{w.used, w.invented} {
		for _, space := range spaces {
			w.AttrIn(xmlns, space.Prefix, space.URI)
		}
	}
}
