package write

import (
	"cmp"
	"slices"
	"strings"

	"github.com/anyfeed-go/anyfeed"
	"github.com/anyfeed-go/anyfeed/internal/mediatype"
)

const (
	relAlternate = "alternate"
	relEnclosure = "enclosure"
	relSelf      = "self"
	relReplies   = "replies"
)

var mediaTypes = map[anyfeed.Format]string{
	anyfeed.FormatRSS: "application/rss+xml", anyfeed.FormatAtom: "application/atom+xml", anyfeed.FormatJSON: "application/feed+json",
}

// appendLinks copies links into a plan, where Atom tells whether RSS is to borrow Atom's element.
func appendLinks(planned, links []anyfeed.Link) []anyfeed.Link {
	for _, link := range links {
		if link.Rel = cmp.Or(link.Rel, relAlternate); link.URL != "" {
			planned = append(planned, link)
		}
	}
	return planned
}

func indexRel(links []anyfeed.Link, rel string) int {
	for i := range links {
		if links[i].Rel == rel {
			return i
		}
	}
	return -1
}

func indexLink(links []anyfeed.Link, rel, url string) int {
	for i := range links {
		if links[i].Rel == rel && links[i].URL == url {
			return i
		}
	}
	return -1
}

func withoutRel(links []anyfeed.Link, rel string) []anyfeed.Link {
	return slices.DeleteFunc(links, func(link anyfeed.Link) bool { return link.Rel == rel })
}

// moveFirst puts a link before the others of its rel, and returns its new index.
func moveFirst(links []anyfeed.Link, i int) int {
	link := links[i]
	first := indexRel(links, link.Rel)
	copy(links[first+1:], links[first:i])
	links[first] = link
	return first
}

// indexPage finds the alternate that readers take for the page: RSS's own, else HTML, else one with no type.
func indexPage(links []anyfeed.Link, inAtom bool) int {
	best, bestRank := -1, 0
	for i := range links {
		link, rank := &links[i], 1
		switch {
		case link.Rel != relAlternate:
			continue
		case !link.Atom && !inAtom:
			return i
		case strings.HasPrefix(link.Type, mediatype.Page):
			rank = 4
		case strings.Contains(link.Type, "html"):
			rank = 3
		case link.Type == "":
			rank = 2
		}
		if rank > bestRank {
			best, bestRank = i, rank
		}
	}
	return best
}

// planPage makes the links agree with the normalized Link, which page points to.
func (p *feedPlan) planPage(links []anyfeed.Link, page *string, isParsed bool) []anyfeed.Link {
	source := indexPage(links, false)
	if *page == "" {
		if isParsed || source < 0 {
			return withoutRel(links, relAlternate)
		}
		*page = links[source].URL
	}
	if source < 0 {
		return slices.Insert(links, 0, anyfeed.Link{URL: *page, Rel: relAlternate})
	}
	if chosen := indexLink(links, relAlternate, *page); chosen >= 0 && links[source].URL != *page {
		source = chosen
	}
	links[source].URL = *page
	switch p.format {
	case anyfeed.FormatRSS:
		for i := range links {
			if links[i].Rel == relAlternate {
				links[i].Atom = i != source
			}
		}
	case anyfeed.FormatAtom:
		if links[indexPage(links, true)].URL != *page {
			links[source].Type = mediatype.Page
			source = moveFirst(links, source)
		}
		if !p.isOwnFormat {
			demoteRepeats(links, source)
		}
	default:
		moveFirst(links, source)
	}
	return links
}

// demoteRepeats is for Atom, which allows one alternate for each type and language.
func demoteRepeats(links []anyfeed.Link, page int) {
	kind := func(link *anyfeed.Link) [2]string { return [2]string{link.Type, link.Language} }
	seen := map[[2]string]bool{kind(&links[page]): true}
	for i := range links {
		if link := &links[i]; link.Rel == relAlternate && i != page {
			if seen[kind(link)] {
				link.Rel = "related"
			}
			seen[kind(link)] = true
		}
	}
}

// planSelf makes the self link agree with FeedURL.
func (p *feedPlan) planSelf() {
	i := indexRel(p.Links, relSelf)
	if i < 0 {
		if p.FeedURL != "" {
			p.Links = append(p.Links, anyfeed.Link{URL: p.FeedURL, Rel: relSelf, Type: mediaTypes[p.format]})
		}
		return
	}
	self := &p.Links[i]
	if p.iTunes.NewFeedURL == self.URL && p.FeedURL != self.URL && p.isParsed {
		// It named the feed itself, and would now send subscribers back to the old address.
		p.iTunes.NewFeedURL, edit(&p.GooglePlay).NewFeedURL = p.FeedURL, ""
	}
	if isCleared(&p.common, &p.FeedURL, self.URL) {
		p.Links = withoutRel(p.Links, relSelf)
		return
	}
	if self.URL = p.FeedURL; !p.isOwnFormat {
		self.Type = mediaTypes[p.format]
	}
}

// planComments leaves in Comments what the replies links do not say. Atom has only a link for the page.
func (it *itemPlan) planComments() {
	if it.Comments == nil {
		return
	}
	it.comments, it.Comments = *it.Comments, &it.comments
	isAtom := it.feed.format == anyfeed.FormatAtom
	plan := func(url *string, isPage bool) {
		i := slices.IndexFunc(it.Links, func(l anyfeed.Link) bool {
			return l.Rel == relReplies && strings.Contains(l.Type, "html") == isPage
		})
		switch {
		case *url == "":
		case i >= 0 && it.Links[i].URL == *url:
			*url = when(!isAtom && isPage, *url)
		case i >= 0:
			it.Links[i].URL, *url = *url, when(!isAtom, *url)
		case isAtom && isPage:
			it.Links, *url = append(it.Links, anyfeed.Link{URL: *url, Rel: relReplies, Type: mediatype.Page}), ""
		}
	}
	plan(&it.comments.URL, true)
	plan(&it.comments.FeedURL, false)
}

func linkURL(links []anyfeed.Link, rel string) string {
	if i := indexRel(links, rel); i >= 0 {
		return links[i].URL
	}
	return ""
}
