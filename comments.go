package anyfeed

import (
	"strings"

	"github.com/anyfeed-go/anyfeed/internal/kit"
)

const (
	nsSlash      = "http://purl.org/rss/1.0/modules/slash/"
	nsCommentAPI = "http://wellformedweb.org/CommentAPI/"
	nsThread     = "http://purl.org/syndication/thread/1.0"
)

// Comments tells where an item is discussed.
type Comments struct {
	// URL is the page: RSS comments, or a replies link to HTML.
	URL string `json:"url,omitempty"`
	// FeedURL is wfw:commentRss, or a replies link to a feed.
	FeedURL string `json:"feedURL,omitempty"`
	// PostURL is wfw:comment, which accepts new comments.
	PostURL string `json:"postURL,omitempty"`
	// Count is slash:comments, thr:total or a replies link's thr:count.
	Count Optional[int] `json:"count,omitzero"`
}

func (it *itemDraft) keepComments(e element, found Comments) bool {
	if found == (Comments{}) {
		return true
	}
	c := kit.Ensure(e.Scope, &it.Comments)
	kit.Keep(&c.Count, found.Count)
	return kit.Keep(&c.URL, found.URL) && kit.Keep(&c.FeedURL, found.FeedURL) && kit.Keep(&c.PostURL, found.PostURL)
}

func (it *itemDraft) noteReplies(e element, link Link) {
	if link.Rel != "replies" {
		return
	}
	found := Comments{FeedURL: link.URL, Count: optional(e.AttrIn(nsThread, "count").OptionalInt())}
	if strings.Contains(link.Type, "html") {
		found.URL, found.FeedURL = link.URL, ""
	}
	it.keepComments(e, found)
}

func readSlashItem(it *itemDraft, e element) bool {
	if e.Name() != "comments" {
		return false
	}
	count := optional(e.Text().OptionalInt())
	it.keepComments(e, Comments{Count: count})
	return it.slashCount.keep(&it.Extensions, count)
}

func readThreadItem(it *itemDraft, e element) bool {
	if e.Name() != "total" {
		return false
	}
	total := optional(e.Text().OptionalInt())
	if total.Set && !it.total.Set {
		kit.Ensure(e.Scope, &it.Comments).Count = total // it outranks the count of any one link
	}
	return kit.Keep(&it.total, total)
}

func readCommentAPIItem(it *itemDraft, e element) bool {
	switch e.Name() {
	case "commentrss":
		return it.keepComments(e, Comments{FeedURL: e.Token().URL()})
	case "comment":
		return it.keepComments(e, Comments{PostURL: e.Token().URL()})
	}
	return false
}
