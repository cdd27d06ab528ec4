package xmlread

import (
	"bytes"
	"encoding/xml"
	"strings"

	"github.com/anyfeed-go/anyfeed/internal/chars"
)

// maxVocabulary bounds the estimated bytes that a reader takes into the pool, since every garbage collection has to visit them.
const maxVocabulary = 2 << 20

// vocabulary is all that a reader remembers from one document to the next.
type vocabulary struct {
	shapes     map[string]*shape
	list       []*shape // by id
	names      map[xml.Name]*Name
	tallies    map[string]*tally
	prefixes   map[string]*prefix
	unprefixed *prefix
	undeclared []*prefix
	size       int // estimated bytes
	document   int // counts the documents
	inDocument int // the size of the shapes that this document has used

	// One decoder parses shape after shape, until it refuses one.
	decoder *xml.Decoder
	markup  *bytes.Reader
}

func newVocabulary() vocabulary {
	v := vocabulary{
		shapes: map[string]*shape{}, names: map[xml.Name]*Name{}, tallies: map[string]*tally{}, prefixes: map[string]*prefix{},
		list: []*shape{{}}, // the guess where there is none
	}
	v.unprefixed = v.prefix("")
	return v
}

func (v *vocabulary) beginDocument() {
	if v.shapes == nil {
		*v = newVocabulary()
	}
	v.document++
	v.inDocument = 0
}

// prune makes a vocabulary that has grown too large start again, from the shapes that several documents had.
func (v *vocabulary) prune() {
	old := v.list
	*v = newVocabulary()
	for _, s := range old {
		if s.common && v.size+s.size <= maxVocabulary/2 {
			v.learn([]byte(s.markup), s.size)
		}
	}
}

func (v *vocabulary) learn(markup []byte, size int) *shape {
	s := v.parseShape(markup)
	s.markup, s.size, s.id = string(markup), size, len(v.list)
	v.shapes[s.markup], v.list, v.size = s, append(v.list, s), v.size+size
	return s
}

// shapeOf returns the shape with this markup, or nil if it is no tag.
func (r *Reader) shapeOf(markup []byte) *shape {
	s := r.shapes[string(markup)]
	if s == nil {
		size := shapeSize(markup)
		if !r.in.Reserve(&r.reserved.vocabulary, r.inDocument+size) {
			return nil
		}
		s = r.learn(markup, size)
	}
	return r.use(s)
}

// use notes that s is the shape of the current tag.
func (r *Reader) use(s *shape) *shape {
	if s.document != r.document {
		// A document pays for a shape that an earlier one taught, so its limits don't depend on history.
		s.common = s.document != 0
		s.document, r.inDocument = r.document, r.inDocument+s.size
		r.in.Reserve(&r.reserved.vocabulary, r.inDocument)
	}
	if s.isText {
		return nil
	}
	if followers := &r.list[r.last].followers; int(followers[0].id) != s.id {
		if followers[0], followers[1] = (follower{id: int32(s.id)}), followers[0]; s.guessable {
			followers[0].initial = s.markup[1]
		}
	}
	r.last = s.id
	return s
}

// shapeSize estimates the memory of a shape before it is parsed.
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

// parseStartTag gives markup to encoding/xml.
func (v *vocabulary) parseStartTag(markup []byte) (xml.StartElement, bool) {
	if v.decoder == nil {
		v.markup = new(bytes.Reader)
		v.decoder = xml.NewDecoder(v.markup)
	}
	v.markup.Reset(markup)
	token, _ := v.decoder.RawToken()
	start, ok := token.(xml.StartElement)
	if !ok || v.markup.Len() > 0 {
		v.decoder = nil // it stops for good at an error
	} else if bytes.HasSuffix(markup, []byte("/>")) {
		_, _ = v.decoder.RawToken() // the end tag that it makes up
	}
	v.markup.Reset(nil)
	return start, ok
}

// name interns a name.
func (v *vocabulary) name(name xml.Name) *Name {
	interned := v.names[name]
	if interned == nil {
		interned = &Name{Prefix: name.Space, Local: name.Local, Lower: strings.ToLower(name.Local), Qualified: name.Local, prefix: v.prefix(name.Space)}
		if name.Space != "" {
			interned.Qualified = name.Space + ":" + name.Local
		}
		v.names[name] = interned
	}
	return interned
}
