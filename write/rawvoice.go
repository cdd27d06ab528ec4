package write

import (
	"encoding/xml"

	"github.com/anyfeed-go/anyfeed"
)

func (e *encoder) rawVoiceFeed(r *anyfeed.RawVoiceFeed) {
	if r == nil {
		return
	}
	if len(r.Subscribe) > 0 {
		platforms := make([]xml.Attr, len(r.Subscribe))
		for i, link := range r.Subscribe {
			platforms[i] = xml.Attr{Name: xml.Name{Local: link.Rel}, Value: link.URL}
		}
		e.Start(nsRawVoice, "subscribe")
		e.Attrs(platforms)
		e.End()
	}
	e.line(nsRawVoice, "frequency", r.Frequency)
	e.line(nsRawVoice, "location", r.Location)
	e.optional(nsRawVoice, "rating", line(r.Rating.Value), attrs{"tv", line(r.Rating.TV), "movie", line(r.Rating.Movie)})
	e.optional(nsRawVoice, "donate", line(r.Donate.Title), attrs{"href", r.Donate.URL})
	e.html(nsRawVoice, "liveEmbed", r.LiveEmbed, nil)
	for _, s := range r.LiveStreams {
		name := "liveStream"
		if s.Kind == "http" || s.Kind == "shoutcast" || s.Kind == "flash" {
			name = s.Kind + "LiveStream"
		}
		e.element(nsRawVoice, name, s.URL, attrs{"type", s.Type, "schedule", date(s.Schedule, rfc822), "duration", optionalClock(s.Duration)})
	}
}

func (e *encoder) rawVoiceItem(r *anyfeed.RawVoiceItem) {
	if r == nil {
		return
	}
	e.optional(nsRawVoice, "poster", "", attrs{"url", r.Poster})
	e.text(nsRawVoice, "isHd", when(r.HD, "yes"))
	e.html(nsRawVoice, "embed", r.Embed, nil)
	e.rawVoiceRendition("mp4", r.MP4)
	e.rawVoiceRendition("webm", r.WebM)
	for _, m := range r.Marks {
		e.element(nsRawVoice, "metamark", line(m.Text), attrs{
			"type", m.Type, "link", m.URL, "position", seconds(m.Position), "duration", seconds(m.Duration),
		})
	}
}

func (e *encoder) rawVoiceRendition(name string, link anyfeed.Link) {
	e.optional(nsRawVoice, name, "", attrs{"src", link.URL, "type", link.Type, "length", whole(link.Length)})
}
