package anyfeed

const nsITunes = "http://www.itunes.com/dtds/podcast-1.0.dtd"

var iTunesAliases = []string{"http://example.com/DTDs/PodCast-1.0.dtd"} // from Apple's first sample feed

// ITunesFeed holds Apple's tags on a show. Google Play's fill in where they are silent.
type ITunesFeed struct {
	ITunesCommon
	Categories []ITunesCategory `json:"categories,omitempty"`
	Owner      Person           `json:"owner,omitzero"`
	// Type is "episodic" or "serial".
	Type string `json:"type,omitempty"`
	// Complete tells that no more episodes will come.
	Complete bool `json:"complete,omitempty"`
	// NewFeedURL is where the feed says it has moved to, which is often where it already is.
	NewFeedURL string `json:"newFeedURL,omitempty"`
	// Verify is the token of itunes:applepodcastsverify.
	Verify string `json:"verify,omitempty"`
}

// ITunesItem holds Apple's tags on an episode. Google Play's fill in where they are silent.
type ITunesItem struct {
	ITunesCommon
	Duration Duration `json:"duration,omitempty"`
	Episode  int      `json:"episode,omitempty"`
	Season   int      `json:"season,omitempty"`
	// EpisodeType is "full", "trailer" or "bonus".
	EpisodeType     string `json:"episodeType,omitempty"`
	Order           int    `json:"order,omitempty"`
	ClosedCaptioned bool   `json:"closedCaptioned,omitempty"`
}

// ITunesCommon holds the tags that a show and an episode can both have.
type ITunesCommon struct {
	Title    string `json:"title,omitempty"`
	Subtitle string `json:"subtitle,omitempty"`
	Summary  HTML   `json:"summary,omitempty"`
	Author   string `json:"author,omitempty"`
	// Image is the URL of the artwork.
	Image    string         `json:"image,omitempty"`
	Keywords []string       `json:"keywords,omitempty"`
	Explicit Optional[bool] `json:"explicit,omitzero"`
	// Block asks directories not to list the show or episode.
	Block Optional[bool] `json:"block,omitzero"`
}

// ITunesCategory is one of Apple's categories, as written: old feeds have retired ones.
type ITunesCategory struct {
	Name          string           `json:"name,omitempty"`
	Subcategories []ITunesCategory `json:"subcategories,omitempty"`
}

func readITunesFeed(f *feedDraft, e element) bool {
	if e.Lower == "subtitle" {
		keep(&f.subtitle, e.guessHTML())
	}
	return fill(e, &f.ITunes, (*ITunesFeed).read)
}

func readITunesItem(it *itemDraft, e element) bool {
	if e.Lower == "subtitle" && (it.ITunes == nil || it.ITunes.Subtitle == "") {
		it.subtitle = e
	}
	return fill(e, &it.ITunes, (*ITunesItem).read)
}

func (t *ITunesFeed) read(e element) bool {
	switch e.Lower {
	case "category":
		return e.addITunesCategory(&t.Categories)
	case "owner":
		return keep(&t.Owner, e.person())
	case "type":
		return keep(&t.Type, e.text().keyword())
	case "complete":
		return keep(&t.Complete, e.text().bool())
	case "new-feed-url":
		return keep(&t.NewFeedURL, e.text().url())
	case "applepodcastsverify":
		return keep(&t.Verify, e.text().string())
	}
	return t.ITunesCommon.read(e)
}

func (t *ITunesItem) read(e element) bool {
	switch e.Lower {
	case "duration":
		return keep(&t.Duration, e.text().duration())
	case "episode":
		return keep(&t.Episode, e.text().int())
	case "season":
		return keep(&t.Season, e.text().int())
	case "episodetype":
		return keep(&t.EpisodeType, e.text().keyword())
	case "order":
		return keep(&t.Order, e.text().int())
	case "isclosedcaptioned":
		return keep(&t.ClosedCaptioned, e.text().bool())
	}
	return t.ITunesCommon.read(e)
}

func (t *ITunesCommon) read(e element) bool {
	switch e.Lower {
	case "title":
		return keep(&t.Title, e.text().line())
	case "subtitle":
		return keep(&t.Subtitle, e.text().line())
	case "summary":
		return keep(&t.Summary, e.guessHTML())
	case "author":
		return keep(&t.Author, e.text().line())
	case "image":
		return keep(&t.Image, e.imageURL())
	case "keywords":
		return e.text().addList(&t.Keywords, ",")
	case "explicit":
		return keep(&t.Explicit, e.text().optionalBool())
	case "block":
		return keep(&t.Block, e.text().optionalBool())
	}
	return false
}

// imageURL also finds an address that was put in the wrong attribute, or written as in an RSS image.
func (e element) imageURL() string {
	if href := e.attr("href"); !href.is("") {
		return href.url()
	}
	return e.rssImage().URL
}

func (e element) addITunesCategory(list *[]ITunesCategory) bool {
	category := ITunesCategory{Name: e.attr("text").line()}
	if !e.document.xml.HasChildren(e.Node) {
		keep(&category.Name, e.text().line())
	}
	e.eachNamed("category", func(c element) bool { return c.addITunesCategory(&category.Subcategories) })
	return category.Name == "" && category.Subcategories == nil || add(e.document, list, category)
}
