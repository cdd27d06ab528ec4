package xmlread_test

import (
	"bytes"
	"encoding/xml"
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"
	"golang.org/x/net/html/charset"

	"github.com/anyfeed-go/anyfeed/internal/budget"
	"github.com/anyfeed-go/anyfeed/internal/chars"
	"github.com/anyfeed-go/anyfeed/internal/corpus/corpustest"
	"github.com/anyfeed-go/anyfeed/internal/damage"
	"github.com/anyfeed-go/anyfeed/internal/source"
	"github.com/anyfeed-go/anyfeed/internal/xmlread"
)

// plain makes the root the one record, and takes namespaces as they come.
type plain struct{ pastRoot bool }

func (*plain) Namespace(prefix string, uri []byte) xmlread.Namespace {
	if prefix == "xml" && uri == nil {
		return xmlread.Namespace{URI: "http://www.w3.org/XML/1998/namespace"}
	}
	if uri == nil {
		return xmlread.Namespace{URI: prefix}
	}
	return xmlread.Namespace{URI: string(uri)}
}

func (p *plain) Role(*xmlread.Node) xmlread.Role {
	if p.pastRoot {
		return xmlread.Plain
	}
	p.pastRoot = true
	return xmlread.Record
}

func (*plain) Quotes(*xmlread.Node) bool { return true }

func (*plain) Holds(_, child *xmlread.Node) bool { return child.HTML != 0 }

// tokens is a list in which neighbouring runs of text are one.
type tokens struct {
	list []string
	text []byte
}

func (t *tokens) add(format string, args ...any) {
	if len(t.text) > 0 {
		t.list, t.text = append(t.list, "text "+string(t.text)), nil
	}
	t.list = append(t.list, fmt.Sprintf(format, args...))
}

// ours returns the tokens of the root element, and the damage that was reported.
func ours(data []byte) (_ []string, faults []damage.Kind, _ error) {
	limits := budget.Limits{Bytes: 1 << 30, Memory: 1 << 30, Depth: 512}
	in := source.Open(bytes.NewReader(data), "", limits, func(kind damage.Kind, _ int, _ []byte) { faults = append(faults, kind) })
	defer in.Close()
	r := xmlread.NewReader(in, &plain{})
	defer r.Close()
	var out tokens
	if root, _ := r.FindRoot(func(*xmlread.Node) bool { return true }); root != nil {
		r.RereadRoot(root)
		for node := r.Next(); node != nil; node = r.Next() {
			walk(r, node, &out)
		}
	}
	return out.list, faults, in.Err()
}

func walk(r *xmlread.Reader, n *xmlread.Node, out *tokens) {
	out.add("start %s %s", n.Space.URI, n.Local)
	for attr := range r.Attrs(n) {
		out.add("attr %s %s %s", attr.URI, attr.Local, attr.Value)
	}
	for piece := range r.Content(n) {
		if piece.Element != nil {
			walk(r, piece.Element, out)
		} else {
			out.text = append(out.text, r.PieceText(piece)...)
		}
	}
	out.add("end")
}

// theirs returns the same from encoding/xml, less the control characters that XML allows and we don't.
func theirs(data []byte) ([]string, error) {
	d := xml.NewDecoder(bytes.NewReader(data))
	d.CharsetReader = charset.NewReaderLabel
	var out tokens
	clean := func(dst []byte, text string) []byte {
		for _, char := range text {
			dst = chars.AppendRune(dst, char)
		}
		return dst
	}
	for depth := 0; ; {
		token, err := d.Token()
		switch token := token.(type) {
		case xml.StartElement:
			depth++
			out.add("start %s %s", strings.TrimSpace(token.Name.Space), token.Name.Local)
			for _, attr := range token.Attr {
				if attr.Name.Space != "xmlns" && attr.Name != (xml.Name{Local: "xmlns"}) {
					out.add("attr %s %s %s", attr.Name.Space, attr.Name.Local, clean(nil, attr.Value))
				}
			}
		case xml.EndElement:
			depth--
			out.add("end")
		case xml.CharData:
			if depth > 0 {
				out.text = clean(out.text, string(token))
			}
		case nil:
			if errors.Is(err, io.EOF) {
				err = nil
			}
			return out.list, err
		}
	}
}

func TestMatchesEncodingXMLOnRecordedFeeds(t *testing.T) {
	compared := 0
	for name, data := range corpustest.All(t, "../..") {
		if strings.HasPrefix(name, "broken/") || strings.HasPrefix(name, "json/") {
			continue
		}
		want, err := theirs(data)
		require.NoError(t, err, name)
		got, _, err := ours(data)
		require.NoError(t, err, name)
		for i := range min(len(want), len(got)) {
			if want[i] != got[i] {
				require.Equal(t, want[i], got[i], name)
			}
		}
		require.Len(t, got, len(want), name)
		compared++
	}
	require.Greater(t, compared, 300)
}

var wellFormed = []string{
	`<a b="1" c='2 > "1"' d = "&lt;&#65;&#x42;"/>`,
	`<?xml version="1.0"?><!DOCTYPE a [<!ELEMENT a ANY>]><a>x<!-- <b> --><?pi a > b?>y<![CDATA[<![CDATA[ ]] ]]]]><![CDATA[>]]></a>`,
	"<p:a xmlns:p='urn:p' xmlns='urn:d' p:k='v' xml:lang='en'><b xmlns=''><p:c xmlns:p='urn:q'/></b\n><p:c\n/><é>\r\n</é></p:a>",
	`<a><b k="1"/><b k="2"/><b k='3'/><b k="4" l=""/><b k="5"></b><br>x</br><p><p/></p></a>`,
}

func TestMatchesEncodingXML(t *testing.T) {
	for _, document := range wellFormed {
		want, err := theirs([]byte(document))
		require.NoError(t, err)
		got, faults, err := ours([]byte(document))
		require.NoError(t, err)
		require.Equal(t, want, got)
		require.Empty(t, faults)
	}
}

// FuzzReader holds the reader to encoding/xml wherever neither finds fault.
func FuzzReader(f *testing.F) {
	for _, document := range wellFormed {
		f.Add([]byte(document))
	}
	f.Add([]byte(`x<a b=1 c="2 d="3"><p>a < b &c <b></a><![CDATA[</p><!--`))
	f.Fuzz(func(t *testing.T, data []byte) {
		got, faults, err := ours(data)
		again, damageAgain, _ := ours(data) // now every shape is known, and guessed
		require.True(t, slices.Equal(got, again) && slices.Equal(faults, damageAgain))

		want, fault := theirs(data)
		// References to C1 controls, directives, and xmlns in capitals or with odd values are read differently on purpose.
		lower := bytes.ToLower(data)
		differs := slices.ContainsFunc([]string{"&#", "<!", "<?", "xml"}, func(s string) bool { return bytes.Contains(lower, []byte(s)) })
		if err == nil && fault == nil && faults == nil && !differs {
			require.Equal(t, want, got)
		}
	})
}
