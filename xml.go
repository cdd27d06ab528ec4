package anyfeed

import (
	"github.com/anyfeed-go/anyfeed/internal/damage"
	"github.com/anyfeed-go/anyfeed/internal/kit"
	"github.com/anyfeed-go/anyfeed/internal/xmlread"
)

// xmlDecoder walks an RSS or Atom document, and hands each element to its namespace's reader.
type xmlDecoder struct {
	*document
	xml               *xmlread.Reader
	scopes            []*kit.Scope // those of the document and the open containers
	core              string       // a namespace that the core elements were put in
	isRDF, hasChannel bool
	isProven          bool // the root is RSS or Atom beyond doubt, even if it turns out to be empty
	afterUnclosed     bool // the last element was an item without its end tag
	listDepth         int  // the depth of the container that holds the items
}

func newXMLDecoder(d *document) *xmlDecoder {
	x := &xmlDecoder{document: d, scopes: append(make([]*kit.Scope, 0, 4), d.Root()), listDepth: 1}
	x.xml = d.ReadXML(x)
	if x.xml.Patient = d.isPatient(); d.stopAfter >= 0 {
		x.xml.Wanted = max(d.stopAfter, 1) // the first item is read to know that there is one
	}
	if d.known != nil {
		x.xml.Known = d.isKnown
	}
	return x
}

func (x *xmlDecoder) begin(node *xmlread.Node) {
	root := kit.NewElement(x.Root(), node)
	x.identify(root)
	if x.known != nil {
		for entity := range x.xml.Entities() {
			x.noteContext([]byte(entity))
		}
	}
	if !x.isRDF {
		x.adoptNamespace(node)
	}
	if node.Lower == "entry" {
		x.xml.RereadRoot(node)
		return
	}
	x.enter(node, root)
}

// adoptNamespace makes the namespace of the root or channel the core one, whatever it is.
func (x *xmlDecoder) adoptNamespace(node *xmlread.Node) {
	if node.Space.ID == unknownID {
		x.core = node.Space.URI
	}
	node.Space.ID = coreID
}

func (x *xmlDecoder) enter(node *xmlread.Node, container element) {
	x.noteContext(x.xml.StartTag(node))
	depth := max(x.xml.Depth(), 1)
	x.scopes = append(x.scopes[:min(depth, len(x.scopes))], container.Scope)
	kit.Keep(&x.feed.lang, container.Lang())
	if container.Name() != "channel" {
		return
	}
	x.hasChannel = true
	x.adoptNamespace(node)
	kit.Keep(&x.feed.Format, FormatRSS)
	kit.Keep(&x.feed.ID, container.AttrIn(nsRDF, "about").Verbatim())
	if x.isRDF {
		kit.Keep(&x.feed.Version, "1.0")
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
	if node.Role == xmlread.Container && !node.ClosesItself() {
		depth--
	}
	e := kit.NewElement(x.scopeAt(depth), node)
	switch {
	case x.isMistypedEndTag(node):
		x.Input.DropRecord()
		for field := range x.xml.Children(node) {
			x.readField(field, kit.NewElement(e.Scope, field))
		}
	case node.Role == xmlread.Record:
		kit.Keep(&x.feed.Format, FormatRSS)
		if depth > 0 {
			x.listDepth = depth
		} else if len(x.scopes) > 1 {
			x.Warn(damage.CodeEndTag, node.Offset(), func() string { return "the root element ended before this item" })
		}
		if node.Skipped {
			x.skipItem()
			break
		}
		item = x.readItem(e.Scope, node.Offset(), func(it *itemDraft) { it.readXML(e) })
		x.noteDigest(item, x.xml.StandsAlone(node))
		return item, true
	case node.Role == xmlread.Plain:
		x.readField(node, e)
	case isFeedRoot(node) && depth <= 0:
		x.Damage(damage.StrayText, node.Offset(), x.xml.StartTag(node)) // a second document
		x.Input.Drain()
		return nil, false
	default:
		x.enter(node, e)
	}
	return nil, true
}

// isMistypedEndTag reports whether node is no item, but <item> typed for </item>. It must be shown each node in turn.
func (x *xmlDecoder) isMistypedEndTag(node *xmlread.Node) bool {
	followsUnclosed, isUnclosed := x.afterUnclosed, node.Role == xmlread.Record && node.Unclosed
	x.afterUnclosed = isUnclosed
	return isUnclosed && (!x.xml.HasChildren(node) || followsUnclosed && !x.hasItemField(node))
}

// readField reads one of the feed's own fields.
func (x *xmlDecoder) readField(node *xmlread.Node, e element) {
	x.feedChanged = true
	// The links to other pages may change at every poll, and are no base.
	if rel := e.Attr("rel"); x.known != nil && bearsOnItems(node.Lower) && !rel.Is("next") && !rel.Is("prev-archive") && !rel.Is("last") {
		x.noteContext(x.xml.Source(node))
	}
	e.Offer(x.feed.read)
}

// scopeAt returns the scope inside so many containers. What follows an early end of the root keeps that of the list of items.
func (x *xmlDecoder) scopeAt(depth int) *kit.Scope {
	if depth <= 0 {
		depth = x.listDepth
	}
	return x.scopes[min(depth, len(x.scopes)-1)]
}

func (x *xmlDecoder) checkEnd() {
	switch end := len(x.Input.Buf); {
	case x.feed.Format == "":
		x.refuse("RDF without an RSS channel")
	case x.xml.CutRecord() || x.xml.Depth() >= x.listDepth:
		x.truncate()
	case !x.isProven && !x.hasChannel && x.items+x.skipped == 0 && x.feed.Atom.Title.Value+x.feed.Atom.ID.Value == "":
		x.refuse("XML whose root has neither a channel, a title nor an item")
	case x.xml.Depth() > 0:
		x.Warn(damage.CodeEndTag, end, func() string { return "the root element has no end tag" })
	}
}
