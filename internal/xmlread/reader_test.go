package xmlread_test

import (
	"bytes"
	"encoding/xml"
	"errors"
	"fmt"
	"io"
	"math/rand/v2"
	"regexp"
	"slices"
	"strings"
	"testing"
	"unicode/utf8"

	"github.com/stretchr/testify/require"
	"golang.org/x/net/html/charset"
	"golang.org/x/text/encoding/charmap"

	"github.com/anyfeed-go/anyfeed/internal/budget"
	"github.com/anyfeed-go/anyfeed/internal/chars"
	"github.com/anyfeed-go/anyfeed/internal/corpus/corpustest"
	"github.com/anyfeed-go/anyfeed/internal/damage"
	"github.com/anyfeed-go/anyfeed/internal/source"
	"github.com/anyfeed-go/anyfeed/internal/xmlread"
)

// plain has the root as its one container and "i" as its record, and takes namespaces as they come.
type plain struct{}

func (plain) Namespace(prefix string, uri []byte) xmlread.Namespace {
	if prefix == "xml" && uri == nil {
		return xmlread.Namespace{URI: "http://www.w3.org/XML/1998/namespace"}
	}
	if uri == nil {
		return xmlread.Namespace{URI: prefix}
	}
	return xmlread.Namespace{URI: string(uri)}
}

func (plain) Role(n *xmlread.Node) xmlread.Role {
	if n.Qualified == "i" {
		return xmlread.Record
	}
	return xmlread.Plain
}

func (plain) Quotes(*xmlread.Node) bool                 { return true }
func (plain) Holds(_, child *xmlread.Node) bool         { return child.HTML != 0 }
func (plain) MayBegin(*xmlread.Node) xmlread.Likelihood { return xmlread.Likely }
func (plain) NamesRecord(name []byte) bool              { return string(name) == "i" }
func (plain) NamesKey(name string) bool                 { return name == "t" }
func (plain) NamesOnce(name []byte) bool                { return string(name) == "t" }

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

// encoding/xml leaves the line breaks in attributes, and the white space around a namespace's URI.
var spaces = strings.NewReplacer("\n", " ", "\t", " ", "\r", " ")

func (t *tokens) name(kind, space, local string) {
	t.add("%s %s %s", kind, spaces.Replace(strings.TrimSpace(space)), local)
}

func open(data []byte, report damage.Report) (*source.Input, *xmlread.Reader) {
	in := source.Open(bytes.NewReader(data), "", budget.Limits{Bytes: 1 << 30, Memory: 1 << 30, Depth: 512}, report)
	r := xmlread.NewReader(in, plain{})
	r.Patient = true
	return in, r
}

// ours returns the tokens of the root's children, and the damage that was reported.
func ours(data []byte) (_ []string, faults []damage.Kind, _ error) {
	in, r := open(data, func(kind damage.Kind, _ int, _ []byte) { faults = append(faults, kind) })
	defer in.Close()
	defer r.Close()
	var out tokens
	if root, _ := r.FindRoot(func(*xmlread.Node) bool { return true }); root != nil {
		for node := r.Next(); node != nil; node = r.Next() {
			walk(r, node, &out)
		}
	}
	return out.list, faults, in.Err()
}

