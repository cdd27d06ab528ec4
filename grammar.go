package anyfeed

import (
	"slices"

	"github.com/anyfeed-go/anyfeed/internal/xmlread"
)

// Namespace implements xmlread.Grammar.
func (x *xmlDecoder) Namespace(prefix string, uri []byte) xmlread.Namespace {
	space := lookupNamespace(prefix, uri)
	if space.ID == unknownID && space.URI == x.core || isAtom(space.URI) && x.feed.Format == FormatAtom {
		space.ID = coreID
	}
	return space
}

// Role implements xmlread.Grammar.
func (x *xmlDecoder) Role(n *xmlread.Node) xmlread.Role {
	switch n.Lower {
	case "item", "entry":
		if n.Space.ID == coreID || n.Prefix == "" && isAtom(n.Space.URI) || isAtom(n.Space.URI) && x.feed.Format == FormatAtom {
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
	return n.Space.ID == unknownID || n.Space.URI == nsAside || n.Lower == "description" || n.Lower == "subtitle"
}

// Holds implements xmlread.Grammar: an element whose end tag is missing keeps
// the children that its vocabulary gives it, and any HTML.
func (x *xmlDecoder) Holds(parent, child *xmlread.Node) bool {
	switch children := childNames[parent.Lower]; {
	case parent.Lower == "category" && parent.Space.URI != nsITunes, parent.Lower == "image" && parent.Space.ID != coreID:
		return false // only their namesakes have children
	case children != nil:
		return child.Space.ID == parent.Space.ID && slices.Contains(children, child.Lower)
	case parent.Space.URI == nsMedia && (parent.Lower == "group" || parent.Lower == "content"):
		return child.Space.URI == nsMedia && child.Lower != parent.Lower && child.Lower != "group"
	case parent.Lower == "liveitem":
		return child.Lower != "liveitem"
	case child.Lower == "title", child.Lower == "link", child.Lower == "source", child.Lower == "summary":
		return false // HTML has these too, but far more often they are the next field
	}
	return child.HTML != 0 && (child.Prefix == "" || child.Space.URI == nsXHTML)
}

var childNames = map[string][]string{
	"image":              {"url", "title", "link", "width", "height"},
	"textinput":          {"title", "description", "name", "link"},
	"skiphours":          {"hour"},
	"skipdays":           {"day"},
	"author":             {"name", "email", "uri", "url", "homepage"},
	"contributor":        {"name", "email", "uri", "url", "homepage"},
	"owner":              {"name", "email"},
	"category":           {"category"},
	"chapters":           {"chapter"},
	"alternateenclosure": {"source", "integrity"},
	"value":              {"valuerecipient", "valuetimesplit"},
	"valuetimesplit":     {"valuerecipient", "remoteitem"},
	"podroll":            {"remoteitem"},
	"publisher":          {"remoteitem"},
}

// MayBegin implements xmlread.Grammar. Before the first item, a field that a feed cannot have, or has already,
// shows that an item has begun. Two others would do harm as the feed's, and so are worth a look ahead.
func (x *xmlDecoder) MayBegin(n *xmlread.Node) xmlread.Likelihood {
	switch {
	case x.Input.Records()+x.skipped > 0, n.Space.ID == coreID && !x.feed.canTake(n.Lower):
		return xmlread.Likely
	case n.Space.URI != nsITunes:
	case n.Lower == "duration" || n.Lower == "episode" || n.Lower == "episodetype":
		return xmlread.Likely
	case n.Lower == "explicit" || n.Lower == "block":
		return xmlread.Either
	}
	return xmlread.Unlikely
}

// canTake reports whether a core element of this name could be the feed's next.
func (f *feedDraft) canTake(name string) bool {
	switch name {
	case "guid", "enclosure", "summary", "content", "published":
		return false
	case "title":
		return f.Title == "" && f.Atom.Title.Value == ""
	case "id":
		return f.Atom.ID.Value == ""
	case "link":
		return f.Link == ""
	case "description":
		return f.Description == ""
	case "pubdate":
		return f.Published.IsZero()
	}
	return true
}

// NamesRecord implements xmlread.Grammar.
func (x *xmlDecoder) NamesRecord(name []byte) bool {
	return string(name) == "item" || string(name) == "entry"
}

// NamesOnce implements xmlread.Grammar.
func (x *xmlDecoder) NamesOnce(name []byte) bool {
	switch string(name) {
	case "title", "guid", "id", "description", "summary", "pubdate", "published", "updated", "enclosure":
		return true
	case "link":
		return x.feed.Format != FormatAtom
	}
	return false
}

// NamesKey implements xmlread.Grammar. Atom has too few: an entry repeats its title and id in its source.
func (x *xmlDecoder) NamesKey(name string) bool {
	return (name == "title" || name == "guid" || name == "enclosure") && !x.feed.canTake(name)
}

// hasItemField reports whether an element has a name, text or media of its own, as any real item does.
func (x *xmlDecoder) hasItemField(n *xmlread.Node) bool {
	for child := range x.xml.Children(n) {
		if child.Space.ID == coreID && x.NamesOnce([]byte(child.Lower)) || child.Lower == "title" || child.Lower == "encoded" || child.Lower == "content" {
			return true
		}
	}
	return false
}
