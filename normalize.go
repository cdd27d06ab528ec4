package anyfeed

import (
	"cmp"
	"slices"
	"time"

	"github.com/anyfeed-go/anyfeed/internal/number"
	"github.com/anyfeed-go/anyfeed/internal/urlref"
)

// feedDraft is a feed as it is read. Readers put the preferred source of a field
// into the field itself, and finish fills the gaps from the others.
type feedDraft struct {
	Feed
	atom     atomFields
	logo     string
	subtitle HTML   // itunes:subtitle
	lang     string // xml:lang
}

// itemDraft is the same for an item.
type itemDraft struct {
	*Item
	atom      atomFields
	body      HTML    // xhtml:body
	subtitle  element // itunes:subtitle, which is read as HTML only if it has to serve as the summary
	scope     *scope
	htmlScope *scope // that of the content, which may have an xml:base of its own
}

// Absent namespaces read as these. Nothing writes to them.
var (
	noRSS         RSSChannel
	noITunesFeed  ITunesFeed
	noITunesItem  ITunesItem
	noDublinCore  DublinCore
	noDetails     MediaDetails
	noPodcast     PodcastItem
	noPodcastFeed PodcastFeed
	noEnclosure   Enclosure
)

func (d *document) finishFeed() *Feed {
	feed := d.feed.finish()
	feed.Warnings = d.warnings.list(d.items)
	return feed
}

// finish returns the normalized feed, and leaves the draft as it is, since more may be read.
func (draft *feedDraft) finish() *Feed {
	f := new(Feed)
	*f = draft.Feed
	f.ITunes = f.GooglePlay.fillFeed(f.ITunes)
	atom, rss := &draft.atom, orZero(f.RSS, &noRSS)
	itunes, dc, media := orZero(f.ITunes, &noITunesFeed), orZero(f.DublinCore, &noDublinCore), f.Media.details()

	f.ID = cmp.Or(atom.id, f.ID)
	fallBack(&f.Title, atom.title, dc.Title, itunes.Title)
	fallBack(&f.Link, alternateLink(f.Links))
	fallBack(&f.Language, dc.Language, draft.lang)
	fallBack(&f.Copyright, atom.rights, dc.Rights, f.Media.copyright())
	fallBack(&f.Description, atom.summary, itunes.Summary, media.Description, draft.subtitle, dc.Description)
	fallBackTime(&f.Updated, &atom.updated, &dc.Modified)
	fallBackTime(&f.Published, &atom.published, &dc.Date, &dc.Issued, &dc.Created, &f.Updated)
	f.Image = firstImage(Image{URL: itunes.Image}, rss.Image.Image, Image{URL: cmp.Or(draft.logo, f.Icon)},
		orZero(f.Podcast, &noPodcastFeed).artwork(), f.Media.thumbnail())
	if self, ok := findLink(f.Links, relSelf); ok {
		f.FeedURL = self.URL
	}
	f.Authors = draft.authors()
	if len(f.Contributors) > 1 || len(f.Categories) > 1 {
		f.Contributors = mergePeople(slices.Clone(f.Contributors))
		f.Categories = mergeCategories(slices.Clone(f.Categories))
	}
	return f
}

func (draft *feedDraft) authors() []Person {
	if len(draft.Authors) > 0 {
		return mergePeople(slices.Clone(draft.Authors))
	}
	name := orZero(draft.ITunes, &noITunesFeed).Author
	if draft.GooglePlay != nil {
		fallBack(&name, draft.GooglePlay.Author)
	}
	if author := cmp.Or(parsePerson(name), orZero(draft.RSS, &noRSS).ManagingEditor); author != (Person{}) {
		return []Person{author}
	}
	return nil
}

func (draft *feedDraft) explicit() bool {
	own := orZero(draft.ITunes, &noITunesFeed).Explicit
	if draft.GooglePlay != nil {
		own = cmp.Or(own, draft.GooglePlay.Explicit)
	}
	return own.Value
}

