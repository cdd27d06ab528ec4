package anyfeed

import (
	"time"

	"github.com/anyfeed-go/anyfeed/internal/damage"
	"github.com/anyfeed-go/anyfeed/internal/dates"
)

// date reads a date of the model, in UTC. One that cannot be read is absent, and one
// whose zone is in doubt is kept. Either gets a warning that quotes it.
func date(v value) time.Time {
	t, problem := v.Date()
	switch problem {
	case "":
	case dates.UnknownZone:
		v.WarnAs(damage.CodeZone, string(problem))
	default:
		v.WarnAs(damage.CodeDate, string(problem))
	}
	return t
}

// dateOf reads the date in an element, which may be HTML's <time> with the exact value in an attribute.
func dateOf(e element) time.Time { return date(datetime(e).Or(e.Text())) }

func datetime(e element) value {
	exact := e.Value(nil)
	if !e.HasChildren() {
		return exact
	}
	for child := range e.Children() {
		if child.Name() == "time" {
			exact = exact.Or(child.Attr("datetime"))
		}
		exact = exact.Or(datetime(child))
	}
	return exact
}

// firstTime is cmp.Or for times.
func firstTime(times ...*time.Time) time.Time {
	for _, t := range times {
		if !t.IsZero() {
			return *t
		}
	}
	return time.Time{}
}
