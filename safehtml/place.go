package safehtml

import (
	"golang.org/x/net/html"
	"golang.org/x/net/html/atom"
)

// place tells which elements are open in the output. Where a browser would not nest an element, it closes
// others first: either one of the page's, or one of ours, whose end tag then closes one of the page's.
type place struct {
	depth                          int
	parent                         atom.Atom
	paragraph, heading, link, code bool
	list, definitions              bool // an item here has a list of its own to belong to
}

// fit returns the element to write for this one here, or 0 if only its content can be.
func (at place) fit(element atom.Atom, role role) atom.Atom {
	switch {
	case role.is(tablePart):
		if !at.inTable() {
			return 0
		}
	case role.is(block) && at.paragraph, at.depth >= maxDepth && !role.is(void):
		return 0
	case (element == atom.Rt || element == atom.Rp) && at.parent != atom.Ruby:
		return 0
	case at.heading && isHeading(element), element == atom.Summary && at.parent != atom.Details:
		return atom.Div
	}
	return element
}

func (at place) inTable() bool {
	switch at.parent {
	case atom.Table, atom.Thead, atom.Tbody, atom.Tfoot, atom.Tr:
		return true
	default:
		return false
	}
}

// listFor returns the list that n must be put in here, or 0. A bare <li> would close an item of the page.
func (at place) listFor(n *html.Node) atom.Atom {
	switch {
	case at.paragraph, at.depth >= maxDepth:
	case n.DataAtom == atom.Li && !at.list:
		return atom.Ul
	case (n.DataAtom == atom.Dd || n.DataAtom == atom.Dt) && !at.definitions:
		return atom.Dl
	}
	return 0
}

// inside returns the place within an element that is written here.
func (at place) inside(element atom.Atom, role role) place {
	at.parent = element
	at.depth++
	at.code = at.code || role.is(code)
	at.heading = at.heading || isHeading(element)
	switch element {
	case atom.P:
		at.paragraph = true
	case atom.A:
		at.link = true
	case atom.Ul, atom.Ol, atom.Li:
		at.list = element != atom.Li
	case atom.Dl, atom.Dd, atom.Dt:
		at.definitions = element == atom.Dl
	default:
	}
	return at
}
