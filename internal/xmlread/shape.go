package xmlread

import (
	"bytes"
	"encoding/xml"
	"strings"

	"github.com/anyfeed-go/anyfeed/internal/chars"
	"github.com/anyfeed-go/anyfeed/internal/htmlspec"
)

// Name is the name of an element or attribute.
type Name struct {
	Prefix, Local string
	// Lower is Local in lower case, and Qualified the whole name as written.
	Lower, Qualified string

	prefix *prefix
}

// shape is a start tag without its attribute values, as in <enclosure url="" type=""/>.
type shape struct {
	Name
	// HTML is what the element would be in HTML, if its prefix allows.
	HTML htmlspec.Traits
	// HasXMLAttrs tells that there is an attribute such as xml:base.
	HasXMLAttrs bool

	markup          string
	id, size        int
	followers       [2]int // the ids of the shapes that came next, the latest first
	attrs           []attrName
	attrBits        uint64
	tally           *tally
	selfClosing     bool
	needsNoEnd      bool
	declares        bool // has xmlns attributes
	hasForeignAttrs bool
	repaired        bool
	guessable       bool // is written as scanTag would have it, so that it can be matched against the input
	isText          bool // is no tag at all, as in <jo@example.com>
	document        int  // the last document that used it
}

type attrName struct {
	Name
	value    int // the index among the tag's values, or -1 for an attribute that has none
	bit      uint64
	quote    int     // the index of its closing quote in the shape's markup
	declares *prefix // set for xmlns and xmlns:p
}

// tally counts the open elements of one name, so that a stray end tag is known at once.
type tally struct {
	name string
	open int
}

// vocabulary is all that a reader remembers from one document to the next.
type vocabulary struct {
	shapes     map[string]*shape
	list       []*shape // by id. Hot paths store ids, since storing a pointer costs a write barrier.
	tallies    map[string]*tally
	prefixes   map[string]*prefix
	unprefixed *prefix
	undeclared []*prefix
	size       int // estimated bytes
	document   int
	inDocument int // the size of the shapes that this document has used
}

func (v *vocabulary) beginDocument() {
	if v.shapes == nil {
		v.shapes, v.tallies, v.prefixes = map[string]*shape{}, map[string]*tally{}, map[string]*prefix{}
		v.unprefixed = v.prefix("")
		v.list = []*shape{{}} // the guess where there is none
	}
	v.document++
	v.inDocument = 0
}

// shapeOf returns the shape with this markup, or nil if it is no tag.
func (r *Reader) shapeOf(markup []byte) *shape {
	s := r.shapes[string(markup)]
	if s == nil {
		size := shapeSize(markup)
		if !r.in.Reserve(&r.reserved.vocabulary, r.inDocument+size) {
			return nil
		}
		s = r.parseShape(markup)
		s.markup, s.size, s.id = string(markup), size, len(r.list)
		r.shapes[s.markup], r.list, r.size = s, append(r.list, s), r.size+size
	}
	return r.use(s)
}

// use notes that s is the shape of the current tag.
func (r *Reader) use(s *shape) *shape {
	if s.document != r.document {
		// A document pays for a shape that an earlier one taught, so its limits don't depend on history.
		s.document, r.inDocument = r.document, r.inDocument+s.size
		r.in.Reserve(&r.reserved.vocabulary, r.inDocument)
	}
	if s.isText {
		return nil
	}
	if followers := &r.list[r.last].followers; followers[0] != s.id {
		followers[0], followers[1] = s.id, followers[0]
	}
	r.last = s.id
	return s
}

func shapeSize(markup []byte) int {
	const perShape, perByte, perAttribute = 350, 6, 200
	attributes := 0
	for _, c := range markup {
		if c == '=' || chars.IsSpace(c) {
			attributes++
		}
	}
	return perShape + perByte*min(len(markup), 1<<27) + perAttribute*min(attributes/2, 1<<22)
}

