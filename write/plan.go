package write

import (
	"cmp"
	"slices"
	"strings"
	"time"

	"github.com/anyfeed-go/anyfeed"
)

// common points to what the plans of a feed and of an item both have.
//
// An empty normalized field means one of two things. In what Parse made, it would have been
// filled from its sources, so it was cleared, and the sources go too. In what was built
// by hand it was just not given, and the sources stand.
type common struct {
	isParsed                   bool
	title, copyright, language *string
	summary                    *anyfeed.HTML
	published, updated         *time.Time
	iTunes                     *anyfeed.ITunesCommon // the plan's own copy
	googlePlay                 **anyfeed.GooglePlay
	dublinCore                 **anyfeed.DublinCore
	media                      **anyfeed.Media
}

// Absent namespaces read as these. Nothing writes to them.
var (
	noRSS         anyfeed.RSSChannel
	noGooglePlay  anyfeed.GooglePlay
	noDublinCore  anyfeed.DublinCore
	noMedia       anyfeed.Media
	noDetails     anyfeed.MediaDetails
	noPodcastFeed anyfeed.PodcastFeed
	noPodcastItem anyfeed.PodcastItem
)

// edit points p to a copy of its value and returns that, so that the caller's feed stays as it is.
func edit[T any](p **T) *T {
	copied := new(T)
	if *p != nil {
		*copied = **p
	}
	*p = copied
	return copied
}

func declared(b bool) anyfeed.Optional[bool] { return anyfeed.Optional[bool]{Value: b, Set: true} }

// planText deals with empty fields only, since the format's own element outranks every namespace.
func (c *common) planText(mediaTitle string, mediaDescription anyfeed.HTML) {
	dc := cmp.Or(*c.dublinCore, &noDublinCore)
	if isCleared(c, c.title, cmp.Or(dc.Title, c.iTunes.Title, mediaTitle)) {
		edit(c.dublinCore).Title, c.iTunes.Title = "", ""
		editDetails(c.media, func(d *anyfeed.MediaDetails) { d.Title = when(mediaTitle == "", d.Title) })
	}
	if isCleared(c, c.summary, cmp.Or(c.iTunes.Summary, mediaDescription, dc.Description)) || c.isParsed && *c.summary == "" && c.iTunes.Subtitle != "" {
		c.iTunes.Summary, c.iTunes.Subtitle, edit(c.googlePlay).Description, edit(c.dublinCore).Description = "", "", "", ""
		editDetails(c.media, func(d *anyfeed.MediaDetails) { d.Description = "" })
	}
	rights := dc.Rights
	if notice := topDetails(*c.media).Copyright; notice != nil {
		rights = cmp.Or(rights, notice.Text)
	}
	if isCleared(c, c.copyright, rights) {
		edit(c.dublinCore).Rights = ""
		editDetails(c.media, func(d *anyfeed.MediaDetails) { d.Copyright = nil })
	}
	if isCleared(c, c.language, dc.Language) {
		edit(c.dublinCore).Language = ""
	}
	if isCleared(c, c.updated, dc.Modified) {
		edit(c.dublinCore).Modified = time.Time{}
	}
	if isCleared(c, c.published, c.dublinCoreDate()) {
		dc = edit(c.dublinCore)
		dc.Date, dc.Issued, dc.Created = time.Time{}, time.Time{}, time.Time{}
	}
}

// isCleared reports whether a field was emptied although it has a source. One that was never given is filled instead.
func isCleared[T comparable](c *common, field *T, source T) bool {
	var zero T
	if *field != zero || source == zero {
		return false
	}
	if !c.isParsed {
		*field = source
	}
	return c.isParsed
}

func (c *common) dublinCoreDate() time.Time {
	dc := cmp.Or(*c.dublinCore, &noDublinCore)
	return firstDate(dc.Date, dc.Issued, dc.Created)
}

// isPublishedImplied reports whether Published is only the copy of Updated that Parse falls back on.
func (c *common) isPublishedImplied() bool {
	return c.isParsed && c.published.Equal(*c.updated) && c.dublinCoreDate().IsZero()
}

func firstDate(times ...time.Time) time.Time {
	if i := slices.IndexFunc(times, isDate); i >= 0 {
		return times[i]
	}
	return time.Time{}
}

// setITunesImage changes Google Play's too, which would otherwise show the old picture or fill the gap.
func (c *common) setITunesImage(url string) {
	if old := cmp.Or(*c.googlePlay, &noGooglePlay).Image; old != "" && (old == c.iTunes.Image || url == "") {
		edit(c.googlePlay).Image = url
	}
	c.iTunes.Image = url
}

func (c *common) clearITunesAuthor() {
	if c.iTunes.Author != "" {
		c.iTunes.Author, edit(c.googlePlay).Author = "", ""
	}
}

// isITunesAuthor reports whether authors say just what itunes:author does.
func (c *common) isITunesAuthor(authors []anyfeed.Person) bool {
	if len(authors) != 1 || authors[0].URL != "" || c.iTunes.Author == "" {
		return false
	}
	p, text := authors[0], c.iTunes.Author
	return p.Email == "" && p.Name == text || p.Email != "" && strings.Contains(text, p.Email) && strings.Contains(text, p.Name)
}
