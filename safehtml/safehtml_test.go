package safehtml_test

import (
	"html/template"
	"regexp"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/anyfeed-go/anyfeed"
	"github.com/anyfeed-go/anyfeed/safehtml"
)

const (
	base     = "https://user:secret@e.example/show/1"
	controls = ` controls="" preload="none"`
)

func link(url, text string) string {
	return `<a href="` + url + `" rel="nofollow noreferrer">` + text + `</a>`
}

func bare(url string) string { return link(url, url) }

// cases are pairs of input and result. An empty result stands for the input itself.
var cases = map[string][][2]string{
	"formatting": {
		{`<h2>A</h2><ul><li><b>b</b> &amp; <em lang="fr">c</em></li></ul>`},
		{`<p onclick="x()" style="color:red" id=top class=c>a</p>`, `<p>a</p>`},
		{`<span style="color:red">a <span dir=rtl>b</span> c</span><o:p></o:p>`, `a <span dir="rtl">b</span> c`},
		{`<section>a</section><center>b</center>`, `<div>a</div><div>b</div>`},
		{"<pre>\n\na</pre>"},
		{`<p><b>a<p>b</b> c`, `<p><b>a</b></p><p><b>b</b> c</p>`},
		{`<b/>a<i title=x/>b`, `<b></b>a<i title="x/">b</i>`},
		{`<![CDATA[<p>a</p>]]>`, `<p>a</p>`},
		{`<!DOCTYPE html><?xml version="1.0"?><!-- <b> -->a<![endif]>`, `a`},
		{`<code>]]></code><style type="text/css">p { colo`, `<code>]]&gt;</code>`},
		{`<p><a href="x>a</a><p>b`, `<p>a</p><p>b</p>`},
		{`<p>a <a href="https://o.exa`, `<p>a </p>`},
	},
	"danger": {
		{`a<script>x("<b>")</script><STYLE>p{}</style><template><p>b</template>c`, `ac`},
		{`<a href=" JaVa&#9;script:x()">a</a><img src="data:image/svg+xml,x">`, `a`},
		{`<svg onload=x()><a xlink:href="javascript:x()">a</a></svg><base href=//o.example>`, `a`},
		{`<form action=/f><input name=a><button formaction=/g>a</button></form>`, `<div>a</div>`},
		{`<textarea><img src=x onerror=x()></textarea>`, `&lt;img src=x onerror=x()&gt;`},
		{`<iframe src="javascript:x()"></iframe><iframe srcdoc="<script>x()</script>"></iframe>a`, `a`},
		{`<video src=/v.mp4 poster="javascript:x()"></video>`, `<video src="https://e.example/v.mp4"` + controls + `></video>`},
	},
	"containment": {
		{`</div><b>a<table><tr><td>b<td>c`, `<b>a<table><tbody><tr><td>b</td><td>c</td></tr></tbody></table></b>`},
		{`<table><div><table>`, `<div></div><table></table><table></table>`},
		{`<h2><div><h1><h2>`, `<h2><div><div></div><div></div></div></h2>`},
		{"a<li>b</li> <li>c</li>d<dd>e", "a<ul><li>b</li> <li>c</li></ul>d<dl><dd>e</dd></dl>"},
		{`<p><object><div>a</div></object>b`, `<p>a<br>b</p>`},
		{`<p>a<rt>b</rt></p><ruby>c<rt>d</rt></ruby>`, `<p>ab</p><ruby>c<rt>d</rt></ruby>`},
		{`<a href=/a><object><a href=/b>b</a></object>c</a>`, link("https://e.example/a", "bc")},
		{`<summary>a</summary>`, `<div>a</div>`},
	},
	"links": {
		{`<a href="../a b?x=1&copy=2">a</a>`, link("https://e.example/a%20b?x=1&amp;copy=2", "a")},
		{`<a href="HTTPS://o.example/100%.html">a</a>`, link("https://o.example/100%25.html", "a")},
		{`<a href="mailto:a@e.example">a</a>`, link("mailto:a@e.example", "a")},
		{`<a href="www.o.example/a">a</a>`, link("http://www.o.example/a", "a")},
		{`<a href="#elsewhere">a</a>`, link("https://e.example/show/1#elsewhere", "a")},
	},
	"plain text": {
		{"Plain <b\n>notes</b>\r\n& a second line", `Plain <b>notes</b><br>&amp; a second line`},
		{`if x<y then <b>z</b>, says <joe@example.com> </3`, `if x&lt;y then <b>z</b>, says &lt;joe@example.com&gt; &lt;/3`},
		{`The <title> tag`, `The &lt;title&gt; tag`},
		{`"It's" &eacute; &#55357;&#56832;`, `&#34;It&#39;s&#34; é 😀`},
		{`See https://o.example/?a=1&copy=2&reg_id=3.`, `See ` + bare("https://o.example/?a=1&amp;copy=2&amp;reg_id=3") + `.`},
		{`(https://o.example/Go_(game)), <https://o.example>`, `(` + bare("https://o.example/Go_(game)") + `), &lt;` + bare("https://o.example") + `&gt;`},
		{`“www.o.example”、https://o.example/a。`, `“` + link("http://www.o.example", "www.o.example") + `”、` + bare("https://o.example/a") + `。`},
		{`https://o.example/aを見て`, bare("https://o.example/a") + `を見て`},
		{`awww.nice a@www.o.example http://. <code>https://o.example</code>`},
		{`<a href="/">https://o.example</a>`, link("https://e.example/", "https://o.example")},
	},
	"images": {
		{`<img src=/i.png alt=i width=10px>`, `<img src="https://e.example/i.png" alt="i" width="10">`},
		{`<img src="data:," data-src=/i.png><noscript><img src=/large.png></noscript>`, `<img src="https://e.example/i.png">`},
		{`<noscript><img src=/i.png></noscript> <img data-src=/i.png>`, `<img src="https://e.example/i.png"> `},
		{`<img src=/blank.gif><noscript>&lt;img src="/i.png"&gt;</noscript>`, `<img src="https://e.example/i.png">`},
		{`<picture><source srcset="/i.png 2x"><img alt=i></picture>`, `<img src="https://e.example/i.png" alt="i">`},
		{`<picture><source srcset="/i.png"></picture>`, `<img src="https://e.example/i.png">`},
		{`<img src=/i.png><img src=/i.png>`, `<img src="https://e.example/i.png"><img src="https://e.example/i.png">`},
		{`a<img src=/t.gif width=1 height=1 alt=t><img src="https://pixel.wp.com/b.gif">`, `a`},
		{`<img src="cid:1" alt="A chart">`, `A chart`},
		{`<img src=/i.png class=wp-smiley>`, `<img src="https://e.example/i.png" height="18">`},
	},
	"players": {
		{`<video autoplay loop src=/v.mp4 poster=/p.jpg>No video</video>`, `<video src="https://e.example/v.mp4"` + controls + ` poster="https://e.example/p.jpg">No video</video>`},
		{`<audio preload=auto autoplay><source src=/a.mp3 type=audio/mpeg>after`, `<audio` + controls + `><source src="https://e.example/a.mp3" type="audio/mpeg"></audio>after`},
		{`<audio controls>Members only</audio>`, `Members only`},
		{`a<iframe src="/f"/>b`, `a ` + link("https://e.example/f", "e.example/f") + ` b`},
		{`<iframe src=about:blank data-src=/f title=Talk>No frames</iframe>`, ` ` + link("https://e.example/f", "Talk") + ` `},
		{`<iframe src="//www.youtube.com/embed/abc?start=9" title=T>b`, ` ` + link("https://www.youtube.com/watch?v=abc&amp;t=9", "T") + ` b`},
		{`<a href=/a>a<iframe src=/f title=T></iframe></a>`, link("https://e.example/a", "a  ") + ` ` + link("https://e.example/f", "T")},
		{`a<iframe src=/count width=0 height=0></iframe>`, `a`},
		{`<object><param name=movie value="/p.swf?file=https://o.example/a.mp3"><embed src="/p.swf"></object>`, `<audio src="https://o.example/a.mp3"` + controls + `></audio>`},
		{`<object data=/i.svg></object>`, `<img src="https://e.example/i.svg">`},
	},
	"math": {
		{`<math><mfrac><mn>1</mn><mn>8</mn></mfrac></math>`, `1/8`},
		{`<math><mn>2</mn><mfrac><mn>1</mn><mn>2</mn></mfrac></math>`, `2 1/2`},
		{`<math><mfrac><mrow><mi>a</mi><mo>+</mo><mi>b</mi></mrow><msqrt><mn>2</mn></msqrt></mfrac></math>`, `(a+b)/√2`},
		{`<math display=block><semantics><msubsup><mi>x</mi><mn>1</mn><mn>2</mn></msubsup><annotation>x_1^2</annotation></semantics></math>`, `<div>x<sub>1</sub><sup>2</sup></div>`},
	},
}

