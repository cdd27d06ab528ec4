package anyfeed

import (
	"bytes"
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
