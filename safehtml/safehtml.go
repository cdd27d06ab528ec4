// Package safehtml makes a feed's HTML safe to put in a page.
//
// It keeps formatting, links and images, and resolves their URLs. It removes
// scripts, event handlers, styles, ids, forms and embedded frames, and any URL
// that is not http, https or mailto. Tags are balanced, so that an unclosed one
// does not spill into the page. Images still load from the publisher's servers.
package safehtml

import (
	"cmp"
	"html/template"
	"strings"
	"sync"

	"github.com/microcosm-cc/bluemonday"

	"github.com/anyfeed-go/anyfeed"
)

// Notes returns an item's show notes: its content, else its summary.
func Notes(item *anyfeed.Item) template.HTML {
	return Clean(item.Notes(), cmp.Or(item.BaseURL, item.Link))
}

// Clean returns any HTML of a feed, such as its Description, in a safe form. Relative URLs are
// resolved against baseURL, and dropped without one. HTML with no paragraph, list or <br> keeps its own line breaks.
func Clean(h anyfeed.HTML, baseURL string) template.HTML {
	// The policy runs last, so nothing else has to be right for the result to be safe.
	return template.HTML(policy().SanitizeBytes(prepare(string(h), baseURL)))
}

var elements = strings.Fields(`a abbr b bdi blockquote br caption cite code dd del details dfn div dl dt em figcaption figure
	h1 h2 h3 h4 h5 h6 hr i img ins kbd li mark ol p pre q rp rt ruby s samp small span strike strong sub summary sup
	table tbody td tfoot th thead time tr tt u ul var wbr`)

var policy = sync.OnceValue(func() *bluemonday.Policy {
	p := bluemonday.NewPolicy()
	p.AllowElements(elements...)
	p.AllowAttrs("title", "lang", "dir").Globally()
	p.AllowAttrs("href").OnElements("a")
	p.AllowAttrs("src", "alt").OnElements("img")
	p.AllowAttrs("width", "height").Matching(bluemonday.NumberOrPercent).OnElements("img")
	p.AllowAttrs("colspan", "rowspan").Matching(bluemonday.Integer).OnElements("td", "th")
	p.AllowAttrs("start").Matching(bluemonday.Integer).OnElements("ol")
	p.AllowURLSchemes("http", "https", "mailto")
	p.RequireNoFollowOnLinks(true)
	p.RequireNoReferrerOnLinks(true)
	return p
})