func TestClean(t *testing.T) {
	for name, pairs := range cases {
		t.Run(name, func(t *testing.T) {
			for _, pair := range pairs {
				if pair[1] == "" {
					pair[1] = pair[0]
				}
				assert.Equal(t, pair[1], string(safehtml.Clean(anyfeed.HTML(pair[0]), base)), pair[0])
			}
		})
	}
	assert.EqualValues(t, "a", safehtml.Clean(`<a href="/admin">a</a>`, ""), "without a base it would point into the page's own site")
}

func TestNotesPrefersContent(t *testing.T) {
	assert.EqualValues(t, "content", safehtml.Notes(&anyfeed.Item{Summary: "summary", Content: "content"}))
	assert.EqualValues(t, "summary", safehtml.Notes(&anyfeed.Item{Summary: "summary"}))
}

func TestFootnotes(t *testing.T) {
	item := anyfeed.Item{
		ID: "1", Link: "https://e.example/post?utm_source=rss", BaseURL: "https://e.example/feed.xml",
		Content: `<p id=unused><a id="ref:é" href="#fn">1</a><a href="https://e.example/post#old">2</a><a href="#gone">3</a>` +
			`<a href="/other#fn">4</a></p><a name=old></a><section id=fn><a href="feed.xml#ref:%C3%A9">back</a></section><p id=fn>`,
	}
	prefix := regexp.MustCompile(`notes-[0-9a-f]{16}-`)
	notes := string(safehtml.Notes(&item))
	assert.Equal(t, `<p><a href="#3" id="1">1</a><a href="#2">2</a>`+link("https://e.example/post?utm_source=rss#gone", "3")+
		link("https://e.example/other#fn", "4")+`</p><span id="2"></span><div id="3"><a href="#1">back</a></div><p></p>`, prefix.ReplaceAllString(notes, ""))

	require.NotEmpty(t, prefix.FindString(notes))
	assert.EqualValues(t, notes, safehtml.Notes(&item), "ids stay the same, for caches and bookmarks")
	item.ID = "2"
	assert.NotContains(t, safehtml.Notes(&item), prefix.FindString(notes), "another item with the same notes has other ids")
}

