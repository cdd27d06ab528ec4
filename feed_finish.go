package anyfeed

import (
	"cmp"
	"time"

	"github.com/anyfeed-go/anyfeed/internal/kit"
)

// feedDraft is a feed as it is read. Readers put the preferred source of a field into the field itself,
// and finish fills the gaps from the others. What may hold a URL or a date is exported, for kit.Settle.
type feedDraft struct {
	Feed
	Atom        atomFields
	Logo        standIn[string]
	Author      standIn[Person] // that of JSON Feed 1
	LinkedImage string          // itunes:link rel="image"
	Live        []liveDraft
	subtitle    HTML   // itunes:subtitle
	content     HTML   // content:encoded
	lang        string // xml:lang

	isAtom   bool // the document is Atom, so its core elements are read as Atom's first
	isSource bool // this is not the document's own feed, but the source of one item
}

// finish returns the normalized feed. The draft must have no placeholders, and no more may be read into it.
func (f *feedDraft) finish() *Feed {
	out := new(f.Feed)
	out.ITunes = f.GooglePlay.fillFeed(f.ITunes)
	out.ID = cmp.Or(f.Atom.ID.Value, f.ID)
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
	out.Contributors = mergePeople(f.Contributors)
	out.Categories = kit.MergeEqual(f.Categories)
	out.Extensions = f.extensions(out)
	return out
}

// extensions are the leftovers, less the stand-ins that the finished feed agrees with.
func (f *feedDraft) extensions(out *Feed) Elements {
	spares := f.Extensions
	f.Atom.ID.retract(spares, out.ID)
	f.Atom.Title.retract(spares, out.Title)
	f.Atom.Rights.retract(spares, out.Copyright)
	f.Atom.Summary.retract(spares, out.Description)
	f.Atom.Published.retract(spares, out.Published)
	f.Atom.Updated.retract(spares, out.Updated)
	f.Logo.retract(spares, out.Image.URL)
	retractAuthor(&f.Author, spares, out.Authors)
	return dropRetracted(spares)
}

func (f *feedDraft) title() string {
	return cmp.Or(f.Title, f.Atom.Title.Value, f.dc().Title, f.iTunes().Title)
}

func (f *feedDraft) feedURL() string {
	self, _ := findLink(f.Links, relSelf)
	return self.URL
}

func (f *feedDraft) language() string { return cmp.Or(f.Language, f.dc().Language, f.lang) }

func (f *feedDraft) copyright() string {
	return cmp.Or(f.Copyright, f.Atom.Rights.Value, f.dc().Rights, f.Media.copyright())
}

func (f *feedDraft) description() HTML {
	return cmp.Or(f.Description, f.Atom.Summary.Value, f.iTunes().Summary, f.googlePlay().Description,
		f.Media.details().Description, f.subtitle, f.dc().Description, f.content)
}

func (f *feedDraft) updated() time.Time {
	return firstTime(&f.Updated, &f.Atom.Updated.Value, &f.dc().Modified)
}

func (f *feedDraft) published() time.Time {
	dc := f.dc()
	return firstTime(&f.Published, &f.Atom.Published.Value, &dc.Date, &dc.Issued, &dc.Created, new(f.updated()))
}

func (f *feedDraft) image() Image {
	return cmp.Or(Image{URL: cmp.Or(f.iTunes().Image, f.googlePlay().Image)}, f.rss().Image.Image, Image{URL: cmp.Or(f.Logo.Value, f.Icon)},
		orZero(f.Podcast, &noPodcastFeed).artwork(), f.Media.thumbnail(), Image{URL: f.LinkedImage})
}

func (f *feedDraft) authors() []Person {
	if len(f.Authors) > 0 {
		f.Authors = mergePeople(f.Authors)
		return f.Authors
	}
	if author := cmp.Or(f.Author.Value, parsePerson(cmp.Or(f.iTunes().Author, f.googlePlay().Author)), f.rss().ManagingEditor); author != (Person{}) {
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
