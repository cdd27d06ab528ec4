package xmlwrite_test

import (
	"bytes"
	"encoding/xml"
	"errors"
	"io"
	"os"
	"strings"
	"testing"
	"unicode"
	"unicode/utf8"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/anyfeed-go/anyfeed/internal/xmlwrite"
)

var shop = &xmlwrite.Namespace{Prefix: "shop", URI: "urn:shop"}

func ExampleDocument() {
	err := xmlwrite.Document(os.Stdout, []*xmlwrite.Namespace{shop}, func(w *xmlwrite.Writer) {
		w.Start(nil, "list")
		w.Start(shop, "fruit")
		w.Attr("name", `"Figs" & dates`)
		w.End()
		w.Start(w.Lookup("urn:other"), xmlwrite.Name("2 notes"))
		w.CDATA("<b>ripe</b>")
		w.End()
		w.End()
	})
	if err != nil {
		panic(err)
	}
	// Output:
	// <?xml version="1.0" encoding="UTF-8"?>
	// <list xmlns:shop="urn:shop" xmlns:ns1="urn:other">
	//   <shop:fruit name="&quot;Figs&quot; &amp; dates"/>
	//   <ns1:_2_notes><![CDATA[<b>ripe</b>]]></ns1:_2_notes>
	// </list>
}

func document(t *testing.T, body func(*xmlwrite.Writer)) string {
	t.Helper()
	var out strings.Builder
	require.NoError(t, xmlwrite.Document(&out, []*xmlwrite.Namespace{shop}, body))
	_, root, _ := strings.Cut(out.String(), "\n")
	return strings.TrimSpace(root)
}

func TestDefaultNamespace(t *testing.T) {
	got := document(t, func(w *xmlwrite.Writer) {
		w.StartDefault(shop, "a")
		w.Verbatim()
		w.Start(nil, "b")
		w.Start(w.Lookup("urn:shop"), "c")
		w.AttrIn(shop, "d", "1")
		w.AttrIn(xmlwrite.XML, "lang", "en")
		w.End()
		w.End()
		w.End()
	})
	assert.Equal(t, `<a xmlns="urn:shop" xmlns:shop="urn:shop"><b xmlns=""><c xmlns="urn:shop" shop:d="1" xml:lang="en"/></b></a>`, got)
}

func TestLeaf(t *testing.T) {
	got := document(t, func(w *xmlwrite.Writer) {
		w.StartDefault(shop, "a")
		w.Leaf(shop, "b", "<")
		w.Leaf(nil, "c", "1")
		w.Leaf(w.Lookup("urn:x"), "d", "2")
		w.Leaf(shop, "e", "")
		w.End()
	})
	assert.Equal(t, `<a xmlns="urn:shop" xmlns:ns1="urn:x">
  <b>&lt;</b>
  <c xmlns="">1</c>
  <ns1:d>2</ns1:d>
  <e/>
</a>`, got)
}

func TestANamespaceThatTheSurveyMissed(t *testing.T) {
	got := document(t, func(w *xmlwrite.Writer) {
		if w.Start(nil, "a"); !w.Discards() {
			w.Verbatim()
			w.Start(shop, "b")
			w.End()
		}
		w.End()
	})
	assert.Equal(t, `<a><shop:b xmlns:shop="urn:shop"/></a>`, got)
}

func TestStrangersAttributes(t *testing.T) {
	attr := func(space, local string) xml.Attr {
		return xml.Attr{Name: xml.Name{Space: space, Local: local}, Value: "v"}
	}
	got := document(t, func(w *xmlwrite.Writer) {
		w.Start(nil, "a")
		w.Attrs([]xml.Attr{
			attr("", "xmlns"), attr("xmlns", "shop"), attr("", "x y"), attr("", "x:y"), attr("", ""),
			attr("urn:a", "größe"), attr("urn:\x00a", "größe"), attr("xml", "lang"),
		})
		w.End()
	})
	assert.Equal(t, `<a xmlns:ns1="urn:a" x_y="v" _="v" ns1:größe="v" xml:lang="v"/>`, got)
}

