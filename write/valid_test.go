package write_test

import (
	"encoding/json"
	"encoding/xml"
	"errors"
	"fmt"
	"io"
	"regexp"
	"slices"
	"strings"
	"testing"
	"time"
	"unicode/utf8"

	"github.com/stretchr/testify/assert"

	"github.com/anyfeed-go/anyfeed"
)

// node is an element, named with its prefix.
type node struct {
	name, text string
	attrs      map[string]string
	children   []*node
}

func (n *node) all(name string) (found []*node) {
	for _, child := range n.children {
		if child.name == name {
			found = append(found, child)
		}
	}
	return found
}

func (n *node) hasLink(rel string) bool {
	return slices.ContainsFunc(n.all("link"), func(link *node) bool { return link.attrs["rel"] == rel })
}

// validator judges a document by the specifications, with none of anyfeed's code.
type validator struct {
	faults []string
	// keepsIDs allows an Atom id that is no IRI, which a feed had when it was read.
	keepsIDs bool
}

func (v *validator) require(ok bool, fault string, args ...any) {
	if !ok {
		v.faults = append(v.faults, fmt.Sprintf(fault, args...))
	}
}

func faults(document string, format anyfeed.Format, keepsIDs bool) []string {
	v := validator{keepsIDs: keepsIDs}
	v.require(utf8.ValidString(document), "invalid UTF-8")
	if format == anyfeed.FormatJSON {
		v.json(document)
	} else if root := v.tree(document); root != nil && format == anyfeed.FormatRSS {
		v.rss(root)
	} else if root != nil {
		v.atom(root)
	}
	return v.faults
}

func (v *validator) tree(document string) *node {
	for decoder := xml.NewDecoder(strings.NewReader(document)); ; {
		if _, err := decoder.Token(); errors.Is(err, io.EOF) {
			break
		} else if err != nil {
			v.require(false, "%v", err)
			return nil
		}
	}
	open, prefixes := []*node{{}}, map[string]bool{"": true, "xml": true, "xmlns": true}
	qualified := func(name xml.Name) string {
		v.require(prefixes[name.Space], "the prefix %s is not declared on the root", name.Space)
		return strings.TrimPrefix(name.Space+":"+name.Local, ":")
	}
	for decoder := xml.NewDecoder(strings.NewReader(document)); ; {
		token, _ := decoder.RawToken()
		switch parent := open[len(open)-1]; token := token.(type) {
		case nil:
			return open[0].children[0]
		case xml.StartElement:
			n := &node{name: qualified(token.Name), attrs: map[string]string{}}
			for _, attr := range token.Attr {
				_, repeats := n.attrs[qualified(attr.Name)]
				v.require(!repeats, "%s has %s twice", n.name, attr.Name.Local)
				if n.attrs[qualified(attr.Name)] = attr.Value; attr.Name.Space == "xmlns" {
					v.require(len(open) == 1, "%s is declared below the root", attr.Name.Local)
					prefixes[attr.Name.Local] = true
				}
			}
			parent.children, open = append(parent.children, n), append(open, n)
		case xml.EndElement:
			open = open[:len(open)-1]
		case xml.CharData:
			parent.text += string(token)
		}
	}
}

func (v *validator) count(n *node, least int, names string) {
	for name := range strings.FieldsSeq(names) {
		count := len(n.all(name))
		v.require(count >= least && count <= 1, "%s has %d of %s", n.name, count, name)
	}
}

func (v *validator) texts(n *node, names string, isValid func(string) bool) {
	for name := range strings.FieldsSeq(names) {
		for _, child := range n.all(name) {
			v.require(isValid(child.text), "%s is %q", name, child.text)
		}
	}
}

func isTime(layout string) func(string) bool {
	return func(text string) bool {
		t, err := time.Parse(layout, text)
		return err == nil && !t.IsZero()
	}
}

var (
	isMailbox = regexp.MustCompile(`(?s)^[^ ]+@[^ ]+( \(.*\))?$`).MatchString
	isIRI     = regexp.MustCompile(`^[a-zA-Z][a-zA-Z0-9+.-]*:[^\s<>"]*$`).MatchString
	isWebURL  = regexp.MustCompile(`^(?i)https?://`).MatchString
	isNumber  = regexp.MustCompile(`^\d+$`).MatchString
	isFlag    = regexp.MustCompile(`^(true|false)$`).MatchString
)

