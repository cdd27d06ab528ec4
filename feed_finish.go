package anyfeed

import (
	"cmp"
	"slices"
	"time"
)

// feedDraft is a feed as it is read. Readers put the preferred source of a field
// into the field itself, and finish fills the gaps from the others.
type feedDraft struct {
	Feed
	atom     atomFields
	logo     string
	subtitle HTML   // itunes:subtitle
	lang     string // xml:lang

	isAtom       bool // the document is Atom, so its core elements are read as Atom's first
	isSource     bool // this is not the document's own feed, but the source of one item
	readLiveItem func(element) *Item
}

// finish returns the normalized feed, and leaves the draft as it is, since more may be read.
func (f *feedDraft) finish() *Feed {
	out := new(f.Feed)
	out.ITunes = f.GooglePlay.fillFeed(f.ITunes)
	out.ID = cmp.Or(f.atom.id, f.ID)
	out.Title = f.title()
	out.Link = cmp.Or(f.Link, alternateLink(f.Links))
	out.FeedURL = f.feedURL()
	out.Language = f.language()
	out.Copyright = f.copyright()
	out.Description = f.description()
	out.Updated = f.updated()
	out.Published = f.published()
	out.Image = f.image()
	out.Authors = f.authors()
	out.Contributors = mergePeople(slices.Clone(f.Contributors))
	out.Categories = mergeCategories(slices.Clone(f.Categories))
	return out
}

func (f *feedDraft) title() string {
	return cmp.Or(f.Title, f.atom.title, f.dc().Title, f.iTunes().Title)
}

func (f *feedDraft) feedURL() string {
	self, _ := findLink(f.Links, relSelf)
	return self.URL
}

func (f *feedDraft) language() string { return cmp.Or(f.Language, f.dc().Language, f.lang) }

func (f *feedDraft) copyright() string {
	return cmp.Or(f.Copyright, f.atom.rights, f.dc().Rights, f.Media.copyright())
}

func (f *feedDraft) description() HTML {
	return cmp.Or(f.Description, f.atom.summary, f.iTunes().Summary, f.googlePlay().Description,
		f.Media.details().Description, f.subtitle, f.dc().Description)
}

func (f *feedDraft) updated() time.Time {
	return firstTime(&f.Updated, &f.atom.updated, &f.dc().Modified)
}

func (f *feedDraft) published() time.Time {
	dc := f.dc()
	return firstTime(&f.Published, &f.atom.published, &dc.Date, &dc.Issued, &dc.Created, new(f.updated()))
}

func (f *feedDraft) image() Image {
	return cmp.Or(Image{URL: cmp.Or(f.iTunes().Image, f.googlePlay().Image)}, f.rss().Image.Image, Image{URL: cmp.Or(f.logo, f.Icon)},
		orZero(f.Podcast, &noPodcastFeed).artwork(), f.Media.thumbnail())
}

func (f *feedDraft) authors() []Person {
	if len(f.Authors) > 0 {
		return mergePeople(slices.Clone(f.Authors))
	}
	if author := cmp.Or(parsePerson(cmp.Or(f.iTunes().Author, f.googlePlay().Author)), f.rss().ManagingEditor); author != (Person{}) {
		return []Person{author}
	}
	return nil
}

func (f *feedDraft) explicit() bool {
	return cmp.Or(f.iTunes().Explicit, f.googlePlay().Explicit).Value
}

func (f *feedDraft) rss() *RSSChannel        { return orZero(f.RSS, &noRSS) }
func (f *feedDraft) iTunes() *ITunesFeed     { return orZero(f.ITunes, &noITunesFeed) }
func (f *feedDraft) googlePlay() *GooglePlay { return orZero(f.GooglePlay, &noGooglePlay) }
func (f *feedDraft) dc() *DublinCore         { return orZero(f.DublinCore, &noDublinCore) }

// Absent namespaces read as these. Nothing writes to them.
var (
	noRSS         RSSChannel
	noITunesFeed  ITunesFeed
	noITunesItem  ITunesItem
	noGooglePlay  GooglePlay
	noDublinCore  DublinCore
	noDetails     MediaDetails
	noPodcast     PodcastItem
	noPodcastFeed PodcastFeed
	noEnclosure   Enclosure
)

// orZero lets a chain of fallbacks read the fields of a namespace that may be absent.
func orZero[T any](p, zero *T) *T {
	if p == nil {
		return zero
	}
	return p
}
