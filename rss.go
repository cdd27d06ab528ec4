package anyfeed

import (
	"bytes"
	"cmp"
	"path"
	"slices"
	"strings"

	"github.com/anyfeed-go/anyfeed/internal/kit"
	"github.com/anyfeed-go/anyfeed/internal/mediatype"
	"github.com/anyfeed-go/anyfeed/internal/urlref"
)

const (
	nsRSS090    = "http://my.netscape.com/rdf/simple/0.9/"
	nsRSS10     = "http://purl.org/rss/1.0/"
	nsRSS11     = "http://purl.org/net/rss1.1#"
	nsEnclosure = "http://purl.oclc.org/net/rss_2.0/enc#"
	nsContent   = "http://purl.org/rss/1.0/modules/content/"
)

// rssNamespaces are those in which RSS's own elements are found, besides none.
var rssNamespaces = []string{
	nsRSS090, nsRSS10, nsRSS11,
	"http://channel.netscape.com/rdf/simple/0.9/",
	"http://backend.userland.com/rss2", "http://backend.userland.com/rss", "http://blogs.law.harvard.edu/tech/rss",
}

func readRSSFeed(f *feedDraft, e element) bool {
	switch e.Name() {
	case "title":
		return kit.Keep(&f.Title, e.Text().Line())
	case "link":
		link := readRSSLink(e)
		if !link.Atom {
			kit.Keep(&f.Link, link.URL)
		}
		return f.addLink(e.Scope, &link)
	case "description":
		return kit.Keep(&f.Description, HTML(e.HTML()))
	case "language":
		return kit.Keep(&f.Language, e.Text().Line())
	case "copyright":
		return kit.Keep(&f.Copyright, e.Text().Line())
	case "generator":
		return kit.Keep(&f.Generator, e.Text().Line())
	case "pubdate":
		return kit.Keep(&f.Published, dateOf(e))
	case "lastbuilddate":
		return kit.Keep(&f.Updated, dateOf(e))
	case "category":
		return addCategory(e, &f.Categories)
	}
	return kit.Fill(e, &f.RSS, (*RSSChannel).read)
}

func readRSSItem(it *itemDraft, e element) bool {
	switch e.Name() {
	case "title":
		return kit.Keep(&it.Title, e.Text().Line())
	case "link":
		link := readRSSLink(e)
		if !link.Atom {
			kit.Keep(&it.Link, link.URL)
		}
		return addLink(e.Scope, &it.Links, &link)
	case "description":
		return kit.Keep(&it.Summary, it.noteSummary(e, HTML(e.HTML())))
	case "author":
		return addPerson(e.Scope, &it.Authors, readPerson(e))
	case "category":
		return addCategory(e, &it.Categories)
	case "comments":
		return it.keepComments(e, Comments{URL: e.Token().URL()})
	case "enclosure":
		return addLink(e.Scope, &it.Links, &Link{
			URL: address(e, "url").URL(), Rel: relEnclosure,
			Type: e.Attr("type").Keyword(), Length: e.Attr("length").Size(),
		})
	case "guid":
		id := e.Token().ID()
		if it.ID == "" && id != "" {
			flag := e.Attr("ispermalink")
			it.IsPermaLink = !flag.Is("false") && !flag.Is("no") && !flag.Is("0")
			if flag.Is("true") && isPath(id) {
				it.Permalink = e.Value([]byte(id)).URL()
			}
		}
		return kit.Keep(&it.ID, id)
	case "pubdate":
		return kit.Keep(&it.Published, dateOf(e))
	case "source":
		return it.SourceDraft == nil && kit.KeepOne(e, &it.Source, func(e element) Feed { return Feed{Title: e.Text().Line(), FeedURL: e.Attr("url").URL()} })
	// No specification has these two. They are only fallbacks, so they stay in Extensions too.
	case "image":
		kit.Keep(&it.LooseImage, looseImageURL(e))
	case "fullitem":
		kit.Keep(&it.fullItem, HTML(e.HTML()))
	}
	return false
}

// isPath tells a relative address from an id such as 42, which many generators call a permalink too.
func isPath(id string) bool {
	isScript := slices.Contains([]string{".php", ".asp", ".aspx", ".jsp", ".cfm", ".cgi"}, path.Ext(urlref.WithoutQuery(id)))
	return urlref.Scheme(id) == "" && !strings.Contains(id, " ") &&
		(strings.Contains(id, "/") || id[0] == '?' || isScript || mediatype.ByExtension(id) == mediatype.Page)
}

