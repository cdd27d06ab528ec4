package xmlread

// LookedAhead returns the bytes that looking ahead has covered.
func (r *Reader) LookedAhead() int64 { return r.lookahead.spent }
