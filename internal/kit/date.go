package kit

import (
	"bytes"
	"time"

	"github.com/anyfeed-go/anyfeed/internal/dates"
)

type parsedDate struct {
	text   [40]byte
	length int
	time   time.Time
}

// Date reads a date, and leaves it to the caller to warn of any problem.
func (v Value) Date() (time.Time, dates.Problem) {
	if v.Empty() {
		return time.Time{}, ""
	}
	// An entry is mostly updated at the moment that it is published.
	last := &v.doc.lastDate
	if bytes.Equal(v.text, last.text[:last.length]) {
		return last.time, ""
	}
	t, problem := dates.Parse(v.text, &v.doc.places)
	if problem == "" && len(v.text) <= len(last.text) {
		last.length, last.time = copy(last.text[:], v.text), t
	}
	return t, problem
}
