package anyfeed

import (
	"cmp"
	"slices"
	"time"

	"github.com/anyfeed-go/anyfeed/internal/kit"
	"github.com/anyfeed-go/anyfeed/internal/mediatype"
	"github.com/anyfeed-go/anyfeed/internal/number"
	"github.com/anyfeed-go/anyfeed/internal/urlref"
)

// itemDraft is an item as it is read. Readers put the preferred source of a field into the field itself,
// and finish fills the gaps from the others. What may hold a URL or a date is exported, for kit.Settle.
type itemDraft struct {
	*Item
	Atom        atomFields
	Author      standIn[Person] // that of JSON Feed 1
	SourceDraft *feedDraft      // Atom's source
	Permalink   string          // a guid that is a path
	Banner      string          // JSON Feed's banner_image
	LooseImage  string          // an image element, or itunes:link rel="image"
	body        standIn[HTML]   // xhtml:body
	fullItem    HTML
	slashCount  standIn[Optional[int]]
	total       Optional[int] // thr:total
	contentLink int           // which of the links, from 1, is the src of Atom's content

	subtitleElement element  // itunes:subtitle
	subtitle        HTML     // its text, if that has to serve as the summary
	dottedDuration  Duration // what itunes:duration is if its dot stands for a colon

	scope     *kit.Scope
	htmlScope *kit.Scope // that of the content, which may have an xml:base of its own
	isAtom    bool
	hasRivals bool // RSS's elements may outrank Atom's in this item
}

func (it *itemDraft) begin(s *kit.Scope, isAtom bool) {
	*it = itemDraft{}
	it.Item, it.scope, it.htmlScope, it.isAtom = kit.New[Item](s), s, s, isAtom
}

// spares returns where Atom's elements wait to see whether they are outranked. In an ordinary entry they cannot be.
func (it *itemDraft) spares() *Elements {
	if !it.hasRivals {
		return nil
	}
	return &it.Extensions
}

// finish fills the fields that depend on neither the feed nor the enclosures. The draft must have no placeholders.
func (it *itemDraft) finish() {
	it.GooglePlay.fillItem(it)
	it.Media.inherit(it.scope)
	if it.SourceDraft != nil {
		it.Source = it.SourceDraft.finish()
	}
	kit.NilIfEmpty(&it.Links)
	kit.NilIfEmpty(&it.Categories)
	it.Title = it.title()
	it.Link = it.link()
	it.Summary = it.summary()
	it.Content = cmp.Or(it.Content, it.Atom.Content.Value, it.body.Value, it.fullItem)
	it.Copyright = cmp.Or(it.Atom.Rights.Value, it.dc().Rights, it.Media.copyright())
	it.Language = cmp.Or(it.Language, it.dc().Language, kit.Share(it.scope, it.htmlScope.Lang()))
	it.BaseURL = it.htmlScope.XMLBase() // until inherit resolves it
	it.Updated = firstTime(&it.Updated, &it.Atom.Updated.Value, &it.dc().Modified)
	it.Published = it.published()
	it.Episode = cmp.Or(it.iTunes().Episode, number.Whole(it.podcast().Episode.Value))
	it.Season = cmp.Or(it.iTunes().Season, it.podcast().Season.Value)
	it.Authors = it.authors()
	it.Contributors = mergePeople(it.Contributors)
	it.Categories = kit.MergeEqual(it.Categories)
	if it.Extensions != nil {
		it.Extensions = it.extensions()
		it.checkSecondID()
	}
}

// finishMedia finds the enclosures, and fills the fields that depend on them.
func (it *itemDraft) finishMedia(o *options) {
	it.extractEnclosures(o)
	it.mendDottedDuration()
	it.Duration = cmp.Or(it.iTunes().Duration, it.best(MediumAudio, MediumVideo).Duration)
	it.Image = it.image()
}

// extensions are the leftovers, less the stand-ins that the finished item agrees with.
func (it *itemDraft) extensions() Elements {
	spares := it.Extensions
	it.Atom.ID.retract(spares, it.ID)
	it.Atom.Title.retract(spares, it.Title)
	it.Atom.Rights.retract(spares, it.Copyright)
	it.Atom.Summary.retract(spares, it.Summary)
	it.Atom.Content.retract(spares, it.Content)
	it.Atom.Published.retract(spares, it.Published)
	it.Atom.Updated.retract(spares, it.Updated)
	it.body.retract(spares, it.Content)
	if it.Comments != nil {
		it.slashCount.retract(spares, it.Comments.Count)
	}
	retractAuthor(&it.Author, spares, it.Authors)
	return dropRetracted(spares)
}

func (it *itemDraft) title() string {
	if it.Title != "" {
		return it.Title
	}
	return cmp.Or(it.Atom.Title.Value, it.dc().Title, it.iTunes().Title, it.Media.title())
}

