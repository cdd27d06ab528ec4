package picture

import (
	"strings"

	"golang.org/x/net/html"
)

// First returns the first real picture in markup: no tracking pixel, emoji, avatar
// or share button. A video's poster counts. The URL is as written, so it may be relative.
func First(markup string) (Image, bool) {
	if !strings.Contains(markup, "<") {
		return Image{}, false
	}
	var chooser Chooser
	for z := html.NewTokenizer(strings.NewReader(markup)); ; {
		kind := z.Next()
		if kind == html.ErrorToken {
			return Image{}, false
		}
		tag := z.Token()
		if kind == html.SelfClosingTagToken || tag.Data == "noscript" {
			z.NextIsNotRawText()
		}
		var image Image
		var ok bool
		switch {
		case kind == html.TextToken:
			chooser.Text(tag.Data)
		case kind == html.CommentToken:
		case kind == html.EndTagToken:
			image, ok = chooser.End(tag.Data)
		case tag.Data == "video":
			image.URL = loadable(Attr(tag.Attr, "poster"))
			ok = image.URL != ""
		default:
			image, ok = chooser.Start(tag.Data, tag.Attr)
		}
		if ok && !isOrnament(image, tag.Attr) {
			return image, true
		}
	}
}
