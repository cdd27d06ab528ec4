package anyfeed

import (
	"cmp"
	"slices"
	"strings"

	"github.com/anyfeed-go/anyfeed/internal/damage"
	"github.com/anyfeed-go/anyfeed/internal/htmltext"
	"github.com/anyfeed-go/anyfeed/internal/jsonread"
	"github.com/anyfeed-go/anyfeed/internal/kit"
	"github.com/anyfeed-go/anyfeed/internal/number"
	"github.com/anyfeed-go/anyfeed/internal/urlref"
)

// jsonDecoder reads JSON Feed. Its keys come in any order, so items are held
// until something has shown that the document is a feed.
type jsonDecoder struct {
	*document
	reader *jsonread.Reader
	held   []*Item
}

var jsonItemKeys = jsonread.RecordKeys{
	Own:    []string{"id", "content_html", "content_text", "summary", "external_url", "banner_image", "date_published", "date_modified"},
	Shared: []string{"url", "title", "image", "author", "authors", "language", "tags", "attachments"},
}

func newJSONDecoder(d *document, offset int) *jsonDecoder {
	j := &jsonDecoder{document: d, reader: d.ReadJSON(offset, "items")}
	if j.reader.Keys, j.reader.Patient = jsonItemKeys, d.isPatient(); d.known != nil {
		j.reader.Known = d.isKnown
	}
	return j
}

func (j *jsonDecoder) next() (item *Item, more bool) {
	if len(j.held) > 0 && j.feed.Format != "" {
		item, j.held = j.held[0], j.held[1:]
		return item, true
	}
	value := j.reader.Next()
	if value == nil {
		j.checkEnd()
		return nil, false
	}
	m := kit.NewMember(j.Root(), value)
	if !value.Record {
		j.feedChanged = true
		if bearsOnItems(m.Key()) {
			j.noteContext(j.reader.Source(value))
		}
		m.Offer(j.feed.readJSON)
		return nil, true
	}
	if value.Skipped {
		j.skipItem()
		return nil, true
	}
	j.holdsItem = j.feed.Format == ""
	item = j.readItem(j.Root(), value.Offset(), func(it *itemDraft) { it.readJSON(m) })
	if j.noteDigest(item, true); item.Content != "" {
		j.feed.Format = FormatJSON
	}
	if len(j.held) > 0 || j.feed.Format == "" {
		j.held, item = append(j.held, item), nil
	}
	return item, true
}

func (j *jsonDecoder) checkEnd() {
	switch end := len(j.Input.Buf); {
	case j.feed.Format == "":
		j.refuse("JSON that is not a JSON Feed")
	case !j.reader.Ended() && !j.reader.ListEnded():
		j.truncate()
	case !j.reader.Ended():
		j.Warn(damage.CodeSyntax, end, func() string { return "the document is cut off after its list of items" })
	case j.feed.Version == "":
		j.Warn(damage.CodeValue, end, func() string { return "the JSON Feed version is missing" })
	}
}

func (f *feedDraft) readJSON(m member) bool {
	switch m.Key() {
	case "version":
		_, version, found := strings.Cut(m.Text().Keyword(), "jsonfeed.org/version/")
		if found {
			f.Format, f.Version = FormatJSON, strings.TrimSuffix(version, "/")
		}
		return found
	case "title":
		return kit.Keep(&f.Title, m.Text().DecodedLine())
	case "description":
		return kit.Keep(&f.Description, HTML(m.Text().PlainHTML()))
	case "home_page_url":
		f.Format = FormatJSON
		return f.addLink(m.Scope, &Link{URL: m.Text().URL(), Rel: relAlternate})
	case "feed_url":
		f.Format = FormatJSON
		return f.addLink(m.Scope, &Link{URL: m.Text().URL(), Rel: relSelf})
	case "next_url":
		return f.addLink(m.Scope, &Link{URL: m.Text().URL(), Rel: "next"})
	case "hubs":
		for hub := range m.List() {
			f.addLink(m.Scope, &Link{URL: hub.Get("url").URL(), Rel: "hub", Title: hub.Get("type").LiteralLine()})
		}
		return true
	case "icon":
		return f.Logo.keep(nil, m.Text().URL())
	case "favicon":
		return kit.Keep(&f.Icon, m.Text().URL())
	case "language":
		return kit.Keep(&f.Language, m.Text().DecodedLine())
	case "expired":
		return kit.Keep(&f.Expired, m.Text().Bool())
	case "author", "authors":
		return readJSONAuthors(m, &f.Authors, &f.Author, &f.Extensions)
	}
	return false
}

// jsonItem adds the member that stands in for content_html.
type jsonItem struct {
	*itemDraft
	text    member
	hasText bool
}