func (it *itemDraft) link() string {
	if it.Link != "" {
		return it.Link
	}
	link := cmp.Or(alternateLink(it.Links), it.Permalink)
	if link == "" && (it.IsPermaLink || it.ID == it.Atom.ID.Value) && urlref.IsWeb(it.ID) {
		return it.scope.Resolve(it.ID)
	}
	return link
}

func (it *itemDraft) summary() HTML {
	if it.Summary != "" {
		return it.Summary
	}
	return cmp.Or(it.Atom.Summary.Value, it.iTunes().Summary, it.Media.description(), it.subtitle, it.dc().Description)
}

// readSubtitleIfNeeded reads itunes:subtitle once more, as HTML, if no better source of the summary has turned up.
func (it *itemDraft) readSubtitleIfNeeded() {
	if it.subtitleElement.Exists() && it.Summary == "" && it.iTunes().Summary == "" {
		it.subtitle = HTML(it.subtitleElement.GuessHTML())
	}
}

func (it *itemDraft) published() time.Time {
	dc := it.dc()
	return firstTime(&it.Published, &it.Atom.Published.Value, &dc.Date, &dc.Issued, &dc.Created, &it.Atom.Created, &it.Updated)
}

func (it *itemDraft) authors() []Person {
	authors := mergePeople(it.Authors)
	switch name := it.iTunes().Author; {
	case len(authors) == 0 && it.Author.Value != (Person{}):
		kit.Add(it.scope, &authors, it.Author.Value)
	case name == "":
	case len(authors) == 0:
		kit.Add(it.scope, &authors, parsePerson(name))
	case len(authors) == 1 && authors[0].Name == "":
		authors[0].Name = parsePerson(name).Name // RSS's author is only an address
	}
	return authors
}

// mendDottedDuration takes "39.33" for minutes and seconds where the audio is far too large for 39 seconds.
func (it *itemDraft) mendDottedDuration() {
	if it.dottedDuration == 0 {
		return
	}
	sized := slices.IndexFunc(it.Enclosures, func(e Enclosure) bool { return e.Medium == MediumAudio && e.Length > 0 && !e.Companion })
	if sized < 0 {
		return
	}
	audio, maxBytesPerSecond := &it.Enclosures[sized], 50_000.0
	if mediatype.IsLossless(audio.Type) {
		maxBytesPerSecond = 600_000
	}
	const maxArtwork, minBytesPerSecond = 1 << 20, 4000
	length, most := float64(audio.Length), maxBytesPerSecond*it.ITunes.Duration.Seconds()
	// A short file may be mostly its artwork, so there the size must also suit the minutes.
	if length > most+maxArtwork || length > 2*most && length > minBytesPerSecond*it.dottedDuration.Seconds() {
		it.ITunes.Duration = it.dottedDuration
	}
}

func (it *itemDraft) image() Image {
	for _, url := range [...]string{it.Image.URL, it.iTunes().Image, it.Banner} {
		if url != "" && !urlref.IsGravatar(url) {
			return Image{URL: url}
		}
	}
	if image := cmp.Or(it.Media.thumbnail(), it.enclosedImage(), it.podcast().artwork(), Image{URL: it.LooseImage}); !urlref.IsGravatar(image.URL) {
		return image
	}
	return Image{}
}

func (it *itemDraft) enclosedImage() Image {
	for i := range it.Enclosures {
		if e := &it.Enclosures[i]; e.Medium == MediumImage && !urlref.IsGravatar(e.URL) {
			return Image{URL: e.URL, Width: e.Width, Height: e.Height}
		}
	}
	return Image{}
}

// inherit gives a finished item what it leaves to the feed.
func (f *feedDraft) inherit(s *kit.Scope, item *Item) {
	item.Explicit = cmp.Or(orZero(item.ITunes, &noITunesItem).Explicit, optional(f.explicit(), true)).Value
	xmlBase := item.BaseURL
	if item.BaseURL = ""; item.Summary != "" || item.Content != "" {
		item.BaseURL = s.NotesBase(xmlBase, item.Link)
	}
	for i := range item.Transcripts() {
		if t := &item.Podcast.Transcripts[i]; t.Language == "" {
			t.Language = kit.Share(s, cmp.Or(f.Language, item.Language, f.language()))
		}
	}
	if f.Format == FormatRSS {
		return
	}
	if item.Copyright == "" {
		item.Copyright = kit.Share(s, f.Atom.Rights.Value)
	}
	if len(item.Authors) == 0 && item.Source != nil {
		item.Authors = kit.ShareList(s, item.Source.Authors)
	}
	if len(item.Authors) == 0 {
		item.Authors = kit.ShareList(s, f.authors())
		kit.Settle(s, &item.Authors)
	}
}

func (it *itemDraft) iTunes() *ITunesItem   { return orZero(it.ITunes, &noITunesItem) }
func (it *itemDraft) dc() *DublinCore       { return orZero(it.DublinCore, &noDublinCore) }
func (it *itemDraft) podcast() *PodcastItem { return orZero(it.Podcast, &noPodcast) }
