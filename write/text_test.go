package write_test

import (
	"encoding/xml"
	"strings"
	"testing"
	"unicode"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/anyfeed-go/anyfeed"
)

var awkward = []string{
	"", " ", "]]>", "a]]\x00>b", "<![CDATA[x]]>", "</title></item><item><title>x", "<p>a</p></description></item><item>", "<!-- x", "<?x",
	"\x00\x08\x1b\x7f\u0085", "\xff\xc3", "\uFFFE\u2028", "a\r\nb\tc", `"'\`, "Q&A", "&amp; &lt;b&gt; &#60; &copy;", "a < b", "<b>x</b>", "x</b>",
	"<br>", "Vec<T>", "&am\x00p;", "<\x00b>x</b>", "xmlns", "xml", "a:b c=\"d\"", "item", "entry", "title", "channel", "items", "guid", "aside", "_x", "日本語😀",
	"http://www.w3.org/2005/Atom", "http://www.w3.org/2000/xmlns/",
}

// visible is what must survive of any string.
func visible(text string) string {
	return strings.Map(func(r rune) rune {
		if unicode.IsControl(r) || unicode.IsSpace(r) || r >= 0xFFFD && r <= 0xFFFF {
			return -1
		}
		return r
	}, text)
}

// FuzzText puts a string where readers will look for it, and has it come back as it was.
func FuzzText(f *testing.F) {
	for _, seed := range awkward {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, text string) {
		feed := &anyfeed.Feed{Title: text, Items: []*anyfeed.Item{{
			ID: "urn:a", Title: text, Content: anyfeed.HTML(text), Categories: []anyfeed.Category{{Term: "a" + text}},
			Extensions: anyfeed.Elements{
				{Name: xml.Name{Local: text}, Text: "x", Children: anyfeed.Elements{{Name: xml.Name{Local: "item"}}}},
				{Name: xml.Name{Space: text, Local: "title"}, Text: "x"},
				{Name: xml.Name{Space: "http://www.w3.org/2005/Atom", Local: text}, Text: "x"},
			},
		}, {ID: "urn:b", Title: "b"}}}
		feed.Extensions = feed.Items[0].Extensions
		for format := range writers {
			back := again(t, feed, format)
			require.Len(t, back.Items, 2, format)
			assert.Equal(t, visible(text), visible(back.Title), format)
			assert.Equal(t, visible(text), visible(back.Items[0].Title), format)
			assert.Equal(t, visible(text), visible(string(back.Items[0].Content)), format)
			require.Len(t, back.Items[0].Categories, 1, format)
			assert.Equal(t, "a"+visible(text), visible(back.Items[0].Categories[0].Term), format)
			assert.Equal(t, []string{"urn:a", "urn:b", "b"}, []string{back.Items[0].ID, back.Items[1].ID, back.Items[1].Title}, format)
		}
	})
}

// FuzzEveryString puts two strings in turn in every field of the model.
func FuzzEveryString(f *testing.F) {
	for i := 0; i+1 < len(awkward); i += 2 {
		f.Add(awkward[i], awkward[i+1])
	}
	f.Fuzz(func(t *testing.T, one, other string) {
		feed := (&filler{text: func() string { one, other = other, one; return one }}).feed()
		for format, write := range writers {
			var out strings.Builder
			feed.Format = format
			require.NoError(t, write(&out, feed))
			if format == anyfeed.FormatJSON {
				assert.NotContains(t, strings.Join(faults(out.String(), format, true), "\n"), "invalid")
			} else {
				var v validator
				v.tree(out.String())
				assert.Empty(t, v.faults)
			}
			assert.Len(t, parse(t, out.String()).Items, 1, format)
		}
	})
}

// FuzzParsed writes whatever Parse makes of a document.
func FuzzParsed(f *testing.F) {
	for name, data := range samples(f) {
		if len(data) < 2000 && strings.Contains(name, "-") && len(name)%4 == 0 {
			f.Add(string(data))
		}
	}
	f.Fuzz(func(t *testing.T, document string) {
		feed, err := anyfeed.Parse(strings.NewReader(document))
		if err != nil {
			return
		}
		for format := range writers {
			back := again(t, feed, format)
			require.Len(t, back.Items, len(feed.Items), format)
			for i, want := range feed.Items {
				assert.Equal(t, visible(want.Title), visible(back.Items[i].Title), format)
				if format == feed.Format {
					assert.Equal(t, visible(want.ID), visible(back.Items[i].ID))
				}
			}
		}
	})
}

func TestTextIsEscapedOnlyWhereNeeded(t *testing.T) {
	feed := &anyfeed.Feed{Title: "Q&A: a < b, Vec<T>", Description: "<p>Tom &amp; Jo</p>", ITunes: &anyfeed.ITunesFeed{}}
	feed.ITunes.Summary = "Tom &amp; Jo<br>talk"
	out := written(t, feed, anyfeed.FormatRSS)
	assert.Contains(t, out, "<title>Q&amp;A: a &lt; b, Vec&lt;T&gt;</title>")
	assert.Contains(t, out, "<description><![CDATA[<p>Tom &amp; Jo</p>]]></description>")
	assert.Contains(t, out, "<itunes:summary>Tom &amp; Jo\ntalk</itunes:summary>")
}
