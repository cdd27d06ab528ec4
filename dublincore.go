package anyfeed

import (
	"time"

	"github.com/anyfeed-go/anyfeed/internal/kit"
)

const (
	nsDC      = "http://purl.org/dc/elements/1.1/"
	nsDCTerms = "http://purl.org/dc/terms/"
)

var (
	dcAliases      = []string{"http://purl.org/dc/elements/1.0/", "http://dublincore.org/documents/dcmi-namespace/"}
	dcTermsAliases = []string{"http://dublincore.org/documents/dcmi-terms/"}
)

// DublinCore holds the Dublin Core elements and the common terms. Its creator,
// contributor and subject are among the Authors, Contributors and Categories.
type DublinCore struct {
	Title string `json:"title,omitempty"`
	// Description is dc:description or dcterms:abstract.
	Description HTML      `json:"description,omitempty"`
	Publisher   string    `json:"publisher,omitempty"`
	Identifier  string    `json:"identifier,omitempty"`
	Source      string    `json:"source,omitempty"`
	Relation    string    `json:"relation,omitempty"`
	Type        string    `json:"type,omitempty"`
	Format      string    `json:"format,omitempty"`
	Coverage    string    `json:"coverage,omitempty"`
	Language    string    `json:"language,omitempty"`
	Rights      string    `json:"rights,omitempty"`
	License     string    `json:"license,omitempty"`
	Date        time.Time `json:"date,omitzero"`
	Created     time.Time `json:"created,omitzero"`
	Issued      time.Time `json:"issued,omitzero"`
	Modified    time.Time `json:"modified,omitzero"`
}

func readDublinCoreFeed(f *feedDraft, e element) bool {
	return readDublinCore(e, &f.Authors, &f.Contributors, &f.Categories, &f.DublinCore)
}

func readDublinCoreItem(it *itemDraft, e element) bool {
	return readDublinCore(e, &it.Authors, &it.Contributors, &it.Categories, &it.DublinCore)
}

func readDublinCore(e element, authors, contributors *[]Person, categories *[]Category, rest **DublinCore) bool {
	return eachRDFValue(e, func(v element) bool {
		if v.HasAttrs() && e.Name() != "license" && !v.HasChildren() && v.Text().Empty() && !v.AttrIn(nsRDF, "resource").Empty() {
			return false // it only points to its value
		}
		switch e.Name() {
		case "creator", "author": // no specification has the second
			return addPerson(v.Scope, authors, readPerson(v))
		case "contributor":
			return addPerson(v.Scope, contributors, readPerson(v))
		case "subject":
			return addCategory(v, categories)
		}
		return kit.Fill(v, rest, func(dc *DublinCore, v element) bool { return dc.read(e.Name(), v) })
	})
}

// eachRDFValue reads e or, if it holds an RDF container such as rdf:Seq, each member of that.
// Unless all are taken, e is left over whole.
func eachRDFValue(e element, read func(element) bool) bool {
	if !e.HasChild("seq", "bag", "alt") {
		return read(e)
	}
	all := true
	for container := range e.Children() {
		for member := range container.Children() {
			all = container.In(nsRDF) && (member.Name() == "li" || member.Name()[0] == '_') && read(member) && all
		}
	}
	return all && e.EachAny(func(container element) bool { return container.EachAny(func(element) bool { return true }) })
}

func (dc *DublinCore) read(name string, e element) bool {
	switch name {
	case "title":
		return kit.Keep(&dc.Title, e.Text().Line())
	case "description", "abstract":
		return kit.Keep(&dc.Description, HTML(e.GuessHTML()))
	case "publisher":
		return kit.Keep(&dc.Publisher, e.Text().Line())
	case "identifier":
		return kit.Keep(&dc.Identifier, e.Text().Verbatim())
	case "source":
		return kit.Keep(&dc.Source, e.Text().Line())
	case "relation":
		return kit.Keep(&dc.Relation, e.Text().Line())
	case "type":
		return kit.Keep(&dc.Type, e.Text().Line())
	case "format":
		return kit.Keep(&dc.Format, e.Text().Line())
	case "coverage":
		return kit.Keep(&dc.Coverage, e.Text().Line())
	case "language":
		return kit.Keep(&dc.Language, e.Text().Line())
	case "rights":
		return kit.Keep(&dc.Rights, e.Text().Line())
	case "license":
		return kit.Keep(&dc.License, e.Text().Or(e.AttrIn(nsRDF, "resource")).Line())
	case "date":
		return kit.Keep(&dc.Date, dateOf(e))
	case "created":
		return kit.Keep(&dc.Created, dateOf(e))
	case "issued":
		return kit.Keep(&dc.Issued, dateOf(e))
	case "modified":
		return kit.Keep(&dc.Modified, dateOf(e))
	}
	return false
}
