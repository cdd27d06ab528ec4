package write

import (
	"cmp"
	"strings"

	"github.com/anyfeed-go/anyfeed"
	"github.com/anyfeed-go/anyfeed/internal/xmlwrite"
)

var typeHTML = attrs{"type", "html"}

func (e *encoder) atomDocument() {
	e.StartDefault(nsAtom, "feed")
	if e.plan.rootLanguage != "" {
		e.AttrIn(xmlwrite.XML, "lang", e.plan.rootLanguage)
	}
	if e.plan.Title == "" {
		e.element(nsAtom, "title", "", nil)
	}
	e.atomFeed(e.plan)
	e.items(nsAtom, "entry")
	e.End()
}

// atomFeed writes a feed's own fields, which an entry's source has too.
func (e *encoder) atomFeed(f *feedPlan) {
	e.text(nsAtom, "id", f.ID)
	e.atomLine("title", f.Title)
	e.html(nsAtom, "subtitle", f.Description, typeHTML)
	e.date(nsAtom, "updated", f.Updated, rfc3339)
	e.atomLists(f.Links, f.Authors, f.Contributors, f.Categories)
	e.atomLine("rights", f.Copyright)
	e.atomGenerator(&f.Feed)
	e.text(nsAtom, "icon", f.Icon)
	e.text(nsAtom, "logo", f.logo)
	e.rssChannel(f.RSS)
	e.feedNamespaces(f)
}

func (e *encoder) atomEntry(it *itemPlan) {
	e.text(nsAtom, "id", it.ID)
	if e.atomLine("title", it.Title); it.Title == "" {
		e.element(nsAtom, "title", "", nil)
	}
	e.date(nsAtom, "published", it.Published, rfc3339)
	e.date(nsAtom, "updated", it.Updated, rfc3339)
	e.atomLists(it.Links, it.Authors, it.Contributors, it.Categories)
	e.atomLine("rights", it.Copyright)
	e.notes(nsAtom, "summary", it.Summary, it.BaseURL, typeHTML)
	e.notes(nsAtom, "content", it.Content, it.BaseURL, typeHTML)
	if it.Content == "" && indexRel(it.Links, relAlternate) < 0 && inlineContent(it.given) == nil {
		e.element(nsAtom, "content", "", nil) // an entry needs one of the two
	}
	e.atomSource(it.Source)
	e.comments(it.Comments)
}

// inlineContent returns an entry's content if that is XML or binary, and so among the Extensions.
func inlineContent(it *anyfeed.Item) *anyfeed.Element {
	for _, x := range it.Extensions {
		if x != nil && x.Name.Space == nsAtom.URI && x.Name.Local == "content" && it.Content == "" {
			return x
		}
	}
	return nil
}

func (e *encoder) atomLists(links []anyfeed.Link, authors, contributors []anyfeed.Person, categories []anyfeed.Category) {
	for i := range links {
		e.atomLink(&links[i])
	}
	for _, author := range authors {
		e.atomPerson(nsAtom, "author", author)
	}
	for _, contributor := range contributors {
		e.atomPerson(nsAtom, "contributor", contributor)
	}
	for _, category := range categories {
		e.atomCategory(category)
	}
}

func (e *encoder) atomSource(source *anyfeed.Feed) {
	if source != nil {
		e.Start(nsAtom, "source")
		e.atomFeed(planSource(*source))
		e.End()
	}
}

// atomLine says that text is plain, although that is the default, where readers would otherwise guess.
func (e *encoder) atomLine(name, text string) { e.plainLine(nsAtom, name, "text", text) }

func (e *encoder) plainLine(space *namespace, name, plainType, text string) {
	if text != "" {
		e.element(space, name, strings.TrimSpace(text), attrs{"type", when(hasTagOrReference(text), plainType)})
	}
}

func (e *encoder) atomLink(link *anyfeed.Link) {
	if link.URL != "" {
		e.element(nsAtom, "link", "", attrs{
			"href", link.URL, "rel", link.Rel, "type", link.Type,
			"title", line(link.Title), "hreflang", link.Language, "length", whole(link.Length),
		})
	}
}

func (e *encoder) atomPerson(space *namespace, name string, p anyfeed.Person) {
	required := cmp.Or(line(p.Name), line(p.Email), line(p.URL))
	if required == "" {
		return
	}
	e.Start(space, name)
	e.text(nsAtom, "name", required)
	e.line(nsAtom, "email", p.Email)
	e.text(nsAtom, "uri", p.URL)
	e.End()
}

// atomCategory leaves out an RSS domain that is no IRI, as Atom's scheme must be.
func (e *encoder) atomCategory(c anyfeed.Category) {
	if name := cmp.Or(c.Term, c.Label); name != "" {
		e.element(nsAtom, "category", "", attrs{
			"term", term(name), "scheme", when(e.plan.isOwnFormat || isIRI(c.Scheme), c.Scheme), "label", line(c.Label),
		})
	}
}

func (e *encoder) atomGenerator(f *anyfeed.Feed) {
	e.optional(nsAtom, "generator", line(f.Generator), attrs{"uri", f.GeneratorURL, "version", line(f.GeneratorVersion)})
}
