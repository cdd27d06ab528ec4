package write

import "github.com/anyfeed-go/anyfeed"

func (e *encoder) podcastValue(v *anyfeed.PodcastValue) {
	e.start(nsPodcast, "value", attrs{"type", v.Type, "method", v.Method, "suggested", v.Suggested})
	each(v.Recipients, e.valueRecipient)
	each(v.TimeSplits, e.valueTimeSplit)
	e.End()
}

func (e *encoder) valueRecipient(r *anyfeed.ValueRecipient) {
	e.element(nsPodcast, "valueRecipient", "", attrs{
		"name", line(r.Name), "type", r.Type, "address", r.Address, "split", orZero(decimal(r.Split)),
		"customKey", r.CustomKey, "customValue", r.CustomValue, "fee", when(r.Fee, "true"),
	})
}

func (e *encoder) valueTimeSplit(s *anyfeed.ValueTimeSplit) {
	e.start(nsPodcast, "valueTimeSplit", attrs{
		"startTime", orZero(seconds(s.Start)), "duration", orZero(seconds(s.Duration)),
		"remoteStartTime", seconds(s.RemoteStart), "remotePercentage", unless("100", orZero(decimal(s.RemotePercentage))),
	})
	e.remoteItem(&s.RemoteItem)
	each(s.Recipients, e.valueRecipient)
	e.End()
}
