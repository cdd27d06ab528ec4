package anyfeed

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
	return fill(e, &f.GooglePlay, (*GooglePlay).read)
}

func readGooglePlayItem(it *itemDraft, e element) bool {
	return fill(e, &it.GooglePlay, (*GooglePlay).read)
}

func (g *GooglePlay) read(e element) bool {
	switch e.Lower {
	case "author":
		return keep(&g.Author, e.text().line())
	case "description":
		return keep(&g.Description, e.guessHTML())
	case "image":
		return keep(&g.Image, e.imageURL())
	case "explicit":
		return keep(&g.Explicit, e.text().optionalBool())
	case "block":
		return keep(&g.Block, e.text().optionalBool())
	case "category":
		return e.addITunesCategory(&g.Categories)
	case "email", "owner":
		return keep(&g.Email, e.text().line())
	case "new-feed-url", "newfeedurl":
		return keep(&g.NewFeedURL, e.text().url())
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
	keep(&filled.Owner.Email, g.Email)
	keep(&filled.NewFeedURL, g.NewFeedURL)
	if filled.Categories == nil {
		filled.Categories = g.Categories
	}
	return &filled
}

func (g *GooglePlay) fillItem(it *itemDraft) {
	if g != nil {
		g.fillCommon(&ensure(it.scope.document, &it.ITunes).ITunesCommon)
	}
}

func (g *GooglePlay) fillCommon(itunes *ITunesCommon) {
	keep(&itunes.Author, g.Author)
	keep(&itunes.Summary, g.Description)
	keep(&itunes.Image, g.Image)
	keep(&itunes.Explicit, g.Explicit)
	keep(&itunes.Block, g.Block)
}
