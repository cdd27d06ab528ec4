package write

import (
	"io"
	"strings"
	"time"

	"github.com/anyfeed-go/anyfeed"
	"github.com/anyfeed-go/anyfeed/internal/xmlwrite"
)

// encoder writes RSS and Atom. Its methods for a namespace mirror the root package's readers, file for file.
type encoder struct {
	*xmlwrite.Writer
	plan     *feedPlan
	current  itemPlan
	readings map[probe]reading
}

func encodeXML(w io.Writer, plan *feedPlan) error {
	e := encoder{plan: plan}
	return xmlwrite.Document(w, customary, func(w *xmlwrite.Writer) {
		if e.Writer = w; plan.format == anyfeed.FormatRSS {
			e.rssDocument()
		} else {
			e.atomDocument()
		}
	})
}

// feedNamespaces writes what a feed has alike in both formats.
func (e *encoder) feedNamespaces(f *feedPlan) {
	e.iTunesFeed(f.ITunes)
	e.googlePlay(f.GooglePlay)
	e.media(f.Media, false)
	e.podcastFeed(f.Podcast)
	e.dublinCore(f.DublinCore)
	e.syndication(f.Syndication)
	e.youTube(f.YouTube)
	e.licenses(f.Licenses)
	e.geo(f.Geo)
	e.rawVoiceFeed(f.RawVoice)
	e.spotify(f.Spotify)
	e.history(&f.Feed)
	e.extensions(f.Extensions, f.given)
}

func (e *encoder) items(space *namespace, name string) {
	it := &e.current
	for _, given := range e.plan.Items {
		switch {
		case given == nil || e.Err() != nil:
		case e.Discards():
			e.foresee(given)
		default:
			e.plan.planItem(it, given)
			e.Start(space, name)
			e.item(it)
			e.End()
		}
	}
}

// item fills the item, entry or podcast:liveItem that has just started.
func (e *encoder) item(it *itemPlan) {
	if it.declaresLanguage {
		e.AttrIn(xmlwrite.XML, "lang", it.Language)
	}
	if e.plan.format == anyfeed.FormatRSS {
		e.rssItem(it)
	} else {
		e.atomEntry(it)
	}
	e.iTunesItem(it.ITunes)
	e.googlePlay(it.GooglePlay)
	e.media(it.Media, true)
	e.podcastItem(it.Podcast, it.Language)
	e.chapters(it.Chapters)
	e.dublinCore(it.DublinCore)
	e.feedBurner(it.FeedBurner)
	e.youTube(it.YouTube)
	e.licenses(it.Licenses)
	e.geo(it.Geo)
	e.rawVoiceItem(it.RawVoice)
	e.spotify(it.Spotify)
	e.extensions(it.Extensions, it.given)
}

// attrs are names and values in turn. An attribute with no value is left out.
type attrs []string

func (e *encoder) start(space *namespace, name string, list attrs) {
	e.Start(space, name)
	for i := 0; i < len(list); i += 2 {
		if list[i+1] != "" {
			e.Attr(list[i], list[i+1])
		}
	}
}

// element writes an element even if it is empty, and the four below only if it says something.
func (e *encoder) element(space *namespace, name, text string, list attrs) {
	e.start(space, name, list)
	e.Text(text)
	e.End()
}

func (e *encoder) text(space *namespace, name, text string) {
	if text != "" {
		e.Leaf(space, name, text)
	}
}

func (e *encoder) line(space *namespace, name, text string) {
	if text != "" {
		e.text(space, name, line(text))
	}
}

func (e *encoder) optional(space *namespace, name, text string, list attrs) {
	says := text != ""
	for i := 1; i < len(list) && !says; i += 2 {
		says = list[i] != ""
	}
	if says {
		e.element(space, name, text, list)
	}
}

// date leaves out a time that is not set, or has no year of four digits.
func (e *encoder) date(space *namespace, name string, t time.Time, layout dateLayout) {
	if isDate(t) {
		e.Leaf(space, name, string(appendDate(make([]byte, 0, 32), t, layout)))
	}
}

// html writes an element that is known to hold HTML.
func (e *encoder) html(space *namespace, name string, html anyfeed.HTML, list attrs) {
	e.notes(space, name, html, "", list)
}

// notes is html for an item's summary or content, whose relative URLs may need a base.
func (e *encoder) notes(space *namespace, name string, html anyfeed.HTML, base string, list attrs) {
	if html != "" {
		if e.start(space, name, list); base != "" {
			e.AttrIn(xmlwrite.XML, "base", base)
		}
		e.markup(html)
		e.End()
	}
}

// guessedHTML writes an element that does not say whether it is HTML. Apps
// show such a one as it stands, so what was plain text becomes that again.
func (e *encoder) guessedHTML(space *namespace, name string, html anyfeed.HTML) {
	if html == "" {
		return
	}
	if e.Start(space, name); !e.Discards() {
		if text, ok := plainText(html); ok && line(text) == text {
			e.Text(text)
		} else {
			e.markup(html)
		}
	}
	e.End()
}

// markup uses CDATA, which Apple asks for around HTML.
func (e *encoder) markup(html anyfeed.HTML) {
	if text := strings.TrimSpace(string(html)); !e.Discards() && hasTagOrReference(text) {
		e.CDATA(text)
	} else {
		e.Text(text)
	}
}
