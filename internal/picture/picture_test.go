package picture_test

import (
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/anyfeed-go/anyfeed/internal/picture"
)

func TestFirstFindsTheRealSource(t *testing.T) {
	for _, markup := range []string{
		`<p>Text <IMG SRC=" real.jpg ">`,
		`<img src="data:image/gif;base64,R0lG" data-src="real.jpg">`,
		`<img src="small-blur.jpg" data-lazy-src="real.jpg">`,
		`<img src="real.jpg" data-lazy="true">`,
		`<img src="real.jpg" srcset="other.jpg 2x">`,
		`<img src="/i/blank.gif" srcset="real.jpg">`,
		`<img data-srcset="a.jpg 320w, real.jpg 1024w, c.jpg 4000w">`,
		`<img srcset="c.jpg 4000w,real.jpg 2000w">`,
		`<img srcset="a/w_1,h_2/a.jpg, real.jpg 2x, c.jpg 3x">`,
		`<img src="grey.gif" class="lazy" alt="A cat"><noscript><img src="real.jpg"></noscript>`,
		`<picture><source media="(max-width: 9em)" srcset="a.jpg"><source srcset="real.jpg"><img alt="A cat"></picture>`,
		`<picture><source srcset="real.jpg"></picture>`,
		`<picture><source srcset="a.avif"><img src="real.jpg"></picture>`,
		`<video poster="real.jpg"><source src="a.mp4"></video>`,
		`<iframe src="a"/><img src="real.jpg" style="display:none" title="A cat">`,
		`<img src="real.jpg" width="0" height="0" style="width:100%;height:20em">`,
	} {
		image, ok := picture.First(markup)
		assert.True(t, ok, markup)
		assert.Equal(t, "real.jpg", image.URL, markup)
	}
}

func TestFirstPassesOver(t *testing.T) {
	for _, markup := range []string{
		`plain text`,
		`<img src="a.gif" width="1" height="1">`,
		`<img src="a.gif" style="WIDTH: 1px; height: 1px !important">`,
		`<img src="a.gif" style="display: none">`,
		`<noscript><img src="https://www.facebook.com/tr?id=1"></noscript>`,
		`<img src="//feeds.feedburner.com/~r/show/~4/abc">`,
		`<img src="https://stats.example/p.php?idsite=8">`,
		`<img src="a.png" class="wp-smiley">`,
		`<img src="https://www.gravatar.com/avatar/0">`,
		`<img src="a.png" width="32">`,
		`<img src="a.png" alt="Share on Mastodon">`,
		`<img src="javascript:x()">`,
		`<audio><source src="a.mp3"></audio>`,
		`<!--<img src="a.jpg">--><script>"<img src='a.jpg'>"</script>`,
	} {
		_, ok := picture.First(markup)
		assert.False(t, ok, markup)
		image, _ := picture.First(markup + `<img src="https://notdoubleclick.net/spinner.gif" alt="A top" width="640px" height=480>`)
		assert.Equal(t, picture.Image{URL: "https://notdoubleclick.net/spinner.gif", Alt: "A top", Width: 640, Height: 480}, image, markup)
	}
}
