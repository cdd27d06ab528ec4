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
func dateOf(e element) time.Time {
	text := e.Text()
	if e.HasChildren() {
		for child := range e.Children() {
			if child.Name() == "time" {
				text = child.Attr("datetime").Or(text)
			}
		}
	}
	return date(text)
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
