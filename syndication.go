package anyfeed

import (
	"cmp"
	"time"

	"github.com/anyfeed-go/anyfeed/internal/kit"
)

const nsSyndication = "http://purl.org/rss/1.0/modules/syndication/"

var syndicationAliases = []string{"http://purl.org/rss/modules/syndication/"}

// Syndication is the schedule on which a feed says it is updated.
type Syndication struct {
	// Period is "hourly", "daily", "weekly", "monthly" or "yearly".
	Period string `json:"period,omitempty"`
	// Frequency is the number of updates in a period.
	Frequency int `json:"frequency,omitempty"`
	// Base is when the schedule counts from.
	Base time.Time `json:"base,omitzero"`
}

const oneDay = 24 * time.Hour

var updatePeriods = map[string]time.Duration{
	"hourly": time.Hour, "daily": oneDay, "weekly": 7 * oneDay, "monthly": 30 * oneDay, "yearly": 365 * oneDay,
}

// Interval returns the time between updates, by default once a day. It is 0 if s is nil.
func (s *Syndication) Interval() time.Duration {
	if s == nil {
		return 0
	}
	return cmp.Or(updatePeriods[s.Period], oneDay) / time.Duration(max(s.Frequency, 1))
}

func readSyndicationFeed(f *feedDraft, e element) bool {
	return kit.Fill(e, &f.Syndication, (*Syndication).read)
}

func (s *Syndication) read(e element) bool {
	switch e.Name() {
	case "updateperiod":
		period := e.Text().Keyword()
		if period != "" && updatePeriods[period] == 0 {
			e.Text().Warn("is not a period")
			return true
		}
		return kit.Keep(&s.Period, period)
	case "updatefrequency":
		return kit.Keep(&s.Frequency, e.Text().Int())
	case "updatebase":
		return kit.Keep(&s.Base, dateOf(e))
	}
	return false
}
