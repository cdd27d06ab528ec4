package write

import (
	"cmp"
	"encoding/xml"
	"math"
	"slices"
	"strings"
	"time"

	"github.com/anyfeed-go/anyfeed"
	"github.com/anyfeed-go/anyfeed/internal/urlref"
)

// itemPlan is a copy of an item that holds just what is to be declared. One serves for all items in turn.
type itemPlan struct {
	anyfeed.Item
	common
	iTunes   anyfeed.ITunesItem
	comments anyfeed.Comments
	given    *anyfeed.Item
	feed     *feedPlan
	finds    []anyfeed.Enclosure

	isOwnFormat      bool
	declaresLanguage bool // as xml:lang
	ownsContents     bool // Media is a copy that can be added to
}

var noITunesItem anyfeed.ITunesItem

func (p *feedPlan) planItem(it *itemPlan, given *anyfeed.Item) {
	links, enclosures := appendLinks(it.Links[:0], given.Links), slices.Insert(it.Enclosures[:0], 0, given.Enclosures...)
	it.Item, it.given, it.feed, it.ownsContents = *given, given, p, false
	it.Links, it.Enclosures = links, enclosures
	it.iTunes, it.ITunes = *cmp.Or(given.ITunes, &noITunesItem), &it.iTunes
	it.common = common{
		isParsed: p.wasParsed(given), title: &it.Title, copyright: &it.Copyright, language: &it.Language, summary: &it.Summary,
		published: &it.Published, updated: &it.Updated,
		iTunes: &it.iTunes.ITunesCommon, googlePlay: &it.GooglePlay, dublinCore: &it.DublinCore, media: &it.Media,
	}
	it.isOwnFormat = p.isOwnFormat && it.isParsed
	if given.ITunes != nil || given.DublinCore != nil || given.Media != nil {
		it.planText(
			firstDetail(it.Media, false, func(d *anyfeed.MediaDetails) string { return d.Title }),
			firstDetail(it.Media, true, func(d *anyfeed.MediaDetails) anyfeed.HTML { return d.Description }),
		)
	}
	it.planLink()
	it.planEnclosures()
	it.planID()
	it.planDuration()
	it.planImage()
	it.planAuthors()
	it.planLanguage()
	if p.format != anyfeed.FormatJSON {
		it.planDates()
		it.planNumbers()
		it.planExplicit()
		it.planCopyright()
		it.planComments()
		it.planBase()
	}
}

// wasParsed tells an item that Parse made from one built by hand, whichever feed it has been put in.
// Parse names the rule of each enclosure, repeats Link among the Links and sets BaseURL, as nobody else has cause to.
func (p *feedPlan) wasParsed(it *anyfeed.Item) bool {
	for i := range it.Enclosures {
		if it.Enclosures[i].Rule != "" {
			return true
		}
	}
	if len(it.Links) > 0 {
		return it.ID != "" && (p.isParsed || it.BaseURL != "")
	}
	return it.ID != "" && p.isParsed && len(it.Enclosures) == 0
}

func (it *itemPlan) planLink() {
	switch i := indexPage(it.Links, false); {
	case it.isOwnFormat && i < 0 && it.Link == it.impliedLink():
	case it.isOwnFormat && i >= 0 && it.Links[i].Atom && it.Links[i].URL == it.Link:
	default:
		it.Links = it.feed.planPage(it.Links, &it.Link, it.isParsed)
	}
}

// impliedLink is what Parse takes for the link of an item that declares none.
func (it *itemPlan) impliedLink() string {
	switch it.feed.format {
	case anyfeed.FormatRSS:
		return when(it.IsPermaLink && urlref.IsWeb(it.ID), it.ID)
	case anyfeed.FormatAtom:
		return when(it.Content != "" && urlref.IsWeb(it.ID), it.ID)
	default:
		return linkURL(it.Links, "related")
	}
}

func (it *itemPlan) planID() {
	if it.ID = strings.TrimSpace(it.ID); it.ID == "" {
		it.ID, it.IsPermaLink = it.standInID(), false
	}
	it.IsPermaLink = it.IsPermaLink && urlref.IsWeb(it.ID) && (it.Link != "" || !it.isParsed)
	if it.feed.format == anyfeed.FormatAtom && !it.isOwnFormat {
		it.ID = it.feed.iri(it.ID)
	}
}

func (it *itemPlan) planDates() {
	if it.feed.format == anyfeed.FormatAtom {
		if it.isPublishedImplied() {
			it.Published = time.Time{}
		}
		it.Updated = firstDate(it.Updated, it.Published, it.feed.Updated)
	} else if it.DublinCore != nil && it.Updated.Equal(it.DublinCore.Modified) {
		it.Updated = time.Time{}
	}
}

// planDuration writes itunes:duration, unless the file that plays already says the same.
func (it *itemPlan) planDuration() {
	file := it.lead()
	if !isPlayable(file) {
		file = &noEnclosure
	}
	if isCleared(&it.common, &it.Duration, cmp.Or(it.iTunes.Duration, file.Duration)) {
		it.iTunes.Duration = 0
		return
	}
	if it.feed.format == anyfeed.FormatJSON {
		if i := indexLink(it.Links, relEnclosure, file.URL); i >= 0 {
			it.Links[i].Duration = it.Duration
		}
		return
	}
	switch {
	case it.Duration == it.iTunes.Duration:
	case !it.isParsed: // Apple wants whole seconds
		it.iTunes.Duration = anyfeed.Duration(time.Duration(it.Duration).Round(time.Second))
	case it.iTunes.Duration != 0 || it.Duration != file.Duration || !it.isOwnFormat || !hasContent(it.Media, file.URL):
		it.iTunes.Duration = it.Duration
	}
}