// address is an attribute that holds a URL. Some generators put that in href instead, in a child element or in the text.
func address(e element, attr string) value {
	url := e.Attr(attr)
	if !url.Empty() {
		return url
	}
	if url = e.Attr("href"); !url.Empty() {
		return url
	}
	for child := range e.Children() {
		if child.Name() == attr && e.IsKin(child) {
			return child.Text()
		}
	}
	if !e.HasChildren() && bytes.HasPrefix(e.Text().Bytes(), []byte("http")) {
		return e.Text()
	}
	return url
}

// looseImageURL reads an item's image element, whose text is now and then the address of a page.
func looseImageURL(e element) string {
	if url := address(e, "url"); !url.Empty() && mediatype.ByExtension(string(url.Bytes())) != mediatype.Page {
		return url.URL()
	}
	if url := e.Text(); mediatype.MediumOf(mediatype.ByExtension(string(url.Bytes()))) == mediatype.Image && !e.HasChildren() {
		return url.URL()
	}
	return ""
}

// readRSSLink also reads an Atom link that has lost its prefix, and one that is written as in HTML.
func readRSSLink(e element) Link {
	if e.HasAttrs() && !e.Attr("href").Empty() {
		return readAtomLink(e)
	}
	if !e.HasChild("a") || e.HasNotice() {
		return Link{URL: e.Token().URL(), Rel: relAlternate}
	}
	link := Link{Rel: relAlternate}
	for child := range e.Children() {
		if child.Name() == "a" && link.URL == "" {
			link.URL = address(child, "href").URL()
		}
	}
	return link
}

// addCategory reads a category in the manner of RSS, Atom or iTunes.
func addCategory(e element, list *[]Category) bool {
	text := e.Text()
	if !e.HasAttrs() {
		term := text.Line()
		return kit.AddIf(e.Scope, list, Category{Term: term}, term)
	}
	category := Category{
		Term: e.Attr("term").DecodedLine(), Scheme: cmp.Or(e.AttrText("domain"), e.AttrText("scheme")), Label: e.Attr("label").DecodedLine(),
	}
	if category.Term == "" {
		category.Term = cmp.Or(text.Line(), e.Attr("text").DecodedLine(), category.Label)
	}
	return kit.AddIf(e.Scope, list, category, category.Term)
}

// noteSummary and noteContent note the scope of the item's HTML, since that has its base URL.
func (it *itemDraft) noteSummary(e element, summary HTML) HTML {
	if summary != "" && it.htmlScope == it.scope {
		it.htmlScope = e.Scope
	}
	return summary
}

func (it *itemDraft) noteContent(e element, content HTML) HTML {
	if content != "" && it.Content == "" && (it.Atom.Content.Value == "" || e.In(nsContent)) {
		it.htmlScope = e.Scope
	}
	return content
}

// readContentFeed reads a channel's content:encoded. It is only a fallback, so it stays in Extensions too.
func readContentFeed(f *feedDraft, e element) bool {
	if e.Name() == "encoded" {
		kit.Keep(&f.content, HTML(e.HTML()))
	}
	return false
}

func readContentItem(it *itemDraft, e element) bool {
	return e.Name() == "encoded" && kit.Keep(&it.Content, it.noteContent(e, HTML(e.HTML())))
}

func readXHTMLItem(it *itemDraft, e element) bool {
	return e.Name() == "body" && it.body.keep(&it.Extensions, it.noteContent(e, HTML(e.XHTML())))
}

// readEnclosureItem reads RSS 1.0's module, whose facts are attributes or the children of an RDF resource.
func readEnclosureItem(it *itemDraft, e element) bool {
	if e.Name() != "enclosure" {
		return false
	}
	fact := func(name string) value { return e.AttrIn(nsEnclosure, name).Or(e.Attr(name)) }
	url := e.AttrIn(nsRDF, "resource").Or(fact("resource")).Or(fact("url"))
	link := Link{URL: url.URL(), Rel: relEnclosure, Type: fact("type").Keyword(), Length: fact("length").Size()}
	var read func(element) bool
	read = func(c element) bool {
		switch c.Name() {
		case "enclosure":
			return kit.Keep(&link.URL, c.AttrIn(nsRDF, "about").URL()) && c.Each(read)
		case "url":
			return kit.Keep(&link.URL, c.Token().URL())
		case "type":
			return kit.Keep(&link.Type, c.Text().Keyword())
		case "length":
			return kit.Keep(&link.Length, c.Text().Size())
		}
		return false
	}
	e.Each(read)
	return addLink(e.Scope, &it.Links, &link)
}

// readRDFFeed passes over RSS 1.0's table of contents. The items themselves follow, and their order counts.
func readRDFFeed(_ *feedDraft, e element) bool {
	return e.Name() == "seq" && e.Each(func(element) bool { return true })
}
