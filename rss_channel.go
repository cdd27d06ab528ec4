package anyfeed

import (
	"cmp"
	"slices"
	"time"

	"github.com/anyfeed-go/anyfeed/internal/kit"
	"github.com/anyfeed-go/anyfeed/internal/number"
)

// RSSChannel holds the elements of an RSS channel that the other formats have no match for.
type RSSChannel struct {
	ManagingEditor Person `json:"managingEditor,omitzero"`
	WebMaster      Person `json:"webMaster,omitzero"`
	// Docs is the URL of the format's documentation.
	Docs  string `json:"docs,omitempty"`
	Cloud Cloud  `json:"cloud,omitzero"`
	// TTL is how long the feed may be cached.
	TTL   Duration `json:"ttl,omitempty"`
	Image RSSImage `json:"image,omitzero"`
	// Rating is a PICS label.
	Rating    string    `json:"rating,omitempty"`
	TextInput TextInput `json:"textInput,omitzero"`
	// SkipHours, from 0 to 23, and SkipDays are when not to poll, in UTC.
	SkipHours []int          `json:"skipHours,omitempty"`
	SkipDays  []time.Weekday `json:"skipDays,omitempty"`
}

// RSSImage is a channel's logo, which is 88 by 31 pixels unless the feed says otherwise.
type RSSImage struct {
	Image
	Title       string `json:"title,omitempty"`
	Link        string `json:"link,omitempty"`
	Description string `json:"description,omitempty"`
}

// Cloud is an rssCloud service, which tells its subscribers of updates.
type Cloud struct {
	Domain            string `json:"domain,omitempty"`
	Port              int    `json:"port,omitempty"`
	Path              string `json:"path,omitempty"`
	RegisterProcedure string `json:"registerProcedure,omitempty"`
	Protocol          string `json:"protocol,omitempty"`
}

// TextInput is a form with one field, such as a search box.
type TextInput struct {
	// Title is the label of the button.
	Title       string `json:"title,omitempty"`
	Description string `json:"description,omitempty"`
	// Name is that of the field, and Link is where the form is sent.
	Name string `json:"name,omitempty"`
	Link string `json:"link,omitempty"`
}

func (c *RSSChannel) read(e element) bool {
	switch e.Name() {
	case "managingeditor":
		return kit.Keep(&c.ManagingEditor, readPerson(e))
	case "webmaster":
		return kit.Keep(&c.WebMaster, readPerson(e))
	case "docs":
		return kit.Keep(&c.Docs, e.Token().URL())
	case "cloud":
		return kit.Keep(&c.Cloud, Cloud{
			Domain: e.AttrText("domain"), Port: e.Attr("port").Int(), Path: e.AttrText("path"),
			RegisterProcedure: e.AttrText("registerprocedure"), Protocol: e.Attr("protocol").Keyword(),
		})
	case "ttl":
		return kit.Keep(&c.TTL, Duration(number.Seconds(e.Text().Float()*60)))
	case "image":
		return kit.Keep(&c.Image, readRSSImage(e))
	case "rating":
		return kit.Keep(&c.Rating, e.Text().LiteralLine())
	case "textinput":
		return e.Each(c.TextInput.read)
	case "skiphours":
		return e.EachNamed("hour", c.readSkipHour)
	case "skipdays":
		return e.EachNamed("day", c.readSkipDay)
	}
	return false
}

func (c *RSSChannel) readSkipHour(e element) bool {
	// UserLand's RSS 0.91 counts from 1 to 24.
	if hour := optional(e.Text().OptionalInt()); hour.Value > 24 {
		e.Text().Warn("is not an hour of the day")
	} else if hour.Set && !slices.Contains(c.SkipHours, hour.Value%24) {
		c.SkipHours = append(c.SkipHours, hour.Value%24)
	}
	return true
}

func (c *RSSChannel) readSkipDay(e element) bool {
	name := e.Text()
	for day := time.Sunday; day <= time.Saturday; day++ {
		if name.Is(day.String()) || name.Is(day.String()[:3]) {
			return slices.Contains(c.SkipDays, day) || kit.Add(e.Scope, &c.SkipDays, day)
		}
	}
	if !name.Empty() {
		name.Warn("is not a day of the week")
	}
	return true
}

func (t *TextInput) read(e element) bool {
	switch e.Name() {
	case "title":
		return kit.Keep(&t.Title, e.Text().Line())
	case "description":
		return kit.Keep(&t.Description, e.Text().Line())
	case "name":
		return kit.Keep(&t.Name, e.Text().Line())
	case "link":
		return kit.Keep(&t.Link, e.Token().URL())
	}
	return false
}

// readRSSImage is zero for the empty pointer that an RDF channel has to its image.
func readRSSImage(e element) RSSImage {
	var image RSSImage
	if !e.HasChildren() {
		image.URL = e.Attr("href").Or(e.Attr("url")).Or(e.Text()).URL()
	}
	e.Each(func(c element) bool {
		switch c.Name() {
		case "url":
			return kit.Keep(&image.URL, c.Token().URL())
		case "title":
			return kit.Keep(&image.Title, c.Text().Line())
		case "link":
			return kit.Keep(&image.Link, c.Token().URL())
		case "description":
			return kit.Keep(&image.Description, c.Text().Line())
		case "width":
			return kit.Keep(&image.Width, c.Text().Int())
		case "height":
			return kit.Keep(&image.Height, c.Text().Int())
		}
		return false
	})
	if image.URL == "" {
		return RSSImage{}
	}
	image.Width, image.Height = cmp.Or(image.Width, 88), cmp.Or(image.Height, 31)
	return image
}
