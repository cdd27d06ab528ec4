package anyfeed

import (
	"cmp"
	"slices"
	"time"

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
	switch e.Lower {
	case "managingeditor":
		return keep(&c.ManagingEditor, e.person())
	case "webmaster":
		return keep(&c.WebMaster, e.person())
	case "docs":
		return keep(&c.Docs, e.text().url())
	case "cloud":
		return keep(&c.Cloud, Cloud{
			Domain: e.attr("domain").string(), Port: e.attr("port").int(), Path: e.attr("path").string(),
			RegisterProcedure: e.attr("registerprocedure").string(), Protocol: e.attr("protocol").keyword(),
		})
	case "ttl":
		return keep(&c.TTL, Duration(number.Seconds(e.text().float()*60)))
	case "image":
		return keep(&c.Image, e.rssImage())
	case "rating":
		return keep(&c.Rating, e.text().literalLine())
	case "textinput":
		return e.each(c.TextInput.read)
	case "skiphours":
		return e.eachNamed("hour", c.readSkipHour)
	case "skipdays":
		return e.eachNamed("day", c.readSkipDay)
	}
	return false
}

func (c *RSSChannel) readSkipHour(e element) bool {
	// UserLand's RSS 0.91 counts from 1 to 24.
	if hour := e.text().optionalInt(); hour.Value > 24 {
		e.text().warn(WarnValue, "is not an hour of the day")
	} else if hour.Set && !slices.Contains(c.SkipHours, hour.Value%24) {
		c.SkipHours = append(c.SkipHours, hour.Value%24)
	}
	return true
}

func (c *RSSChannel) readSkipDay(e element) bool {
	name := e.text()
	for day := time.Sunday; day <= time.Saturday; day++ {
		if name.is(day.String()) || name.is(day.String()[:3]) {
			return slices.Contains(c.SkipDays, day) || add(e.document, &c.SkipDays, day)
		}
	}
	if !name.is("") {
		name.warn(WarnValue, "is not a day of the week")
	}
	return true
}

func (t *TextInput) read(e element) bool {
	switch e.Lower {
	case "title":
		return keep(&t.Title, e.text().line())
	case "description":
		return keep(&t.Description, e.text().line())
	case "name":
		return keep(&t.Name, e.text().line())
	case "link":
		return keep(&t.Link, e.text().url())
	}
	return false
}

// rssImage is zero for the empty pointer that an RDF channel has to its image.
func (e element) rssImage() RSSImage {
	var image RSSImage
	if !e.document.xml.HasChildren(e.Node) {
		image.URL = e.attr("href").or(e.attr("url")).or(e.text()).url()
	}
	e.each(func(c element) bool {
		switch c.Lower {
		case "url":
			return keep(&image.URL, c.text().url())
		case "title":
			return keep(&image.Title, c.text().line())
		case "link":
			return keep(&image.Link, c.text().url())
		case "description":
			return keep(&image.Description, c.text().line())
		case "width":
			return keep(&image.Width, c.text().int())
		case "height":
			return keep(&image.Height, c.text().int())
		}
		return false
	})
	if image.URL == "" {
		return RSSImage{}
	}
	image.Width, image.Height = cmp.Or(image.Width, 88), cmp.Or(image.Height, 31)
	return image
}