func (v *vocabulary) parseShape(markup []byte) *shape {
	s := &shape{selfClosing: bytes.HasSuffix(bytes.TrimRight(markup, "> \t\n"), []byte("/"))}
	if start, ok := parseStartTag(markup); ok {
		s.Name = v.name(start.Name)
		for i, attr := range start.Attr {
			v.addAttr(s, attr.Name, i)
		}
		s.findQuotes(markup)
	} else if !v.repair(s, string(markup)) {
		return &shape{isText: true}
	}

	s.HTML = htmlspec.Lookup(s.Local)
	// <link> and <source> are void in HTML only; far more often they are XML.
	s.needsNoEnd = s.Prefix == "" && s.HTML.Has(htmlspec.Void|htmlspec.OptionalEnd) && s.Lower != "link" && s.Lower != "source"
	lower := string(chars.AppendLower(nil, s.Qualified))
	if s.tally = v.tallies[lower]; s.tally == nil {
		s.tally = &tally{name: lower}
		v.tallies[lower] = s.tally
	}
	return s
}

func (s *shape) findQuotes(markup []byte) {
	s.guessable = true
	quote := 0
	for i := range s.attrs {
		quote += bytes.Index(markup[quote:], []byte(`=""`)) + len(`="`)
		s.attrs[i].quote = quote
		s.guessable = s.guessable && endsValue(markup[quote+1:])
	}
}

func parseStartTag(markup []byte) (xml.StartElement, bool) {
	token, _ := xml.NewDecoder(bytes.NewReader(markup)).RawToken()
	start, ok := token.(xml.StartElement)
	return start, ok
}

// repair offers encoding/xml the names of a refused shape one by one, and drops those that it refuses again.
func (v *vocabulary) repair(s *shape, markup string) bool {
	markup = strings.TrimRight(markup[1:], "/> \t\n")
	words := strings.Fields(strings.ReplaceAll(markup, `=""`, " = "))
	name, ok := parseName(words[0])
	if !ok {
		return false
	}
	s.Name, s.repaired = v.name(name), true
	values := 0
	for i := 1; i < len(words); i++ {
		if words[i] == "=" {
			values++
		} else if name, ok := parseName(strings.TrimLeft(words[i], `,;"'/`)); !ok {
			continue
		} else if i+1 < len(words) && words[i+1] == "=" {
			v.addAttr(s, name, values)
		} else {
			v.addAttr(s, name, -1)
		}
	}
	return true
}

func parseName(word string) (xml.Name, bool) {
	if prefix, local, found := strings.Cut(word, ":"); found && strings.Contains(local, ":") {
		name, ok := parseName(prefix + ":" + strings.ReplaceAll(local, ":", "_"))
		return xml.Name{Space: name.Space, Local: local}, ok
	}
	start, ok := parseStartTag([]byte("<" + word + ">"))
	return start.Name, ok
}

func (v *vocabulary) addAttr(s *shape, name xml.Name, value int) {
	attr := attrName{Name: v.name(name), value: value}
	switch {
	case name.Space == "xmlns":
		attr.declares, s.declares = v.prefix(name.Local), true
	case name.Space == "" && attr.Lower == "xmlns":
		attr.declares, s.declares = v.prefix(""), true
	case name.Space != "":
		s.hasForeignAttrs = true
		s.HasXMLAttrs = s.HasXMLAttrs || attr.prefix.name == "xml"
	}
	attr.bit = nameBit(attr.Lower)
	s.attrs, s.attrBits = append(s.attrs, attr), s.attrBits|attr.bit
}

func (v *vocabulary) name(name xml.Name) Name {
	qualified, prefix := name.Local, v.prefix(name.Space)
	if name.Space != "" {
		qualified = name.Space + ":" + name.Local
	}
	local := qualified[len(qualified)-len(name.Local):] // one object less for the garbage collector to visit
	return Name{qualified[:len(name.Space)], local, strings.ToLower(local), qualified, prefix}
}
