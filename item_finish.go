package anyfeed

import (
	"cmp"
	"time"

	"github.com/anyfeed-go/anyfeed/internal/kit"
	"github.com/anyfeed-go/anyfeed/internal/number"
	"github.com/anyfeed-go/anyfeed/internal/urlref"
)

// itemDraft is an item as it is read. Readers put the preferred source of a field
// into the field itself, and finish fills the gaps from the others.
type itemDraft struct {
	*Item
	atom      atomFields
	body      HTML    // xhtml:body
	subtitle  element // itunes:subtitle, which is read as HTML only if it has to serve as the summary
	scope     *kit.Scope
	htmlScope *kit.Scope // that of the content, which may have an xml:base of its own
	isAtom    bool
}

// finish fills the item's normalized fields. Those that depend on the enclosures come last.
func (it *itemDraft) finish(feed *feedDraft, o *options) {
	it.GooglePlay.fillItem(it)
	it.Media.inherit(it.scope)
	it.Title = it.title()
	it.Link = it.link()
	it.Summary = it.summary()
	it.Content = cmp.Or(it.Content, it.atom.content, it.body)
	it.Copyright = cmp.Or(it.atom.rights, it.dc().Rights, it.Media.copyright())
	it.Language = cmp.Or(it.Language, it.dc().Language, kit.Share(it.scope, it.htmlScope.Lang()))
	it.BaseURL = it.baseURL()
	it.Updated = firstTime(&it.Updated, &it.atom.updated, &it.dc().Modified)
	it.Published = it.published()
	it.Episode = cmp.Or(it.iTunes().Episode, number.Whole(it.podcast().Episode.Value))
	it.Season = cmp.Or(it.iTunes().Season, it.podcast().Season.Value)
	it.Authors = it.authors()
	it.Contributors = mergePeople(it.Contributors)
	it.Categories = mergeCategories(it.Categories)
	it.inherit(feed)

	it.extractEnclosures(o)
	it.Duration = cmp.Or(it.iTunes().Duration, it.best(MediumAudio, MediumVideo).Duration)
	it.Image = it.image()
}

func (it *itemDraft) title() string {
	return cmp.Or(it.Title, it.atom.title, it.dc().Title, it.iTunes().Title, it.Media.title())
}

func (it *itemDraft) link() string { return cmp.Or(it.Link, alternateLink(it.Links), it.permalink()) }

func (it *itemDraft) permalink() string {
	if it.IsPermaLink && urlref.IsWeb(it.ID) {
		return urlref.Clean(it.ID)
	}
	return ""
}

func (it *itemDraft) summary() HTML {
	summary := cmp.Or(it.Summary, it.atom.summary, it.iTunes().Summary, it.Media.description())
	if summary == "" && it.subtitle.Exists() {
		summary = HTML(it.subtitle.GuessHTML())
	}
	return cmp.Or(summary, it.dc().Description)
}

func (it *itemDraft) baseURL() string {
	if it.Summary == "" && it.Content == "" {
		return ""
	}
	return kit.Share(it.scope, it.htmlScope.BaseURL())
}

func (it *itemDraft) published() time.Time {
	dc := it.dc()
	return firstTime(&it.Published, &it.atom.published, &dc.Date, &dc.Issued, &dc.Created, &it.atom.created, &it.Updated)
}

func (it *itemDraft) authors() []Person {
	authors := mergePeople(it.Authors)
	switch name := it.iTunes().Author; {
	case name == "":
	case len(authors) == 0:
		kit.Add(it.scope, &authors, parsePerson(name))
	case len(authors) == 1 && authors[0].Name == "":
		authors[0].Name = parsePerson(name).Name // RSS's author is only an address
	}
	return authors
}

func (it *itemDraft) image() Image {
	if url := cmp.Or(it.Image.URL, it.iTunes().Image); url != "" {
		return Image{URL: url}
	}
	picture := it.best(MediumImage, MediumImage)
	return cmp.Or(it.Media.thumbnail(), Image{URL: picture.URL, Width: picture.Width, Height: picture.Height}, it.podcast().artwork())
}

// inherit takes what an item leaves to the feed, as far as that has been read.
func (it *itemDraft) inherit(feed *feedDraft) {
	it.Explicit = cmp.Or(it.iTunes().Explicit, optional(feed.explicit(), true)).Value
	for i := range it.Transcripts() {
		if t := &it.Podcast.Transcripts[i]; t.Language == "" {
			t.Language = kit.Share(it.scope, cmp.Or(feed.Language, it.scope.Lang()))
		}
	}
	if feed.Format == FormatRSS {
		return
	}
	if it.Copyright == "" {
		it.Copyright = kit.Share(it.scope, feed.atom.rights)
	}
	if len(it.Authors) == 0 && it.Source != nil {
		it.Authors = kit.ShareList(it.scope, it.Source.Authors)
	}
	if len(it.Authors) == 0 {
		feed.Authors = mergePeople(feed.Authors)
		it.Authors = kit.ShareList(it.scope, feed.authors())
	}
}

func (it *itemDraft) iTunes() *ITunesItem   { return orZero(it.ITunes, &noITunesItem) }
func (it *itemDraft) dc() *DublinCore       { return orZero(it.DublinCore, &noDublinCore) }
func (it *itemDraft) podcast() *PodcastItem { return orZero(it.Podcast, &noPodcast) }
