package anyfeed

import "bytes"

const nsSpotify = "http://www.spotify.com/ns/rss"

// Spotify holds Spotify's tags. An episode has only Entitlements.
type Spotify struct {
	// Limit is how many of the latest episodes to show.
	Limit int `json:"limit,omitempty"`
	// Countries are the ISO 3166 codes of the show's markets, in lower case, the main one first.
	Countries []string `json:"countries,omitempty"`
	// Partner, Sandbox and Entitlements come from spotify:access, which marks gated content.
	Partner      string   `json:"partner,omitempty"`
	Sandbox      bool     `json:"sandbox,omitempty"`
	Entitlements []string `json:"entitlements,omitempty"`
}

func readSpotifyFeed(f *feedDraft, e element) bool  { return fill(e, &f.Spotify, (*Spotify).read) }
func readSpotifyItem(it *itemDraft, e element) bool { return fill(e, &it.Spotify, (*Spotify).read) }

func (s *Spotify) read(e element) bool {
	switch e.Lower {
	case "limit":
		return keep(&s.Limit, e.attr("recentcount").or(e.text()).int())
	case "countryoforigin":
		return e.value(bytes.ToLower(e.text().text)).addList(&s.Countries, " ")
	case "access":
		return e.each(s.readAccess)
	}
	return false
}

func (s *Spotify) readAccess(e element) bool {
	switch e.Lower {
	case "partner":
		return keep(&s.Partner, e.attr("id").string())
	case "sandbox":
		return keep(&s.Sandbox, e.attr("enabled").bool())
	case "entitlement":
		name := e.attr("name").string()
		return addIf(e.document, &s.Entitlements, name, name)
	}
	return false
}
