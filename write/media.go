package write

import "github.com/anyfeed-go/anyfeed"

// media writes the Media RSS of an item, whose details Parse has passed down, or of a feed, whose it has not.
func (e *encoder) media(m *anyfeed.Media, inherits bool) {
	if m == nil {
		return
	}
	passed := func(details *anyfeed.MediaDetails) *anyfeed.MediaDetails {
		if !inherits {
			return nil
		}
		return details
	}
	written := 0
	for _, group := range m.Groups {
		before := min(max(group.Position, written), len(m.Contents))
		e.mediaContents(m.Contents[written:before], passed(m.Details))
		written = before
		e.Start(nsMedia, "group")
		e.mediaContents(group.Contents, passed(group.Details))
		e.mediaDetails(ownDetails(group.Details, passed(m.Details)))
		e.End()
	}
	e.mediaContents(m.Contents[written:], passed(m.Details))
	e.mediaDetails(m.Details)
}

func (e *encoder) mediaContents(contents []anyfeed.MediaContent, inherited *anyfeed.MediaDetails) {
	for i := range contents {
		c := &contents[i]
		e.start(nsMedia, "content", attrs{
			"url", c.URL, "type", c.Type, "medium", c.Medium, "fileSize", whole(c.FileSize), "isDefault", when(c.IsDefault, "true"),
			"expression", unless("full", c.Expression), "lang", c.Language,
			"bitrate", decimal(c.Bitrate), "samplingrate", decimal(c.SamplingRate),
			"framerate", decimal(c.FrameRate), "channels", decimal(c.Channels),
			"duration", seconds(c.Duration), "width", whole(c.Width), "height", whole(c.Height),
		})
		e.mediaDetails(ownDetails(c.Details, inherited))
		e.End()
	}
}
