package write

import "github.com/anyfeed-go/anyfeed"

func (e *encoder) iTunesFeed(t *anyfeed.ITunesFeed) {
	e.iTunesCommon(&t.ITunesCommon)
	e.iTunesCategories(nsITunes, t.Categories)
	if t.Owner != (anyfeed.Person{}) {
		e.Start(nsITunes, "owner")
		e.line(nsITunes, "name", t.Owner.Name)
		e.line(nsITunes, "email", t.Owner.Email)
		e.End()
	}
	e.text(nsITunes, "type", t.Type)
	e.text(nsITunes, "complete", when(t.Complete, "Yes"))
	e.text(nsITunes, "new-feed-url", t.NewFeedURL)
	e.text(nsITunes, "applepodcastsverify", t.Verify)
}

func (e *encoder) iTunesItem(t *anyfeed.ITunesItem) {
	e.iTunesCommon(&t.ITunesCommon)
	e.text(nsITunes, "duration", seconds(t.Duration))
	e.text(nsITunes, "episode", whole(t.Episode))
	e.text(nsITunes, "season", whole(t.Season))
	e.text(nsITunes, "episodeType", t.EpisodeType)
	e.text(nsITunes, "order", whole(t.Order))
	e.text(nsITunes, "isClosedCaptioned", when(t.ClosedCaptioned, "Yes"))
}

func (e *encoder) iTunesCommon(t *anyfeed.ITunesCommon) {
	e.line(nsITunes, "title", t.Title)
	e.line(nsITunes, "subtitle", t.Subtitle)
	e.guessedHTML(nsITunes, "summary", t.Summary)
	e.line(nsITunes, "author", t.Author)
	if t.Image != "" {
		e.element(nsITunes, "image", "", attrs{"href", t.Image})
	}
	if len(t.Keywords) > 0 {
		e.text(nsITunes, "keywords", list(t.Keywords, ","))
	}
	e.text(nsITunes, "explicit", flag(t.Explicit, "true", "false"))
	e.text(nsITunes, "block", flag(t.Block, "Yes", "No"))
}

func (e *encoder) iTunesCategories(space *namespace, categories []anyfeed.ITunesCategory) {
	for i := 0; i < len(categories) && e.Err() == nil; i++ {
		e.start(space, "category", attrs{"text", term(categories[i].Name)})
		e.iTunesCategories(space, categories[i].Subcategories)
		e.End()
	}
}