func TestEmbedHosts(t *testing.T) {
	options := safehtml.Options{EmbedHosts: []string{"Video.example", ""}}
	assert.EqualValues(t, `<iframe src="https://www.video.example/1?a=b" width="640" `+
		`sandbox="allow-scripts allow-same-origin allow-popups allow-presentation" referrerpolicy="strict-origin" loading="lazy" allowfullscreen=""></iframe>`,
		options.Clean(`<iframe src="http://www.video.example/1?autoplay=1&a=b" width=640 allow=camera sandbox=allow-top-navigation srcdoc=x name=n></iframe>`, base))
	for _, src := range []anyfeed.HTML{
		"https://myvideo.example/", "https://video.example.o.example/", "https://video.example@o.example/",
		`https://o.example\@video.example/`, `https://o.example\.video.example/`, "https://o.example/video.example", "https://o.example./",
	} {
		got := options.Clean(`<iframe src="`+src+`"></iframe>`, base)
		assert.NotContains(t, got, "<iframe", src)
	}
}

func TestImageURL(t *testing.T) {
	const notes = `<img data-src=a.png><video src=v.mp4 poster=p.png></video><img src=ad.png alt=Ad>`
	options := safehtml.Options{ImageURL: func(url string) string {
		if strings.HasSuffix(url, "/ad.png") {
			return ""
		}
		return `/proxy?"=` + url
	}}
	assert.Equal(t, template.HTML(`<img src="/proxy?&#34;=https://e.example/show/a.png"><video src="https://e.example/show/v.mp4"`+controls+
		` poster="/proxy?&#34;=https://e.example/show/p.png"></video>Ad`), options.Clean(notes, base))
}

func TestNewTab(t *testing.T) {
	got := string(safehtml.Options{NewTab: true}.Clean(`<a href=/a>a</a> <a href="#b" id=b target=_top>b</a> <a href="mailto:c@e.example">c</a>`, base))
	assert.Contains(t, got, `<a href="https://e.example/a" rel="nofollow noreferrer" target="_blank">`)
	assert.Equal(t, 1, strings.Count(got, "target"))
}