func (v *validator) rss(root *node) {
	v.require(root.name == "rss" && root.attrs["version"] == "2.0" && len(root.children) == 1, "the root is wrong")
	channel := root.children[0]
	v.count(channel, 1, "title link description")
	v.count(channel, 0, "language copyright pubDate lastBuildDate generator image ttl managingEditor webMaster")
	for _, image := range channel.all("image") {
		v.count(image, 1, "url title link")
	}
	for _, n := range append(channel.all("item"), channel) {
		v.count(n, 0, "itunes:explicit itunes:image itunes:author itunes:summary")
		v.texts(n, "pubDate lastBuildDate", isTime(time.RFC1123Z))
		v.texts(n, "managingEditor webMaster", isMailbox)
		v.texts(n, "itunes:explicit", isFlag)
	}
	for _, item := range channel.all("item") {
		v.count(item, 1, "guid")
		v.count(item, 0, "title link description pubDate author comments source content:encoded itunes:duration")
		v.require(item.all("title") != nil || item.all("description") != nil, "an item has no title or description")
		v.texts(item, "author", isMailbox)
		for _, guid := range item.all("guid") {
			v.require(guid.attrs["isPermaLink"] == "false" || isWebURL(guid.text), "the permalink %q is no URL", guid.text)
		}
		for _, e := range item.all("enclosure") {
			v.require(isNumber(e.attrs["length"]) && strings.Contains(e.attrs["type"], "/"), "an enclosure is %v", e.attrs)
		}
	}
}

func (v *validator) atom(feed *node) {
	v.require(feed.name == "feed" && feed.attrs["xmlns"] == "http://www.w3.org/2005/Atom", "the root is wrong")
	for _, n := range append(feed.all("entry"), feed) {
		v.count(n, 1, "id title updated")
		v.count(n, 0, "published summary content rights source subtitle icon logo generator")
		v.texts(n, "updated published", isTime(time.RFC3339))
		v.texts(n, "id", func(id string) bool { return v.keepsIDs || isIRI(id) })
		for _, person := range slices.Concat(n.all("author"), n.all("contributor")) {
			v.count(person, 1, "name")
		}
	}
	for _, entry := range feed.all("entry") {
		hasAuthor := func(n *node) bool { return n.all("author") != nil }
		v.require(hasAuthor(feed) || hasAuthor(entry) || slices.ContainsFunc(entry.all("source"), hasAuthor), "an entry has no author")
		v.require(entry.all("content") != nil || entry.hasLink("alternate"), "an entry has no content or link")
	}
}

func (v *validator) json(document string) {
	var feed struct {
		Version string
		Title   *string
		Items   []struct {
			ID          *string
			HTML        *string    `json:"content_html"`
			Text        *string    `json:"content_text"`
			Published   *time.Time `json:"date_published"`
			Attachments []struct {
				URL  *string
				Type string `json:"mime_type"`
			}
		}
	}
	err := json.Unmarshal([]byte(document), &feed)
	v.require(err == nil, "%v", err)
	v.require(feed.Version == "https://jsonfeed.org/version/1.1" && feed.Title != nil && feed.Items != nil, "the feed lacks a key")
	for _, item := range feed.Items {
		v.require(item.ID != nil && (item.HTML != nil || item.Text != nil), "an item lacks a key")
		for _, attachment := range item.Attachments {
			v.require(attachment.URL != nil && strings.Contains(attachment.Type, "/"), "an attachment lacks a key")
		}
	}
}

func TestValidatorFindsFaults(t *testing.T) {
	assert.Len(t, faults(`<rss version="2.0"><channel><title/><title/><link/><description/><item><itunes:explicit>no</itunes:explicit>
		<guid>1</guid><author>Jo</author><pubDate>2024-01-01</pubDate><enclosure url="a"/></item></channel></rss>`, anyfeed.FormatRSS, false), 8)
	assert.Len(t, faults(`<feed xmlns="http://www.w3.org/2005/Atom"><id>1</id><entry/></feed>`, anyfeed.FormatAtom, false), 8)
	assert.Len(t, faults(`{"items": [{"attachments": [{}]}]}`, anyfeed.FormatJSON, false), 3)
	assert.Len(t, faults(`<a>&</a>`, anyfeed.FormatRSS, false), 1)
}
