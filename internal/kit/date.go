package kit

import (
	"time"

	"github.com/anyfeed-go/anyfeed/internal/dates"
)

// Date reads a date, and leaves it to the caller to warn of any problem. A date whose day and month
// could be swapped is a placeholder, as the feed's other dates may show the order: see Settle.
func (v Value) Date() (time.Time, dates.Problem) {
	if v.Empty() {
		return time.Time{}, ""
	}
	d := v.doc
	date := dates.Parse(v.text, &d.places)
	switch {
	case date.Layout != 0 && date.Problem == dates.Ambiguous:
		return v.postponeDate(&date), ""
	case date.Layout != 0:
		d.late.orders[date.Layout] |= date.Order
		d.late.entangled = true
	}
	return date.Time, date.Problem
}
