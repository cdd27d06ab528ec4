package xmlread

import (
	"bytes"
	"slices"

	"github.com/anyfeed-go/anyfeed/internal/budget"
	"github.com/anyfeed-go/anyfeed/internal/damage"
	"github.com/anyfeed-go/anyfeed/internal/source"
)

// StableText is Text as stored ids are derived from it, and so its rules must never change:
// no void element is a word, and an instruction ends before the next tag or else is text.
func (r *Reader) StableText(n *Node) []byte {
	if n.IsLeaf() || !slices.ContainsFunc(r.nodes[n.index+1:n.next], r.isInstructionWithTags) {
		return r.flatText(n, false)
	}
	text := slices.Concat([]byte("<a><a>"), r.in.Buf[n.body:n.bodyEnd], []byte("</a></a>"))
	limits := budget.Limits{Bytes: int64(len(text)), Memory: int64(r.in.MaxBuffer()), Depth: r.in.MaxDepth()}
	in := source.Open(bytes.NewReader(text), "", limits, func(damage.Kind, int, []byte) {})
	defer in.Close()
	again := NewReader(in, r.grammar)
	defer again.Close()
	again.tagsEndInstructions, again.entities = true, r.entities
	again.FindRoot(func(*Node) bool { return true })
	if element := again.Next(); element != nil {
		text = bytes.Clone(again.flatText(element, false))
	}
	if r.in.Expand(len(text)); in.Err() != nil {
		r.in.Fail(in.Err())
	}
	return text
}

func (r *Reader) isInstructionWithTags(n Node) bool {
	return n.kind == skippedNode && r.in.Buf[n.start+1] == '?' && bytes.IndexByte(r.in.Buf[n.start+1:n.end], '<') >= 0
}
