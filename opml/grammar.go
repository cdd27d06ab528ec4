package opml

import "github.com/anyfeed-go/anyfeed/internal/xmlread"

// The methods in this file implement xmlread.Grammar. OPML has no records: outlines nest,
// so each is a container, and a list of any length is read a tag at a time.

const nsXML = "http://www.w3.org/XML/1998/namespace"

// Namespace gives OPML's own elements none, wherever the document has put them.
func (p *parser) Namespace(prefix string, uri []byte) xmlread.Namespace {
	switch {
	case prefix == "xml":
		return xmlread.Namespace{URI: nsXML}
	case len(uri) == 0:
		return xmlread.Namespace{URI: prefix}
	case string(uri) == p.core:
		return xmlread.Namespace{}
	}
	return xmlread.Namespace{URI: string(uri)}
}

// Role also notes the depth, which the reader can no longer tell once it has entered the element.
func (p *parser) Role(n *xmlread.Node) xmlread.Role {
	p.depth = p.xml.Depth()
	if structureName(n) != "" {
		return xmlread.Container
	}
	return xmlread.Plain
}

// structureName returns the name of one of the four elements that make a list, and "" for any other.
func structureName(n *xmlread.Node) string {
	switch n.Lower {
	case "opml", "head", "body", "outline":
		if n.Prefix == "" || n.Space.URI == "" {
			return n.Lower
		}
	}
	return ""
}

// Quotes lets any element that is properly closed be read whole.
func (*parser) Quotes(*xmlread.Node) bool { return true }

// Holds gives an element whose end tag is missing no children.
func (*parser) Holds(_, _ *xmlread.Node) bool { return false }

func (*parser) MayBegin(*xmlread.Node) xmlread.Likelihood { return xmlread.Unlikely }

func (*parser) NamesRecord([]byte) bool { return false }

func (*parser) NamesOnce([]byte) bool { return false }

func (*parser) NamesKey(string) bool { return false }
