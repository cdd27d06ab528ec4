package anyfeed

import (
	"bytes"

	"github.com/anyfeed-go/anyfeed/internal/kit"
)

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

func readSpotifyFeed(f *feedDraft, e element) bool  { return kit.Fill(e, &f.Spotify, (*Spotify).read) }
func readSpotifyItem(it *itemDraft, e element) bool { return kit.Fill(e, &it.Spotify, (*Spotify).read) }

func (s *Spotify) read(e element) bool {
	switch e.Name() {
	case "limit":
		return kit.Keep(&s.Limit, e.Attr("recentcount").Or(e.Text()).Int())
	case "countryoforigin":
		return e.Value(bytes.ToLower(e.Text().Bytes())).AddList(&s.Countries, " ")
	case "access":
		return e.Each(s.readAccess)
	}
	return false
}

func (s *Spotify) readAccess(e element) bool {
	switch e.Name() {
	case "partner":
		return kit.Keep(&s.Partner, e.AttrText("id"))
	case "sandbox":
		return kit.Keep(&s.Sandbox, e.Attr("enabled").Bool())
	case "entitlement":
		name := e.AttrText("name")
		return kit.AddIf(e.Scope, &s.Entitlements, name, name)
	}
	return false
}
