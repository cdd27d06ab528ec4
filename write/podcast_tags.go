package write

import (
	"cmp"
	"strconv"
	"strings"

	"github.com/anyfeed-go/anyfeed"
	"github.com/anyfeed-go/anyfeed/internal/mediatype"
)

func (e *encoder) transcript(t *anyfeed.Transcript, assumedLanguage string) {
	e.element(nsPodcast, "transcript", "", attrs{
		"url", t.URL, "type", cmp.Or(t.Type, mediatype.ByExtension(t.URL)),
		"language", unless(assumedLanguage, t.Language), "rel", t.Rel,
	})
}

func (e *encoder) chaptersFile(c anyfeed.ChaptersFile) {
	e.optional(nsPodcast, "chapters", "", attrs{"url", c.URL, "type", cmp.Or(c.Type, when(c.URL != "", "application/json+chapters"))})
}

func (e *encoder) soundbite(s *anyfeed.Soundbite) {
	e.element(nsPodcast, "soundbite", line(s.Title), attrs{"startTime", orZero(seconds(s.Start)), "duration", orZero(seconds(s.Duration))})
}

func (e *encoder) alternateEnclosure(a *anyfeed.AlternateEnclosure) {
	e.start(nsPodcast, "alternateEnclosure", attrs{
		"type", a.Type, "length", whole(a.Length), "bitrate", decimal(a.Bitrate), "height", whole(a.Height), "lang", a.Language,
		"title", line(a.Title), "rel", line(a.Rel), "codecs", a.Codecs, "default", when(a.Default, "true"),
	})
	for _, source := range a.Sources {
		e.element(nsPodcast, "source", "", attrs{"uri", source.URL, "contentType", source.ContentType})
	}
	for _, integrity := range a.Integrity {
		e.element(nsPodcast, "integrity", "", attrs{"type", integrity.Type, "value", integrity.Value})
	}
	e.End()
}

func (e *encoder) podcastPerson(p *anyfeed.PodcastPerson) {
	e.element(nsPodcast, "person", line(p.Name), attrs{
		"role", unless("host", p.Role), "group", unless("cast", p.Group), "img", p.Image, "href", p.URL,
	})
}

// location keeps the geo URI, which can say more than the coordinates, unless those have been edited.
func (e *encoder) location(l *anyfeed.PodcastLocation) {
	geo := l.Geo
	if point := coordinates(l.Latitude, l.Longitude, ","); point != "" && !isAt(geo, l.Latitude.Value, l.Longitude.Value) {
		geo = "geo:" + point
	}
	e.element(nsPodcast, "location", line(l.Name), attrs{"rel", unless("subject", l.Rel), "geo", geo, "osm", l.OSM, "country", l.Country})
}

func isAt(geo string, latitude, longitude float64) bool {
	parts := strings.FieldsFunc(strings.TrimPrefix(geo, "geo:"), func(r rune) bool { return r == ',' || r == ';' || r == ' ' })
	is := func(part string, degrees float64) bool {
		f, err := strconv.ParseFloat(part, 64)
		return err == nil && f == degrees
	}
	return len(parts) >= 2 && is(parts[0], latitude) && is(parts[1], longitude)
}

func (e *encoder) podcastImage(image *anyfeed.PodcastImage) {
	e.element(nsPodcast, "image", "", attrs{
		"href", image.URL, "alt", line(image.Alt), "aspect-ratio", image.AspectRatio,
		"width", whole(image.Width), "height", whole(image.Height), "type", image.Type, "purpose", list(image.Purposes, " "),
	})
}

func (e *encoder) socialInteract(s *anyfeed.SocialInteract) {
	e.element(nsPodcast, "socialInteract", "", attrs{
		"protocol", s.Protocol, "uri", s.URL, "accountId", s.AccountID, "accountUrl", s.AccountURL, "priority", optionalWhole(s.Priority),
	})
}

func (e *encoder) chat(c *anyfeed.PodcastChat) {
	e.optional(nsPodcast, "chat", "", attrs{
		"server", c.Server, "protocol", c.Protocol, "accountId", c.AccountID, "space", c.Space, "embedUrl", c.EmbedURL,
	})
}

func (e *encoder) trailer(t *anyfeed.Trailer) {
	e.element(nsPodcast, "trailer", line(t.Title), attrs{
		"url", t.URL, "type", t.Type, "length", whole(t.Length), "pubdate", date(t.Published, rfc822), "season", whole(t.Season),
	})
}

func (e *encoder) remoteItem(r *anyfeed.RemoteItem) {
	e.optional(nsPodcast, "remoteItem", "", attrs{
		"feedGuid", r.FeedGUID, "feedUrl", r.FeedURL, "itemGuid", r.ItemGUID, "medium", line(r.Medium), "title", line(r.Title),
	})
}

func (e *encoder) updateFrequency(u *anyfeed.UpdateFrequency) {
	e.optional(nsPodcast, "updateFrequency", line(u.Label), attrs{
		"rrule", u.RRule, "dtstart", date(u.Start, rfc3339), "complete", when(u.Complete, "true"),
	})
}
