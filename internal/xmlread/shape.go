package xmlread

import (
	"bytes"
	"encoding/xml"
	"slices"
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
	endTag          string // without its ">"
	id, size        int
	followers       [2]follower // the shapes that came next, the latest first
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
	common          bool // more than one document has used it
}

// follower has the first letter of a shape's name, so that a wrong guess mostly need not fetch the shape from memory.
type follower struct {
	id      int32
	initial byte // 0 unless the shape is guessable
}

type attrName struct {
	*Name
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

func (v *vocabulary) parseShape(markup []byte) *shape {
	s := &shape{selfClosing: bytes.HasSuffix(bytes.TrimRight(markup, "> \t\n"), []byte("/"))}
	if start, ok := v.parseStartTag(markup); ok {
		s.Name = *v.name(start.Name)
		s.attrs = slices.Grow(s.attrs, len(start.Attr))
		for i, attr := range start.Attr {
			v.addAttr(s, attr.Name, i)
		}
		s.findQuotes(markup)
	} else if !v.repair(s, string(markup)) {
		return &shape{isText: true}
	}

	s.endTag = "</" + s.Qualified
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

// repair offers encoding/xml the names of a refused shape one by one, and drops those that it refuses again.
func (v *vocabulary) repair(s *shape, markup string) bool {
	markup = strings.TrimRight(markup[1:], "/> \t\n")
	words := strings.Fields(strings.ReplaceAll(markup, `=""`, " = "))
	if len(words) == 0 {
		return false // as in "<", a no-break space and ">"
	}
	name, ok := v.parseName(words[0])
	if !ok {
		return false
	}
	s.Name, s.repaired = *v.name(name), true
	values := 0
	for i := 1; i < len(words); i++ {
		if words[i] == "=" {
			values++
		} else if name, ok := v.parseName(strings.TrimLeft(words[i], `,;"'/`)); !ok {
			continue
		} else if i+1 < len(words) && words[i+1] == "=" {
			v.addAttr(s, name, values)
		} else {
			v.addAttr(s, name, -1)
		}
	}
	return true
}

func (v *vocabulary) parseName(word string) (xml.Name, bool) {
	if prefix, local, found := strings.Cut(word, ":"); found && strings.Contains(local, ":") {
		name, ok := v.parseName(prefix + ":" + strings.ReplaceAll(local, ":", "_"))
		return xml.Name{Space: name.Space, Local: local}, ok
	}
	start, ok := v.parseStartTag([]byte("<" + word + ">"))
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
