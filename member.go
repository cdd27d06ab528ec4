package anyfeed

import (
	"encoding/xml"
	"iter"
	"strings"

	"github.com/anyfeed-go/anyfeed/internal/jsonread"
)

// member is a JSON value as the JSON Feed reader sees it, with its key in lower case.
type member struct {
	*jsonread.Value
	*jsonDecoder
	key string
}

func (j *jsonDecoder) member(v *jsonread.Value) member {
	return member{v, j, strings.ToLower(string(j.reader.Key(v)))}
}

// text returns a string, number or flag. Any other value is in the wrong place.
func (m member) text() value {
	if m.Kind == jsonread.Array || m.Kind == jsonread.Object {
		m.warn(WarnValue, m.Offset(), func() string { return m.key + " is a list or an object where text belongs" })
		m.addExtension(m.extensions, m.key)
	}
	text := m.root.value(m.reader.Text(m.Value))
	if m.Kind == jsonread.Literal && text.is("false") {
		text.text = nil // PHP's way to say nothing
	}
	return text
}

// members yields the members of an object, and nothing for any other value.
func (m member) members() iter.Seq[member] {
	return func(yield func(member) bool) {
		for v := range m.reader.Children(m.Value) {
			if m.Kind != jsonread.Object || m.in.Err() != nil || !yield(m.member(v)) {
				return
			}
		}
	}
}

// list yields the values of an array. A lone value counts as a list of one.
func (m member) list() iter.Seq[member] {
	return func(yield func(member) bool) {
		if m.Kind != jsonread.Array {
			yield(m)
			return
		}
		for v := range m.reader.Children(m.Value) {
			if m.in.Err() != nil || !yield(member{v, m.jsonDecoder, m.key}) {
				return
			}
		}
	}
}

// get returns the text of an object's first member with this key.
func (m member) get(key string) value {
	for child := range m.members() {
		if child.key == key {
			return m.root.value(m.reader.Text(child.Value))
		}
	}
	return value{scope: &m.root}
}

// offer gives m to read, and else to Extensions.
func (m member) offer(read func(member) bool) {
	if m.offset = m.Offset(); !read(m) {
		m.addExtension(m.extensions, string(m.reader.Key(m.Value)))
	}
}

// addExtension adds one element, or one for each value of an array.
func (m member) addExtension(list *Elements, name string) {
	for v := range m.list() {
		e := m.newElement(xml.Name{Local: name})
		e.Text = m.own(m.reader.Text(v.Value))
		if v.Kind == jsonread.Array {
			v.addExtension(&e.Children, name)
		}
		for child := range v.members() {
			child.addExtension(&e.Children, string(m.reader.Key(child.Value)))
		}
		add(m.document, list, e)
	}
}
