package write

import (
	"strconv"
	"time"

	"github.com/anyfeed-go/anyfeed"
)

func (e *encoder) rssChannel(c *anyfeed.RSSChannel) {
	if c == nil {
		return
	}
	e.contact("managingEditor", c.ManagingEditor)
	e.contact("webMaster", c.WebMaster)
	e.text(core, "docs", c.Docs)
	e.optional(core, "cloud", "", attrs{
		"domain", c.Cloud.Domain, "port", whole(c.Cloud.Port), "path", c.Cloud.Path,
		"registerProcedure", c.Cloud.RegisterProcedure, "protocol", c.Cloud.Protocol,
	})
	e.text(core, "ttl", whole(int64((time.Duration(c.TTL)+time.Minute-1)/time.Minute)))
	e.rssImage(c.Image)
	e.text(core, "rating", c.Rating)
	e.textInput(c.TextInput)
	if len(c.SkipHours) > 0 {
		e.Start(core, "skipHours")
		for _, hour := range c.SkipHours {
			e.text(core, "hour", when(hour >= 0, strconv.Itoa(hour%24)))
		}
		e.End()
	}
	if len(c.SkipDays) > 0 {
		e.Start(core, "skipDays")
		for _, day := range c.SkipDays {
			e.text(core, "day", when(day >= time.Sunday && day <= time.Saturday, day.String()))
		}
		e.End()
	}
}

// contact keeps a bare name out of RSS's own element, which must hold an address.
func (e *encoder) contact(name string, p anyfeed.Person) {
	if isEmail(p.Email) {
		e.text(core, name, mailbox(p))
	} else {
		e.text(nsAnyfeed, name, mailbox(p))
	}
}

func (e *encoder) textInput(t anyfeed.TextInput) {
	if t == (anyfeed.TextInput{}) {
		return
	}
	e.Start(core, "textInput")
	e.element(core, "title", line(t.Title), nil)
	e.element(core, "description", line(t.Description), nil)
	e.element(core, "name", line(t.Name), nil)
	e.element(core, "link", t.Link, nil)
	e.End()
}

func (e *encoder) rssImage(image anyfeed.RSSImage) {
	if image.URL == "" {
		return
	}
	e.Start(core, "image")
	e.text(core, "url", image.URL)
	e.element(core, "title", line(image.Title), nil)
	e.element(core, "link", image.Link, nil)
	e.line(core, "description", image.Description)
	e.text(core, "width", unless("88", whole(image.Width)))
	e.text(core, "height", unless("31", whole(image.Height)))
	e.End()
}
