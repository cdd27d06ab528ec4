// Package picture tells which image a piece of HTML means to show. Pages hide the real
// source from browsers until a script runs, and feeds copy that markup without the script.
package picture

import (
	"strconv"
	"strings"

	"golang.org/x/net/html"

	"github.com/anyfeed-go/anyfeed/internal/urlref"
)

// Image is a picture to show.
type Image struct {
	URL           string // http, https or relative
	Alt           string
	Width, Height int // in pixels, or 0 if not given
}

// Chooser gives one image for each that a reader should see. It must be told
// of the elements and the text of one document, in order. The zero value works.
type Chooser struct {
	offered    string // by a source of the open picture element
	inPicture  bool
	inNoscript bool
	last       shown
}

// shown is an image that the next one may repeat, as the copy for browsers without scripts.
type shown struct {
	url              string
	lazy, inNoscript bool
}

// Start takes a start tag, and reports whether it shows an image. An img
// that has no source to load gives an Image with its Alt alone, and false.
func (c *Chooser) Start(name string, attrs []html.Attribute) (Image, bool) {
	switch name {
	case "noscript":
		c.inNoscript = true
	case "picture":
		c.inPicture, c.offered = true, ""
	case "source":
		// A source with no media query suits every screen.
		if url, _ := Source(attrs); c.inPicture && url != "" && (c.offered == "" || Attr(attrs, "media") == "") {
			c.offered = url
		}
	case "img":
		return c.img(attrs)
	}
	return Image{}, false
}

// End takes an end tag. It gives an image for a picture element that has sources and no img.
func (c *Chooser) End(name string) (Image, bool) {
	switch name {
	case "noscript":
		c.inNoscript = false
	case "picture":
		c.inPicture = false
		return c.img(nil)
	}
	return Image{}, false
}

// Text takes the text between tags.
func (c *Chooser) Text(text string) {
	if c.last.url != "" && strings.TrimSpace(text) != "" {
		c.last = shown{}
	}
}

func (c *Chooser) img(attrs []html.Attribute) (Image, bool) {
	url, lazy := Source(attrs)
	if url == "" {
		url, lazy = c.offered, true
	}
	c.offered = ""
	if url == "" {
		return Image{Alt: Attr(attrs, "alt")}, false
	}
	if isPixel(url, attrs) {
		return Image{}, false
	}
	if last := c.last; last.url != "" && last.inNoscript != c.inNoscript && (last.url == url || last.lazy && c.inNoscript) {
		c.last = shown{}
		return Image{}, false
	}
	c.last = shown{url, lazy, c.inNoscript}
	return Image{url, Attr(attrs, "alt"), max(pixels(attrs, "width"), 0), max(pixels(attrs, "height"), 0)}, true
}

// lazySources are where lazy loaders keep the source, the likeliest first.
var lazySources = []string{
	"data-src", "data-lazy-src", "data-original", "data-lazy", "data-lazyload", "data-original-src", "data-orig-src",
	"data-actualsrc", "data-cfsrc", "data-echo", "data-img-src", "data-delayed-url", "nitro-lazy-src",
}

// Source returns the URL that an img, source, iframe, audio or video is to
// load, or "". It reports whether a script would have had to put it in place.
func Source(attrs []html.Attribute) (url string, lazy bool) {
	for _, name := range lazySources {
		// Some loaders use the same names for flags, as in data-lazy="true".
		if url := loadable(Attr(attrs, name)); strings.ContainsAny(url, "./") {
			return url, true
		}
	}
	src := loadable(Attr(attrs, "src"))
	for _, name := range [...]string{"data-srcset", "data-lazy-srcset"} {
		if url := fromSrcset(Attr(attrs, name)); url != "" {
			return url, true
		}
	}
	if src != "" && !isPlaceholder(src, attrs) {
		return src, false
	}
	return fromSrcset(Attr(attrs, "srcset")), false
}

// loadable returns ref if it is on the web or relative, unlike the data: and about:blank of placeholders.
func loadable(ref string) string {
	if ref = urlref.Clean(ref); ref == "" || ref[0] == '#' || urlref.Scheme(ref) != "" && !urlref.IsWeb(ref) {
		return ""
	}
	return ref
}

// Attr returns the value of the attribute with this name, or "".
func Attr(attrs []html.Attribute, name string) string {
	for i := range attrs {
		if attrs[i].Key == name {
			return attrs[i].Val
		}
	}
	return ""
}

// pixels returns the width or height that the style or else the attribute gives, or -1.
func pixels(attrs []html.Attribute, dimension string) int {
	for _, value := range [...]string{style(attrs, dimension), Attr(attrs, dimension)} {
		if value = strings.TrimSuffix(strings.TrimSpace(value), "px"); value == "" {
			continue
		}
		if n, err := strconv.ParseUint(value, 10, 16); err == nil {
			return int(n)
		} else if value != "auto" {
			break // such as 100%
		}
	}
	return -1
}

// style returns the value of a property in the style attribute, in lower case.
func style(attrs []html.Attribute, property string) string {
	for declaration := range strings.SplitSeq(Attr(attrs, "style"), ";") {
		if name, value, _ := strings.Cut(declaration, ":"); strings.EqualFold(strings.TrimSpace(name), property) {
			value, _, _ = strings.Cut(value, "!")
			return strings.ToLower(strings.TrimSpace(value))
		}
	}
	return ""
}
