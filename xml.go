package anyfeed

import (
	"github.com/anyfeed-go/anyfeed/internal/damage"
	"github.com/anyfeed-go/anyfeed/internal/xmlread"
)

// xmlDecoder walks an RSS or Atom document, and hands each element to its namespace's reader.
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
		x.damage(damage.StrayText, node.Offset(), x.xml.StartTag(node)) // a second document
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
	if fallBack(&it.ID, it.atom.id); it.ID == "" {
		it.ID = e.attrIn(nsRDF, "about").or(e.attr("about")).string()
	}
	if it.ID == "" {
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
