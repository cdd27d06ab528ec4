package safehtml

import (
	"bytes"
	"slices"
	"strings"
	"sync"

	"golang.org/x/net/html"
	"golang.org/x/net/html/atom"

	"github.com/anyfeed-go/anyfeed/internal/htmlspec"
	"github.com/anyfeed-go/anyfeed/internal/htmltext"
	"github.com/anyfeed-go/anyfeed/internal/picture"
)

// renderer writes trees as markup that a browser will read back as the same trees.
// A parser can build trees that have no such markup, and place has the rules that mend them.
type renderer struct {
	Options
	origin
	out       []byte
	screen    screen
	inText    *htmltext.Escapes
	anchors   anchors
	pictures  picture.Chooser
	afterLink []link // players found inside a link, whose own links must wait for its end
}

var renderers = sync.Pool{New: func() any { return new(renderer) }}

func newRenderer(o Options, from origin) *renderer {
	r := renderers.Get().(*renderer)
	from.base, from.page = asBase(from.base), asBase(from.page)
	r.Options, r.origin, r.inText = o, from, htmltext.AsLines
	if htmlspec.BreaksLines(from.markup) {
		r.inText = htmltext.InText
	}
	return r
}

// release keeps the buffers for other notes, unless they are unusually large.
func (r *renderer) release() {
	if max(cap(r.out), cap(r.screen.out)) <= 1<<20 {
		*r = renderer{out: r.out[:0], screen: screen{out: r.screen.out}}
		renderers.Put(r)
	}
}

var inDiv = &html.Node{Type: html.ElementNode, Data: "div", DataAtom: atom.Div}

// piece renders screened markup.
func (r *renderer) piece(markup []byte) {
	if bytes.IndexByte(markup, '<') < 0 {
		r.text(html.UnescapeString(string(markup)), place{})
		return
	}
	nodes, err := html.ParseFragmentWithOptions(bytes.NewReader(markup), inDiv, html.ParseOptionEnableScripting(false))
	if err != nil {
		r.halves(markup)
		return
	}
	root := &html.Node{}
	for _, n := range nodes {
		root.AppendChild(n)
	}
	r.findAnchors(root, markup)
	r.children(root, place{})
}

// halves renders markup that nests deeper than the parser allows, though the screen did not foresee it.
func (r *renderer) halves(markup []byte) {
	middle := len(markup) / 2
	if i := bytes.IndexByte(markup[middle:], '<'); i >= 0 {
		middle += i
	} else {
		middle = bytes.LastIndexByte(markup, '<')
	}
	if middle > 0 {
		r.piece(markup[:middle])
		r.piece(markup[middle:])
	}
}

func (r *renderer) children(parent *html.Node, at place) {
	var wrapper atom.Atom // the list that is open for items that had none
	for n := parent.FirstChild; n != nil; n = n.NextSibling {
		if needed := at.listFor(n); needed != wrapper && (n.Type != html.TextNode || strings.TrimSpace(n.Data) != "") {
			r.close(wrapper)
			if wrapper = needed; wrapper != 0 {
				r.open(wrapper)
				r.out = append(r.out, '>')
			}
		}
		switch {
		case n.Type == html.TextNode:
			r.pictures.Text(n.Data)
			r.text(n.Data, at)
		case n.Type != html.ElementNode:
		case n.Namespace != "":
			r.math(n, at)
		default:
			r.element(n, at)
		}
	}
	r.close(wrapper)
}

func (r *renderer) element(n *html.Node, at place) {
	role := roles[n.DataAtom]
	if role.is(kept) {
		r.keep(n, role, at)
		return
	}
	if n.DataAtom == atom.A {
		r.link(n, at)
		return
	}
	r.anchor(n)
	switch n.DataAtom {
	case atom.Audio, atom.Video:
		r.player(n, at)
	case atom.Iframe, atom.Embed, atom.Object:
		r.embedded(n, at)
	default:
		r.image(n, at)
	}
}

func (r *renderer) keep(n *html.Node, role role, at place) {
	element := at.fit(n.DataAtom, role)
	if element == 0 {
		r.anchor(n)
		r.children(n, at)
		if role.is(block | tablePart) {
			r.out = append(r.out, "<br>"...)
		}
		return
	}
	r.open(element)
	r.attrs(n, "colspan", "rowspan", "start", "value")
	if r.out = append(r.out, '>'); role.is(void) {
		return
	}
	content := len(r.out)
	r.children(n, at.inside(element, role))
	if element == atom.Pre && len(r.out) > content && r.out[content] == '\n' {
		r.out = slices.Insert(r.out, content, '\n') // a parser drops the first one
	}
	r.close(element)
}

// open starts a start tag, for attributes to follow.
func (r *renderer) open(element atom.Atom) { r.out = append(append(r.out, '<'), element.String()...) }

func (r *renderer) close(element atom.Atom) {
	if element != 0 {
		r.out = append(append(append(r.out, "</"...), element.String()...), '>')
	}
}

func (r *renderer) attr(name, value string) {
	r.out = append(append(append(r.out, ' '), name...), `="`...)
	r.escape(value, htmltext.InAttr)
	r.out = append(r.out, '"')
}

// attrs writes the attributes that any element may have, and those named. The policy checks their values.
func (r *renderer) attrs(n *html.Node, names ...string) {
	if len(n.Attr) == 0 {
		return
	}
	if id := r.anchors.claim(n); id != "" {
		r.attr("id", id)
	}
	for _, a := range n.Attr {
		if a.Key == "width" || a.Key == "height" {
			a.Val = strings.TrimSuffix(a.Val, "px")
		}
		if a.Key == "title" || a.Key == "lang" || a.Key == "dir" || slices.Contains(names, a.Key) {
			r.attr(a.Key, a.Val)
		}
	}
}
