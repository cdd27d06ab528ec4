package safehtml

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
)

// The renderer never writes these, so only here does the policy meet them.
func TestPolicyHoldsAlone(t *testing.T) {
	widest := Options{EmbedHosts: []string{"e.example"}, ImageURL: strings.TrimSpace}
	for markup, want := range map[string]string{
		`<script>x()</script><p id=page style=a onclick=x()>a</p>`:               `<p>a</p>`,
		`<a href="javascript:x()//https://" target=_top rel=opener>a</a>`:        `<a>a</a>`,
		`<a href="&#10;javascript:x()&#10;https://">a</a><a href="#page">b</a>`:  `<a>a</a><a>b</a>`,
		`<video src=data:, autoplay preload=auto><source src=file:///a></video>`: `<video></video>`,
		`<object data=https://e.example></object><embed src=https://e.example>a`: `a`,
	} {
		assert.EqualValues(t, want, sanitize(Options{}, []byte(markup)), markup)
		assert.EqualValues(t, want, sanitize(widest, []byte(markup)), markup)
	}
	const frame = `<iframe src="https://e.example" srcdoc=x sandbox="allow-top-navigation allow-scripts"></iframe>`
	assert.EqualValues(t, `<video></video>`, sanitize(Options{}, []byte(frame+`<img src=/a><video poster=/a></video>`)))
	assert.EqualValues(t, `<iframe src="https://e.example" sandbox="allow-scripts"></iframe>`, sanitize(widest, []byte(frame)))
	assert.EqualValues(t, `<iframe src="https://e.example" sandbox=""></iframe>`, sanitize(widest, []byte(`<iframe src="https://e.example"></iframe>`)))
}
