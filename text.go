package anyfeed

import (
	"bytes"

	"github.com/anyfeed-go/anyfeed/internal/chars"
	"github.com/anyfeed-go/anyfeed/internal/htmlspec"
	"github.com/anyfeed-go/anyfeed/internal/htmltext"
)

// line returns a title, name or term: real markup removed, references decoded once, white space folded.
func (v value) line() string {
	if len(v.text) == 0 {
		return ""
	}
	found := chars.ScanLine(v.text)
	if found.Markup {
		return v.value(htmltext.Line(v.text)).literalLine()
	}
	return v.fold(found)
}

// literalLine only folds the white space.
func (v value) literalLine() string {
	if len(v.text) == 0 {
		return ""
	}
	return v.fold(chars.ScanLine(v.text))
}

// fold leaves alone the no-break and ideographic spaces, which a writer chooses.
func (v value) fold(found chars.Line) string {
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
	d.appendEscaped(v.text, htmltext.AsLines)
	return HTML(d.own(d.buf))
}

// guessHTML reads a source that does not say whether it is HTML.
func (v value) guessHTML() HTML {
	if htmltext.HasMarkup(v.text) {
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
	if htmltext.HasMarkup(text.text) {
		return HTML(text.string())
	}
	if bytes.IndexByte(text.text, '&') >= 0 {
		// Hosts strip the tags from a description to make this, and leave its entities.
		text = e.value(htmlspec.Unescape(nil, text.text))
	}
	return text.plainHTML()
}
