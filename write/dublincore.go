package write

import "github.com/anyfeed-go/anyfeed"

func (e *encoder) dublinCore(dc *anyfeed.DublinCore) {
	if dc == nil {
		return
	}
	e.line(nsDC, "title", dc.Title)
	e.guessedHTML(nsDC, "description", dc.Description)
	e.line(nsDC, "publisher", dc.Publisher)
	e.text(nsDC, "identifier", dc.Identifier)
	e.line(nsDC, "source", dc.Source)
	e.line(nsDC, "relation", dc.Relation)
	e.line(nsDC, "type", dc.Type)
	e.line(nsDC, "format", dc.Format)
	e.line(nsDC, "coverage", dc.Coverage)
	e.line(nsDC, "language", dc.Language)
	e.line(nsDC, "rights", dc.Rights)
	e.line(nsDCTerms, "license", dc.License)
	e.date(nsDC, "date", dc.Date, rfc3339)
	e.date(nsDCTerms, "created", dc.Created, rfc3339)
	e.date(nsDCTerms, "issued", dc.Issued, rfc3339)
	e.date(nsDCTerms, "modified", dc.Modified, rfc3339)
}

// dublinCorePerson adds Atom's element for what free text cannot hold. Readers that know both merge the two.
func (e *encoder) dublinCorePerson(name, atomName string, p anyfeed.Person) {
	fits := isPlainName(p.Name) && (p.Email == "" || isEmail(p.Email))
	if fits && (p.Name != "" || p.URL == "") {
		e.text(nsDC, name, mailbox(p))
	}
	if !fits || p.URL != "" {
		e.atomPerson(nsAtom, atomName, p)
	}
}
