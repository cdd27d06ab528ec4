package anyfeed

import "strings"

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
	c := ensure(e.document, &it.Comments)
	keep(&c.Count, found.Count)
	return keep(&c.URL, found.URL) && keep(&c.FeedURL, found.FeedURL) && keep(&c.PostURL, found.PostURL)
}

func (it *itemDraft) noteReplies(e element, link Link) {
	if link.Rel != "replies" {
		return
	}
	found := Comments{FeedURL: link.URL, Count: e.attrIn(nsThread, "count").optionalInt()}
	if strings.Contains(link.Type, "html") {
		found.URL, found.FeedURL = link.URL, ""
	}
	it.keepComments(e, found)
}

func readSlashItem(it *itemDraft, e element) bool {
	return e.Lower == "comments" && it.keepComments(e, Comments{Count: e.text().optionalInt()})
}

func readThreadItem(it *itemDraft, e element) bool {
	if e.Lower != "total" {
		return false
	}
	if total := e.text().optionalInt(); total.Set {
		ensure(e.document, &it.Comments).Count = total // it outranks the count of any one link
	}
	return true
}

func readCommentAPIItem(it *itemDraft, e element) bool {
	switch e.Lower {
	case "commentrss":
		return it.keepComments(e, Comments{FeedURL: e.text().url()})
	case "comment":
		return it.keepComments(e, Comments{PostURL: e.text().url()})
	}
	return false
}
