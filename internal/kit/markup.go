package kit

import (
	"bytes"

	"github.com/anyfeed-go/anyfeed/internal/damage"
	"github.com/anyfeed-go/anyfeed/internal/htmlspec"
	"github.com/anyfeed-go/anyfeed/internal/htmltext"
	"github.com/anyfeed-go/anyfeed/internal/xmlread"
)

// HTML reads an element that should hold escaped HTML, but may hold the tags themselves.
func (e Element) HTML() string {
	if !e.doc.xml.HasChildren(e.node) {
		return e.Text().Verbatim()
	}
	if e.HasMarkup() {
		e.doc.Damage(damage.RawHTML, e.node.Offset(), []byte(e.node.Qualified))
	}
	return e.doc.innerHTML(e.node, textMode{cdataIsHTML: true, textIsHTML: htmltext.HasMarkup(e.Text().text)})
}

// PlainHTML turns plain text into HTML.
func (v Value) PlainHTML() string {
	d := v.doc
	d.buf = d.buf[:0]
	d.appendEscaped(v.text, htmltext.AsLines)
	return d.own(d.buf)
}

// GuessHTML reads a source that does not say whether it is HTML.
func (v Value) GuessHTML() string {
	if htmltext.HasMarkup(v.text) {
		return v.Verbatim()
	}
	return v.PlainHTML()
}

// GuessHTML also allows for tags that were not escaped.
func (e Element) GuessHTML() string {
	if e.HasMarkup() {
		return e.HTML()
	}
	text := e.Text()
	if htmltext.HasMarkup(text.text) {
		return text.Verbatim()
	}
	if bytes.IndexByte(text.text, '&') >= 0 {
		// Hosts strip the tags from a description to make this, and leave its entities.
		text = e.Value(htmlspec.Unescape(nil, text.text))
	}
	return text.PlainHTML()
}

// HasMarkup reports whether a child element is real, unlike the T in Vec<T>.
func (e Element) HasMarkup() bool {
	for child := range e.doc.xml.Children(e.node) {
		if !child.Unclosed || child.HTML.Has(htmlspec.Void|htmlspec.OptionalEnd) {
			return true
		}
	}
	return false
}

// XHTML reads inline XHTML, without the div that Atom wraps it in.
func (e Element) XHTML() string { return e.doc.innerHTML(e.Unwrapped().node, textMode{}) }

// Unwrapped returns the div that is all of an element's content, or else the element.
func (e Element) Unwrapped() Element {
	xml, inner := e.doc.xml, e
	for piece := range xml.Content(e.node) {
		if piece.Element != nil && piece.Element.Lower == "div" && inner.node == e.node {
			inner = NewElement(e.Scope, piece.Element)
		} else if piece.Element != nil || len(bytes.TrimSpace(xml.PieceText(piece))) > 0 {
			return e
		}
	}
	return inner
}

// textMode tells which of the text beside child elements is HTML already, and so must not be escaped.
type textMode struct{ cdataIsHTML, textIsHTML bool }

// innerHTML writes the content of an element as HTML.
func (d *Document) innerHTML(n *xmlread.Node, mode textMode) string {
	d.buf = d.buf[:0]
	d.appendContent(n, mode)
	return d.own(bytes.TrimSpace(d.buf))
}

func (d *Document) appendContent(n *xmlread.Node, mode textMode) {
	for piece := range d.xml.Content(n) {
		switch {
		case piece.Element != nil:
			d.appendElement(piece.Element, mode)
		case mode.textIsHTML, mode.cdataIsHTML && piece.CDATA:
			d.buf = append(d.buf, d.xml.PieceText(piece)...)
		default:
			d.appendEscaped(d.xml.PieceText(piece), htmltext.InText)
		}
	}
}

func (d *Document) appendElement(n *xmlread.Node, mode textMode) {
	if !n.Unclosed {
		mode = textMode{} // inside a real element, such as <code>, an escaped tag is text
	} else if n.HTML == 0 {
		d.appendEscaped(d.xml.StartTag(n), htmltext.InText)
		d.appendContent(n, mode)
		return
	}
	d.buf = append(append(d.buf, '<'), n.Local...)
	for attr := range d.xml.Attrs(n) {
		d.buf = append(append(append(d.buf, ' '), attr.Qualified...), `="`...)
		d.appendEscaped(attr.Value, htmltext.InAttr)
		d.buf = append(d.buf, '"')
	}
	d.buf = append(d.buf, '>')
	d.appendContent(n, mode)
	// HTML would read <br></br> as two breaks, and leave <a/> open.
	if !n.HTML.Has(htmlspec.Void) && (!n.Unclosed || !n.HTML.Has(htmlspec.OptionalEnd)) {
		d.buf = append(append(append(d.buf, "</"...), n.Local...), '>')
	}
}

// appendEscaped adds text to d.buf. Escaping can make it six times as long, so a long text is done in parts, with the budget asked after each.
func (d *Document) appendEscaped(text []byte, table *htmltext.Escapes) {
	const part = 64 << 10
	for ; len(text) > part && d.Input.Reserve(&d.reservedBuf, len(d.buf)); text = text[part:] {
		d.buf = htmltext.AppendEscaped(d.buf, text[:part], table)
	}
	if d.Input.Reserve(&d.reservedBuf, len(d.buf)) {
		d.buf = htmltext.AppendEscaped(d.buf, text, table)
	}
}
