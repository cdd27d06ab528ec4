package htmltext_test

import (
	"strings"
	"testing"
	"unicode/utf8"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/anyfeed-go/anyfeed/internal/htmltext"
)

func TestTextThatOnlyLooksLikeATagSurvives(t *testing.T) {
	for _, text := range []string{
		"if x<y then", "if a<b then c>d", "write to <jo@example.com> today", "see <https://example.com/a>", "Vec<T> and Map<K,V>",
		"the <script> tag hides nothing", "a <textarea> or <select> box", "I </3 you", "x<y", "<3", "i<n; i++) a=b", "for i<n set x = 1",
	} {
		assert.Equal(t, text, htmltext.Text(text))
		assert.Equal(t, text, htmltext.Text("<p>"+text+"</p>"))
	}
}

func TestRealMarkupIsLeftAlone(t *testing.T) {
	for _, html := range []string{
		"<p>a<b>b<br><BR/>", `<img alt="x<y z" src=a>`, `<video controls src="a">`, "<video controls></video>", "<o:p></o:p>", "<my-player id=1>",
		"<mi>x</mi>", "<hr noshade>", `<br="">`, "<audio controls>", "<!-- a -->", "<script>a</script>", `<a href="cut off`, "<path/>", "a < b", "</div>", "<a href = 'x'>",
	} {
		assert.Equal(t, html, htmltext.EscapeStray(html))
	}
}

func TestMathMLKeepsItsSigns(t *testing.T) {
	for formula, want := range map[string]string{
		"<mfrac><mn>1</mn><mn>8</mn></mfrac>":                                                         "1/8",
		"<mn>2</mn><mfrac><mn>1</mn><mn>2</mn></mfrac>":                                               "2 1/2",
		"<mfrac><mrow><mi>a</mi><mo>+</mo><mi>b</mi></mrow><msup><mi>x</mi><mn>2</mn></msup></mfrac>": "(a+b)/(x^2)",
		"<msubsup><mi>x</mi><mi>i</mi><mn>2</mn></msubsup><msqrt><mn>3</mn></msqrt>":                  "x_i^2√(3)",
		"<semantics><mi>y</mi><annotation>tex</annotation></semantics>":                               "y",
	} {
		assert.Equal(t, "a "+want+"\nb", htmltext.Text("a <math>"+formula+"</math><br>b"))
	}
}

func TestExcerpt(t *testing.T) {
	const html = "<h1>Bread</h1><ul><li>flour,  salt</li><li>and\nwater</li></ul>"
	for length, want := range map[int]string{
		100: "Bread flour, salt and water", 27: "Bread flour, salt and water", 26: "Bread flour, salt and…", 22: "Bread flour, salt and…",
		21: "Bread flour, salt…", 15: "Bread flour…", 4: "Bre…", 1: "…", 0: "", -1: "",
	} {
		assert.Equal(t, want, htmltext.Excerpt(html, length), length)
	}
	assert.Equal(t, "A 日本語の文章…", htmltext.Excerpt("A 日本語の文章には空白がない", 9))
	assert.Equal(t, "caf…", htmltext.Excerpt("cafe\u0301teria", 5))
	assert.Equal(t, "a b", htmltext.Excerpt("<pre>a\n\t b</pre>", 9))
}

func FuzzExcerpt(f *testing.F) {
	f.Add("<p>one <x y='>'>two</x> &amp; thrée<pre> a\n</pre>", 9)
	f.Fuzz(func(t *testing.T, html string, length int) {
		excerpt := htmltext.Excerpt(strings.ToValidUTF8(html, ""), length)
		require.True(t, utf8.ValidString(excerpt))
		require.LessOrEqual(t, utf8.RuneCountInString(excerpt), max(length, 0))
		require.NotContains(t, excerpt, "\n")
	})
}
