package opml

import (
	"errors"
	"fmt"
	"io"
	"strings"

	"github.com/anyfeed-go/anyfeed"
	"github.com/anyfeed-go/anyfeed/internal/budget"
	"github.com/anyfeed-go/anyfeed/internal/damage"
	"github.com/anyfeed-go/anyfeed/internal/dates"
	"github.com/anyfeed-go/anyfeed/internal/kit"
	"github.com/anyfeed-go/anyfeed/internal/sniff"
	"github.com/anyfeed-go/anyfeed/internal/source"
	"github.com/anyfeed-go/anyfeed/internal/xmlread"
)

// ErrNotOPML is wrapped by the error for input that is no list. The message says what it is instead.
var ErrNotOPML = errors.New("not an OPML list")

// Parse reads a list of any OPML version, well-formed or not. With an error it returns no list.
// It has the default [anyfeed.Limits], where Items counts the feeds.
// An error wraps [ErrNotOPML] or [anyfeed.ErrLimit], or is the reader's own.
func Parse(r io.Reader) (*List, error) {
	return parse(r, anyfeed.Limits{Bytes: budget.DefaultBytes, Items: budget.DefaultItems, Depth: budget.DefaultDepth, Memory: budget.DefaultMemory})
}

// parser is the state of one parse.
type parser struct {
	kit.Document
	xml  *xmlread.Reader
	list *List

	core    string      // a namespace that OPML's elements were put in
	open    []container // the root first
	depth   int         // how many containers are around the latest start tag
	hasBody bool
	places  dates.Places

	entries     []entry
	ends        int // the outlines that have ended since the last entry
	missingEnds int // the outlines that lack their end tag
}

// container is an element whose children are read one by one.
type container struct {
	extra     *Extra
	isOutline bool
}

var parsers source.Pool[parser]

func parse(r io.Reader, limits anyfeed.Limits) (*List, error) {
	p := parsers.Get()
	defer p.close()
	p.Open(r, "", "", budget.Limits{Bytes: limits.Bytes, Memory: limits.Memory, Depth: limits.Depth}, nil)
	p.Input.Report, p.list = p.report, new(List)
	p.xml = p.ReadXML(p)

	if root := p.findRoot(); root == nil {
		p.refuse()
	} else {
		for node := root; node != nil; node = p.xml.Next() {
			p.read(node)
		}
		p.checkEnd()
		p.finish(limits.Items)
	}
	if err := p.Input.Err(); err != nil {
		return nil, err
	}
	return p.list, nil
}

func (p *parser) close() {
	p.Close()
	*p = parser{Document: p.Document}
	parsers.Put(p)
}

// findRoot opens the opml element, or the first outline of a piece that was copied out of a list.
func (p *parser) findRoot() *xmlread.Node {
	if p.Input.HasPrefixFold(p.Input.SkipSpace(0), "{") {
		return nil // JSON, whatever its strings hold
	}
	root, _ := p.xml.FindRoot(func(n *xmlread.Node) bool { return n.Lower == "opml" || n.Lower == "outline" && n.Prefix == "" })
	if root != nil {
		p.core, root.Space.URI = root.Space.URI, ""
	}
	return root
}

func (p *parser) refuse() {
	input := sniff.Input(p.Input, anyfeed.Detect)
	input.Start = "" // plain text may well start with a private URL
	p.Input.Fail(&sniff.Refusal{Kind: ErrNotOPML, Input: input})
}

func (p *parser) checkEnd() {
	switch depth, end := p.xml.Depth(), len(p.Input.Buf); {
	case depth == 0:
	case depth == 1 && p.hasBody:
		p.warn(damage.CodeEndTag, end, "the root element has no end tag")
	default:
		p.list.Truncated = true
		p.warn(damage.CodeTruncated, end, "the document is cut off, so feeds may be missing")
	}
}

// finish makes the tree of outlines, now that all of them are known.
func (p *parser) finish(maxFeeds int) {
	if p.Input.Err() != nil {
		return
	}
	if adoptLinks(p.entries) {
		p.warnAt(damage.CodeValue, p.entries[0].line, func() string {
			return "no outline has an xmlUrl and most links look like feeds, so all links were taken for feeds"
		})
	}
	closeFeeds(p.entries, p.missingEnds)
	var depth int
	p.list.Outlines, depth = nest(p.entries)
	p.Input.Nest(depth + 2) // inside opml and body, as it is written

	feeds := 0
	for _, e := range p.entries {
		if e.outline.complete(); e.outline.FeedURL != "" {
			feeds++
			p.checkAddress(e)
		}
	}
	if feeds > maxFeeds {
		p.Input.Fail(fmt.Errorf("%w: Limits.Items: the list has more feeds than %d", anyfeed.ErrLimit, maxFeeds))
	}
	p.chargeFolders()
	for _, w := range p.Warnings().List() {
		p.list.Warnings = append(p.list.Warnings, anyfeed.Warning{Code: anyfeed.WarningCode(w.Code), Message: w.Message, Line: w.Line})
	}
}

// chargeFolders bounds what Subscriptions returns, where each feed repeats its folders.
func (p *parser) chargeFolders() {
	const stringSize = 16
	p.list.eachFeed(func(o *Outline, folders []string) {
		if p.Input.Err() != nil {
			return
		}
		size := 2 * stringSize * strings.Count(o.Category, "/")
		for _, name := range folders {
			size += stringSize + len(name)
		}
		p.Input.Expand(size)
	})
}
