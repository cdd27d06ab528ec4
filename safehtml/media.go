package safehtml

import (
	"golang.org/x/net/html"
	"golang.org/x/net/html/atom"

	"github.com/anyfeed-go/anyfeed/internal/htmltext"
	"github.com/anyfeed-go/anyfeed/internal/picture"
)

// image takes an img, and the elements that offer other sources for one.
func (r *renderer) image(n *html.Node, at place) {
	if image, ok := r.pictures.Start(n.Data, n.Attr); ok || image.Alt != "" {
		r.img(n, image)
	}
	r.children(n, at)
	if image, ok := r.pictures.End(n.Data); ok {
		r.img(n, image)
	}
}

// img writes an image, or its description if it cannot be loaded.
func (r *renderer) img(n *html.Node, image picture.Image) {
	url := r.imageURL(image.URL)
	if url == "" {
		r.escape(image.Alt, htmltext.InText)
		return
	}
	r.open(atom.Img)
	r.attr("src", url)
	r.attrs(n, "alt", "width", "height")
	if image.Width == 0 && image.Height == 0 && picture.IsEmoji(image.URL, n.Attr) {
		r.attr("height", "18") // only a style kept it as small as the text
	}
	r.out = append(r.out, '>')
}

func (r *renderer) imageURL(ref string) string {
	url := r.mediaURL(ref)
	if url != "" && r.ImageURL != nil {
		return r.ImageURL(url)
	}
	return url
}

func (r *renderer) mediaURL(ref string) string {
	if ref == "" {
		return ""
	}
	return r.resolve(ref)
}

func (r *renderer) source(n *html.Node) string {
	ref, _ := picture.Source(n.Attr)
	return r.mediaURL(ref)
}

// player writes an audio or video element that loads nothing until it is played.
// Of one that has nothing to play, the poster and the fallback content are left.
func (r *renderer) player(n *html.Node, at place) {
	url, poster := r.source(n), picture.Attr(n.Attr, "poster")
	var sources []*html.Node
	for child := range n.ChildNodes() {
		if child.DataAtom == atom.Source && r.source(child) != "" {
			sources = append(sources, child)
		}
	}
	if url == "" && sources == nil {
		r.img(n, picture.Image{URL: poster})
		r.children(n, at)
		return
	}
	r.startPlayer(n, n.DataAtom, url)
	for _, source := range sources {
		r.open(atom.Source)
		r.attr("src", r.source(source))
		if mediaType := picture.Attr(source.Attr, "type"); mediaType != "" {
			r.attr("type", mediaType)
		}
		r.out = append(r.out, '>')
	}
	r.children(n, at.inside(n.DataAtom, rebuilt))
	r.close(n.DataAtom)
}

func (r *renderer) startPlayer(n *html.Node, element atom.Atom, url string) {
	r.open(element)
	if url != "" {
		r.attr("src", url)
	}
	r.out = append(r.out, ` controls="" preload="none"`...)
	if poster := r.imageURL(picture.Attr(n.Attr, "poster")); poster != "" {
		r.attr("poster", poster)
	}
	r.attrs(n, "width", "height")
	r.out = append(r.out, '>')
}
