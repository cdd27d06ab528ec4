// Package htmlspec holds the facts about HTML that reading a feed needs:
// its elements and its character references.
package htmlspec

import (
	"strings"

	"github.com/anyfeed-go/anyfeed/internal/chars"
)

// Namespace is that of XHTML.
const Namespace = "http://www.w3.org/1999/xhtml"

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
		Known: `a abbr acronym b bdi bdo big blink button canvas cite code data datalist del dfn em font html i
			ins kbd label map mark marquee math meter nobr noscript object output picture q ruby s samp select small
			span strike strong sub sup svg textarea time tt u var head body`,
		Void:        `area base br col embed hr img input link meta param source track wbr`,
		OptionalEnd: `colgroup dd dt li optgroup option p rp rt tbody td tfoot th thead tr`,
		Line: `address article aside audio caption center dd details dialog div dt fieldset figcaption footer form header
			legend li main menu nav option section summary tr video`,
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
	return elements[string(chars.AppendLower(lower[:0], name))]
}

// TagName returns the letters and digits that text starts with.
func TagName[T string | []byte](text T) T {
	n := 0
	for n < len(text) && (chars.IsLetter(text[n]) || chars.IsDigit(text[n])) {
		n++
	}
	return text[:n]
}

// BreaksLines reports whether html has a tag that starts a new line. Without one,
// it was typed as plain text, perhaps with a link, and its own line breaks are meant.
func BreaksLines(html string) bool {
	for _, rest, found := strings.Cut(html, "<"); found; _, rest, found = strings.Cut(rest, "<") {
		if name := TagName(rest); Lookup(name).Has(Line|Paragraph) || strings.EqualFold(name, "br") {
			return true
		}
	}
	return false
}
