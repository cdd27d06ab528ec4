package write

import (
	"cmp"
	"io"
	"slices"
	"strings"
	"time"

	"github.com/anyfeed-go/anyfeed"
)

func encodeJSON(w io.Writer, f *feedPlan) error {
	j := newJSONWriter(w)
	j.open('{')
	j.feed(f)
	j.key("items")
	j.open('[')
	it := new(itemPlan)
	for _, given := range f.Items {
		if given != nil && j.err == nil {
			f.planItem(it, given)
			j.next()
			j.item(it)
		}
	}
	j.close(']')
	j.close('}')
	return j.finish()
}

func (j *jsonWriter) feed(f *feedPlan) {
	j.text("version", "https://jsonfeed.org/version/1.1")
	j.key("title")
	j.quote(term(f.Title))
	j.links(f.Links, feedLinks)
	j.text("description", asText(f.Description))
	j.text("icon", unless(f.Icon, f.Image.URL))
	j.text("favicon", f.Icon)
	j.text("language", f.Language)
	j.literal("expired", when(f.Expired, "true"))
	extensions := j.authors(f.Authors, f.Extensions)
	j.extensions(extensions, f.isOwnFormat, func(key string) bool {
		return slices.Contains(feedKeys, key) || key == "author" && len(f.Authors) == 0
	})
}

func (j *jsonWriter) item(it *itemPlan) {
	j.open('{')
	j.text("id", it.ID)
	j.text("title", term(it.Title))
	hasHTML := j.notes(it)
	j.links(it.Links, itemLinks)
	j.text("image", unless(linkURL(it.Links, "banner"), it.Image.URL))
	j.date("date_published", it.Published)
	j.date("date_modified", it.Updated)
	j.text("language", when(it.declaresLanguage, it.Language))
	extensions := j.authors(it.Authors, it.Extensions)
	j.tags(it.Categories)
	j.extensions(extensions, it.feed.isOwnFormat, func(key string) bool {
		return slices.Contains(itemKeys, key) || key == "author" && len(it.Authors) == 0 || key == "content_text" && !hasHTML
	})
	j.close('}')
}

func (j *jsonWriter) date(name string, t time.Time) {
	if isDate(t) {
		j.key(name)
		j.buf = append(appendDate(append(j.buf, '"'), t, rfc3339), '"')
	}
}

// The keys that no extension may take. Two more are free once they have been outranked: author and content_text.
var (
	feedKeys = strings.Fields("version title home_page_url feed_url next_url description icon favicon language expired authors hubs items")
	itemKeys = strings.Fields("id url external_url title summary content_html image banner_image date_published date_modified language authors tags attachments")
)

// notes reports whether it wrote content_html. An item requires content, and its summary
// cannot hold HTML, so an item that has only a summary gets that as its content.
func (j *jsonWriter) notes(it *itemPlan) bool {
	content := it.Summary
	if it.Content != "" || it.iTunes.Summary != "" {
		content = it.Notes()
	}
	summary, isPlain := plainText(it.Summary)
	switch {
	case isPlain && it.isOwnFormat:
		content = it.Content
	case !isPlain && content != it.Summary:
		summary = it.Summary.Text()
	}
	j.text("summary", summary)
	if j.text("content_html", string(content)); content == "" {
		j.key("content_text")
		j.quote("")
	}
	return content != ""
}

// authors gives an e-mail address as a URL, as the format has no key for it. It returns the extensions that are left to write.
func (j *jsonWriter) authors(people []anyfeed.Person, extensions anyfeed.Elements) anyfeed.Elements {
	isFirst := true
	objects(j, "authors", people, func(p *anyfeed.Person) bool { return *p != anyfeed.Person{} }, func(j *jsonWriter, p *anyfeed.Person) {
		j.text("name", term(p.Name))
		j.text("url", cmp.Or(p.URL, when(p.Email != "", "mailto:"+p.Email)))
		j.text("avatar", p.Avatar)
		if isFirst {
			extensions, isFirst = j.repeats(extensions), false
		}
	})
	return extensions
}

func (j *jsonWriter) tags(categories []anyfeed.Category) {
	if len(categories) == 0 {
		return
	}
	j.key("tags")
	j.open('[')
	for _, category := range categories {
		if tag := cmp.Or(category.Term, category.Label); tag != "" {
			j.next()
			j.quote(term(tag))
		}
	}
	j.close(']')
}

// links writes the first link of each rel that has a key, or all of them if the key holds a list. They keep their order.
func (j *jsonWriter) links(links []anyfeed.Link, keys []linkKey) {
	var done uint
	for i := range links {
		k := slices.IndexFunc(keys, func(key linkKey) bool { return key.rel == links[i].Rel })
		if k < 0 || done&(1<<k) != 0 {
			continue
		}
		if done |= 1 << k; keys[k].member == nil {
			j.text(keys[k].name, links[i].URL)
		} else {
			objects(j, keys[k].name, links[i:], func(link *anyfeed.Link) bool { return link.Rel == keys[k].rel }, keys[k].member)
		}
	}
}

type linkKey struct {
	rel, name string
	member    func(*jsonWriter, *anyfeed.Link)
}

var (
	feedLinks = []linkKey{{relAlternate, "home_page_url", nil}, {relSelf, "feed_url", nil}, {"next", "next_url", nil}, {"hub", "hubs", (*jsonWriter).hub}}
	itemLinks = []linkKey{
		{relAlternate, "url", nil}, {"related", "external_url", nil}, {"banner", "banner_image", nil}, {relEnclosure, "attachments", (*jsonWriter).attachment},
	}
)

func (j *jsonWriter) hub(link *anyfeed.Link) {
	j.text("type", cmp.Or(when(!link.Atom, link.Title), "WebSub"))
	j.text("url", link.URL)
}

func (j *jsonWriter) attachment(link *anyfeed.Link) {
	j.text("url", link.URL)
	j.text("mime_type", link.Type)
	j.text("title", term(link.Title))
	j.literal("size_in_bytes", whole(link.Length))
	j.literal("duration_in_seconds", seconds(link.Duration))
}
