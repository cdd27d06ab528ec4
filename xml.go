package anyfeed

import (
	"strings"

	"github.com/anyfeed-go/anyfeed/internal/source"
	"github.com/anyfeed-go/anyfeed/internal/xmlread"
)

// xmlDecoder walks an RSS or Atom document, and hands each element to its namespace's reader.
// It is also the reader's Grammar.
type xmlDecoder struct {
	*document
	scopes            []*scope // those of the document and the open containers
	core              string   // a namespace that the core elements were put in
	isRDF, hasChannel bool
	isProven          bool // the root is RSS or Atom beyond doubt, even if it turns out to be empty
	listDepth         int  // the depth of the container that holds the items
}

func newXMLDecoder(d *document) *xmlDecoder {
	x := &xmlDecoder{document: d, scopes: append(make([]*scope, 0, 4), &d.root), listDepth: 1}
	d.xml = xmlread.NewReader(d.in, x)
	d.nameAt = d.xml.NameAt
	return x
}

func (x *xmlDecoder) close() {
	x.xml.Close()
	x.xml = nil
}

func (x *xmlDecoder) begin(node *xmlread.Node) {
	root := x.root.element(node)
	x.identify(root)
	if !x.isRDF {
		x.adoptNamespace(node)
	}
	if node.Lower == "entry" {
		x.xml.RereadRoot(node)
		return
	}
	x.enter(root)
}

// adoptNamespace makes the namespace of the root or channel the core one, whatever it is.
func (x *xmlDecoder) adoptNamespace(node *xmlread.Node) {
	if node.Space.ID == unknownID {
		x.core = node.Space.URI
	}
	node.Space.ID = coreID
}

func (x *xmlDecoder) enter(container element) {
	depth := max(x.xml.Depth(), 1)
	x.scopes = append(x.scopes[:min(depth, len(x.scopes))], container.scope)
	keep(&x.feed.lang, container.lang)
	if container.Lower != "channel" {
		return
	}
	x.hasChannel = true
	x.adoptNamespace(container.Node)
	keep(&x.feed.Format, FormatRSS)
	keep(&x.feed.ID, container.attrIn(nsRDF, "about").string())
	if x.isRDF {
		keep(&x.feed.Version, "1.0")
	} else {
		x.listDepth = depth
	}
}

func (x *xmlDecoder) next() (item *Item, more bool) {
	node := x.xml.Next()
	if node == nil {
		x.checkEnd()
		return nil, false
	}
	depth := x.xml.Depth()
	if node.Role == xmlread.Container {
		depth--
	}
	e := x.scopes[max(0, min(depth, len(x.scopes)-1))].element(node)
	switch {
	case node.Role == xmlread.Record && node.Unclosed && !x.xml.HasChildren(node):
		x.in.DropRecord() // <item> typed for </item>
	case node.Role == xmlread.Record:
		keep(&x.feed.Format, FormatRSS)
		if x.listDepth = max(depth, 1); depth == 0 && len(x.scopes) > 1 {
			x.warn(WarnEndTag, node.Offset(), func() string { return "the root element ended before this item" })
		}
		return x.readItem(e.scope, node.Offset(), e.readItem), true
	case node.Role == xmlread.Plain:
		x.feedChanged = true
		e.offer(x.feed.read)
	case isFeedRoot(node) && depth <= 0:
		x.damage(source.StrayText, node.Offset(), x.xml.StartTag(node)) // a second document
		x.in.Drain()
		return nil, false
	default:
		x.enter(e)
	}
	return nil, true
}

func (x *xmlDecoder) checkEnd() {
	switch end := len(x.in.Buf); {
	case x.feed.Format == "":
		x.refuse("RDF without an RSS channel")
	case x.xml.CutRecord() || x.xml.Depth() >= x.listDepth:
		x.truncate()
	case !x.isProven && !x.hasChannel && x.items == 0 && x.feed.atom.title+x.feed.atom.id == "":
		x.refuse("XML whose root has neither a channel, a title nor an item")
	case x.xml.Depth() > 0:
		x.warn(WarnEndTag, end, func() string { return "the root element has no end tag" })
	}
}

func (d *document) truncate() {
	d.feed.Truncated = true
	d.warn(WarnTruncated, len(d.in.Buf), func() string { return "the document is cut off, so items may be missing" })
}

func (f *feedDraft) read(e element) bool {
	read := namespaces[e.Space.ID].feed
	return read != nil && read(f, e)
}

