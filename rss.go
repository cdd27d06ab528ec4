package anyfeed

import (
	"bytes"
	"cmp"
	"slices"
	"time"
)

const (
	nsRSS090  = "http://my.netscape.com/rdf/simple/0.9/"
	nsRSS10   = "http://purl.org/rss/1.0/"
	nsRSS11   = "http://purl.org/net/rss1.1#"
	nsContent = "http://purl.org/rss/1.0/modules/content/"
)

// rssNamespaces are those in which RSS's own elements are found, besides none.
var rssNamespaces = []string{
	nsRSS090, nsRSS10, nsRSS11,
	"http://channel.netscape.com/rdf/simple/0.9/",
	"http://backend.userland.com/rss2", "http://backend.userland.com/rss", "http://blogs.law.harvard.edu/tech/rss",
}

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

func readRSSFeed(f *feedDraft, e element) bool {
	switch e.Lower {
	case "title":
		return keep(&f.Title, e.text().line())
	case "link":
		link := e.rssLink()
		if !link.Atom {
			keep(&f.Link, link.URL)
		}
		return f.addLink(e.document, &link)
	case "description":
		return keep(&f.Description, e.html())
	case "language":
		return keep(&f.Language, e.text().line())
	case "copyright":
		return keep(&f.Copyright, e.text().line())
	case "generator":
		return keep(&f.Generator, e.text().line())
	case "pubdate":
		return keep(&f.Published, e.text().date())
	case "lastbuilddate":
		return keep(&f.Updated, e.text().date())
	case "category":
		return e.addCategory(&f.Categories)
	}
	return fill(e, &f.RSS, (*RSSChannel).read)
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
		return keep(&c.TTL, seconds(e.text().float()*60))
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

func readRSSItem(it *itemDraft, e element) bool {
	switch e.Lower {
	case "title":
		return keep(&it.Title, e.text().line())
	case "link":
		link := e.rssLink()
		if !link.Atom {
			keep(&it.Link, link.URL)
		}
		return addLink(e.document, &it.Links, &link)
	case "description":
		return it.keepSummary(e, &it.Summary, e.html())
	case "author":
		return addPerson(e.document, &it.Authors, e.person())
	case "category":
		return e.addCategory(&it.Categories)
	case "comments":
		return it.keepComments(e, Comments{URL: e.text().url()})
	case "enclosure":
		return addLink(e.document, &it.Links, &Link{
			URL: e.address("url").url(), Rel: relEnclosure,
			Type: e.attr("type").keyword(), Length: e.attr("length").size(),
		})
	case "guid":
		id := e.text().string()
		if it.ID == "" && id != "" {
			it.IsPermaLink = !e.attr("ispermalink").is("false")
		}
		return keep(&it.ID, id)
	case "pubdate":
		return keep(&it.Published, e.text().date())
	case "source":
		return keepOne(e, &it.Source, func(e element) Feed { return Feed{Title: e.text().line(), FeedURL: e.attr("url").url()} })
	}
	return false
}

// address is an attribute that holds a URL. Some generators put that in href instead, in a child element or in the text.
func (e element) address(attr string) value {
	url := e.attr(attr)
	if len(url.text) > 0 {
		return url
	}
	if url = e.attr("href"); len(url.text) > 0 {
		return url
	}
	for child := range e.children() {
		if child.Lower == attr {
			return child.text()
		}
	}
	if !e.document.xml.HasChildren(e.Node) && bytes.HasPrefix(e.text().text, []byte("http")) {
		return e.text()
	}
	return url
}

// rssLink also reads an Atom link that has lost its prefix.
func (e element) rssLink() Link {
	if e.HasAttrs() && len(e.attr("href").text) > 0 {
		return e.atomLink()
	}
	if child := e.document.xml.FirstChild(e.Node); child != nil && child.Lower == "a" {
		e.Visited = true
		return Link{URL: e.element(child).address("href").url(), Rel: relAlternate}
	}
	return Link{URL: e.text().url(), Rel: relAlternate}
}

// addCategory reads a category in the manner of RSS, Atom or iTunes.
func (e element) addCategory(list *[]Category) bool {
	var category Category
	term := e.text()
	if e.HasAttrs() {
		term = e.attr("term").or(term).or(e.attr("text")).or(e.attr("label"))
		category.Scheme, category.Label = e.attr("domain").or(e.attr("scheme")).string(), e.attr("label").line()
	}
	category.Term = term.line()
	return addIf(e.document, list, category, category.Term)
}

// keepSummary and keepContent note the scope too, since that has the base URL of the HTML.
func (it *itemDraft) keepSummary(e element, field *HTML, summary HTML) bool {
	if *field == "" && summary != "" && it.htmlScope == it.scope {
		it.htmlScope = e.scope
	}
	return keep(field, summary)
}

func (it *itemDraft) keepContent(e element, field *HTML, content HTML) bool {
	if *field == "" && content != "" {
		it.htmlScope = e.scope
	}
	return keep(field, content)
}

func readContentItem(it *itemDraft, e element) bool {
	return e.Lower == "encoded" && it.keepContent(e, &it.Content, e.html())
}

func readXHTMLItem(it *itemDraft, e element) bool {
	return e.Lower == "body" && it.keepContent(e, &it.body, e.xhtml())
}

// readRDFFeed passes over RSS 1.0's table of contents. The items themselves follow, and their order counts.
func readRDFFeed(_ *feedDraft, e element) bool {
	e.Visited = true
	return e.Lower == "seq"
}
