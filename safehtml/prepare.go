package safehtml

import (
	"bytes"
	"slices"
	"strings"

	"golang.org/x/net/html"

	"github.com/anyfeed-go/anyfeed/internal/htmlspec"
	"github.com/anyfeed-go/anyfeed/internal/urlref"
)

const (
	maxDepth = 100
	// maxBase keeps many short links under a long base from multiplying the output.
	maxBase = 2048
)

var (
	inHTML      = strings.NewReplacer("<", "&lt;")
	inPlainText = strings.NewReplacer("<", "&lt;", "\n", "<br>")
)

// preparer does what bluemonday leaves out: it resolves URLs and balances tags.
type preparer struct {
	bytes.Buffer
	base   string
	open   []string
	hidden string // the element, such as script, whose content is being passed over
}

func prepare(text, base string) []byte {
	var p preparer
	if urlref.IsWeb(base) && len(base) <= maxBase {
		p.base = urlref.WithoutUser(base)
	}
	escaper := inHTML
	if !htmlspec.BreaksLines(text) {
		escaper = inPlainText
	}
	p.Grow(len(text))
	for z := html.NewTokenizer(strings.NewReader(text)); ; {
		switch kind := z.Next(); kind {
		case html.ErrorToken:
			p.closeFrom(0)
			return p.Bytes()
		case html.TextToken:
			if p.hidden == "" {
				_, _ = escaper.WriteString(&p, string(z.Raw()))
			}
		case html.StartTagToken, html.SelfClosingTagToken:
			if kind == html.SelfClosingTagToken {
				z.NextIsNotRawText() // feeds write <iframe/> as XML would
			}
			p.startTag(z.Token())
		case html.EndTagToken:
			p.endTag(z.Token().Data)
		default:
		}
	}
}

func (p *preparer) startTag(tag html.Token) {
	name, traits := tag.Data, htmlspec.Lookup(tag.Data)
	if p.hidden == "" && traits.Has(htmlspec.Hidden) && tag.Type == html.StartTagToken {
		p.hidden = name
	}
	if p.hidden != "" || len(p.open) == maxDepth && !traits.Has(htmlspec.Void) {
		return
	}
	if !slices.Contains(elements, name) {
		p.separate(traits)
		return
	}
	p.closeImplied(name, traits)
	for i, attr := range tag.Attr {
		if attr.Key == "href" || attr.Key == "src" {
			tag.Attr[i].Val = urlref.Escape(urlref.Resolve(p.base, urlref.Clean(attr.Val)))
		}
	}
	selfClosing := tag.Type == html.SelfClosingTagToken
	tag.Type = html.StartTagToken
	p.WriteString(tag.String())
	if traits.Has(htmlspec.Void) {
		return
	}
	if p.open = append(p.open, name); selfClosing {
		p.closeFrom(len(p.open) - 1)
	}
}

// separate keeps the words of a removed block, such as a section, from running into their neighbours.
func (p *preparer) separate(traits htmlspec.Traits) {
	if traits.Has(htmlspec.Line | htmlspec.Paragraph) {
		p.WriteByte('\n')
	}
}

// closeImplied closes what a browser would close at this start tag. Otherwise
// a later end tag would be left over, and could close an element of the page.
func (p *preparer) closeImplied(name string, traits htmlspec.Traits) {
	switch name {
	case "li":
		p.closeWithin([]string{"li"}, "ul", "ol")
	case "dd", "dt":
		p.closeWithin([]string{"dd", "dt"}, "dl")
	case "td", "th":
		p.closeWithin([]string{"td", "th"}, "table")
	case "tr":
		p.closeWithin([]string{"tr"}, "table")
	case "a":
		p.closeWithin([]string{"a"})
	}
	if traits.Has(htmlspec.Line | htmlspec.Paragraph) {
		p.closeWithin([]string{"p"})
	}
}

// closeWithin closes the innermost open element of the names, unless a boundary is further in.
func (p *preparer) closeWithin(names []string, boundaries ...string) {
	for i := len(p.open) - 1; i >= 0 && !slices.Contains(boundaries, p.open[i]); i-- {
		if slices.Contains(names, p.open[i]) {
			p.closeFrom(i)
			return
		}
	}
}

func (p *preparer) endTag(name string) {
	switch {
	case p.hidden == name:
		p.hidden = ""
	case p.hidden != "":
	case slices.Contains(p.open, name):
		p.closeWithin([]string{name})
	default:
		p.separate(htmlspec.Lookup(name))
	}
}

func (p *preparer) closeFrom(depth int) {
	for _, name := range slices.Backward(p.open[depth:]) {
		p.WriteString("</" + name + ">")
	}
	p.open = p.open[:depth]
}