func (it *itemDraft) readJSON(m member) {
	item := jsonItem{itemDraft: it}
	outer := m.Redirect((*leftovers)(&it.Extensions))
	if m.Each(item.read); item.hasText {
		item.text.Offer(item.readText)
	}
	m.Redirect(outer)
	if it.ID == "" {
		it.ID = jsonIdentity(m).derive()
	}
	external, _ := findLink(it.Links, "related")
	it.Link = cmp.Or(alternateLink(it.Links), external.URL)
}

// readText leaves content_text to Extensions if it says something else than content_html.
func (it *jsonItem) readText(m member) bool {
	text := m.Text()
	if it.Content == "" {
		it.Content = HTML(text.PlainHTML())
		return true
	}
	return text.Empty() || htmltext.SaysTheSame(string(it.Content), text.Bytes())
}

func (it *jsonItem) read(m member) bool {
	switch m.Key() {
	case "id":
		return kit.Keep(&it.ID, m.Text().ID())
	case "title":
		return kit.Keep(&it.Title, m.Text().DecodedLine())
	case "url":
		return addLink(m.Scope, &it.Links, &Link{URL: m.Text().URL(), Rel: relAlternate})
	case "external_url":
		return addLink(m.Scope, &it.Links, &Link{URL: m.Text().URL(), Rel: "related"})
	case "summary":
		return kit.Keep(&it.Summary, HTML(m.Text().PlainHTML()))
	case "content_html":
		return kit.Keep(&it.Content, HTML(m.Text().Verbatim()))
	case "content_text":
		if it.hasText {
			return false
		}
		it.text, it.hasText = m, true
		return true
	case "image":
		return kit.Keep(&it.Image.URL, m.Text().URL())
	case "banner_image":
		banner := m.Text().URL()
		kit.Keep(&it.Banner, banner)
		return addLink(m.Scope, &it.Links, &Link{URL: banner, Rel: "banner"})
	case "date_published":
		return kit.Keep(&it.Published, date(m.Text()))
	case "date_modified":
		return kit.Keep(&it.Updated, date(m.Text()))
	case "language":
		return kit.Keep(&it.Language, m.Text().DecodedLine())
	case "author", "authors":
		return readJSONAuthors(m, &it.Authors, &it.Author, &it.Extensions)
	case "tags":
		for tag := range m.List() {
			term := tag.Text().DecodedLine()
			kit.AddIf(m.Scope, &it.Categories, Category{Term: term}, term)
		}
		return true
	case "attachments":
		for attachment := range m.List() {
			addLink(m.Scope, &it.Links, new(readAttachment(attachment)))
		}
		return true
	}
	return false
}

func readAttachment(m member) Link {
	link := Link{Rel: relEnclosure}
	if !m.IsObject() && urlref.IsWeb(m.Content()) {
		link.URL = m.Text().URL() // a bare address
	}
	m.Each(func(c member) bool {
		switch c.Key() {
		case "url":
			return kit.Keep(&link.URL, c.Text().URL())
		case "mime_type":
			return kit.Keep(&link.Type, c.Text().Keyword())
		case "title":
			return kit.Keep(&link.Title, c.Text().DecodedLine())
		case "size_in_bytes":
			return kit.Keep(&link.Length, c.Text().Size())
		case "duration_in_seconds":
			if c.IsLiteral() {
				return kit.Keep(&link.Duration, Duration(number.Seconds(c.Text().Float())))
			}
			return kit.Keep(&link.Duration, Duration(c.Text().Duration()))
		}
		return false
	})
	return link
}

// readJSONAuthors lets version 1.1's "authors" outrank version 1's "author".
func readJSONAuthors(m member, list *[]Person, single *standIn[Person], spares *Elements) bool {
	if m.Key() == "author" && !m.IsList() {
		return single.keep(spares, readJSONPerson(m))
	}
	for author := range m.List() {
		addPerson(m.Scope, list, readJSONPerson(author))
	}
	return true
}

func retractAuthor(single *standIn[Person], spares Elements, authors []Person) {
	if slices.Contains(authors, single.Value) {
		single.retract(spares, single.Value)
	}
}

func readJSONPerson(m member) Person {
	if !m.IsObject() {
		return parsePerson(m.Text().DecodedLine())
	}
	var p Person
	m.Each(func(c member) bool {
		switch c.Key() {
		case "name":
			return kit.Keep(&p.Name, c.Text().DecodedLine())
		case "url":
			return kit.Keep(&p.URL, c.Text().URL())
		case "avatar":
			return kit.Keep(&p.Avatar, c.Text().URL())
		}
		return false
	})
	if address, found := strings.CutPrefix(p.URL, "mailto:"); found {
		p.Email = address
	}
	return p
}
