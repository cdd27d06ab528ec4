package safehtml_test

import (
	"bytes"
	"fmt"
	"math/rand/v2"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"golang.org/x/net/html"

	"github.com/anyfeed-go/anyfeed"
	"github.com/anyfeed-go/anyfeed/internal/corpus/corpustest"
	"github.com/anyfeed-go/anyfeed/safehtml"
)

var (
	forbidden = strings.Fields("script style object embed svg math form input base meta link noscript template textarea")
	safeAttr  = regexp.MustCompile(`^(title|lang|dir|id|alt|width|height|colspan|rowspan|start|value|href|rel|target|src|poster|type|` +
		`controls|preload|sandbox|referrerpolicy|loading|allowfullscreen)$`)
	safeURL = regexp.MustCompile(`^(https?://|mailto:|#notes-)`)
	// hosts are pages whose open elements the notes might close.
	hosts = []string{
		`<div><div id=host>`, `<ul><li id=host>`, `<dl><dd><div id=host>`, `<table><tr><td><b><span id=host>`,
		`<h1><span id=host>`, `<ruby><blockquote id=host>`, `<details id=host><summary></summary>`,
	}
	embedding = safehtml.Options{EmbedHosts: []string{"e.example"}, NewTab: true}
)

func parse(t *testing.T, markup string) *html.Node {
	t.Helper()
	page, err := html.Parse(strings.NewReader("<!DOCTYPE html>" + markup))
	require.NoError(t, err)
	return page
}

func attr(n *html.Node, name string) string {
	if i := slices.IndexFunc(n.Attr, func(a html.Attribute) bool { return a.Key == name }); i >= 0 {
		return n.Attr[i].Val
	}
	return ""
}

// checkSafe also makes sure that each link within the notes has one target.
func checkSafe(t *testing.T, input, notes string, embeds bool) {
	t.Helper()
	for n := range parse(t, notes).Descendants() {
		if n.Type != html.ElementNode {
			continue
		}
		ok := !slices.Contains(forbidden, n.Data) &&
			(n.Data != "iframe" || embeds && attr(n, "sandbox") != "") && (n.Data != "img" || attr(n, "src") != "")
		for _, a := range n.Attr {
			isURL := a.Key == "href" || a.Key == "src" || a.Key == "poster"
			ok = ok && safeAttr.MatchString(a.Key) && (!isURL || safeURL.MatchString(a.Val))
		}
		if id, local := strings.CutPrefix(attr(n, "href"), "#"); local {
			ok = ok && strings.Count(notes, ` id="`+id+`"`) == 1
		}
		require.True(t, ok, "%s %v\nof %q\nfrom %q", n.Data, n.Attr, notes, input)
	}
}

// checkContained makes sure that a mark after the notes is still a child of the element that holds them.
func checkContained(t *testing.T, input, notes string, hosts ...string) {
	t.Helper()
	for _, host := range hosts {
		holder := ""
		for n := range parse(t, host+notes+"<img id=mark>").Descendants() {
			if attr(n, "id") == "mark" {
				holder = attr(n.Parent, "id")
			}
		}
		require.Equal(t, "host", holder, "in %s\n%q\nfrom %q", host, notes, input)
	}
}

func check(t *testing.T, input string) {
	t.Helper()
	for _, options := range []safehtml.Options{{}, embedding} {
		notes := string(options.Clean(anyfeed.HTML(input), base))
		checkSafe(t, input, notes, options.EmbedHosts != nil)
		if strings.Count(notes, "<") < 400 { // beyond that, the checks' own parser may refuse the depth
			checkContained(t, input, notes, hosts...)
		}
	}
}

var soupElements = strings.Fields(`a a b i p p div span li ul ol dl dd dt h1 h2 table tr td caption tbody ruby rt rp details summary pre
	object embed iframe video audio source picture img noscript math mi mtext mfrac annotation-xml svg select button form section br hr textarea`)

