package xmlread

import (
	"bytes"
	"iter"
	"slices"

	"github.com/anyfeed-go/anyfeed/internal/chars"
	"github.com/anyfeed-go/anyfeed/internal/damage"
	"github.com/anyfeed-go/anyfeed/internal/htmlspec"
)

// Piece is a part of an element's content: a child element, or else a run of text.
type Piece struct {
	Element *Node
	CDATA   bool

	nested     bool
	start, end int
}

// Content yields the text and child elements of n in order.
func (r *Reader) Content(n *Node) iter.Seq[Piece] {
	return func(yield func(Piece) bool) {
		n.Visited = true
		from := n.body
		for i := n.index + 1; i < n.next; i = r.nodes[i].next {
			child := &r.nodes[i]
			piece := Piece{Element: child}
			if child.kind != elementNode {
				piece = Piece{CDATA: true, nested: child.kind == nestedCDATANode, start: child.body, end: child.bodyEnd}
			}
			if from < child.start && !yield(Piece{start: from, end: child.start}) || child.kind != skippedNode && !yield(piece) {
				return
			}
			from = child.end
		}
		if from < n.bodyEnd {
			yield(Piece{start: from, end: n.bodyEnd})
		}
	}
}

// PieceText returns the decoded text of a piece that is no element.
func (r *Reader) PieceText(p Piece) []byte {
	if p.CDATA && !p.nested {
		return r.in.Buf[p.start:p.end]
	}
	if !p.CDATA {
		return r.decode(p.start, p.end)
	}
	from := len(r.text)
	r.appendPiece(p)
	return r.text[from:]
}

// LeafText returns the untrimmed text of an element for which IsLeaf holds.
func (r *Reader) LeafText(n *Node) []byte { return r.decode(n.body, n.bodyEnd) }

// Text returns the text of n and its descendants, without the white space around it.
// A bare tag such as <img> that is never closed is a word.
func (r *Reader) Text(n *Node) []byte { return r.flatText(n, true) }

func (r *Reader) flatText(n *Node, voidsAreWords bool) []byte {
	wasVisited := n.Visited
	if n.Visited = true; n.IsLeaf() {
		return bytes.TrimSpace(r.LeafText(n))
	}
	if only := &r.nodes[n.index+1]; only.kind == cdataNode && only.next == n.next &&
		r.isBlank(n.body, only.start) && r.isBlank(only.end, n.bodyEnd) {
		return bytes.TrimSpace(r.in.Buf[only.body:only.bodyEnd])
	}
	from := len(r.text)
	r.flatten(n, voidsAreWords)
	n.Visited = wasVisited || !r.HoldsOnlyForeign(n) // those are more than their text
	return bytes.TrimSpace(r.text[from:])
}

// HoldsOnlyForeign reports whether n has child elements, all of them closed and of another vocabulary than its own or XHTML.
func (r *Reader) HoldsOnlyForeign(n *Node) bool {
	for child := range r.Children(n) {
		if child.Prefix == "" && !child.declares || child.Unclosed || child.Space.URI == n.Space.URI || child.Space.URI == htmlspec.Namespace {
			return false
		}
	}
	return r.HasChildren(n)
}

// OwnText returns the text of n without that of its child elements.
func (r *Reader) OwnText(n *Node) []byte {
	from, wasVisited := len(r.text), n.Visited
	for piece := range r.Content(n) {
		if piece.Element == nil {
			r.appendPiece(piece)
		}
	}
	n.Visited = wasVisited
	return bytes.TrimSpace(r.text[from:])
}

func (r *Reader) isBlank(start, end int) bool {
	return start == end || len(bytes.TrimSpace(r.in.Buf[start:end])) == 0
}

func (r *Reader) flatten(n *Node, voidsAreWords bool) {
	for piece := range r.Content(n) {
		child := piece.Element
		switch {
		case child == nil:
			r.appendPiece(piece)
		case child.Unclosed && (!child.needsNoEnd || voidsAreWords && child.HTML.Has(htmlspec.Void) && !child.HasAttrs() && child.Lower != "br"):
			r.text = append(r.text, r.StartTag(child)...) // no tag at all, as in Vec<T>
			r.flatten(child, voidsAreWords)
		case child.Lower == "script" || child.Lower == "style":
		case child.Lower == "br" || child.HTML.Has(htmlspec.Line|htmlspec.Paragraph):
			r.text = append(r.text, '\n')
			r.flatten(child, voidsAreWords)
			r.text = append(r.text, '\n')
		default:
			r.flatten(child, voidsAreWords)
		}
	}
}

func (r *Reader) appendPiece(p Piece) {
	text := r.in.Buf[p.start:p.end]
	switch {
	case p.nested:
		r.text = append(r.text, bytes.ReplaceAll(bytes.ReplaceAll(text, []byte("<![CDATA["), nil), []byte(cdataCloser), nil)...)
	case p.CDATA:
		r.text = append(r.text, text...)
	default:
		r.appendDecoded(p.start, p.end)
	}
}

// decode returns a stretch of the window with its references decoded.
func (r *Reader) decode(start, end int) []byte {
	if text := r.in.Buf[start:end]; bytes.IndexByte(text, '&') < 0 {
		return text
	}
	from := len(r.text)
	r.appendDecoded(start, end)
	return r.text[from:]
}

func (r *Reader) appendDecoded(start, end int) {
	if !r.growText(end - start) {
		return
	}
	for text := r.in.Buf[start:end]; ; {
		if r.text, text = htmlspec.UnescapeXML(r.text, text); len(text) == 0 {
			return
		}
		text = text[r.appendReference(text, end-len(text)):]
	}
}

func (r *Reader) growText(n int) bool {
	if !r.in.Reserve(&r.reserved.text, len(r.text)+n) {
		return false
	}
	if cap(r.text)-len(r.text) < n {
		r.text = slices.Grow(r.text, max(n, len(r.text)))
	}
	return true
}

// appendReference decodes an "&" that plain XML does not allow, and returns the bytes it took.
func (r *Reader) appendReference(text []byte, offset int) int {
	if char, n := htmlspec.XMLReference(text); n > 0 {
		r.in.Report(damage.ControlCharacter, offset, text[:n])
		r.text = chars.AppendRune(r.text, char)
		return n
	}
	reference := htmlspec.NamedReference(text)
	if value, declared := r.entities[string(reference)]; declared {
		if r.in.Expand(len(value)) && r.growText(len(value)) {
			r.text = append(r.text, value...)
		}
		return len(reference)
	}
	if reference == nil {
		r.in.Report(damage.BareAmpersand, offset, text)
	} else if value := htmlspec.Entity(reference); value == "" {
		r.in.Report(damage.UnknownEntity, offset, reference)
	} else {
		if !r.hasDTD { // RSS 0.91's DTD declares HTML's entities
			r.in.Report(damage.HTMLEntity, offset, reference)
		}
		r.text = append(r.text, value...)
		return len(reference)
	}
	r.text = append(r.text, '&')
	return 1
}

// Edges returns the text of n before its first child element, and that after its last.
func (r *Reader) Edges(n *Node) (before, after []byte) {
	start, end := len(r.text), -1
	from := start
	for piece := range r.Content(n) {
		if piece.Element == nil {
			r.appendPiece(piece)
		} else if from = len(r.text); end < 0 {
			end = from
		}
	}
	return bytes.TrimSpace(r.text[start:max(start, end)]), bytes.TrimSpace(r.text[from:])
}
