package write

import (
	"cmp"
	"slices"
	"strings"
	"time"

	"github.com/anyfeed-go/anyfeed"
)

// feedPlan is a copy of a feed that holds just what is to be declared.
type feedPlan struct {
	anyfeed.Feed
	common
	iTunes anyfeed.ITunesFeed
	given  *anyfeed.Feed
	format anyfeed.Format

	isOwnFormat bool
	// isPodcast is for any feed with Apple's tags or playable files, and isNewPodcast for one that is RSS for the first time.
	isPodcast, isNewPodcast bool
	rootLanguage            string   // xml:lang
	logo                    string   // Atom's
	replacedLinks           []string // the site and self links from before an edit
}

func newFeedPlan(feed *anyfeed.Feed, format anyfeed.Format) *feedPlan {
	p := &feedPlan{Feed: *feed, given: feed, format: format, isOwnFormat: feed.Format == format}
	p.iTunes, p.ITunes = *cmp.Or(feed.ITunes, &p.iTunes), &p.iTunes
	p.common = common{
		isParsed: feed.Format != "", title: &p.Title, copyright: &p.Copyright, language: &p.Language, summary: &p.Description,
		published: &p.Published, updated: &p.Updated,
		iTunes: &p.iTunes.ITunesCommon, googlePlay: &p.GooglePlay, dublinCore: &p.DublinCore, media: &p.Media,
	}
	p.planText("", topDetails(p.Media).Description)
	p.Links = p.planPage(appendLinks(nil, feed.Links), &p.Link, p.isParsed)
	p.planSelf()
	for _, i := range [...]int{indexPage(feed.Links, false), indexRel(feed.Links, relSelf)} {
		if i >= 0 && feed.Links[i].URL != p.Link && feed.Links[i].URL != p.FeedURL {
			p.replacedLinks = append(p.replacedLinks, feed.Links[i].URL)
		}
	}
	return p
}

func planFeed(feed *anyfeed.Feed, format anyfeed.Format) *feedPlan {
	p := newFeedPlan(feed, format)
	p.isPodcast = feed.ITunes != nil || feed.Podcast != nil || slices.ContainsFunc(feed.Items, hasPlayable)
	p.isNewPodcast = p.isPodcast && format == anyfeed.FormatRSS && !p.isOwnFormat
	p.planAuthors()
	p.planImage()
	switch format {
	case anyfeed.FormatRSS:
		p.planRSS()
	case anyfeed.FormatAtom:
		p.ID, p.Updated = p.atomID(), p.atomUpdated()
		p.planAtomAuthor()
		p.planAtom()
	default:
	}
	return p
}

// planSource is for an entry's atom:source, which requires nothing.
func planSource(source anyfeed.Feed) *feedPlan {
	if source.Links != nil {
		source.Format = cmp.Or(source.Format, anyfeed.FormatAtom) // Parse gives a source none
	}
	p := newFeedPlan(&source, anyfeed.FormatAtom)
	if p.Podcast != nil {
		edit(&p.Podcast).LiveItems = nil // items, which may have this very source
	}
	p.planImage()
	p.planAtom()
	if p.Language != "" && p.Language != cmp.Or(p.DublinCore, &noDublinCore).Language {
		edit(&p.DublinCore).Language = p.Language
	}
	return p
}

func (p *feedPlan) planAuthors() {
	editor := cmp.Or(p.RSS, &noRSS).ManagingEditor
	switch {
	case len(p.Authors) > 0:
	case p.isParsed:
		if p.clearITunesAuthor(); editor != (anyfeed.Person{}) {
			edit(&p.RSS).ManagingEditor = anyfeed.Person{}
		}
	case p.iTunes.Author != "":
		p.Authors = []anyfeed.Person{{Name: p.iTunes.Author}}
	case editor != anyfeed.Person{}:
		p.Authors = []anyfeed.Person{editor}
	}
}

// planImage puts Image where Parse looks for it first.
func (p *feedPlan) planImage() {
	logo := ""
	if p.format == anyfeed.FormatRSS || p.isOwnFormat || !p.isParsed {
		logo = cmp.Or(p.RSS, &noRSS).Image.URL
	}
	images := cmp.Or(p.Podcast, &noPodcastFeed).Images
	source := cmp.Or(p.iTunes.Image, logo, p.Icon, artwork(images), thumbnail(p.Media))
	switch url := &p.Image.URL; {
	case isCleared(&p.common, url, source):
		p.setITunesImage("")
		edit(&p.RSS).Image, edit(&p.Podcast).Images = anyfeed.RSSImage{}, withoutArtwork(images)
		setThumbnail(&p.Media, anyfeed.Image{})
		p.Icon = ""
	case *url == source:
	case p.iTunes.Image != "":
		if logo == p.iTunes.Image {
			edit(&p.RSS).Image.URL = *url
		}
		p.setITunesImage(*url)
	case p.format == anyfeed.FormatRSS || logo != "" && p.isOwnFormat:
		const maxWidth, maxHeight = 144, 400
		image := &edit(&p.RSS).Image
		if image.Image = p.Image; image.Width > maxWidth || image.Height > maxHeight {
			image.Width, image.Height = 0, 0
		}
	}
}

