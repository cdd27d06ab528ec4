package anyfeed

import (
	"cmp"
	"strings"
	"time"
)

// Item is an entry, post or episode. A field's comment names its sources, the preferred one first.
type Item struct {
	// ID is guid, Atom id, rdf:about or JSON Feed id. Without one it is derived from the link, title, date and media.
	// It is never empty, but it cannot tell what is new: publishers change ids and repeat them, and a derived
	// one changes with a corrected typo. Package track gives each item a key that lasts.
	ID string `json:"id,omitempty"`
	// Title is title, dc:title, itunes:title or media:title.
	Title string `json:"title,omitempty"`
	// Link is the item's page: RSS link, the Atom alternate link, JSON Feed url, a permalink guid, or an Atom id that is a URL.
	Link string `json:"link,omitempty"`
	// Copyright is Atom rights, dc:rights or media:copyright; else, in Atom, the feed's.
	Copyright string `json:"copyright,omitempty"`
	// Language is the item's own: dc:language, xml:lang or JSON Feed language.
	Language string `json:"language,omitempty"`
	// Summary is description, Atom or JSON Feed summary, itunes:summary, media:description, itunes:subtitle or dc:description.
	Summary HTML `json:"summary,omitempty"`
	// Content is content:encoded, Atom content, xhtml:body, content_html or content_text. It is never a copy of Summary.
	Content HTML `json:"content,omitempty"`
	// BaseURL is what URLs inside Content and Summary are relative to: xml:base, else Link if that is on the feed's site, else the site.
	BaseURL string `json:"baseURL,omitempty"`
	// Published is pubDate, Atom published, date_published, dc:date, dcterms:issued or dcterms:created; else Updated.
	Published time.Time `json:"published,omitzero"`
	// Updated is Atom updated, date_modified or dcterms:modified.
	Updated time.Time `json:"updated,omitzero"`
	// Image is itunes:image, JSON Feed image, media:thumbnail, an image enclosure, podcast:image or an image element.
	// It is never the feed's: see Thumbnail and Feed.Artwork.
	Image Image `json:"image,omitzero"`
	// Authors are author and dc:creator; else itunes:author, which also names a lone address; else, in Atom and JSON Feed, the source's or the feed's.
	Authors []Person `json:"authors,omitempty"`
	// Contributors are Atom contributor and dc:contributor.
	Contributors []Person `json:"contributors,omitempty"`
	// Categories are category, dc:subject and JSON Feed tags.
	Categories []Category `json:"categories,omitempty"`
	// Links are as declared. An RSS enclosure or a JSON Feed attachment has the rel "enclosure".
	Links []Link `json:"links,omitempty"`
	// Enclosures are the media files that the extractors found, the best first.
	Enclosures []Enclosure `json:"enclosures,omitempty"`
	// Duration is itunes:duration, else that of the playable enclosure.
	Duration Duration `json:"duration,omitempty"`
	// Episode and Season are iTunes's, else those of Podcasting 2.0 if they are whole numbers.
	Episode int `json:"episode,omitempty"`
	Season  int `json:"season,omitempty"`
	// Explicit is the item's itunes:explicit, else the feed's.
	Explicit bool `json:"explicit,omitempty"`
	// IsPermaLink tells that ID is an RSS guid that claims to be the item's URL.
	IsPermaLink bool `json:"isPermaLink,omitempty"`
	// Chapters are Podlove Simple Chapters, in order of time. Podcast.Chapters points to a file of them instead.
	Chapters []Chapter `json:"chapters,omitempty"`
	// Licenses are the URLs of the item's own Creative Commons licences.
	Licenses []string `json:"licenses,omitempty"`
	// Comments is nil unless the item says something about its comments.
	Comments *Comments `json:"comments,omitempty"`
	// Source is the feed that the item was copied from. RSS gives only its Title and FeedURL.
	Source *Feed `json:"source,omitempty"`

	// Each namespace is nil unless the item uses it.
	ITunes     *ITunesItem   `json:"itunes,omitempty"`
	GooglePlay *GooglePlay   `json:"googlePlay,omitempty"`
	Media      *Media        `json:"media,omitempty"`
	Podcast    *PodcastItem  `json:"podcast,omitempty"`
	DublinCore *DublinCore   `json:"dublinCore,omitempty"`
	FeedBurner *FeedBurner   `json:"feedBurner,omitempty"`
	YouTube    *YouTube      `json:"youtube,omitempty"`
	Geo        *Geo          `json:"geo,omitempty"`
	RawVoice   *RawVoiceItem `json:"rawVoice,omitempty"`
	Spotify    *Spotify      `json:"spotify,omitempty"`
	// Extensions are the elements that no other field holds.
	Extensions Elements `json:"extensions,omitempty"`
}

// HasDerivedID reports whether the feed gave the item no id, so that ID was derived from its other fields.
func (it *Item) HasDerivedID() bool { return strings.HasPrefix(it.ID, derivedPrefix) }

// EpisodeType returns "full", "trailer" or "bonus". An item that does not say is "full".
func (it *Item) EpisodeType() string {
	return cmp.Or(orZero(it.ITunes, &noITunesItem).EpisodeType, "full")
}

// ChaptersFile returns the item's Podcasting 2.0 file of chapters. Its URL is empty if there is none.
func (it *Item) ChaptersFile() ChaptersFile { return orZero(it.Podcast, &noPodcast).Chapters }

// Transcripts returns the item's Podcasting 2.0 transcripts, if it has any.
func (it *Item) Transcripts() []Transcript { return orZero(it.Podcast, &noPodcast).Transcripts }

// Playable returns the best enclosure that is audio or video.
func (it *Item) Playable() (Enclosure, bool) { return it.enclosure(MediumAudio, MediumVideo) }

// Audio returns the best enclosure that is audio.
func (it *Item) Audio() (Enclosure, bool) { return it.enclosure(MediumAudio, MediumAudio) }

// Video returns the best enclosure that is video.
func (it *Item) Video() (Enclosure, bool) { return it.enclosure(MediumVideo, MediumVideo) }

func (it *Item) enclosure(one, other Medium) (Enclosure, bool) {
	best := it.best(one, other)
	return *best, best != &noEnclosure
}

func (it *Item) best(one, other Medium) *Enclosure {
	for i := range it.Enclosures {
		if medium := it.Enclosures[i].Medium; medium == one || medium == other {
			return &it.Enclosures[i]
		}
	}
	return &noEnclosure
}
