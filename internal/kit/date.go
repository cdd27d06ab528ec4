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

// Date reads a date, and leaves it to the caller to warn of any problem. A date whose day and month
// could be swapped is a placeholder, as the feed's other dates may show the order: see Settle.
func (v Value) Date() (time.Time, dates.Problem) {
	if v.Empty() {
		return time.Time{}, ""
	}
	// An entry is mostly updated at the moment that it is published.
	d, last := v.doc, &v.doc.lastDate
	if bytes.Equal(v.text, last.text[:last.length]) {
		return last.time, ""
	}
	date := dates.Parse(v.text, &d.places)
	switch {
	case date.Layout != 0 && date.Problem == dates.Ambiguous:
		return v.postponeDate(&date), ""
	case date.Layout != 0:
		d.late.orders[date.Layout] |= date.Order
		d.late.entangled = true
	case date.Problem == "" && len(v.text) <= len(last.text):
		last.length, last.time = copy(last.text[:], v.text), date.Time
	}
	return date.Time, date.Problem
}
