package anyfeed

import "time"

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
	switch e.Lower {
	case "creator":
		return addPerson(e.document, authors, e.person())
	case "contributor":
		return addPerson(e.document, contributors, e.person())
	case "subject":
		return e.addCategory(categories)
	}
	return fill(e, rest, (*DublinCore).read)
}

func (dc *DublinCore) read(e element) bool {
	switch e.Lower {
	case "title":
		return keep(&dc.Title, e.text().line())
	case "description", "abstract":
		return keep(&dc.Description, e.guessHTML())
	case "publisher":
		return keep(&dc.Publisher, e.text().line())
	case "identifier":
		return keep(&dc.Identifier, e.text().string())
	case "source":
		return keep(&dc.Source, e.text().line())
	case "relation":
		return keep(&dc.Relation, e.text().line())
	case "type":
		return keep(&dc.Type, e.text().line())
	case "format":
		return keep(&dc.Format, e.text().line())
	case "coverage":
		return keep(&dc.Coverage, e.text().line())
	case "language":
		return keep(&dc.Language, e.text().line())
	case "rights":
		return keep(&dc.Rights, e.text().line())
	case "license":
		return keep(&dc.License, e.text().or(e.attrIn(nsRDF, "resource")).line())
	case "date":
		return keep(&dc.Date, e.text().date())
	case "created":
		return keep(&dc.Created, e.text().date())
	case "issued":
		return keep(&dc.Issued, e.text().date())
	case "modified":
		return keep(&dc.Modified, e.text().date())
	}
	return false
}
