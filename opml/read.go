package opml

import (
	"encoding/xml"
	"strings"
	"time"

	"github.com/anyfeed-go/anyfeed"
	"github.com/anyfeed-go/anyfeed/internal/damage"
	"github.com/anyfeed-go/anyfeed/internal/dates"
	"github.com/anyfeed-go/anyfeed/internal/kit"
	"github.com/anyfeed-go/anyfeed/internal/urlref"
	"github.com/anyfeed-go/anyfeed/internal/xmlread"
)

// read takes what the reader returns: the start tag of a container, or any other element whole.
func (p *parser) read(n *xmlread.Node) {
	if n.Role != xmlread.Container {
		p.leave(p.xml.Depth())
		p.readWhole(n)
		return
	}
	p.leave(p.depth)
	p.enter(n, p.xml.Depth() > p.depth)
}

// leave notes that the containers past this depth have ended.
func (p *parser) leave(depth int) {
	for ; len(p.open) > depth; p.open = p.open[:len(p.open)-1] {
		if p.open[len(p.open)-1].isOutline {
			p.ends++
		}
	}
}

// enter reads the start tag of one of OPML's four elements.
func (p *parser) enter(n *xmlread.Node, staysOpen bool) {
	var c container
	switch n.Lower {
	case "outline":
		c = container{&p.readOutline(n, staysOpen).Extra, true}
	case "head":
		c.extra = &p.list.Head
	case "body":
		c.extra, p.hasBody = &p.list.Body, true
	default:
		c.extra = &p.list.Root
	}
	if !c.isOutline {
		for attr := range p.xml.Attrs(n) {
			if c.extra != &p.list.Root || attr.URI != "" || attr.Lower != "version" {
				p.keepAttr(c.extra, attr)
			}
		}
	}
	if staysOpen {
		p.open = append(p.open, c)
	}
}

func (p *parser) readOutline(n *xmlread.Node, staysOpen bool) *Outline {
	s := p.Root()
	return kit.Record(&p.Document, true, func() *Outline {
		o := kit.New[Outline](s)
		for attr := range p.xml.Attrs(n) {
			switch field := o.field(attr.Lower); {
			case field == nil || attr.URI != "":
				p.keepAttr(&o.Extra, attr)
			case *field == "":
				*field = s.Value(attr.Value).Verbatim()
			}
		}
		o.FeedURL, o.SiteURL = p.unwrap(n, "xmlurl", o.FeedURL), p.unwrap(n, "htmlurl", o.SiteURL)
		kit.Add(s, &p.entries, entry{outline: o, line: p.Input.Line(n.Offset()), endsBefore: p.ends, staysOpen: staysOpen})
		p.ends = 0
		return o
	})
}

// unwrap joins a URL that an editor has broken over lines, which XML reads as spaces.
func (p *parser) unwrap(n *xmlread.Node, name, url string) string {
	if strings.Contains(url, " ") {
		if written := p.xml.Attr(n, "", name); len(written) > 0 {
			return urlref.Clean(string(written))
		}
	}
	return url
}

func (p *parser) keepAttr(extra *Extra, attr xmlread.Attr) {
	p.notePrefix(attr.URI, attr.Prefix)
	s := p.Root()
	p.Input.Charge(len(attr.Value))
	kit.Add(s, &extra.Attrs, Attr{Space: kit.Share(s, attr.URI), Name: kit.Share(s, attr.Local), Value: string(attr.Value)})
}

func (p *parser) notePrefix(uri, prefix string) {
	if uri == "" || prefix == "" || uri == nsXML || p.list.Prefixes[uri] != "" || len(p.list.Prefixes) == maxPrefixes {
		return
	}
	if p.list.Prefixes == nil {
		p.list.Prefixes = map[string]string{}
	}
	p.list.Prefixes[uri] = prefix
}

// readWhole reads an element that comes with its children. OPML's own come so only from inside another element.
func (p *parser) readWhole(n *xmlread.Node) {
	extra := &p.list.Root
	if len(p.open) > 0 {
		extra = p.open[len(p.open)-1].extra
	}
	switch depth := len(p.open); {
	case structureName(n) != "":
		p.enter(n, p.xml.HasChildren(n))
		p.readChildren(n)
		p.leave(depth)
	case n.Space.URI == "" && p.holdsOutline(n):
		p.readChildren(n) // a wrapper of somebody's own must not hide feeds
	case n.Space.URI == "" && (extra == &p.list.Head || extra == &p.list.Root) && p.readHeadField(n):
	default:
		kit.Add(p.Root(), &extra.Elements, p.copyElement(n))
	}
}

func (p *parser) readChildren(n *xmlread.Node) {
	for child := p.xml.FirstChild(n); child != nil && p.Input.Err() == nil; child = p.xml.NextChild(n, child) {
		p.readWhole(child)
	}
}

// holdsOutline reports whether n has an outline among its descendants. Wrappers nest, so its work is charged.
func (p *parser) holdsOutline(n *xmlread.Node) bool {
	const step = 16
	for child := range p.xml.Children(n) {
		if structureName(child) == "outline" || p.Input.Expand(step) && p.holdsOutline(child) {
			return true
		}
	}
	return false
}

// readHeadField reports whether the element is dealt with. One that is not is kept as it is.
func (p *parser) readHeadField(n *xmlread.Node) bool {
	l, e := p.list, kit.NewElement(p.Root(), n)
	switch e.Name() {
	case "title":
		return kit.Keep(&l.Title, e.Text().LiteralLine())
	case "ownername":
		return kit.Keep(&l.OwnerName, e.Text().LiteralLine())
	case "owneremail":
		return kit.Keep(&l.OwnerEmail, e.Text().LiteralLine())
	case "datecreated":
		return p.readDate(&l.Created, n)
	case "datemodified":
		return p.readDate(&l.Modified, n)
	}
	return false
}

func (p *parser) readDate(field *time.Time, n *xmlread.Node) bool {
	text := p.xml.Text(n)
	if len(text) == 0 {
		return true
	}
	date := dates.Parse(text, &p.places)
	if date.Problem != "" {
		code := damage.Code(damage.CodeDate)
		if date.Problem == dates.UnknownZone {
			code = damage.CodeZone
		}
		p.Warn(code, n.Offset(), func() string { return n.Local + quote(string(text)) + " " + string(date.Problem) })
	}
	return !date.Time.IsZero() && kit.Keep(field, date.Time.Truncate(time.Second)) // OPML's dates have no fractions
}

func (p *parser) copyElement(n *xmlread.Node) *anyfeed.Element {
	s := p.Root()
	out := kit.New[anyfeed.Element](s)
	out.Name = xml.Name{Space: kit.Share(s, n.Space.URI), Local: kit.Share(s, n.Local)}
	p.notePrefix(n.Space.URI, n.Prefix)
	var own Extra
	for attr := range p.xml.Attrs(n) {
		p.keepAttr(&own, attr)
	}
	out.Attrs = appendXMLAttrs(nil, own.Attrs)

	child := p.xml.FirstChild(n) // Content visits the same children, but keeps their nodes to itself
	out.Text = kit.NewElement(s, n).Content(func(_ kit.Element, tail string) {
		copied := p.copyElement(child)
		copied.Tail, child = tail, p.xml.NextChild(n, child)
		kit.Add(s, &out.Children, copied)
	})
	return out
}