func (it *itemPlan) planNumbers() {
	if it.Podcast == nil && it.Episode == it.iTunes.Episode && it.Season == it.iTunes.Season {
		return
	}
	podcast := cmp.Or(it.Podcast, &noPodcastItem)
	episode := 0
	if n := podcast.Episode.Value; n == math.Trunc(n) && n <= math.MaxInt32 {
		episode = int(n)
	}
	if it.planNumber(&it.Episode, &it.iTunes.Episode, episode) {
		p := edit(&it.Podcast)
		p.Episode, p.EpisodeDisplay = anyfeed.Optional[float64]{Value: float64(it.Episode), Set: it.Episode != 0}, ""
	}
	if it.planNumber(&it.Season, &it.iTunes.Season, podcast.Season.Value) {
		p := edit(&it.Podcast)
		p.Season, p.SeasonName = anyfeed.Optional[int]{Value: it.Season, Set: it.Season != 0}, when(it.Season != 0, p.SeasonName)
	}
}

// planNumber makes Apple's number agree, and reports whether that of Podcasting 2.0 has to follow.
func (it *itemPlan) planNumber(field, iTunes *int, podcast int) bool {
	old := cmp.Or(*iTunes, podcast)
	if isCleared(&it.common, field, old); *field == old {
		return false
	}
	*iTunes = *field
	return podcast != 0 && (podcast == old || *field == 0)
}

// planExplicit takes false in an item built by hand for silence, so that it never unmarks an explicit episode.
func (it *itemPlan) planExplicit() {
	own := it.iTunes.Explicit
	old := own.Value || !own.Set && it.feed.iTunes.Explicit.Value
	if it.Explicit == old || !it.Explicit && !it.isParsed {
		return
	}
	if it.iTunes.Explicit = declared(it.Explicit); cmp.Or(it.GooglePlay, &noGooglePlay).Explicit.Set {
		edit(&it.GooglePlay).Explicit = it.iTunes.Explicit
	}
}

// planImage puts Image where Parse looks for it first.
func (it *itemPlan) planImage() {
	images := cmp.Or(it.Podcast, &noPodcastItem).Images
	source := it.iTunes.Image
	if source == "" {
		source = cmp.Or(thumbnail(it.Media), it.picture(), artwork(images))
	}
	switch url := &it.Image.URL; {
	case isCleared(&it.common, url, source):
		it.setITunesImage("")
		edit(&it.Podcast).Images = withoutArtwork(images)
		setThumbnail(&it.Media, anyfeed.Image{})
	case *url == "", it.feed.format == anyfeed.FormatJSON:
	case it.feed.isNewPodcast && isPlayable(it.lead()):
		it.setITunesImage(*url)
	case *url == source, source == "" && it.isOwnFormat && namesImage(it.Extensions, *url):
	case it.iTunes.Image != "", it.feed.given.ITunes != nil && thumbnail(it.Media) == "":
		it.setITunesImage(*url)
	default:
		setThumbnail(&it.Media, it.Image)
	}
}

// namesImage reports whether url is that of a plain image element, which is in no specification and so among the Extensions.
func namesImage(elements anyfeed.Elements, url string) bool {
	holdsURL := func(x *anyfeed.Element) bool {
		return x != nil && (strings.TrimSpace(x.Text) == url || x.Attr("href") == url || x.Attr("url") == url)
	}
	return slices.ContainsFunc(elements, func(x *anyfeed.Element) bool {
		return x != nil && x.Name == xml.Name{Local: "image"} && (holdsURL(x) || slices.ContainsFunc(x.Children, holdsURL))
	})
}

func (it *itemPlan) planAuthors() {
	p := it.feed
	inherited := p.given.Authors
	if it.Source != nil && it.Source.Authors != nil && p.format == anyfeed.FormatAtom {
		inherited = it.Source.Authors
	}
	inherits := p.given.Format == anyfeed.FormatAtom || p.given.Format == anyfeed.FormatJSON
	switch {
	case len(it.Authors) == 0 && it.isParsed:
		it.clearITunesAuthor()
	case len(it.Authors) == 0 && it.iTunes.Author != "" && p.format != anyfeed.FormatRSS:
		it.Authors = []anyfeed.Person{{Name: it.iTunes.Author}}
	case p.format == anyfeed.FormatRSS && it.isITunesAuthor(it.Authors),
		inherits && it.isParsed && it.iTunes.Author == "" && slices.Equal(it.Authors, inherited):
		it.Authors = nil
	}
}

func (it *itemPlan) planCopyright() {
	source := cmp.Or(it.DublinCore, &noDublinCore).Rights
	if notice := topDetails(it.Media).Copyright; notice != nil {
		source = cmp.Or(source, notice.Text)
	}
	if source == "" && it.feed.given.Format == anyfeed.FormatAtom {
		source = it.feed.Copyright
	}
	if it.Copyright == source {
		it.Copyright = ""
	}
}

func (it *itemPlan) planLanguage() {
	p := it.feed
	switch old := cmp.Or(it.DublinCore, &noDublinCore).Language; {
	case p.format == anyfeed.FormatJSON && it.isOwnFormat:
		it.declaresLanguage = true
	case p.format != anyfeed.FormatJSON && old != "":
		if it.declaresLanguage = false; old != it.Language {
			edit(&it.DublinCore).Language = it.Language
		}
	case it.isParsed && !it.isOwnFormat:
		it.declaresLanguage = it.Language != "" && it.Language != p.Language
	default:
		it.declaresLanguage = it.Language != "" && it.Language != p.rootLanguage
	}
}