// finish fills the item's normalized fields. Those that depend on the enclosures come last.
func (it *itemDraft) finish() {
	d := it.scope.document
	it.GooglePlay.fillItem(it)
	if it.Media != nil {
		it.Media.inherit(d)
	}
	atom, podcast := &it.atom, orZero(it.Podcast, &noPodcast)
	itunes, dc := orZero(it.ITunes, &noITunesItem), orZero(it.DublinCore, &noDublinCore)

	it.finishText(itunes, dc)
	if it.Link == "" {
		it.Link = cmp.Or(alternateLink(it.Links), it.permalink())
	}
	fallBackTime(&it.Updated, &atom.updated, &dc.Modified)
	fallBackTime(&it.Published, &atom.published, &dc.Date, &dc.Issued, &dc.Created, &atom.created, &it.Updated)
	it.Episode = cmp.Or(itunes.Episode, number.Whole(podcast.Episode.Value))
	it.Season = cmp.Or(itunes.Season, podcast.Season.Value)
	it.Explicit = itunes.Explicit.Value || !itunes.Explicit.Set && d.feed.explicit()
	it.finishPeople(itunes)
	if len(it.Categories) > 1 {
		it.Categories = mergeCategories(it.Categories)
	}
	if d.feed.Format != FormatRSS {
		it.inherit()
	}

	it.extractEnclosures()
	it.Duration = cmp.Or(itunes.Duration, it.best(MediumAudio, MediumVideo).Duration)
	if fallBack(&it.Image.URL, itunes.Image); it.Image.URL == "" && (it.Media != nil || it.Enclosures != nil || it.Podcast != nil) {
		picture := it.best(MediumImage, MediumImage)
		it.Image = firstImage(it.Media.thumbnail(), Image{URL: picture.URL, Width: picture.Width, Height: picture.Height}, podcast.artwork())
	}
}

func (it *itemDraft) finishText(itunes *ITunesItem, dc *DublinCore) {
	if fallBack(&it.Title, it.atom.title, dc.Title, itunes.Title); it.Title == "" {
		it.Title = it.Media.title()
	}
	if fallBack(&it.Summary, it.atom.summary, itunes.Summary); it.Summary == "" {
		it.Summary = it.Media.description()
	}
	if it.Summary == "" && it.subtitle.Node != nil {
		it.Summary = it.subtitle.guessHTML()
	}
	fallBack(&it.Summary, dc.Description)
	fallBack(&it.Content, it.atom.content, it.body)
	fallBack(&it.Copyright, it.atom.rights, dc.Rights, it.Media.copyright())
	fallBack(&it.Language, dc.Language, it.htmlScope.lang)
	if it.Summary != "" || it.Content != "" {
		it.BaseURL = it.htmlScope.baseURL()
	}
	it.scope.document.in.Share(len(it.BaseURL) + len(it.Language))
}

func (it *itemDraft) finishPeople(itunes *ITunesItem) {
	if len(it.Authors) > 1 || len(it.Contributors) > 1 {
		it.Authors, it.Contributors = mergePeople(it.Authors), mergePeople(it.Contributors)
	}
	switch {
	case itunes.Author == "":
	case len(it.Authors) == 0:
		add(it.scope.document, &it.Authors, parsePerson(itunes.Author))
	case len(it.Authors) == 1 && it.Authors[0].Name == "":
		it.Authors[0].Name = parsePerson(itunes.Author).Name // RSS's author is only an address
	}
}

// inherit takes what an Atom or JSON item leaves to the feed, as far as that has been read.
func (it *itemDraft) inherit() {
	d := it.scope.document
	if it.Copyright == "" {
		it.Copyright = d.feed.atom.rights
		d.in.Share(len(it.Copyright))
	}
	if len(it.Authors) > 0 {
		return
	}
	if it.Source != nil && it.Source.Authors != nil {
		it.Authors = slices.Clone(it.Source.Authors)
	} else {
		it.Authors = d.feed.authors()
	}
	size := peopleSize(it.Authors)
	d.in.Charge(size)
	d.in.Expand(max(size, peopleSize(d.feed.Authors))) // merging them was work, however few remain
}

func (it *itemDraft) permalink() string {
	if it.IsPermaLink && urlref.IsWeb(it.ID) {
		return urlref.Clean(it.ID)
	}
	return ""
}

// fallBack fills an empty field from the first of the others that is not.
func fallBack[T ~string](field *T, others ...T) {
	for i := 0; i < len(others) && *field == ""; i++ {
		if others[i] != "" {
			*field = others[i]
		}
	}
}

func fallBackTime(field *time.Time, others ...*time.Time) {
	for i := 0; i < len(others) && field.IsZero(); i++ {
		if !others[i].IsZero() {
			*field = *others[i]
		}
	}
}

func firstImage(images ...Image) Image {
	for _, image := range images {
		if image.URL != "" {
			return image
		}
	}
	return Image{}
}
