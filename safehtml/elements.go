package safehtml

import (
	"strings"

	"golang.org/x/net/html/atom"

	"github.com/anyfeed-go/anyfeed/internal/htmlspec"
)

// keptElements are written as they are found, less most attributes.
const keptElements = `abbr b bdi blockquote br caption cite code dd del details dfn div dl dt em figcaption figure
	h1 h2 h3 h4 h5 h6 hr i ins kbd li mark ol p pre q rp rt ruby s samp small span strike strong sub summary sup
	table tbody td tfoot th thead time tr tt u ul var wbr`

// role tells what is done with an element.
type role uint16

const (
	kept       role = 1 << iota // is written as it is found
	rebuilt                     // is read from the tree, and written anew
	void                        // has no content
	block                       // ends an open paragraph
	formatting                  // is opened again by the parser if a block ends before it does
	optional                    // is often left open, and legally so
	hidden                      // has content that is not for reading
	verbatim                    // has content that is text, whatever it looks like
	code                        // has text in which a URL is an example, not a link
	tablePart                   // means something only in its place in a table
)

func (r role) is(some role) bool { return r&some != 0 }

var roles = func() map[atom.Atom]role {
	table := map[atom.Atom]role{}
	for r, names := range map[role]string{
		kept:       keptElements,
		rebuilt:    `a audio embed iframe img math noscript object param picture source video`,
		block:      `address article aside center details fieldset footer form header hgroup legend main menu nav section`,
		formatting: `a b code em i s small strike strong tt u`,
		hidden:     `noembed noframes script style template title`,
		verbatim:   `textarea xmp`,
		code:       `code kbd pre samp tt`,
		tablePart:  `caption tbody td tfoot th thead tr`,
	} {
		for name := range strings.FieldsSeq(names) {
			traits, element := htmlspec.Lookup(name), atom.Lookup([]byte(name))
			table[element] |= r
			if traits.Has(htmlspec.Void) {
				table[element] |= void
			}
			if traits.Has(htmlspec.OptionalEnd) {
				table[element] |= optional
			}
			if r == kept && traits.Has(htmlspec.Line|htmlspec.Paragraph) {
				table[element] |= block
			}
		}
	}
	return table
}()

func isHeading(element atom.Atom) bool {
	switch element {
	case atom.H1, atom.H2, atom.H3, atom.H4, atom.H5, atom.H6:
		return true
	default:
		return false
	}
}
