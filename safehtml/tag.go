package safehtml

import (
	"strings"

	"golang.org/x/net/html/atom"

	"github.com/anyfeed-go/anyfeed/internal/chars"
)

// tag is a start or end tag, as a slice of the markup. Package html's tokenizer copies
// every name and value, and a third pass of it would be the dearest step of all.
type tag struct {
	name, attrs string
	element     atom.Atom
	end         bool
	selfClosing bool
}

// cutTag reads the tag that markup starts with, which must be "<" or "</" and
// a letter. It ends the tag where a browser would, and fails if it never ends.
func cutTag(markup string) (t tag, rest string, ok bool) {
	rest, t.end = strings.CutPrefix(markup[1:], "/")
	n := 0
	for n < len(rest) && !endsName(rest[n]) {
		n++
	}
	t.name, t.attrs = rest[:n], rest[n:]
	var lower [len("blockquote")]byte
	if len(t.name) <= len(lower) {
		t.element = atom.Lookup(chars.AppendLower(lower[:0], t.name))
	}
	for rest = t.attrs; ; {
		name, _, after := cutAttr(rest)
		if name == "" {
			t.attrs, t.selfClosing = t.attrs[:len(t.attrs)-len(rest)], strings.HasSuffix(rest[:len(rest)-len(after)], "/")
			rest, ok = strings.CutPrefix(after, ">")
			return t, rest, ok
		}
		rest = after
	}
}

// cutAttr returns the name of the next attribute, and all of it as written. The name is "" if there is none.
func cutAttr(s string) (name, raw, rest string) {
	for s != "" && (isBlank(s[0]) || s[0] == '/') {
		s = s[1:]
	}
	if s == "" || s[0] == '>' {
		return "", "", s
	}
	n := 1
	for n < len(s) && !endsName(s[n]) && s[n] != '=' {
		n++
	}
	name, rest = s[:n], s[n:]
	if value, found := strings.CutPrefix(skipBlanks(rest), "="); found {
		rest = skipValue(skipBlanks(value))
	}
	return name, s[:len(s)-len(rest)], rest
}

func skipValue(s string) string {
	if s != "" && (s[0] == '"' || s[0] == '\'') {
		_, s, _ = strings.Cut(s[1:], s[:1])
		return s
	}
	for s != "" && !isBlank(s[0]) && s[0] != '>' {
		s = s[1:]
	}
	return s
}

// appendUsefulAttrs leaves out the attributes of a link or a kept element that the renderer would not read.
func appendUsefulAttrs(dst []byte, attrs string) []byte {
	for {
		name, raw, rest := cutAttr(attrs)
		switch attrs = rest; strings.ToLower(name) {
		case "":
			return dst
		case "href", "id", "name", "title", "lang", "dir", "colspan", "rowspan", "start", "value":
			dst = append(append(dst, ' '), raw...)
		}
	}
}

func skipBlanks(s string) string {
	for s != "" && isBlank(s[0]) {
		s = s[1:]
	}
	return s
}

func endsName(c byte) bool { return isBlank(c) || c == '/' || c == '>' }

// isBlank reports whether c is white space to an HTML parser.
func isBlank(c byte) bool { return c == ' ' || c == '\n' || c == '\t' || c == '\r' || c == '\f' }

// indexEndTag returns the index of the first end tag of this name in markup, or -1.
func indexEndTag(markup, name string) int {
	for i := 0; ; {
		n := strings.Index(markup[i:], "</")
		if n < 0 {
			return -1
		}
		i += n + len("</")
		if end := i + len(name); end < len(markup) && strings.EqualFold(markup[i:end], name) && (markup[end] == '>' || isBlank(markup[end])) {
			return i - len("</")
		}
	}
}
