package write

import (
	"cmp"
	"strings"

	"github.com/anyfeed-go/anyfeed"
	"github.com/anyfeed-go/anyfeed/internal/xmlwrite"
)

func (e *encoder) rssDocument() {
	e.start(core, "rss", attrs{"version", "2.0"})
	if e.plan.rootLanguage != "" {
		e.AttrIn(xmlwrite.XML, "lang", e.plan.rootLanguage)
	}
	if e.plan.isNewPodcast { // PSP-1 wants these declared, used or not
		e.Declare(nsITunes, nsPodcast, nsAtom)
	}
	e.Start(core, "channel")
	e.rssFeed(&e.plan.Feed)
	e.feedNamespaces(e.plan)
	e.items(core, "item")
	e.End()
	e.End()
}

func (e *encoder) rssFeed(f *anyfeed.Feed) {
	e.element(core, "title", line(f.Title), nil)
	if e.rssLinks(f.Links); f.Link == "" {
		e.element(core, "link", "", nil)
	}
	e.Start(core, "description")
	e.markup(f.Description)
	e.End()
	e.line(core, "language", f.Language)
	e.line(core, "copyright", f.Copyright)
	e.date(core, "pubDate", f.Published, rfc822)
	e.date(core, "lastBuildDate", f.Updated, rfc822)
	e.line(core, "generator", f.Generator)
	e.rssCategories(f.Categories)
	e.rssChannel(f.RSS)

	for _, author := range f.Authors {
		e.dublinCorePerson("creator", "author", author)
	}
	e.rssContributors(f.Contributors)
	e.text(nsAtom, "id", f.ID)
	e.text(nsAtom, "icon", f.Icon)
	if f.GeneratorURL != "" || f.GeneratorVersion != "" {
		e.atomGenerator(f)
	}
}

func (e *encoder) rssItem(it *itemPlan) {
	title := line(it.Title)
	e.text(core, "title", title)
	e.rssLinks(it.Links)
	e.element(core, "guid", it.ID, attrs{"isPermaLink", when(!it.IsPermaLink, "false")})
	e.date(core, "pubDate", it.Published, rfc822)
	e.date(nsAtom, "updated", it.Updated, rfc3339)
	if e.notes(core, "description", it.Summary, it.BaseURL, nil); it.Summary == "" && title == "" {
		e.element(core, "description", "", nil) // an item needs one of the two
	}
	e.notes(nsContent, "encoded", it.Content, it.BaseURL, nil)
	for i, author := range it.Authors {
		if i == 0 && isEmail(author.Email) && author.URL == "" && isPlainName(author.Name) {
			e.text(core, "author", mailbox(author))
		} else {
			e.dublinCorePerson("creator", "author", author)
		}
	}
	e.rssContributors(it.Contributors)
	e.rssCategories(it.Categories)
	e.atomLine("rights", it.Copyright)
	e.rssSource(it.Source)
	e.comments(it.Comments)
}

// rssLinks borrows Atom's element for the links that RSS has none for.
func (e *encoder) rssLinks(links []anyfeed.Link) {
	for i := range links {
		switch link := &links[i]; {
		case !link.Atom && link.Rel == relAlternate:
			e.text(core, "link", link.URL)
		case !link.Atom && link.Rel == relEnclosure:
			e.element(core, "enclosure", "", attrs{"url", link.URL, "length", orZero(whole(link.Length)), "type", link.Type})
		default:
			e.atomLink(link)
		}
	}
}

func (e *encoder) rssCategories(categories []anyfeed.Category) {
	for _, category := range categories {
		if category.Label != "" && e.plan.isOwnFormat {
			e.atomCategory(category)
		} else if name := cmp.Or(category.Term, category.Label); name != "" {
			e.element(core, "category", line(name), attrs{"domain", category.Scheme})
		}
	}
}

func (e *encoder) rssContributors(people []anyfeed.Person) {
	for _, person := range people {
		e.dublinCorePerson("contributor", "contributor", person)
	}
}

// rssSource falls back on Atom's element for a source that has no address, or was read from one.
func (e *encoder) rssSource(source *anyfeed.Feed) {
	switch {
	case source == nil:
	case source.FeedURL == "" || e.plan.isOwnFormat && source.Format == "" && source.Links != nil:
		e.atomSource(source)
	default:
		e.element(core, "source", line(source.Title), attrs{"url", source.FeedURL})
	}
}

// mailbox spells a person as RSS recommends: "jo@example.com (Jo)".
func mailbox(p anyfeed.Person) string {
	if p.Email == "" || p.Name == "" {
		return line(cmp.Or(p.Email, p.Name))
	}
	return line(p.Email + " (" + p.Name + ")")
}

func isEmail(text string) bool {
	user, host, _ := strings.Cut(text, "@")
	return user != "" && strings.Contains(host, ".") && !strings.ContainsAny(text, ` <>()[]",;:/?`)
}

// isPlainName reports whether readers of free text will find no address in a name.
func isPlainName(name string) bool {
	_, host, _ := strings.Cut(name, "@")
	return !strings.Contains(host, ".")
}
