package safehtml

import (
	"slices"
	"strings"
	"unicode"

	"golang.org/x/net/html"
	"golang.org/x/net/html/atom"

	"github.com/anyfeed-go/anyfeed/internal/htmltext"
	"github.com/anyfeed-go/anyfeed/internal/picture"
)

var mathElements = strings.Fields(`annotation annotation-xml menclose merror mfenced mfrac mi mmultiscripts mn mo mover mpadded mphantom
	mroot mrow ms mspace msqrt mstyle msub msubsup msup mtable mtd mtext mtr munder munderover semantics`)

// math writes a formula on one line, as in (a+b)/2 or x<sup>2</sup>. That reads right in any view
// of HTML, and keeps out MathML's own parsing rules, on which many attacks on sanitizers rest.
func (r *renderer) math(n *html.Node, at place) {
	r.anchor(n)
	apart := picture.Attr(n.Attr, "display") == "block" && !at.paragraph
	if apart {
		r.out = append(r.out, "<div>"...)
	}
	r.formula(n)
	if apart {
		r.close(atom.Div)
	}
}

func (r *renderer) formula(n *html.Node) {
	if n.Type == html.TextNode {
		if n.Parent.Data == "mtext" {
			r.escape(n.Data, htmltext.InText)
		} else {
			r.escape(strings.TrimSpace(n.Data), htmltext.InText)
		}
		return
	}
	parts := terms(n)
	switch name := n.Data; {
	case name == "annotation" || name == "annotation-xml" || name == "mphantom":
	case name == "mspace":
		r.out = append(r.out, ' ')
	case name == "mfrac" && len(parts) == 2:
		r.fraction(n, parts)
	case name == "msqrt":
		r.out = append(r.out, "√"...)
		r.grouped(parts...)
	case name == "mroot" && len(parts) == 2:
		r.joined("<sup>", "", "</sup>√", parts[1])
		r.grouped(parts[0])
	case (name == "msup" || name == "mover") && len(parts) == 2:
		r.grouped(parts[0])
		r.joined("<sup>", "", "</sup>", parts[1])
	case (name == "msub" || name == "munder") && len(parts) == 2:
		r.grouped(parts[0])
		r.joined("<sub>", "", "</sub>", parts[1])
	case (name == "msubsup" || name == "munderover") && len(parts) == 3:
		r.grouped(parts[0])
		r.joined("<sub>", "</sub><sup>", "</sup>", parts[1:]...)
	case name == "mfenced":
		r.joined("(", ", ", ")", parts...)
	case name == "mtable":
		r.joined("", "; ", "", parts...)
	case name == "mtr":
		r.joined("", ", ", "", parts...)
	case name == "mmultiscripts":
		r.joined("", " ", "", parts...)
	default:
		r.joined("", "", "", parts...)
	}
}

// fraction keeps clear of the terms beside it, or two and a half would read as 21/2.
func (r *renderer) fraction(n *html.Node, parts []*html.Node) {
	if n.PrevSibling != nil {
		r.out = append(r.out, ' ')
	}
	if thickness := picture.Attr(n.Attr, "linethickness"); thickness == "0" || thickness == "0px" {
		r.joined("", ", ", "", parts...) // a binomial coefficient
	} else {
		r.grouped(parts[0])
		r.out = append(r.out, '/')
		r.grouped(parts[1])
	}
	if n.NextSibling != nil {
		r.out = append(r.out, ' ')
	}
}

func (r *renderer) joined(before, between, after string, parts ...*html.Node) {
	r.out = append(r.out, before...)
	for i, part := range parts {
		if i > 0 {
			r.out = append(r.out, between...)
		}
		r.formula(part)
	}
	r.out = append(r.out, after...)
}

// grouped puts brackets around anything but a single number or name.
func (r *renderer) grouped(parts ...*html.Node) {
	inner := parts
	for len(inner) == 1 && inner[0].Type != html.TextNode && inner[0].Data != "msqrt" {
		inner = terms(inner[0])
	}
	if len(inner) > 1 || len(inner) == 1 && strings.ContainsFunc(strings.TrimSpace(inner[0].Data), unicode.IsSpace) {
		r.joined("(", "", ")", parts...)
	} else {
		r.joined("", "", "", parts...)
	}
}

// terms returns the children of n, less the white space between them.
func terms(n *html.Node) []*html.Node {
	return slices.DeleteFunc(slices.Collect(n.ChildNodes()), func(child *html.Node) bool {
		return child.Type == html.TextNode && n.Data != "mtext" && strings.TrimSpace(child.Data) == ""
	})
}
