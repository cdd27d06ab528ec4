package anyfeed

import (
	"github.com/anyfeed-go/anyfeed/internal/kit"
	"github.com/anyfeed-go/anyfeed/internal/number"
)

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
	if e.Name() == "subtitle" {
		kit.Keep(&f.subtitle, HTML(e.GuessHTML()))
	}
	kit.Keep(&f.LinkedImage, linkedImageURL(e))
	return kit.Fill(e, &f.ITunes, (*ITunesFeed).read)
}

func readITunesItem(it *itemDraft, e element) bool {
	switch e.Name() {
	case "subtitle":
		if it.iTunes().Subtitle == "" {
			it.subtitleElement = e
		}
	case "duration":
		if it.iTunes().Duration == 0 {
			it.dottedDuration = Duration(number.DottedClock(e.Text().Bytes()))
		}
	case "link":
		kit.Keep(&it.LooseImage, linkedImageURL(e))
	}
	return kit.Fill(e, &it.ITunes, (*ITunesItem).read)
}

// linkedImageURL reads the artwork of Apple's first draft. It is only a fallback, so it stays in Extensions too.
func linkedImageURL(e element) string {
	if e.Name() != "link" || !e.Attr("rel").Is("image") {
		return ""
	}
	return address(e, "href").URL()
}

func (t *ITunesFeed) read(e element) bool {
	switch e.Name() {
	case "category":
		return addITunesCategory(e, &t.Categories)
	case "owner":
		return kit.Keep(&t.Owner, readPerson(e))
	case "type":
		return kit.Keep(&t.Type, e.Text().Keyword())
	case "complete":
		return kit.Keep(&t.Complete, e.Text().Bool())
	case "new-feed-url":
		return kit.Keep(&t.NewFeedURL, e.Token().URL())
	case "applepodcastsverify":
		return kit.Keep(&t.Verify, e.Text().Verbatim())
	}
	return t.ITunesCommon.read(e)
}

func (t *ITunesItem) read(e element) bool {
	switch e.Name() {
	case "duration":
		return kit.Keep(&t.Duration, Duration(e.Text().Duration()))
	case "episode":
		return kit.Keep(&t.Episode, e.Text().Int())
	case "season":
		return kit.Keep(&t.Season, e.Text().Int())
	case "episodetype":
		return kit.Keep(&t.EpisodeType, e.Text().Keyword())
	case "order":
		return kit.Keep(&t.Order, e.Text().Int())
	case "isclosedcaptioned":
		return kit.Keep(&t.ClosedCaptioned, e.Text().Bool())
	}
	return t.ITunesCommon.read(e)
}

func (t *ITunesCommon) read(e element) bool {
	switch e.Name() {
	case "title":
		return kit.Keep(&t.Title, e.Text().Line())
	case "subtitle":
		return kit.Keep(&t.Subtitle, e.Text().Line())
	case "summary":
		return kit.Keep(&t.Summary, HTML(e.GuessHTML()))
	case "author":
		return kit.Keep(&t.Author, e.Text().Line())
	case "image":
		return kit.Keep(&t.Image, imageURL(e))
	case "keywords":
		return e.Text().AddList(&t.Keywords, ",")
	case "explicit":
		return kit.Keep(&t.Explicit, optional(e.Text().OptionalBool()))
	case "block":
		return kit.Keep(&t.Block, optional(e.Text().OptionalBool()))
	}
	return false
}

// imageURL also finds an address that was put in the wrong attribute, or written as in an RSS image.
func imageURL(e element) string {
	if href := e.Attr("href"); !href.Empty() {
		return href.URL()
	}
	return readRSSImage(e).URL
}

func addITunesCategory(e element, list *[]ITunesCategory) bool {
	category := ITunesCategory{Name: e.Attr("text").DecodedLine()}
	if !e.HasChildren() {
		kit.Keep(&category.Name, e.Text().Line())
	}
	e.EachNamed("category", func(c element) bool { return addITunesCategory(c, &category.Subcategories) })
	return category.Name == "" && category.Subcategories == nil || kit.Add(e.Scope, list, category)
}
