package anyfeed

import (
	"bytes"
	"slices"

	"github.com/anyfeed-go/anyfeed/internal/htmlspec"
	"github.com/anyfeed-go/anyfeed/internal/source"
)

// line returns a title, name or term: real markup removed, references decoded once, white space folded.
func (v value) line() string {
	if len(v.text) == 0 {
		return ""
	}
	found := source.ScanLine(v.text)
	if found.Markup {
		return v.value(withoutMarkup(v.text)).literalLine()
	}
	return v.fold(found)
}

func withoutMarkup(text []byte) []byte {
	switch {
	case hasRealMarkup(text):
		return (&textWriter{isTitle: true, closed: closedElements(text)}).convert(bytes.NewReader(text))
	case bytes.IndexByte(text, '&') >= 0:
		return bytes.TrimSpace(htmlspec.Unescape(make([]byte, 0, len(text)), text))
	}
	return text
}

// literalLine only folds the white space.
func (v value) literalLine() string {
	if len(v.text) == 0 {
		return ""
	}
	return v.fold(source.ScanLine(v.text))
}

// fold leaves alone the no-break and ideographic spaces, which a writer chooses.
func (v value) fold(found source.Line) string {
	if found.NonASCII && bytes.IndexByte(v.text, "\u2028"[0]) >= 0 {
		for _, separator := range [...]string{"\u2028", "\u2029"} {
			if bytes.Contains(v.text, []byte(separator)) {
				v.text, found.Loose = bytes.ReplaceAll(v.text, []byte(separator), []byte(" ")), true
			}
		}
	}
	if !found.Loose {
		return v.string()
	}
	v.document.buf = append(v.document.buf[:0], v.text...)
	folded, n := v.document.buf, 0
	for _, c := range folded {
		if c > ' ' || n > 0 && folded[n-1] != ' ' {
			folded[n] = max(c, ' ')
			n++
		}
	}
	return v.document.own(folded[:n])
}

// plainHTML turns plain text into HTML.
func (v value) plainHTML() HTML {
	d := v.document
	d.buf = d.buf[:0]
	d.appendEscaped(v.text, plainEscapes)
	return HTML(d.own(d.buf))
}

// guessHTML reads a source that does not say whether it is HTML.
func (v value) guessHTML() HTML {
	if hasRealMarkup(v.text) {
		return HTML(v.string())
	}
	return v.plainHTML()
}

// guessHTML also allows for tags that were not escaped.
func (e element) guessHTML() HTML {
	if e.hasMarkup() {
		return e.html()
	}
	text := e.text()
	if hasRealMarkup(text.text) {
		return HTML(text.string())
	}
	if bytes.IndexByte(text.text, '&') >= 0 {
		// Hosts strip the tags from a description to make this, and leave its entities.
		text = e.value(htmlspec.Unescape(nil, text.text))
	}
	return text.plainHTML()
}

// hasRealMarkup reports whether text has an HTML element that is void or closed.
// So "a < b", "Vec<T>" and "the <select> tag" are plain text.
func hasRealMarkup(text []byte) bool {
	var opened [][]byte
	for i := bytes.IndexByte(text, '<'); i >= 0; i = bytes.IndexByte(text, '<') {
		rest, closing := bytes.CutPrefix(text[i+1:], []byte("/"))
		name := htmlspec.TagName(rest)
		text = rest[len(name):]
		traits := htmlspec.Lookup(name)
		if traits == 0 || !endsTagName(text) {
			continue
		}
		seen := slices.ContainsFunc(opened, func(o []byte) bool { return bytes.EqualFold(o, name) })
		switch {
		case traits.Has(htmlspec.Void) && endsTag(text), closing && seen:
			return true
		case !closing && !seen:
			opened = append(opened, name)
		}
	}
	return false
}

// closedElements returns the lower-case names of the HTML end tags in text.
func closedElements(text []byte) map[string]bool {
	closed := map[string]bool{}
	for rest := range bytes.SplitSeq(text, []byte("</")) {
		if name := htmlspec.TagName(rest); htmlspec.Lookup(name) != 0 {
			closed[string(bytes.ToLower(name))] = true
		}
	}
	return closed
}

func endsTagName(rest []byte) bool {
	return len(rest) > 0 && (rest[0] == '>' || rest[0] == '/' || source.IsSpace(rest[0]))
}

// endsTag reports whether a tag reaches its ">".
func endsTag(rest []byte) bool {
	end := bytes.IndexAny(rest, "<>")
	return end >= 0 && rest[end] == '>'
}
