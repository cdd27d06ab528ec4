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
	case dates.UnknownZone, dates.UnlikelyZone:
		v.WarnAs(damage.CodeZone, string(problem))
	default:
		v.WarnAs(damage.CodeDate, string(problem))
	}
	return t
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
