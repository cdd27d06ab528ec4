package write

import (
	"cmp"

	"github.com/anyfeed-go/anyfeed"
	"github.com/anyfeed-go/anyfeed/internal/mediatype"
)

// foresee tells the survey which namespaces an item may need, as planning each item twice would
// add half to the time. One too many is harmless. One too few is declared where it is used.
func (e *encoder) foresee(it *anyfeed.Item) {
	isRSS := e.plan.format == anyfeed.FormatRSS
	hasImage := it.Image.URL != ""
	e.expect(nsAtom, isRSS)
	e.expect(nsContent, isRSS && it.Content != "")
	e.expect(nsDC, isRSS && len(it.Authors)+len(it.Contributors) > 0 || it.DublinCore != nil)
	e.expect(nsDCTerms, it.DublinCore != nil)
	e.expect(nsITunes, it.ITunes != nil || it.Duration != 0 || it.Episode != 0 || it.Season != 0 || it.Explicit || e.plan.isPodcast)
	e.expect(nsGooglePlay, it.GooglePlay != nil)
	e.expect(nsMedia, it.Media != nil || hasImage && e.plan.given.ITunes == nil || mayNeedContent(it.Enclosures))
	e.expect(nsPodcast, it.Podcast != nil)
	e.expect(nsChapters, it.Chapters != nil)
	e.expect(nsFeedBurner, it.FeedBurner != nil)
	e.expect(nsYouTube, it.YouTube != nil)
	e.expect(nsCreativeCommons, it.Licenses != nil)
	e.expect(nsRawVoice, it.RawVoice != nil)
	e.expect(nsSpotify, it.Spotify != nil)
	if firstDetail(it.Media, true, func(d *anyfeed.MediaDetails) string { return when(d.Locations != nil, "some") }) != "" {
		e.Declare(nsGeoRSS, nsGML)
	}
	e.geo(it.Geo)
	e.comments(it.Comments)
	if isRSS {
		e.rssSource(it.Source)
	} else {
		e.atomSource(it.Source)
	}
	e.extensions(it.Extensions, it)
}

func (e *encoder) expect(space *namespace, mayBeUsed bool) {
	if mayBeUsed {
		e.Declare(space)
	}
}

// mayNeedContent reports whether there is more to say of the files than an enclosure can.
func mayNeedContent(files []anyfeed.Enclosure) bool {
	if len(files) != 1 {
		return len(files) > 1
	}
	f := &files[0]
	return f.Bitrate != 0 || f.Width != 0 || f.Height != 0 || f.Sample || cmp.Or(f.Title, f.Language) != "" || f.Duration != 0 ||
		f.Medium != "" && mediatype.Medium(f.Medium) != mediatype.MediumOf(f.Type)
}
