package safehtml_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"golang.org/x/net/html"

	"github.com/anyfeed-go/anyfeed"
	"github.com/anyfeed-go/anyfeed/safehtml"
)

const (
	base = "https://user:secret@e.example/show/1"
	rel  = ` rel="nofollow noreferrer"`
)

var cases = map[anyfeed.HTML]string{
	`<h2>A</h2><ul><li><b>b</b> &amp; <em>c</em></li></ul>`:                             `<h2>A</h2><ul><li><b>b</b> &amp; <em>c</em></li></ul>`,
	`<a href="../a b?x=1&copy=2">a</a><img src=/i.png alt=i width=10>`:                  `<a href="https://e.example/a%20b?x=1&amp;copy=2"` + rel + `>a</a><img src="https://e.example/i.png" alt="i" width="10">`,
	`<a href="https://o.example/100%.html">a</a>`:                                       `<a href="https://o.example/100%25.html"` + rel + `>a</a>`,
	`<a href="mailto:a@e.example">a</a>`:                                                `<a href="mailto:a@e.example"` + rel + `>a</a>`,
	`a<script>x()</script><style>p{}</style><iframe src=/f>b</iframe>c`:                 `ac`,
	`<p onclick="x()" style="color:red" id=top class=c>a</p>`:                           `<p>a</p>`,
	`<a href=" JaVa&#9;script:x()">a</a><img src="data:image/svg+xml,x">`:               `a`,
	`<svg onload=x()><a xlink:href="javascript:x()">a</a></svg><base href=//o.example>`: `a`,
	`<form action=/f><input name=a><button formaction=/g>a</button></form>`:             "\na\n",
	`</div><b>a<table><tr><td>b<td>c`:                                                   "\n<b>a<table><tr><td>b</td><td>c</td></tr></table></b>",
	`<ul><li><div>a<li>b</div></ul>`:                                                    "<ul><li><div>a</div></li><li>b\n</li></ul>",
	`<iframe src="/f"/>after`:                                                           `after`,
	`<textarea><img src=x onerror=x()></textarea>`:                                      `&lt;img src=x onerror=x()&gt;`,
	"Plain <b\n>notes</b>\n& a second line":                                             `Plain <b>notes</b><br>&amp; a second line`,
}

func TestClean(t *testing.T) {
	for input, want := range cases {
		assert.EqualValues(t, want, safehtml.Clean(input, base), input)
	}
	assert.EqualValues(t, "a", safehtml.Clean(`<a href="/admin">a</a>`, ""), "without a base it would point into the page's own site")
}

func TestNotesPrefersContent(t *testing.T) {
	assert.EqualValues(t, "content", safehtml.Notes(&anyfeed.Item{Summary: "summary", Content: "content"}))
	assert.EqualValues(t, "summary", safehtml.Notes(&anyfeed.Item{Summary: "summary"}))
}

func FuzzClean(f *testing.F) {
	for input := range cases {
		f.Add(string(input))
	}
	f.Fuzz(func(t *testing.T, input string) {
		page, err := html.Parse(strings.NewReader(string(safehtml.Clean(anyfeed.HTML(input), base))))
		require.NoError(t, err)
		for node := range page.Descendants() {
			if node.Type == html.ElementNode {
				require.NotContains(t, strings.Fields("script style iframe object embed svg math form base meta link"), node.Data)
			}
			for _, attr := range node.Attr {
				require.NotRegexp(t, `^(on|style|id)`, attr.Key)
				if attr.Key == "href" || attr.Key == "src" {
					require.Regexp(t, `^(https?|mailto):`, attr.Val)
				}
			}
		}
	})
}

func ExampleNotes() {
	item := &anyfeed.Item{
		Content: `<p onclick="steal()">Hello<script>steal()</script> <img src="cover.jpg">`,
		BaseURL: "https://example.com/show/",
	}
	fmt.Println(safehtml.Notes(item))
	// Output: <p>Hello <img src="https://example.com/show/cover.jpg"></p>
}

func ExampleClean() {
	feed := &anyfeed.Feed{Description: `A <b style="color:red">weekly</b> show`, Link: "https://example.com/"}
	fmt.Println(safehtml.Clean(feed.Description, feed.Link))
	// Output: A <b>weekly</b> show
}
