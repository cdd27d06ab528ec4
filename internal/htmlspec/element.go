// Package htmlspec holds the facts about HTML that reading a feed needs:
// its elements and its character references.
package htmlspec

import (
	"strings"

	"github.com/anyfeed-go/anyfeed/internal/source"
)

// Traits describe an element. They are zero for a name that is not HTML.
type Traits uint8

// The traits of an element.
const (
	Known       Traits = 1 << iota
	Void               // has no content and no end tag
	OptionalEnd        // is often left open, and legally so
	Line               // stands on a line of its own
	Paragraph          // stands between blank lines
	Hidden             // has content that is not for reading
)

// Has reports whether t has any of the traits.
func (t Traits) Has(traits Traits) bool { return t&traits != 0 }

var elements = func() map[string]Traits {
	table := map[string]Traits{}
	for traits, names := range map[Traits]string{
		Known: `a abbr acronym audio b bdi bdo big blink button canvas cite code data datalist del dfn em font html i
			ins kbd label map mark marquee math meter nobr noscript object output picture q ruby s samp select small
			span strike strong sub sup svg textarea time tt u var video head body`,
		Void:        `area base br col embed hr img input link meta param source track wbr`,
		OptionalEnd: `colgroup dd dt li optgroup option p rp rt tbody td tfoot th thead tr`,
		Line: `address article aside caption center dd details dialog div dt fieldset figcaption footer form header
			legend li main menu nav option section summary tr`,
		Paragraph: `blockquote dl figure h1 h2 h3 h4 h5 h6 hr ol p pre table ul`,
		Hidden:    `iframe noembed noframes script style template title`,
	} {
		for name := range strings.FieldsSeq(names) {
			table[name] |= Known | traits
		}
	}
	return table
}()

// Lookup returns the traits of the element with this name, in any letter case.
func Lookup[T string | []byte](name T) Traits {
	var lower [len("blockquote")]byte
	if len(name) > len(lower) {
		return 0
	}
	return elements[string(source.AppendLower(lower[:0], name))]
}
