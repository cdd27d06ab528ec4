package xmlread

import (
	"math"
	"slices"
)

// A section that seems to have run past its place either lacks its closer, or is long and quotes markup. Only the closer
// tells which, and waiting for one that never comes would hold the whole document. So the search has a limit. Past it the
// section is taken for unclosed, and if its closer then turns up after all, the document is refused: its text was read as markup.

// overdue is a section whose closer was not found within the limit.
type overdue struct {
	closer  string
	place   place
	line    int
	limit   int
	watched int64 // the closer does not start before here
}

// closer returns the offset of the closer of the section whose text starts at body, or -1.
func (r *Reader) closer(s *search, closer string, body int) int {
	if end := r.find(s, closer, body, body+near); end >= 0 || !r.in.Has(body+near) {
		return end
	}
	switch at := r.boundary(body, -1); {
	case at < 0 && !r.mayHoldRecordEnd(body, body+near): // it is only long; boundary alone may have had to stop looking
		return r.find(s, closer, body, math.MaxInt/2)
	case r.overdue != nil: // the document is ill-formed, or will be refused
		return -1
	case closer == commentCloser && r.leavesFieldAndRecord(body, at, body+near):
		return -1
	}
	limit := r.searchLimit(s, closer, body)
	end := r.find(s, closer, body, body+limit)
	if end < 0 && r.in.Has(body+limit) {
		place := r.place()
		place.open = slices.Clone(place.open)
		r.overdue = &overdue{closer, place, r.in.Line(body), limit, r.in.Position(body)}
		r.in.BeforeRelease = r.watchOverdue
	}
	return end
}

// searchLimit returns how far a closer is sought: 32 MiB, 8 MiB or 512 KiB under the default limits.
func (r *Reader) searchLimit(s *search, closer string, body int) int {
	const likeAFeed = 8 // records
	window := r.in.MaxBuffer()
	limit := window / 8
	switch {
	case r.Patient:
		limit = window / 2
	case closer == commentCloser && !r.inField(): // publishers do comment out whole seasons
	case s.to > r.in.Position(body+near): // the search for an earlier section has gone further already
	case r.Wanted > 0 && r.recordsStart(max(r.Wanted-r.in.Records()+1, likeAFeed), body, body+near):
		return near
	}
	return max(near, min(limit, window-window/8-body))
}

// watchOverdue looks for the overdue closer in the text before offset.
func (r *Reader) watchOverdue(offset int) {
	section, sign := r.overdue, r.overdue.closer
	if sign == commentCloser {
		sign = "--" // XML allows no other pair of hyphens in a comment
	}
	at := r.in.Index(int(section.watched-r.in.Position(0)), offset, sign)
	if section.watched = max(section.watched, r.in.Position(offset)); at < 0 {
		return
	}
	r.overdue, r.in.BeforeRelease = nil, nil
	if r.in.HasPrefixFold(at, section.closer) && r.continuesWell(section.place, at+len(section.closer)) {
		r.in.RefuseSection(section.line, section.limit)
	}
}
