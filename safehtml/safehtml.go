// Package safehtml makes a feed's HTML safe to put in a page.
//
// It keeps formatting, links, footnotes, images, audio and video, and resolves their URLs. It removes
// scripts, event handlers, styles, forms and tracking pixels, and any URL that is not http, https or
// mailto. An embedded player becomes a link, and nothing plays by itself. The result closes every
// element that it opens and none of the page's, so it may stand wherever a paragraph may, outside a link.
//
// Images still load from the publisher's servers, unless [Options] sends them through a proxy.
package safehtml

import (
	"bytes"
	"cmp"
	"html/template"

	"github.com/anyfeed-go/anyfeed"
)

// Notes returns an item's show notes in a safe form. See [anyfeed.Item.Notes].
func Notes(item *anyfeed.Item) template.HTML { return Options{}.Notes(item) }

// Clean returns any HTML of a feed, such as its Description, in a safe form. Relative URLs are
// resolved against baseURL, and dropped without one. HTML with no paragraph, list or <br> keeps its own line breaks.
func Clean(h anyfeed.HTML, baseURL string) template.HTML { return Options{}.Clean(h, baseURL) }

// Options adapt the result to a page. The zero value gives what [Notes] and [Clean] give.
type Options struct {
	// EmbedHosts are the hosts, with their subdomains, whose iframes stay, such as "youtube.com".
	// They load over https, in a sandbox that lets them run scripts but not leave the frame.
	// Never list the page's own host, which a sandbox does not hold.
	EmbedHosts []string
	// ImageURL rewrites the absolute URL of each image and video poster, as for a proxy.
	// What it returns is trusted, and may be relative. An empty result removes the image.
	ImageURL func(url string) string
	// NewTab opens web links in a new tab. Links within the notes stay where they are.
	NewTab bool
}

// Notes is like the function [Notes], with the options applied.
func (o Options) Notes(item *anyfeed.Item) template.HTML {
	return o.clean(origin{markup: string(item.Notes()), base: cmp.Or(item.BaseURL, item.Link), page: item.Link, item: item})
}

// Clean is like the function [Clean], with the options applied.
func (o Options) Clean(h anyfeed.HTML, baseURL string) template.HTML {
	return o.clean(origin{markup: string(h), base: baseURL})
}

// origin is a piece of HTML, and where it was published.
type origin struct {
	markup string
	base   string        // what its URLs are relative to
	page   string        // where all of it can be read
	item   *anyfeed.Item // nil in Clean
}

func (o Options) clean(from origin) template.HTML {
	r := newRenderer(o, from)
	defer r.release()
	r.screen.run(from.markup, r.piece)
	if !bytes.ContainsAny(r.out, `<"'`) {
		return template.HTML(r.out) // the policy would find no tag to judge, and no quote to escape
	}
	// The policy runs last, so nothing else has to be right for the result to be safe.
	return sanitize(o, r.out)
}
