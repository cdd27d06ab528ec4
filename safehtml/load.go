package safehtml

import "slices"

const (
	// maxTags bounds the memory of one tree.
	maxTags = 50_000
	// maxDepth bounds the open elements, which the parser searches at most tags.
	maxDepth = 100
	// The formatting that the parser opens again may come to this many bytes of tags, and this many more for each byte of markup.
	freeCopies, copiesPerByte = 32 << 10, 4
)

// load estimates what a piece of markup will cost the parser, so that the next piece can be
// started in time. A piece's elements end with it, and no text is lost. Ordinary notes are one piece.
//
// The chief danger is formatting that is left open, as in <p><a href=…><p>x<p>x. The parser
// copies it into every later paragraph, so the tree can grow with the square of the input.
type load struct {
	tags, depth int
	open        []openTag // elements not yet closed in proper order; the parser may have closed more
	carried     int       // the bytes of the formatting tags among them
	copies      int       // the bytes of tags that the parser may have copied
	done        int       // the bytes of earlier pieces
}

type openTag struct {
	name string
	size int // 0 unless it is formatting
}

func (l *load) isFull(size int) bool {
	return l.tags >= maxTags || l.depth >= maxDepth || l.copies > freeCopies+copiesPerByte*(l.done+size)
}

func (l *load) reset(size int) { *l = load{open: l.open[:0], copies: l.copies, done: l.done + size} }

func (l *load) start(t tag, role role, size int) {
	l.tags++
	if role.is(void) {
		return
	}
	open := openTag{name: t.name}
	if role.is(formatting) {
		open.size = size
	} else if !role.is(optional) {
		l.depth++
	}
	if role.is(block|tablePart) || t.name == "a" {
		l.copies += l.carried // these can close other elements
	}
	l.open, l.carried = append(l.open, open), l.carried+open.size
}

func (l *load) end(t tag, role role) {
	l.tags++
	// Formatting may overlap, as in <a><b></a></b>. Past any other open element, the parser might ignore the end tag.
	const maxOverlap = 8
	for i := len(l.open) - 1; i >= max(len(l.open)-maxOverlap, 0); i-- {
		if l.open[i].name == t.name {
			l.carried -= l.open[i].size
			l.open = slices.Delete(l.open, i, i+1)
			break
		}
		if l.open[i].size == 0 {
			break
		}
	}
	if !role.is(formatting | optional | void) {
		l.depth = max(l.depth-1, 0)
	}
	l.copies += l.carried
}