// soup spells tags from bytes, so that a fuzzer's every change is one of structure.
func soup(data []byte) string {
	var b strings.Builder
	for pair := range slices.Chunk(data, 2) {
		forms := []string{
			"<%s>", "<%s>", "<%s>", "</%s>", "</%s>", "<%s/>", "<%s>x", "<%s> www.o.example ",
			`<%s href="#n" src=/s>`, `<%s href=/h id=n>`, `<%s id=n display=block encoding=text/html>`,
		}
		fmt.Fprintf(&b, forms[int(pair[len(pair)-1])%len(forms)], soupElements[int(pair[0])%len(soupElements)])
	}
	// With these, no tag is taken for text.
	return b.String() + "<!--</math></mi></mtext></mfrac></annotation-xml></select></textarea>-->"
}

func FuzzClean(f *testing.F) {
	for _, pairs := range cases {
		for _, pair := range pairs {
			f.Add(pair[0])
		}
	}
	f.Fuzz(check)
}

func FuzzNesting(f *testing.F) {
	f.Add([]byte("any bytes spell tags"))
	f.Fuzz(func(t *testing.T, data []byte) { check(t, soup(data)) })
}

func TestRandomNesting(t *testing.T) {
	random := rand.NewChaCha8([32]byte{})
	for i := range 1500 {
		data := make([]byte, 4+i%60)
		_, _ = random.Read(data)
		check(t, soup(data))
	}
}

func TestHostileInputStaysSmallAndWhole(t *testing.T) {
	const n = 3000
	var distinct strings.Builder
	for i := range 400 {
		fmt.Fprintf(&distinct, "<b title=%d><table></b></table>", i)
	}
	for name, input := range map[string]string{
		"deep":                strings.Repeat("<div>§", n),
		"deep, unforeseen":    strings.Repeat("<dd><li>§", n),
		"deep formatting":     strings.Repeat("<b>§", n),
		"long link left open": `<p><a href="/` + strings.Repeat("a", n*10) + `">` + strings.Repeat("<p>§", n),
		"ignored end tags":    "<div>" + distinct.String() + "</div>" + strings.Repeat("<p>§", n),
		"many tags":           strings.Repeat("<p>§</p>", n*10),
	} {
		notes := string(safehtml.Clean(anyfeed.HTML(input), base))
		assert.Less(t, len(notes), 10*len(input)+100_000, name)
		assert.Equal(t, strings.Count(input, "§"), strings.Count(notes, "§"), name)
		checkContained(t, name, notes, hosts[0])
	}
}

// players counts the embedded things that have something to load.
func players(page *html.Node) (count int) {
	for n := range page.Descendants() {
		if n.Type == html.ElementNode && slices.Contains([]string{"audio", "video", "iframe", "embed", "object"}, n.Data) &&
			(attr(n, "src")+attr(n, "data") != "" || slices.ContainsFunc(slices.Collect(n.ChildNodes()), isSource)) {
			count++
		}
	}
	return count
}

func isSource(n *html.Node) bool { return n.Data == "source" }

func TestRecordedNotes(t *testing.T) {
	everyHost := safehtml.Options{EmbedHosts: strings.Fields("com org net fm es")}
	flashLink := regexp.MustCompile(`href="[^"]*(\.swf|watch\?v=|brightcove)`)
	withPlayers := 0
	for name, data := range corpustest.All(t, "..") {
		feed, err := anyfeed.Parse(bytes.NewReader(data))
		require.NoError(t, err)
		for i, item := range feed.Items {
			input := strings.ToLower(string(item.Notes()))
			if i > 0 && !strings.Contains(input, `="#`) && !slices.ContainsFunc([]string{"<audio", "<video", "<iframe", "<embed", "<object"},
				func(tag string) bool { return strings.Contains(input, tag) }) {
				continue
			}
			where, notes := fmt.Sprint(name, " ", i), string(everyHost.Notes(item))
			checkSafe(t, where, notes, true)
			checkContained(t, where, notes, hosts[1])
			before, after := players(parse(t, input)), players(parse(t, notes))
			if before == 0 {
				continue
			}
			withPlayers++
			if strings.Contains(input, "<object") { // it may hold an embed of the same, and may become an image or a link
				before, after = 1, after+strings.Count(notes, ".svg")+len(flashLink.FindAllString(notes, 1))
			}
			assert.GreaterOrEqual(t, after, before, where)
		}
	}
	assert.Greater(t, withPlayers, 200)
}
