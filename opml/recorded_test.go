package opml_test

import (
	"bytes"
	"cmp"
	"encoding/xml"
	"html"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"golang.org/x/net/html/charset"

	"github.com/anyfeed-go/anyfeed/internal/corpus"
	"github.com/anyfeed-go/anyfeed/internal/corpus/corpustest"
)

// miscounted is how far a list's subscriptions are from its count of xmlUrl attributes.
var miscounted = map[string]int{
	"liferea-default-bg.opml": -2, "liferea-default-he.opml": -2, // saved searches
	"newsboat-test-pipes.opml": -1, "snownews.opml": -460, // commands, and a saved search
	"list-digitalpodcast.opml": 50, // links
}

var namesInHTML = map[string]string{
	"http://weblogs.asp.net/dbarrow/rss.aspx":        "Damian Barrow's Blog",
	"http://weblogs.asp.net/stefan_gossner/rss.aspx": "Stefan Goßner Escalation Engineer for MCMS</font", // cut short in the file
}

func TestRecordedLists(t *testing.T) {
	for file, data := range corpustest.Files(t, "..", corpus.OPML) {
		t.Run(file.Name, func(t *testing.T) {
			list := parse(t, string(data))
			count, err := strconv.Atoi(file.Facts["feeds"])
			require.NoError(t, err)
			require.Len(t, list.Subscriptions(), count+miscounted[file.Name])
			assert.False(t, list.Truncated)
			requireRoundTrip(t, list)

			if file.Facts["well_formed"] == "no" {
				data = mend(data)
			}
			original := strictTree(t, data)
			if miscounted[file.Name] <= 0 {
				var got []string
				for _, s := range list.Subscriptions() {
					got = append(got, strings.Join(append(s.Folders, s.Title, s.URL), " | "))
				}
				assert.Equal(t, original.feeds(nil), got)
			}
			assertKept(t, original, strictTree(t, []byte(write(t, list))))
		})
	}
}

// The ill-formed lists have all their outlines' attributes among these, so a value ends where the next of them begins.
var looseValue = regexp.MustCompile(`(?s)="(.*?)"(\s+(?:text|title|description|xmlUrl|htmlUrl|type)\b|\s*/>|>\s*\n)`)

// mend makes the ill-formed lists well-formed, in a way that shares nothing with the parser.
func mend(data []byte) []byte {
	root := max(bytes.Index(data, []byte("<opml")), 0)
	return looseValue.ReplaceAllFunc(data[root:], func(match []byte) []byte {
		parts := looseValue.FindSubmatch(match)
		value := strings.ReplaceAll(string(parts[1]), "&lang=", "&amp;lang=")
		return []byte(`="` + html.EscapeString(html.UnescapeString(value)) + `"` + string(parts[2]))
	})
}

// node is an element as encoding/xml reads it.
type node struct {
	XMLName  xml.Name
	Attrs    []xml.Attr `xml:",any,attr"`
	Children []node     `xml:",any"`
}

func strictTree(t *testing.T, data []byte) (root node) {
	decoder := xml.NewDecoder(bytes.NewReader(data))
	decoder.CharsetReader = charset.NewReaderLabel
	require.NoError(t, decoder.Decode(&root))
	return root
}

func fold(text string) string {
	return strings.TrimSpace(strings.Join(strings.FieldsFunc(text, func(char rune) bool { return char <= ' ' }), " "))
}

func (n node) attr(name xml.Name) string {
	if i := slices.IndexFunc(n.Attrs, func(attr xml.Attr) bool { return attr.Name == name }); i >= 0 {
		return fold(n.Attrs[i].Value)
	}
	return ""
}

func (n node) feeds(folders []string) (all []string) {
	attr := func(name string) string { return n.attr(xml.Name{Local: name}) }
	name := fold(html.UnescapeString(cmp.Or(attr("title"), attr("text"))))
	name = cmp.Or(namesInHTML[attr("xmlUrl")], name)
	switch url := strings.ReplaceAll(attr("xmlUrl"), "&amp;", "&"); {
	case strings.HasPrefix(strings.ToLower(url), "http"):
		if tag, _, _ := strings.Cut(attr("category"), ","); folders == nil && tag != "" {
			folders = []string{tag}
		}
		return []string{strings.Join(append(slices.Clone(folders), name, url), " | ")}
	case name != "" && name != "feeds":
		folders = append(slices.Clone(folders), name)
	}
	for _, child := range n.Children {
		all = append(all, child.feeds(folders)...)
	}
	return all
}

// assertKept expects each element and attribute of the original in what was written.
func assertKept(t *testing.T, original, written node) {
	for _, attr := range original.Attrs {
		isRewritten := attr.Name.Space == "xmlns" || original.XMLName.Local == "opml" || attr.Name.Local == "type" && (attr.Value == "rss" || attr.Value == "link")
		if want := fold(attr.Value); want != "" && !isRewritten {
			assert.Equal(t, want, written.attr(attr.Name), attr.Name)
		}
	}
	rest := slices.Clone(written.Children)
	for _, child := range original.Children {
		i := slices.IndexFunc(rest, func(n node) bool { return n.XMLName == child.XMLName })
		if i < 0 {
			assert.Contains(t, []string{"title", "dateCreated", "dateModified", "ownerName", "ownerEmail"}, child.XMLName.Local, "only an empty field may go")
			continue
		}
		assertKept(t, child, rest[i])
		rest = slices.Delete(rest, i, i+1)
	}
}
