package xmlread

// Knows reports whether the reader has learnt this shape.
func (r *Reader) Knows(markup string) bool { return r.shapes[markup] != nil }

// LookedAhead returns the bytes that looking ahead has covered.
func (r *Reader) LookedAhead() int64 { return r.lookahead.spent }
