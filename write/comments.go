package write

import "github.com/anyfeed-go/anyfeed"

func (e *encoder) comments(c *anyfeed.Comments) {
	if c == nil {
		return
	}
	e.text(core, "comments", c.URL)
	e.text(nsCommentAPI, "commentRss", c.FeedURL)
	e.text(nsCommentAPI, "comment", c.PostURL)
	if e.plan.format == anyfeed.FormatRSS {
		e.text(nsSlash, "comments", optionalWhole(c.Count))
	} else {
		e.text(nsThread, "total", optionalWhole(c.Count))
	}
}
