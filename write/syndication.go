package write

import "github.com/anyfeed-go/anyfeed"

func (e *encoder) syndication(s *anyfeed.Syndication) {
	if s != nil {
		e.text(nsSyndication, "updatePeriod", s.Period)
		e.text(nsSyndication, "updateFrequency", whole(s.Frequency))
		e.date(nsSyndication, "updateBase", s.Base, rfc3339)
	}
}
