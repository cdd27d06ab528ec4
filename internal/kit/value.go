package kit

import (
	"bytes"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/anyfeed-go/anyfeed/internal/chars"
	"github.com/anyfeed-go/anyfeed/internal/damage"
	"github.com/anyfeed-go/anyfeed/internal/htmlspec"
	"github.com/anyfeed-go/anyfeed/internal/htmltext"
)

// Value is the trimmed text of an element, an attribute or a JSON member, on its way to a
// typed field. Empty text gives the zero value; unreadable text gives that and a warning.
//
// It is kept to four words, which the compiler holds in registers.
type Value struct {
	*Scope
	text []byte // borrowed from the input
}

// Value makes a value of text that a reader has cut from another.
func (s *Scope) Value(text []byte) Value { return Value{s, bytes.TrimSpace(text)} }

// Bytes returns the text, which is only borrowed.
func (v Value) Bytes() []byte { return v.text }

// Empty reports whether there is no text.
func (v Value) Empty() bool { return len(v.text) == 0 }

// Is reports whether the text is this word, in any letter case.
func (v Value) Is(word string) bool {
	return len(v.text) == len(word) && strings.EqualFold(string(v.text), word)
}

// Or returns v unless it is empty.
func (v Value) Or(other Value) Value {
	if v.Empty() {
		return other
	}
	return v
}

// Warn says that the value cannot be read. The problem ends a sentence that names and quotes it.
func (v Value) Warn(problem string) { v.WarnAs(damage.CodeValue, problem) }

// WarnAs is Warn with another code.
func (v Value) WarnAs(code damage.Code, problem string) {
	v.doc.Warn(code, v.doc.offset, func() string { return v.subject() + " " + problem })
}

// subject names the element or member that is being read, and quotes the value.
func (v Value) subject() string {
	d, name := v.doc, "the value"
	switch {
	case d.resumed != (Place{}):
	case d.xml != nil:
		name = d.xml.NameAt(d.offset, v.text)
	default:
		name = d.json.KeyAt(d.offset)
	}
	return name + " " + damage.Quote(v.text)
}

// Verbatim returns the text as written.
func (v Value) Verbatim() string {
	if v.Empty() {
		return ""
	}
	return v.doc.own(v.text)
}

// own copies text into the result. Feeds repeat themselves, within an item and
// from one to the next, so equal text shares a recent copy. That makes podcasts a seventh smaller in memory.
func (d *Document) own(text []byte) string {
	const maxShared = 32 << 10
	n := len(text)
	if allocated := n + n/16 + 8; n == 0 || !d.Input.Charge(allocated) { // the allocator rounds sizes up
		return ""
	}
	if n > maxShared {
		return string(text)
	}
	slot := 5*n + int(text[n/2]) + 3*int(text[n-1]) // any cheap mix will do, as a clash costs only a copy
	recent := &d.recent[uint(slot)%uint(len(d.recent))]
	if *recent != string(text) {
		*recent = string(text)
	}
	return *recent
}

// Line returns a title, name or term: real markup removed, references decoded once, white space folded.
func (v Value) Line() string {
	if v.Empty() {
		return ""
	}
	found := chars.ScanLine(v.text)
	if found.Markup {
		return v.Value(htmltext.Line(v.text)).LiteralLine()
	}
	return v.fold(found)
}

// DecodedLine is Line for text that can have no markup, so that what looks like a tag stays.
func (v Value) DecodedLine() string {
	if v.Empty() {
		return ""
	}
	found := chars.ScanLine(v.text)
	if found.Markup {
		return v.Value(htmlspec.Unescape(nil, v.text)).LiteralLine()
	}
	return v.fold(found)
}

// LiteralLine only folds the white space.
func (v Value) LiteralLine() string {
	if v.Empty() {
		return ""
	}
	return v.fold(chars.ScanLine(v.text))
}

// fold turns each run of white space into one space. It leaves alone the no-break and ideographic spaces, which a writer chooses.
func (v Value) fold(found chars.Line) string {
	if found.NonASCII && bytes.IndexByte(v.text, "\u2028"[0]) >= 0 {
		for _, separator := range [...]string{"\u2028", "\u2029"} {
			if bytes.Contains(v.text, []byte(separator)) {
				v.text, found.Loose = bytes.ReplaceAll(v.text, []byte(separator), []byte(" ")), true
			}
		}
	}
	if !found.Loose {
		return v.Verbatim()
	}
	v.doc.buf = append(v.doc.buf[:0], v.text...)
	folded, n := v.doc.buf, 0
	for _, c := range folded {
		if !chars.IsSpace(c) || n > 0 && folded[n-1] != ' ' {
			folded[n] = max(c, ' ') // a tab or line break becomes a space
			n++
		}
	}
	return v.doc.own(folded[:n])
}

// Keyword returns a word of a fixed vocabulary, such as a MIME type or a rel, in lower case.
func (v Value) Keyword() string {
	for _, c := range v.text {
		if c <= ' ' || c >= utf8.RuneSelf || c != chars.Lower(c) {
			return strings.ToLower(v.LiteralLine())
		}
	}
	return v.Verbatim()
}

// AddList splits the text at a separator, and adds the parts that are not empty.
func (v Value) AddList(list *[]string, separator string) bool {
	text := v.Line()
	parts := strings.Count(text, separator) + 1
	if !v.doc.Input.Charge(parts * sizeOf[string]()) {
		return true
	}
	for part := range strings.SplitSeq(text, separator) {
		if part = strings.TrimSpace(part); part != "" {
			*list = append(slices.Grow(*list, parts), part)
		}
		parts--
	}
	return true
}