type limitedWriter struct {
	writes, largest int
	err             error
}

func (l *limitedWriter) Write(p []byte) (int, error) {
	l.writes, l.largest = l.writes+1, max(l.largest, len(p))
	return len(p), l.err
}

func TestStreamsAndStopsAtAnError(t *testing.T) {
	body := func(w *xmlwrite.Writer) {
		w.Start(nil, "a")
		w.Attr("b", strings.Repeat("&", 1<<20))
		w.CDATA(strings.Repeat("x", 1<<20))
		w.End()
	}
	var out limitedWriter
	require.NoError(t, xmlwrite.Document(&out, nil, body))
	assert.Less(t, out.largest, 100<<10)

	out = limitedWriter{err: io.ErrClosedPipe}
	require.ErrorIs(t, xmlwrite.Document(&out, nil, body), io.ErrClosedPipe)
	assert.Equal(t, 1, out.writes)
}

func TestDepth(t *testing.T) {
	var out bytes.Buffer
	err := xmlwrite.Document(&out, nil, func(w *xmlwrite.Writer) {
		for w.Err() == nil {
			w.Start(nil, "a")
		}
	})
	require.ErrorIs(t, err, xmlwrite.ErrDepth)
	assert.Empty(t, out.String())
}

func TestCDATAIsUsedOnlyForSoundText(t *testing.T) {
	fits := map[string]bool{"\xff": false, "\uFFFE": false, "\uFFFF": false, "\uFFFD": true, "é\u0085": false, "日": true}
	for char := range rune(0x100) {
		fits[string(char)] = !unicode.IsControl(char) || char == '\t' || char == '\n'
	}
	for char, want := range fits {
		for before := range 18 {
			got := document(t, func(w *xmlwrite.Writer) {
				w.Start(nil, "a")
				w.CDATA(strings.Repeat("a", before) + char + "bc")
				w.End()
			})
			require.Equal(t, want, strings.Contains(got, "CDATA"), "%q after %d", char, before)
		}
	}
}

// FuzzText puts one string in every place, and has encoding/xml read it back.
func FuzzText(f *testing.F) {
	for _, seed := range []string{"", "a]]>b", "]]\x00>", "<![CDATA[", "\r\n\t \"'&<", "\xff\xc2", "\uFFFE\u0085\x7f\v", "é日本😀", "xmlns", "xml", "a:b",
		strings.Repeat("a", 23) + "é日😀" + strings.Repeat("b", 40) + "\x7f" + strings.Repeat("c", 40), "\xe2\x80 \xd0",
	} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, text string) {
		decoder := xml.NewDecoder(strings.NewReader(document(t, func(w *xmlwrite.Writer) {
			w.Start(w.Lookup(text), xmlwrite.Name(text))
			w.Attrs([]xml.Attr{{Name: xml.Name{Local: "a"}, Value: text}, {Name: xml.Name{Space: text, Local: text}}})
			w.Text(text)
			w.CDATA(text)
			w.End()
		})))
		want := strings.Map(func(char rune) rune {
			switch {
			case char == 0xFFFE || char == 0xFFFF:
				return utf8.RuneError
			case !unicode.IsControl(char) || strings.ContainsRune("\t\n\r", char):
				return char
			case unicode.IsSpace(char):
				return ' '
			}
			return -1
		}, text)
		got, elements := "", 0
		for {
			token, err := decoder.Token()
			if errors.Is(err, io.EOF) {
				break
			}
			require.NoError(t, err)
			switch token := token.(type) {
			case xml.StartElement:
				elements++
				assert.Contains(t, token.Attr, xml.Attr{Name: xml.Name{Local: "a"}, Value: want})
			case xml.CharData:
				got += string(token)
			}
		}
		assert.Equal(t, 1, elements)
		assert.Equal(t, want+want, got)
	})
}