func (p *feedPlan) planRSS() {
	if p.Link == "" && !p.isOwnFormat && p.FeedURL != "" {
		p.Link = p.FeedURL // RSS requires a link
		p.Links = p.planPage(p.Links, &p.Link, false)
	}
	if image := cmp.Or(p.RSS, &noRSS).Image; image.URL != "" && (image.Title == "" || image.Link == "") {
		image.Title, image.Link = cmp.Or(image.Title, p.Title), cmp.Or(image.Link, p.Link)
		edit(&p.RSS).Image = image
	}
	if p.isNewPodcast {
		p.completePodcast()
	}
	if p.isPublishedImplied() {
		p.Published = time.Time{}
	}
	editor := cmp.Or(p.RSS, &noRSS).ManagingEditor
	if p.isITunesAuthor(p.Authors) || p.iTunes.Author == "" && isEmail(editor.Email) && slices.Equal(p.Authors, []anyfeed.Person{editor}) {
		p.Authors = nil
	}
	if p.isOwnFormat && len(p.Items) > 0 && inheritsLanguage(p.Items[0], p.Language) {
		p.rootLanguage = p.Language
	}
}

// completePodcast gives directories the normalized fields in the only tags that they read.
func (p *feedPlan) completePodcast() {
	p.iTunes.Image = cmp.Or(p.iTunes.Image, p.Image.URL)
	if p.iTunes.Author == "" && len(p.Authors) > 0 {
		p.iTunes.Author = p.Authors[0].Name
	}
	if !p.isParsed && !p.iTunes.Explicit.Set && !p.iTunes.Explicit.Value {
		isClean := func(it *anyfeed.Item) bool { return it != nil && !it.Explicit }
		p.iTunes.Explicit = declared(len(p.Items) > 0 && !slices.ContainsFunc(p.Items, isClean))
	}
}

func inheritsLanguage(it *anyfeed.Item, language string) bool {
	return it != nil && it.Language == language && cmp.Or(it.DublinCore, &noDublinCore).Language == ""
}

func (p *feedPlan) planAtom() {
	if !p.isOwnFormat {
		p.RSS = nil
	}
	if p.Image.URL != p.Icon && p.Image.URL != cmp.Or(p.RSS, &noRSS).Image.URL {
		p.logo = p.Image.URL
	}
	// An Atom feed has no date of publication, and no element for its language.
	if old := firstDate(p.dublinCoreDate(), p.Updated); isDate(p.Published) && !p.Published.Equal(old) {
		if dc := edit(&p.DublinCore); isDate(dc.Date) {
			dc.Date = p.Published
		} else {
			dc.Issued = p.Published
		}
	}
	if old := cmp.Or(p.DublinCore, &noDublinCore).Language; old != "" && old != p.Language {
		edit(&p.DublinCore).Language = p.Language
	} else if old == "" || !p.isOwnFormat || len(p.Items) > 0 && inheritsLanguage(p.Items[0], old) {
		p.rootLanguage = p.Language
	}
}

// atomUpdated is the date that Atom requires. With no clock, the last resort is the Unix epoch.
func (p *feedPlan) atomUpdated() time.Time {
	if isDate(p.Updated) {
		return p.Updated
	}
	latest := firstDate(p.Published)
	for _, it := range p.Items {
		if it != nil && firstDate(it.Updated, it.Published).After(latest) {
			latest = firstDate(it.Updated, it.Published)
		}
	}
	return firstDate(latest, time.Unix(0, 0))
}

// planAtomAuthor lets the feed's title stand in for the author that Atom requires of a feed, or else of every entry.
func (p *feedPlan) planAtomAuthor() {
	isAnonymous := func(it *anyfeed.Item) bool { return it != nil && !slices.ContainsFunc(it.Authors, isNamed) }
	if !slices.ContainsFunc(p.Authors, isNamed) && (len(p.Items) == 0 && !p.isOwnFormat || slices.ContainsFunc(p.Items, isAnonymous)) {
		p.Authors = []anyfeed.Person{{Name: cmp.Or(strings.TrimSpace(p.iTunes.Owner.Name), strings.TrimSpace(p.Title), "Unknown")}}
	}
}

func isNamed(p anyfeed.Person) bool {
	return line(p.Name) != "" || line(p.Email) != "" || line(p.URL) != ""
}
