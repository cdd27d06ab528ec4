package opml

import (
	"encoding/xml"
	"io"
	"maps"
	"slices"
	"strings"
	"time"

	"github.com/anyfeed-go/anyfeed"
	"github.com/anyfeed-go/anyfeed/internal/xmlwrite"
)

// Write writes the list as OPML 2.0 in UTF-8, one outline to a line. The output is well-formed whatever the strings hold.
// It returns the writer's error, or one for outlines that nest deeper than Parse reads.
func Write(w io.Writer, list *List) error {
	return xmlwrite.Document(w, namespaces(list.Prefixes), func(out *xmlwrite.Writer) {
		(&writer{Writer: out}).list(list)
	})
}

// maxPrefixes bounds the search for a namespace. Any further ones get a prefix such as "ns1".
const maxPrefixes = 64

// namespaces returns those of the prefixes that XML allows, and that clash with no other.
func namespaces(prefixes map[string]string) (known []*xmlwrite.Namespace) {
	for _, uri := range slices.Sorted(maps.Keys(prefixes)) {
		prefix := prefixes[uri]
		isReserved := strings.HasPrefix(strings.ToLower(prefix), "xml") || strings.TrimRight(prefix, "0123456789") == "ns" && prefix != "ns"
		isTaken := slices.ContainsFunc(known, func(n *xmlwrite.Namespace) bool { return n.Prefix == prefix })
		if prefix == xmlwrite.Name(prefix) && !isReserved && !isTaken && len(known) < maxPrefixes {
			known = append(known, &xmlwrite.Namespace{Prefix: prefix, URI: uri})
		}
	}
	return known
}

type writer struct {
	*xmlwrite.Writer
	scratch []xml.Attr
}

func (w *writer) list(l *List) {
	w.Start(nil, "opml")
	w.Attr("version", "2.0")
	w.attrs(l.Root.Attrs, func(name string) bool { return name == "version" })

	w.Start(nil, "head")
	w.attrs(l.Head.Attrs, nil)
	w.field("title", l.Title)
	w.date("dateCreated", l.Created)
	w.date("dateModified", l.Modified)
	w.field("ownerName", l.OwnerName)
	w.field("ownerEmail", l.OwnerEmail)
	w.elements(l.Head.Elements)
	w.End()

	w.Start(nil, "body")
	w.attrs(l.Body.Attrs, nil)
	w.outlines(l.Outlines)
	w.elements(l.Body.Elements)
	w.End()

	w.elements(l.Root.Elements)
	w.End()
}

func (w *writer) field(name, text string) {
	if text != "" {
		w.Leaf(nil, name, text)
	}
}

func (w *writer) date(name string, t time.Time) {
	if !t.IsZero() {
		w.field(name, t.UTC().Format("Mon, 02 Jan 2006 15:04:05 GMT"))
	}
}

func (w *writer) outlines(outlines []*Outline) {
	for _, o := range outlines {
		if o != nil && w.Err() == nil {
			w.outline(*o)
		}
	}
}

func (w *writer) outline(o Outline) {
	o.complete()
	w.Start(nil, "outline")
	w.Attr("text", o.Text) // required, even if empty
	w.optional("title", o.Title)
	w.optional("type", o.Type)
	w.optional("xmlUrl", o.FeedURL)
	w.optional("htmlUrl", o.SiteURL)
	w.optional("description", o.Description)
	w.optional("category", o.Category)
	w.attrs(o.Attrs, func(name string) bool { return o.field(name) != nil })
	w.outlines(o.Outlines)
	w.elements(o.Elements)
	w.End()
}

func (w *writer) optional(name, value string) {
	if value != "" {
		w.Attr(name, value)
	}
}

// attrs leaves out those whose lower-case name is taken, since a name may come only once.
func (w *writer) attrs(attrs []Attr, isTaken func(name string) bool) {
	if len(attrs) == 0 {
		return
	}
	w.scratch = appendXMLAttrs(w.scratch[:0], attrs)
	w.Attrs(slices.DeleteFunc(w.scratch, func(attr xml.Attr) bool {
		return isTaken != nil && w.Lookup(attr.Name.Space) == nil && isTaken(strings.ToLower(attr.Name.Local))
	}))
}

func appendXMLAttrs(dst []xml.Attr, attrs []Attr) []xml.Attr {
	for _, attr := range attrs {
		dst = append(dst, xml.Attr{Name: xml.Name{Space: attr.Space, Local: attr.Name}, Value: attr.Value})
	}
	return dst
}

func (w *writer) elements(elements anyfeed.Elements) {
	for _, e := range elements {
		if e != nil && w.Err() == nil {
			w.element(e)
		}
	}
}

func (w *writer) element(e *anyfeed.Element) {
	w.Start(w.Lookup(e.Name.Space), xmlwrite.Name(e.Name.Local))
	w.Attrs(e.Attrs)
	w.Verbatim()
	w.Text(e.Text)
	for _, child := range e.Children {
		if child != nil && w.Err() == nil {
			w.element(child)
			w.Text(child.Tail)
		}
	}
	w.End()
}
