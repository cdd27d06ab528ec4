package write

import "github.com/anyfeed-go/anyfeed"

func (e *encoder) mediaThumbnail(t *anyfeed.MediaThumbnail) {
	e.element(nsMedia, "thumbnail", "", attrs{"url", t.URL, "width", whole(t.Width), "height", whole(t.Height), "time", optionalClock(t.Time)})
}

func playerAttrs(p anyfeed.MediaPlayer) attrs {
	return attrs{"url", p.URL, "width", whole(p.Width), "height", whole(p.Height)}
}

func (e *encoder) mediaCredit(c *anyfeed.MediaCredit) {
	e.element(nsMedia, "credit", line(c.Name), attrs{"role", c.Role, "scheme", unless("urn:ebu", c.Scheme)})
}

func (e *encoder) mediaText(t *anyfeed.MediaText) {
	e.mediaHTML("text", t.Text, attrs{"lang", t.Language, "start", optionalClock(t.Start), "end", optionalClock(t.End)})
}

func (e *encoder) mediaRestriction(r *anyfeed.MediaRestriction) {
	e.element(nsMedia, "restriction", list(r.Values, " "), attrs{"relationship", r.Relationship, "type", r.Type})
}

func (e *encoder) mediaCommunity(c *anyfeed.MediaCommunity) {
	if c == nil {
		return
	}
	e.Start(nsMedia, "community")
	stars := c.StarRating
	e.optional(nsMedia, "starRating", "", attrs{
		"average", decimal(stars.Average), "count", whole(stars.Count), "min", decimal(stars.Min), "max", decimal(stars.Max),
	})
	e.optional(nsMedia, "statistics", "", attrs{"views", whole(c.Views), "favorites", whole(c.Favorites)})
	tags := make([]string, len(c.Tags))
	for i, tag := range c.Tags {
		tags[i] = tag.Name + when(tag.Weight != 1, ":"+orZero(decimal(tag.Weight)))
	}
	e.text(nsMedia, "tags", list(tags, ", "))
	e.End()
}

func (e *encoder) mediaEmbed(embed *anyfeed.MediaEmbed) {
	if embed == nil {
		return
	}
	e.start(nsMedia, "embed", playerAttrs(embed.MediaPlayer))
	for _, param := range embed.Params {
		e.element(nsMedia, "param", param.Value, attrs{"name", param.Name})
	}
	e.End()
}

func (e *encoder) mediaPrice(p *anyfeed.MediaPrice) {
	e.element(nsMedia, "price", "", attrs{"type", p.Type, "price", decimal(p.Price), "currency", p.Currency, "info", p.Info})
}

func (e *encoder) mediaLocation(l *anyfeed.MediaLocation) {
	e.start(nsMedia, "location", attrs{"description", line(l.Description), "start", optionalClock(l.Start), "end", optionalClock(l.End)})
	if point := coordinates(l.Latitude, l.Longitude, " "); point != "" {
		e.Start(nsGeoRSS, "where")
		e.Start(nsGML, "Point")
		e.text(nsGML, "pos", point)
		e.End()
		e.End()
	}
	e.End()
}

// mediaScene has children with no prefix, as in the specification.
func (e *encoder) mediaScene(s *anyfeed.MediaScene) {
	e.Start(nsMedia, "scene")
	e.line(core, "sceneTitle", s.Title)
	e.line(core, "sceneDescription", s.Description)
	e.text(core, "sceneStartTime", optionalClock(s.Start))
	e.text(core, "sceneEndTime", optionalClock(s.End))
	e.End()
}
