package anyfeed

import "github.com/anyfeed-go/anyfeed/internal/kit"

const nsGooglePlay = "http://www.google.com/schemas/play-podcasts/1.0"

var googlePlayAliases = []string{nsGooglePlay + "/play-podcasts.xsd"}

// GooglePlay holds Google Play's tags as the feed gave them. There is seldom a need
// to read it, since they fill the gaps in ITunesFeed and ITunesItem.
type GooglePlay struct {
	Author      string           `json:"author,omitempty"`
	Description HTML             `json:"description,omitempty"`
	Image       string           `json:"image,omitempty"`
	Explicit    Optional[bool]   `json:"explicit,omitzero"`
	Block       Optional[bool]   `json:"block,omitzero"`
	Categories  []ITunesCategory `json:"categories,omitempty"`
	// Email is googleplay:email or googleplay:owner.
	Email      string `json:"email,omitempty"`
	NewFeedURL string `json:"newFeedURL,omitempty"`
}

func readGooglePlayFeed(f *feedDraft, e element) bool {
	return kit.Fill(e, &f.GooglePlay, (*GooglePlay).read)
}

func readGooglePlayItem(it *itemDraft, e element) bool {
	return kit.Fill(e, &it.GooglePlay, (*GooglePlay).read)
}

func (g *GooglePlay) read(e element) bool {
	switch e.Name() {
	case "author":
		return kit.Keep(&g.Author, e.Text().Line())
	case "description":
		return kit.Keep(&g.Description, HTML(e.GuessHTML()))
	case "image":
		return kit.Keep(&g.Image, imageURL(e))
	case "explicit":
		return kit.Keep(&g.Explicit, optional(e.Text().OptionalBool()))
	case "block":
		return kit.Keep(&g.Block, optional(e.Text().OptionalBool()))
	case "category":
		return addITunesCategory(e, &g.Categories)
	case "email", "owner":
		return kit.Keep(&g.Email, e.Text().Line())
	case "new-feed-url", "newfeedurl":
		return kit.Keep(&g.NewFeedURL, e.Token().URL())
	}
	return false
}

// fillFeed returns a copy of itunes with its gaps filled, or itunes itself if g is nil.
func (g *GooglePlay) fillFeed(itunes *ITunesFeed) *ITunesFeed {
	if g == nil {
		return itunes
	}
	filled := *orZero(itunes, &noITunesFeed)
	g.fillCommon(&filled.ITunesCommon)
	kit.Keep(&filled.Owner.Email, g.Email)
	kit.Keep(&filled.NewFeedURL, g.NewFeedURL)
	if filled.Categories == nil {
		filled.Categories = g.Categories
	}
	return &filled
}

func (g *GooglePlay) fillItem(it *itemDraft) {
	if g != nil {
		g.fillCommon(&kit.Ensure(it.scope, &it.ITunes).ITunesCommon)
	}
}

func (g *GooglePlay) fillCommon(itunes *ITunesCommon) {
	kit.Keep(&itunes.Author, g.Author)
	kit.Keep(&itunes.Summary, g.Description)
	kit.Keep(&itunes.Image, g.Image)
	kit.Keep(&itunes.Explicit, g.Explicit)
	kit.Keep(&itunes.Block, g.Block)
}
