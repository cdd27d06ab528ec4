package kit

import (
	"strings"

	"github.com/anyfeed-go/anyfeed/internal/urlref"
)

const nsXML = "http://www.w3.org/XML/1998/namespace"

// Scope is a place in a document, with what xml:base and xml:lang say there.
type Scope struct {
	doc  *Document
	base string // may itself be relative, to the document's
	lang string
}

func (e Element) ownScope() *Scope {
	own := *e.Scope
	if base := urlref.Clean(e.AttrIn(nsXML, "base").Verbatim()); base != "" && e.doc.Input.Expand(len(own.base)) {
		own.base = urlref.Resolve(own.base, base)
	}
	for name, v := range e.Attrs() {
		if name.Space == nsXML && strings.EqualFold(name.Local, "lang") {
			own.lang = e.Value(v.text).LiteralLine() // an empty one undoes the outer one
		}
	}
	return &own
}

// Lang returns the xml:lang that is in force.
func (s *Scope) Lang() string { return s.lang }

// XMLBase returns the xml:base that is in force, which may be relative.
func (s *Scope) XMLBase() string { return s.base }

// Failed reports whether the parse has ended in an error, so that a long loop should end too.
func (s *Scope) Failed() bool { return s.doc.Input.Err() != nil }

// Redirect gives what is left over from now on to other leftovers, such as those of an item, and returns the ones before.
func (s *Scope) Redirect(leftovers Leftovers) (outer Leftovers) {
	outer, s.doc.leftovers = s.doc.leftovers, leftovers
	return outer
}
