package write

import (
	"strings"

	"github.com/anyfeed-go/anyfeed"
)

func (e *encoder) mediaDetails(m *anyfeed.MediaDetails) {
	if m == nil {
		return
	}
	e.line(nsMedia, "title", m.Title)
	if m.Description != "" {
		e.mediaHTML("description", m.Description, nil)
	}
	e.text(nsMedia, "keywords", list(m.Keywords, ", "))
	each(m.Thumbnails, e.mediaThumbnail)
	for _, c := range m.Categories {
		e.element(nsMedia, "category", line(c.Term), attrs{
			"scheme", unless("http://search.yahoo.com/mrss/category_schema", c.Scheme), "label", line(c.Label),
		})
	}
	for _, rating := range m.Ratings {
		e.element(nsMedia, "rating", line(rating.Value), attrs{"scheme", unless("urn:simple", rating.Scheme)})
	}
	for _, hash := range m.Hashes {
		e.element(nsMedia, "hash", hash.Value, attrs{"algo", unless("md5", hash.Algorithm)})
	}
	e.optional(nsMedia, "player", "", playerAttrs(m.Player))
	each(m.Credits, e.mediaCredit)
	if m.Copyright != nil {
		e.element(nsMedia, "copyright", line(m.Copyright.Text), attrs{"url", m.Copyright.URL})
	}
	each(m.Texts, e.mediaText)
	each(m.Restrictions, e.mediaRestriction)
	e.mediaAdditions(m)
}

// mediaAdditions writes the elements that came with Media RSS 1.5.
func (e *encoder) mediaAdditions(m *anyfeed.MediaDetails) {
	e.mediaCommunity(m.Community)
	e.mediaList("comments", "comment", m.Comments, line)
	e.mediaList("responses", "response", m.Responses, line)
	e.mediaList("backLinks", "backLink", m.BackLinks, strings.TrimSpace)
	e.mediaEmbed(m.Embed)
	if m.Status != nil {
		e.element(nsMedia, "status", "", attrs{"state", m.Status.State, "reason", line(m.Status.Reason)})
	}
	each(m.Prices, e.mediaPrice)
	e.mediaLinks("license", m.Licenses)
	e.mediaLinks("subTitle", m.Subtitles)
	e.mediaLinks("peerLink", m.PeerLinks)
	each(m.Locations, e.mediaLocation)
	e.optional(nsMedia, "rights", "", attrs{"status", strings.Replace(m.Rights, "usercreated", "userCreated", 1)})
	if len(m.Scenes) > 0 {
		e.Start(nsMedia, "scenes")
		each(m.Scenes, e.mediaScene)
		e.End()
	}
}

func (e *encoder) mediaList(name, member string, texts []string, spell func(string) string) {
	if len(texts) > 0 {
		e.Start(nsMedia, name)
		for _, text := range texts {
			e.text(nsMedia, member, spell(text))
		}
		e.End()
	}
}

func (e *encoder) mediaLinks(name string, links []anyfeed.Link) {
	for _, link := range links {
		e.element(nsMedia, name, line(link.Title), attrs{"href", link.URL, "type", link.Type, "lang", link.Language})
	}
}

// mediaHTML makes plain text plain again, since many readers ignore the type.
func (e *encoder) mediaHTML(name string, html anyfeed.HTML, list attrs) {
	if e.start(nsMedia, name, list); !e.Discards() {
		if text, ok := plainText(html); ok {
			e.Attr("type", "plain")
			e.Text(text)
		} else {
			e.Attr("type", "html")
			e.markup(html)
		}
	}
	e.End()
}
