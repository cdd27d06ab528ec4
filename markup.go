package anyfeed

import (
	"bytes"

	"github.com/anyfeed-go/anyfeed/internal/htmlspec"
	"github.com/anyfeed-go/anyfeed/internal/htmltext"
	"github.com/anyfeed-go/anyfeed/internal/xmlread"
)

// html reads an element that should hold escaped HTML, but may hold the tags themselves.
func (e element) html() HTML {
	if !e.document.xml.HasChildren(e.Node) {
		return HTML(e.text().string())
	}
	if e.hasMarkup() {
		e.document.warn(WarnUnescaped, e.Offset(), func() string { return e.Qualified + " holds HTML that is not escaped" })
	}
	return e.document.innerHTML(e.Node, textMode{cdataIsHTML: true, textIsHTML: htmltext.HasMarkup(e.text().text)})
}

// hasMarkup reports whether a child element is real, unlike the T in Vec<T>.
func (e element) hasMarkup() bool {
	for child := range e.document.xml.Children(e.Node) {
		if !child.Unclosed || child.HTML.Has(htmlspec.Void|htmlspec.OptionalEnd) {
			return true
		}
	}
	return false
}

// xhtml reads inline XHTML, without the div that Atom wraps it in.
func (e element) xhtml() HTML {
	xml, inner := e.document.xml, e.Node
	for piece := range xml.Content(e.Node) {
		if piece.Element != nil && piece.Element.Lower == "div" && inner == e.Node {
			inner = piece.Element
		} else if piece.Element != nil || len(bytes.TrimSpace(xml.PieceText(piece))) > 0 {
			return e.document.innerHTML(e.Node, textMode{})
		}
	}
	return e.document.innerHTML(inner, textMode{})
}

// textMode tells which of the text beside child elements is HTML already, and so must not be escaped.
type textMode struct{ cdataIsHTML, textIsHTML bool }

// innerHTML writes the content of an element as HTML.
func (d *document) innerHTML(n *xmlread.Node, mode textMode) HTML {
	d.buf = d.buf[:0]
	d.appendContent(n, mode)
	return HTML(d.own(bytes.TrimSpace(d.buf)))
}

func (d *document) appendContent(n *xmlread.Node, mode textMode) {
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

func (d *document) appendElement(n *xmlread.Node, mode textMode) {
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

// appendEscaped adds text to d.buf. As it can grow sixfold, it goes to the budget in parts.
func (d *document) appendEscaped(text []byte, table *htmltext.Escapes) {
	const part = 64 << 10
	for ; len(text) > part && d.in.Reserve(&d.reservedBuf, len(d.buf)); text = text[part:] {
		d.buf = htmltext.AppendEscaped(d.buf, text[:part], table)
	}
	if d.in.Reserve(&d.reservedBuf, len(d.buf)) {
		d.buf = htmltext.AppendEscaped(d.buf, text, table)
	}
}