// readItem fills it from the children of an item, entry or podcast:liveItem.
func (e element) readItem(it *itemDraft) {
	e.each(func(child element) bool {
		read := namespaces[child.Space.ID].item
		return read != nil && read(it, child)
	})
	if it.ID != "" || keep(&it.ID, it.atom.id) && it.ID != "" {
		return
	}
	if it.ID = e.attrIn(nsRDF, "about").or(e.attr("about")).string(); it.ID == "" {
		it.ID = xmlIdentity(e).derive()
	}
}

// Generators mix up the two formats' elements, so each format's core falls back on the other's.
func readCoreFeed(f *feedDraft, e element) bool {
	if e.document.feed.Format == FormatAtom {
		return readAtomFeed(f, e) || !isSharedName(e.Lower) && readRSSFeed(f, e)
	}
	return readRSSFeed(f, e) || !isSharedName(e.Lower) && readAtomFeed(f, e)
}

func readCoreItem(it *itemDraft, e element) bool {
	if e.document.feed.Format == FormatAtom {
		return readAtomItem(it, e) || !isSharedName(e.Lower) && readRSSItem(it, e)
	}
	return readRSSItem(it, e) || !isSharedName(e.Lower) && readAtomItem(it, e)
}

// isSharedName reports whether both formats define an element, so that the other has nothing to add.
func isSharedName(name string) bool {
	return name == "title" || name == "link" || name == "source" || name == "copyright" || name == "generator"
}

// Namespace implements xmlread.Grammar.
func (x *xmlDecoder) Namespace(prefix string, uri []byte) xmlread.Namespace {
	space := lookupNamespace(prefix, uri)
	if space.ID == unknownID && space.URI == x.core || isAtom(&space) && x.feed.Format == FormatAtom {
		space.ID = coreID
	}
	return space
}

// Role implements xmlread.Grammar.
func (x *xmlDecoder) Role(n *xmlread.Node) xmlread.Role {
	switch n.Lower {
	case "item", "entry":
		if n.Space.ID == coreID || n.Prefix == "" && isAtom(n.Space) || isAtom(n.Space) && x.feed.Format == FormatAtom {
			return xmlread.Record
		}
	case "channel":
		// Until a channel is found, one in any unknown namespace will do.
		if (n.Space.ID == coreID || n.Space.ID == unknownID && !x.hasChannel && x.xml.Depth() == 1) && x.feed.Format != FormatAtom {
			return xmlread.Container
		}
	case "items":
		if n.Space.ID == coreID {
			return xmlread.Container
		}
	case "rss", "feed", "rdf":
		if x.xml.Depth() == 0 {
			return xmlread.Container
		}
	}
	return xmlread.Plain
}

// Quotes implements xmlread.Grammar. No vocabulary that anyfeed knows has items inside its elements.
func (x *xmlDecoder) Quotes(n *xmlread.Node) bool {
	return n.Space.ID == unknownID || n.Lower == "description" || n.Lower == "subtitle"
}

// Holds implements xmlread.Grammar: an element whose end tag is missing keeps
// the children that its vocabulary gives it, and any HTML.
func (x *xmlDecoder) Holds(parent, child *xmlread.Node) bool {
	if children, found := childNames[parent.Lower]; found && (parent.Lower != "category" || parent.Space.URI == nsITunes) &&
		(parent.Lower != "image" || parent.Space.ID == coreID) {
		return child.Space.ID == parent.Space.ID && strings.Contains(children, " "+child.Lower+" ")
	}
	switch {
	case parent.Space.URI == nsMedia && (parent.Lower == "group" || parent.Lower == "content"):
		return child.Space.URI == nsMedia && child.Lower != parent.Lower && child.Lower != "group"
	case parent.Lower == "liveitem":
		return child.Lower != "liveitem"
	case child.Lower == "title", child.Lower == "link", child.Lower == "source", child.Lower == "summary":
		return false // HTML has these too, but far more often they are the next field
	}
	return child.HTML != 0 && (child.Prefix == "" || child.Space.URI == nsXHTML)
}

var childNames = map[string]string{
	"image":              " url title link width height ",
	"textinput":          " title description name link ",
	"skiphours":          " hour ",
	"skipdays":           " day ",
	"author":             " name email uri url ",
	"contributor":        " name email uri url ",
	"owner":              " name email ",
	"category":           " category ",
	"chapters":           " chapter ",
	"alternateenclosure": " source integrity ",
	"value":              " valuerecipient valuetimesplit ",
	"valuetimesplit":     " valuerecipient remoteitem ",
	"podroll":            " remoteitem ",
	"publisher":          " remoteitem ",
}
