package anyfeed

import (
	"strings"

	"github.com/anyfeed-go/anyfeed/internal/kit"
	"github.com/anyfeed-go/anyfeed/internal/mediatype"
)

// Link is a link as the feed declares it.
type Link struct {
	URL string `json:"url,omitempty"`
	// Rel is "alternate" for a page. It is in lower case unless it is an IRI.
	Rel      string `json:"rel,omitempty"`
	Type     string `json:"type,omitempty"`
	Title    string `json:"title,omitempty"`
	Language string `json:"language,omitempty"`
	// Length is in bytes.
	Length int64 `json:"length,omitempty"`
	// Duration comes only with a JSON Feed attachment.
	Duration Duration `json:"duration,omitempty"`
	// Atom tells that an Atom element declared the link.
	Atom bool `json:"atom,omitempty"`
}

const (
	relAlternate = "alternate"
	relEnclosure = "enclosure"
	relSelf      = "self"
)

func addLink(s *kit.Scope, list *[]Link, link *Link) bool {
	if link.URL != "" {
		*kit.AddZero(s, list) = *link
	}
	return true
}

// addLink also lets the feed's own address or its site serve as the base URL.
func (f *feedDraft) addLink(s *kit.Scope, link *Link) bool {
	switch {
	case f.isSource, link.URL == "":
	case link.Rel == relSelf:
		s.OfferSelf(link.URL)
	case link.Rel == relAlternate && (link.Type == "" || strings.Contains(link.Type, "html")):
		s.OfferSite(link.URL)
	}
	if f.Links == nil && link.URL != "" {
		kit.Presize(s, &f.Links, 2) // the site and the feed itself
	}
	return addLink(s, &f.Links, link)
}

func findLink(links []Link, rel string) (Link, bool) {
	for _, link := range links {
		if strings.EqualFold(link.Rel, rel) {
			return link, true
		}
	}
	return Link{}, false
}

// alternateLink picks the page among the alternates: HTML, else one with no type, else the first.
func alternateLink(links []Link) string {
	best, bestRank := "", 0
	for i := range links {
		link, rank := &links[i], 1
		switch {
		case link.Rel != relAlternate:
			continue
		case strings.HasPrefix(link.Type, mediatype.Page):
			return link.URL
		case strings.Contains(link.Type, "html"):
			rank = 3
		case link.Type == "":
			rank = 2
		}
		if rank > bestRank {
			best, bestRank = link.URL, rank
		}
	}
	return best
}
