package safehtml

import (
	"cmp"
	"net/url"
	"slices"
	"strings"

	"golang.org/x/net/html"
	"golang.org/x/net/html/atom"

	"github.com/anyfeed-go/anyfeed/internal/mediatype"
	"github.com/anyfeed-go/anyfeed/internal/picture"
	"github.com/anyfeed-go/anyfeed/internal/urlref"
)

// embedded writes an iframe, embed or object as the best thing that is safe:
// the image or player for a file, a frame of a listed host, or else a link.
func (r *renderer) embedded(n *html.Node, at place) {
	src := cmp.Or(r.source(n), r.mediaURL(picture.Attr(n.Attr, "data")), r.mediaURL(param(n, "movie", "src", "url", "filename")))
	address, err := url.Parse(src)
	if src == "" || err != nil {
		r.children(n, at)
		return
	}
	file := cmp.Or(r.flashFile(n, address), src)
	switch element := elementFor(file); {
	case element == atom.Audio || element == atom.Video:
		r.startPlayer(&html.Node{}, element, file) // the size was that of a plug-in's button
		r.close(element)
	case picture.IsSpeck(n.Attr): // a tracker
	case element == atom.Img:
		r.img(n, picture.Image{URL: file})
	case n.DataAtom == atom.Iframe && slices.ContainsFunc(r.EmbedHosts, func(host string) bool { return isOn(address, host) }):
		r.frame(n, address)
	default:
		page := cmp.Or(watchPage(address), src)
		// A frame stood apart from the words around it.
		r.out = append(r.out, ' ')
		r.textLink(link{url: page, text: cmp.Or(strings.TrimSpace(picture.Attr(n.Attr, "title")), label(page))}, at)
		r.out = append(r.out, ' ')
	}
	r.fallback(n, at)
}

// fallback writes the content of an object, less the copy of it that was for other browsers.
func (r *renderer) fallback(n *html.Node, at place) {
	for child := range n.ChildNodes() {
		if child.DataAtom == atom.Embed || child.DataAtom == atom.Object {
			child.DataAtom, child.Data = atom.Param, "param" // which shows nothing but its content
		}
	}
	r.children(n, at)
}

func (r *renderer) frame(n *html.Node, address *url.URL) {
	address.Scheme, address.User = "https", nil
	address.RawQuery = strings.Join(slices.DeleteFunc(strings.Split(address.RawQuery, "&"), isAutoplay), "&")
	r.open(atom.Iframe)
	r.attr("src", address.String())
	r.attrs(n, "width", "height")
	r.out = append(r.out, ` sandbox="`+sandbox+`" referrerpolicy="`+embedReferrer+`" loading="lazy" allowfullscreen=""></iframe>`...)
}

// isAutoplay finds the parameters by which players start themselves. Browsers allow that to a muted one.
func isAutoplay(parameter string) bool {
	name, value, _ := strings.Cut(strings.ToLower(parameter), "=")
	return slices.Contains([]string{"autoplay", "auto_play", "autostart"}, name) && value != "0" && value != "false"
}

func isOn(address *url.URL, domain string) bool {
	return domain != "" && strings.HasSuffix("."+strings.ToLower(address.Hostname()), "."+strings.ToLower(domain))
}

// param returns the value of an object's first parameter that has one of these names.
func param(object *html.Node, names ...string) string {
	for n := range object.ChildNodes() {
		if n.DataAtom == atom.Param && slices.Contains(names, strings.ToLower(picture.Attr(n.Attr, "name"))) {
			return picture.Attr(n.Attr, "value")
		}
	}
	return ""
}

// flashFile returns the audio or video that a Flash player, which no browser runs now, was given to play.
func (r *renderer) flashFile(n *html.Node, player *url.URL) string {
	if !strings.HasSuffix(player.Path, ".swf") {
		return ""
	}
	for variable := range strings.SplitSeq(player.RawQuery+"&"+cmp.Or(picture.Attr(n.Attr, "flashvars"), param(n, "flashvars")), "&") {
		_, file, _ := strings.Cut(variable, "=")
		if !urlref.IsWeb(file) {
			file = decoded(file)
		}
		if element := elementFor(file); urlref.IsWeb(file) && (element == atom.Audio || element == atom.Video) {
			return r.resolve(file)
		}
	}
	return ""
}

// elementFor returns the element in which browsers show a file, or 0.
func elementFor(file string) atom.Atom {
	switch mediatype.MediumOf(mediatype.ByExtension(file)) {
	case mediatype.Audio:
		return atom.Audio
	case mediatype.Video:
		return atom.Video
	case mediatype.Image:
		return atom.Img
	default:
		return 0
	}
}

// watchPage returns the page of a YouTube video, or "". Its player shows an error outside a frame.
func watchPage(player *url.URL) string {
	kind, id, _ := strings.Cut(strings.TrimPrefix(player.Path, "/"), "/")
	id, _, _ = strings.Cut(id, "&") // Flash-era addresses have no "?"
	if !isOn(player, "youtube.com") && !isOn(player, "youtube-nocookie.com") || kind != "embed" && kind != "v" {
		return ""
	}
	query := player.Query()
	switch {
	case (id == "" || id == "videoseries") && query.Has("list"):
		return "https://www.youtube.com/playlist?list=" + url.QueryEscape(query.Get("list"))
	case id == "" || id == "live_stream":
		return ""
	case query.Has("start"):
		return "https://www.youtube.com/watch?v=" + url.QueryEscape(id) + "&t=" + url.QueryEscape(query.Get("start"))
	}
	return "https://www.youtube.com/watch?v=" + url.QueryEscape(id)
}

// label is a URL as the text of its link. It needs no translation.
func label(page string) string {
	const maxLen = 60
	_, text, _ := strings.Cut(page, "://")
	if text = strings.TrimPrefix(text, "www."); len(text) > maxLen {
		return strings.ToValidUTF8(text[:maxLen], "") + "…"
	}
	return text
}
