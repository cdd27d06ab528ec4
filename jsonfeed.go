package anyfeed

import (
	"cmp"
	"strings"

	"github.com/anyfeed-go/anyfeed/internal/jsonread"
	"github.com/anyfeed-go/anyfeed/internal/number"
)

// jsonDecoder reads JSON Feed. Its keys come in any order, so items wait
// until something has shown that the document is a feed.
type jsonDecoder struct {
	*document
	reader  *jsonread.Reader
	waiting []*Item
}

func newJSONDecoder(d *document, offset int) *jsonDecoder {
	j := &jsonDecoder{document: d, reader: jsonread.NewReader(d.in, offset, "items")}
	d.nameAt = func(offset int, _ []byte) string { return j.reader.KeyAt(offset) }
	return j
}

func (j *jsonDecoder) close() {}

func (j *jsonDecoder) next() (item *Item, more bool) {
	if len(j.waiting) > 0 && j.feed.Format != "" {
		item, j.waiting = j.waiting[0], j.waiting[1:]
		return item, true
	}
	value := j.reader.Next()
	if value == nil {
		j.checkEnd()
		return nil, false
	}
	m := j.member(value)
	if !value.Record {
		j.feedChanged = true
		m.offer(j.readFeed)
		return nil, true
	}
	keepsItems := j.keepsItems
	j.keepsItems = keepsItems || j.feed.Format == ""
	item = j.readItem(&j.root, value.Offset(), m.readItem)
	if j.keepsItems = keepsItems; item.Content != "" {
		j.feed.Format = FormatJSON
	}
	if len(j.waiting) > 0 || j.feed.Format == "" {
		j.waiting, item = append(j.waiting, item), nil
	}
	return item, true
}

func (j *jsonDecoder) checkEnd() {
	switch end := len(j.in.Buf); {
	case j.feed.Format == "":
		j.refuse("JSON that is not a JSON Feed")
	case !j.reader.Ended() && !j.reader.ListEnded():
		j.truncate()
	case !j.reader.Ended():
		j.warn(WarnSyntax, end, func() string { return "the document is cut off after its list of items" })
	case j.feed.Version == "":
		j.warn(WarnValue, end, func() string { return "the JSON Feed version is missing" })
	}
}

func (j *jsonDecoder) readFeed(m member) bool {
	switch f, d := &j.feed, j.document; m.key {
	case "version":
		_, version, found := strings.Cut(m.text().keyword(), "jsonfeed.org/version/")
		if found {
			f.Format, f.Version = FormatJSON, strings.TrimSuffix(version, "/")
		}
		return found
	case "title":
		return keep(&f.Title, m.text().literalLine())
	case "description":
		return keep(&f.Description, m.text().plainHTML())
	case "home_page_url":
		f.Format = FormatJSON
		return f.addLink(d, &Link{URL: m.text().url(), Rel: relAlternate})
	case "feed_url":
		f.Format = FormatJSON
		return f.addLink(d, &Link{URL: m.text().url(), Rel: relSelf})
	case "next_url":
		return f.addLink(d, &Link{URL: m.text().url(), Rel: "next"})
	case "hubs":
		for hub := range m.list() {
			f.addLink(d, &Link{URL: hub.get("url").url(), Rel: "hub", Title: hub.get("type").literalLine()})
		}
		return true
	case "icon":
		return keep(&f.logo, m.text().url())
	case "favicon":
		return keep(&f.Icon, m.text().url())
	case "language":
		return keep(&f.Language, m.text().literalLine())
	case "expired":
		return keep(&f.Expired, m.text().bool())
	case "author", "authors":
		return m.readAuthors(&f.Authors)
	}
	return false
}

// jsonItem is an item's members that stand in for others.
type jsonItem struct {
	*itemDraft
	text   value
	banner string
}

func (m member) readItem(it *itemDraft) {
	item := jsonItem{itemDraft: it}
	for child := range m.members() {
		child.offer(item.read)
	}
	if it.Content == "" && len(item.text.text) > 0 {
		it.Content = item.text.plainHTML()
	}
	if it.ID == "" {
		it.ID = jsonIdentity(m).derive()
	}
	external, _ := findLink(it.Links, "related")
	it.Link = cmp.Or(alternateLink(it.Links), external.URL)
	it.Image.URL = cmp.Or(it.Image.URL, item.banner)
}

func (it *jsonItem) read(m member) bool {
	switch d := m.document; m.key {
	case "id":
		return keep(&it.ID, m.text().string())
	case "title":
		return keep(&it.Title, m.text().literalLine())
	case "url":
		return addLink(d, &it.Links, &Link{URL: m.text().url(), Rel: relAlternate})
	case "external_url":
		return addLink(d, &it.Links, &Link{URL: m.text().url(), Rel: "related"})
	case "summary":
		return keep(&it.Summary, m.text().plainHTML())
	case "content_html":
		return keep(&it.Content, HTML(m.text().string()))
	case "content_text":
		it.text = m.text()
		return true
	case "image":
		return keep(&it.Image.URL, m.text().url())
	case "banner_image":
		it.banner = m.text().url()
		return addLink(d, &it.Links, &Link{URL: it.banner, Rel: "banner"})
	case "date_published":
		return keep(&it.Published, m.text().date())
	case "date_modified":
		return keep(&it.Updated, m.text().date())
	case "language":
		return keep(&it.Language, m.text().literalLine())
	case "author", "authors":
		return m.readAuthors(&it.Authors)
	case "tags":
		for tag := range m.list() {
			term := tag.text().literalLine()
			addIf(d, &it.Categories, Category{Term: term}, term)
		}
		return true
	case "attachments":
		for attachment := range m.list() {
			addLink(d, &it.Links, new(attachment.attachment()))
		}
		return true
	}
	return false
}

func (m member) attachment() Link {
	link := Link{Rel: relEnclosure}
	for child := range m.members() {
		child.offer(func(c member) bool {
			switch c.key {
			case "url":
				return keep(&link.URL, c.text().url())
			case "mime_type":
				return keep(&link.Type, c.text().keyword())
			case "title":
				return keep(&link.Title, c.text().literalLine())
			case "size_in_bytes":
				return keep(&link.Length, c.text().size())
			case "duration_in_seconds":
				if c.Kind == jsonread.Literal {
					return keep(&link.Duration, Duration(number.Seconds(c.text().float())))
				}
				return keep(&link.Duration, c.text().duration())
			}
			return false
		})
	}
	return link
}

// readAuthors lets version 1.1's "authors" outrank version 1's "author".
func (m member) readAuthors(list *[]Person) bool {
	var authors []Person
	for author := range m.list() {
		addPerson(m.document, &authors, author.person())
	}
	if authors != nil && (m.key == "authors" || *list == nil) {
		*list = authors
	}
	return true
}

func (m member) person() Person {
	if m.Kind != jsonread.Object {
		return parsePerson(m.text().literalLine())
	}
	var p Person
	for child := range m.members() {
		child.offer(func(c member) bool {
			switch c.key {
			case "name":
				return keep(&p.Name, c.text().literalLine())
			case "url":
				return keep(&p.URL, c.text().url())
			case "avatar":
				return keep(&p.Avatar, c.text().url())
			}
			return false
		})
	}
	if address, found := strings.CutPrefix(p.URL, "mailto:"); found {
		p.Email = address
	}
	return p
}
