package anyfeed

import (
	"bytes"

	"github.com/anyfeed-go/anyfeed/internal/kit"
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
		return kit.Keep(&f.Published, date(e.Text()))
	case "lastbuilddate":
		return kit.Keep(&f.Updated, date(e.Text()))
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
		return it.keepSummary(e, &it.Summary, HTML(e.HTML()))
	case "author":
		return addPerson(e.Scope, &it.Authors, readPerson(e))
	case "category":
		return addCategory(e, &it.Categories)
	case "comments":
		return it.keepComments(e, Comments{URL: e.Text().URL()})
	case "enclosure":
		return addLink(e.Scope, &it.Links, &Link{
			URL: address(e, "url").URL(), Rel: relEnclosure,
			Type: e.Attr("type").Keyword(), Length: e.Attr("length").Size(),
		})
	case "guid":
		id := e.Text().Verbatim()
		if it.ID == "" && id != "" {
			it.IsPermaLink = !e.Attr("ispermalink").Is("false")
		}
		return kit.Keep(&it.ID, id)
	case "pubdate":
		return kit.Keep(&it.Published, date(e.Text()))
	case "source":
		return kit.KeepOne(e, &it.Source, func(e element) Feed { return Feed{Title: e.Text().Line(), FeedURL: e.Attr("url").URL()} })
	}
	return false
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
		if child.Name() == attr {
			return child.Text()
		}
	}
	if !e.HasChildren() && bytes.HasPrefix(e.Text().Bytes(), []byte("http")) {
		return e.Text()
	}
	return url
}

// readRSSLink also reads an Atom link that has lost its prefix.
func readRSSLink(e element) Link {
	if e.HasAttrs() && !e.Attr("href").Empty() {
		return readAtomLink(e)
	}
	url := e.Text()
	for child := range e.Children() {
		if child.Name() == "a" {
			url = address(child, "href")
		}
		break
	}
	return Link{URL: url.URL(), Rel: relAlternate}
}

// addCategory reads a category in the manner of RSS, Atom or iTunes.
func addCategory(e element, list *[]Category) bool {
	var category Category
	term := e.Text()
	if e.HasAttrs() {
		term = e.Attr("term").Or(term).Or(e.Attr("text")).Or(e.Attr("label"))
		category.Scheme, category.Label = e.Attr("domain").Or(e.Attr("scheme")).Verbatim(), e.Attr("label").Line()
	}
	category.Term = term.Line()
	return kit.AddIf(e.Scope, list, category, category.Term)
}

// keepSummary and keepContent note the scope too, since that has the base URL of the HTML.
func (it *itemDraft) keepSummary(e element, field *HTML, summary HTML) bool {
	if *field == "" && summary != "" && it.htmlScope == it.scope {
		it.htmlScope = e.Scope
	}
	return kit.Keep(field, summary)
}

func (it *itemDraft) keepContent(e element, field *HTML, content HTML) bool {
	if *field == "" && content != "" {
		it.htmlScope = e.Scope
	}
	return kit.Keep(field, content)
}

func readContentItem(it *itemDraft, e element) bool {
	return e.Name() == "encoded" && it.keepContent(e, &it.Content, HTML(e.HTML()))
}

func readXHTMLItem(it *itemDraft, e element) bool {
	return e.Name() == "body" && it.keepContent(e, &it.body, HTML(e.XHTML()))
}

// readRDFFeed passes over RSS 1.0's table of contents. The items themselves follow, and their order counts.
func readRDFFeed(_ *feedDraft, e element) bool {
	return e.Name() == "seq" && e.Each(func(element) bool { return true })
}
