package write

import "github.com/anyfeed-go/anyfeed"

func (e *encoder) googlePlay(g *anyfeed.GooglePlay) {
	if g == nil {
		return
	}
	e.line(nsGooglePlay, "author", g.Author)
	e.guessedHTML(nsGooglePlay, "description", g.Description)
	e.optional(nsGooglePlay, "image", "", attrs{"href", g.Image})
	e.text(nsGooglePlay, "explicit", flag(g.Explicit, "yes", "no"))
	e.text(nsGooglePlay, "block", flag(g.Block, "yes", "no"))
	e.iTunesCategories(nsGooglePlay, g.Categories)
	e.line(nsGooglePlay, "email", g.Email)
	e.text(nsGooglePlay, "new-feed-url", g.NewFeedURL)
}
