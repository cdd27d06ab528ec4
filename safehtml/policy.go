package safehtml

import (
	"bytes"
	"html/template"
	"regexp"
	"strings"
	"sync"

	"github.com/microcosm-cc/bluemonday"
)

const (
	linkRel = "nofollow noreferrer"
	// A player needs scripts, and its own origin for storage. It gets no forms, dialogs or hold on the page.
	sandbox = "allow-scripts allow-same-origin allow-popups allow-presentation"
	// YouTube refuses to play for a page that it is not told of. This tells the host, and not the path.
	embedReferrer = "strict-origin"
)

// permits are the options that widen the policy.
type permits struct{ embeds, anyImageURL bool }

var policies = func() map[permits]func() *bluemonday.Policy {
	all := map[permits]func() *bluemonday.Policy{}
	for _, p := range []permits{{false, false}, {false, true}, {true, false}, {true, true}} {
		all[p] = sync.OnceValue(p.policy)
	}
	return all
}()

func sanitize(o Options, markup []byte) template.HTML {
	policy := policies[permits{embeds: len(o.EmbedHosts) > 0, anyImageURL: o.ImageURL != nil}]()
	var safe strings.Builder
	safe.Grow(len(markup))
	if policy.SanitizeReaderToWriter(bytes.NewReader(markup), &safe) != nil {
		return ""
	}
	return template.HTML(safe.String())
}

// policy judges a URL by how it starts. bluemonday's own URL rules pass over a
// poster, and parse each link twice, which would cost a tenth of the time.
func (permit permits) policy() *bluemonday.Policy {
	web := regexp.MustCompile(`^https?://`)
	exactly := func(value string) *regexp.Regexp { return regexp.MustCompile(`^` + regexp.QuoteMeta(value) + `$`) }

	p := bluemonday.NewPolicy()
	p.AllowNoAttrs().OnElements(strings.Fields(keptElements + " a audio video")...)
	p.AllowAttrs("title", "lang", "dir").Globally()
	p.AllowAttrs("id").Matching(regexp.MustCompile(`^` + idPrefix + `[0-9a-f-]+$`)).Globally()
	p.AllowAttrs("colspan", "rowspan").Matching(bluemonday.Integer).OnElements("td", "th")
	p.AllowAttrs("start").Matching(bluemonday.Integer).OnElements("ol")
	p.AllowAttrs("value").Matching(bluemonday.Integer).OnElements("li")
	p.AllowAttrs("width", "height").Matching(bluemonday.NumberOrPercent).OnElements("img", "video")

	p.AllowAttrs("href").Matching(regexp.MustCompile(`^(?:https?://|mailto:|#` + idPrefix + `)`)).OnElements("a")
	p.AllowAttrs("rel").Matching(exactly(linkRel)).OnElements("a")
	p.AllowAttrs("target").Matching(exactly("_blank")).OnElements("a")

	image := web
	if permit.anyImageURL {
		image = regexp.MustCompile(`^.`)
	}
	p.AllowAttrs("alt").OnElements("img")
	p.AllowAttrs("src").Matching(image).OnElements("img")
	p.AllowAttrs("poster").Matching(image).OnElements("video")

	p.AllowAttrs("src").Matching(web).OnElements("audio", "video", "source")
	p.AllowAttrs("type").OnElements("source")
	p.AllowAttrs("controls").OnElements("audio", "video")
	p.AllowAttrs("preload").Matching(exactly("none")).OnElements("audio", "video")

	if permit.embeds {
		p.AllowAttrs("src").Matching(regexp.MustCompile(`^https://`)).OnElements("iframe")
		p.AllowAttrs("width", "height").Matching(bluemonday.NumberOrPercent).OnElements("iframe")
		p.AllowAttrs("loading", "allowfullscreen").OnElements("iframe")
		p.AllowAttrs("referrerpolicy").Matching(exactly(embedReferrer)).OnElements("iframe")
		p.RequireSandboxOnIFrame(bluemonday.SandboxAllowScripts, bluemonday.SandboxAllowSameOrigin,
			bluemonday.SandboxAllowPopups, bluemonday.SandboxAllowPresentation)
		p.AllowAttrs("sandbox").OnElements("iframe")
	}
	return p
}