func walk(r *xmlread.Reader, n *xmlread.Node, out *tokens) {
	out.name("start", n.Space.URI, n.Local)
	for attr := range r.Attrs(n) {
		out.name("attr", attr.URI, attr.Local+" "+spaces.Replace(string(attr.Value)))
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

var errDiffers = errors.New("the document is ill-formed although encoding/xml takes it, or is read differently on purpose")

// clean reads references to C1 controls as Windows-1252, and drops the other controls that XML allows.
func clean(dst []byte, text string, refersToC1 bool) []byte {
	for _, char := range text {
		if refersToC1 && 0x80 <= char && char < 0xA0 {
			char = charmap.Windows1252.DecodeByte(byte(char))
		}
		dst = chars.AppendRune(dst, char)
	}
	return dst
}

var (
	rawC1         = regexp.MustCompile(`[\x{80}-\x{9F}]`)
	simpleDoctype = regexp.MustCompile(`^DOCTYPE \w+(\s+(PUBLIC|SYSTEM|"[^"]*"))*\s*(\[(\s*<![A-Z]+ [^<>"']*("[^"]*"[^<>"']*)*>)*\s*\])?\s*$`)
	looseMarkup   = regexp.MustCompile(`=\s*("[^"<]*"|'[^'<]*')[^\s/>?]|[<\s/]:|:[\s=/>]|(?i:xmlns:\w*xml)|<\?[\w.-]*[^\w\s?.-]|<\?[\w.-]*\?[^>]`)
)

// theirs returns the same from encoding/xml.
func theirs(data []byte) ([]string, error) {
	d := xml.NewDecoder(bytes.NewReader(data))
	d.CharsetReader = charset.NewReaderLabel
	var out tokens
	var open []string
	refersToC1, hadRoot := utf8.Valid(data) && !rawC1.Match(data), false
	for {
		token, err := d.Token()
		differs := false
		switch token := token.(type) {
		case xml.StartElement:
			// A record directly in a record is taken for the next one.
			differs = len(open) == 0 && (hadRoot || token.Name.Local == "i") || len(open) == 2 && open[1] == "i" && token.Name.Local == "i"
			if open, hadRoot = append(open, token.Name.Local), true; len(open) > 1 {
				out.name("start", token.Name.Space, token.Name.Local)
			}
			for _, attr := range token.Attr {
				if len(open) > 1 && attr.Name.Space != "xmlns" && attr.Name != (xml.Name{Local: "xmlns"}) {
					out.name("attr", attr.Name.Space, attr.Name.Local+" "+spaces.Replace(string(clean(nil, attr.Value, refersToC1))))
				}
			}
		case xml.EndElement:
			if open = open[:len(open)-1]; len(open) > 0 {
				out.add("end")
			}
		case xml.CharData:
			if differs = len(open) == 0 && len(bytes.Trim(token, " \t\n\r\uFEFF")) > 0; len(open) > 1 {
				out.text = clean(out.text, string(token), refersToC1)
			}
		case xml.Comment:
			differs = len(open) > 2 && bytes.Contains(bytes.ToLower(token), []byte("</i")) // it ends with its field
		case xml.ProcInst:
			differs = hadRoot && strings.EqualFold(token.Target, "xml") || strings.EqualFold(token.Target, "xml") && bytes.Contains(token.Inst, []byte("<"))
		case xml.Directive:
			differs = hadRoot || !simpleDoctype.Match(token)
		case nil:
			if errors.Is(err, io.EOF) {
				err = nil
			}
			return out.list, err
		}
		if differs {
			return nil, errDiffers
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
		if errors.Is(err, errDiffers) {
			continue
		}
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
	require.Greater(t, compared, 380)
}

var wellFormed = []string{
	`<r><a b="1" c='2 > "1"' d = "&lt;&#65;&#x42;&#146;"/></r>`,
	`<?xml version="1.0"?><!DOCTYPE r [<!ELEMENT a ANY>]><r><a>x<!-- <b> --><?pi a > <b>?>y<![CDATA[<![CDATA[ ]] ]]]]><![CDATA[>]]></a></r>`,
	"<r><p:a xmlns:p='urn:p' xmlns='urn:d' p:k='v\n' xml:lang='en'><b xmlns=''><p:c xmlns:p='urn:q'/></b\n><p:c\n/><é>\r\n</é></p:a></r>",
	`<r><a><b k="1"/><b k="2"/><b k='3'/><b k="4" l=""/><b k="5"></b><br>x</br><p><p/></p></a></r>`,
	`<r><i><t><![CDATA[<![CDATA[a]]><b c="]]>"/></t><d><d/><i><t/></i><r><i/></r></d></i><!-- <i></i> --><i/></r>`,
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

// requireAsXMLSays holds the reader to encoding/xml on a well-formed document, whatever damage it believes it sees there.
func requireAsXMLSays(t *testing.T, data []byte) (compared bool) {
	t.Helper()
	got, faults, err := ours(data)
	again, faultsAgain, _ := ours(data) // now every shape is known, and guessed
	require.True(t, slices.Equal(got, again) && slices.Equal(faults, faultsAgain))

	want, fault := theirs(data)
	// Surrogate pairs are joined, a prefix that was never declared loses its capitals, and so does XMLNS.
	onPurpose := slices.ContainsFunc(want, func(token string) bool { return strings.Contains(token, "\uFFFD") }) ||
		slices.Contains(faults, damage.UndeclaredPrefix) || slices.Contains(faults, damage.InvalidBytes) || slices.Contains(faults, damage.ControlCharacter) ||
		bytes.Count(bytes.ToLower(data), []byte("xml")) != bytes.Count(data, []byte("xml"))
	if err != nil || fault != nil || onPurpose || looseMarkup.Match(data) {
		return false
	}
	require.Equal(t, want, got, "%s", data)
	return true
}

// assemble makes a document of pieces of markup, one for each byte. Random bytes would seldom be well-formed.
func assemble(choices []byte) []byte {
	pieces := []string{"<i>", "</i>", "<t>", "</t>", "<d>", "</d>", "</t></i><i><t>", "<r>", "</r>", "<b/>", "<![CDATA[", "<!-", "<?p ", "]]", ">", "x", " "}
	sections := [][2]string{{"<![CDATA[", "]]>"}, {"<!--", "-->"}, {"<?p ", "?>"}}
	document, closer, open := "<r><i><t>", "", []string{"r", "i", "t"}
	for _, choice := range choices {
		n := int(choice / 8)
		switch name := []string{"i", "t", "d", "r"}[n%4]; {
		case closer != "" && choice%8 < 6:
			document += pieces[n%len(pieces)]
		case closer != "":
			document, closer = document+closer, ""
		case choice%8 < 3:
			document, closer = document+sections[choice%8][0], sections[choice%8][1]
		case choice%8 < 5:
			document, open = document+"<"+name+">", append(open, name)
		case choice%8 < 7 && len(open) > 1:
			document, open = document+"</"+open[len(open)-1]+">", open[:len(open)-1]
		default:
			document += "y"
		}
	}
	for document += closer; len(open) > 0; open = open[:len(open)-1] {
		document += "</" + open[len(open)-1] + ">"
	}
	return []byte(document)
}

func TestSectionsAreTextWhateverTheyHold(t *testing.T) {
	random, compared := rand.New(rand.NewPCG(1, 2)), 0
	for range 10_000 {
		choices := make([]byte, random.IntN(24))
		for i := range choices {
			choices[i] = byte(random.Uint32())
		}
		if requireAsXMLSays(t, assemble(choices)) {
			compared++
		}
	}
	require.Greater(t, compared, 7000)
}

func FuzzReader(f *testing.F) {
	for _, document := range wellFormed {
		f.Add([]byte(document))
	}
	f.Add([]byte(`x<a b=1 c="2 d="3"><p>a < b &c <b></a><![CDATA[</p><!--`))
	f.Fuzz(func(t *testing.T, data []byte) {
		requireAsXMLSays(t, data)
		requireAsXMLSays(t, assemble(data))
	})
}

// Each part makes the reader look ahead, and would make it look at all the rest of the document.
func TestLookingAheadIsLinear(t *testing.T) {
	for _, part := range []string{
		"<i><t><a></i><b></b>", "<i><t></r>", "<i><t><i><t>", "<i><t><![CDATA[</t><a>", "<!--<i>", "<t><?p <b>", "<a/></i>", "<r>", "<i><t><!--<!--",
	} {
		data := []byte("<r>" + strings.Repeat(part, 400_000/len(part)) + "]]>-->?>")
		in, r := open(data, func(damage.Kind, int, []byte) {})
		r.FindRoot(func(*xmlread.Node) bool { return true })
		for r.Next() != nil { //nolint:revive // reading is the work
		}
		require.Less(t, r.LookedAhead(), int64(10*len(data)), part)
		r.Close()
		in.Close()
	}
}

func TestAFullVocabularyKeepsItsCommonShapes(t *testing.T) {
	var many strings.Builder
	for i := range 10_000 {
		fmt.Fprintf(&many, "<a%d/>", i)
	}
	for _, document := range []string{"<r><common/><rare/></r>", "<r><common/></r>", "<r>" + many.String() + "</r>"} {
		_, _, err := ours([]byte(document))
		require.NoError(t, err)
	}
	in, r := open(nil, nil)
	defer in.Close()
	defer r.Close()
	require.Equal(t, []bool{true, false, false}, []bool{r.Knows("<common/>"), r.Knows("<rare/>"), r.Knows("<a1/>")})
}
