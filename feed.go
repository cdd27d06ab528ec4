package anyfeed

import "time"

// Format is a family of feed formats.
type Format string

// The formats. RSS includes the RDF-based versions 0.90 and 1.0.
const (
	FormatRSS  Format = "rss"
	FormatAtom Format = "atom"
	FormatJSON Format = "json"
)

// Feed is a feed in any format. A field's comment names its sources, the preferred one first.
type Feed struct {
	Format Format `json:"format,omitempty"`
	// Version is "0.90" to "0.94", "1.0" or "2.0" for RSS, "0.3" or "1.0" for Atom, and "1" or "1.1" for JSON Feed.
	Version string `json:"version,omitempty"`
	// ID is Atom id, or an RDF channel's rdf:about. A podcast's lifelong id is Podcast.GUID.
	ID string `json:"id,omitempty"`
	// Title is title, dc:title or itunes:title.
	Title string `json:"title,omitempty"`
	// Link is the web site: RSS link, the Atom alternate link or home_page_url.
	Link string `json:"link,omitempty"`
	// FeedURL is the address that the feed gives for itself: the self link or feed_url.
	FeedURL string `json:"feedURL,omitempty"`
	// Language is language, dc:language or xml:lang, as written.
	Language string `json:"language,omitempty"`
	// Copyright is copyright, Atom rights, dc:rights or media:copyright.
	Copyright string `json:"copyright,omitempty"`
	// Generator names the program that wrote the feed. Atom can add its URL and version.
	Generator        string `json:"generator,omitempty"`
	GeneratorURL     string `json:"generatorURL,omitempty"`
	GeneratorVersion string `json:"generatorVersion,omitempty"`
	// Description is description, Atom subtitle, itunes:summary, media:description, itunes:subtitle or dc:description.
	Description HTML `json:"description,omitempty"`
	// Published is pubDate, Atom published, dc:date, dcterms:issued or dcterms:created; else Updated.
	Published time.Time `json:"published,omitzero"`
	// Updated is lastBuildDate, Atom updated or dcterms:modified.
	Updated time.Time `json:"updated,omitzero"`
	// Image is itunes:image, RSS image, Atom logo, JSON Feed icon, Icon, podcast:image or media:thumbnail.
	Image Image `json:"image,omitzero"`
	// Icon is the URL of a small square picture: Atom icon or JSON Feed favicon.
	Icon string `json:"icon,omitempty"`
	// Authors are author and dc:creator; else itunes:author; else managingEditor.
	Authors []Person `json:"authors,omitempty"`
	// Contributors are Atom contributor and dc:contributor.
	Contributors []Person `json:"contributors,omitempty"`
	// Categories are category and dc:subject. Apple's are in ITunes.Categories.
	Categories []Category `json:"categories,omitempty"`
	// Links are all links with their rel, such as next, hub and payment.
	Links []Link `json:"links,omitempty"`
	// Expired is JSON Feed's word that no more items will come.
	Expired bool `json:"expired,omitempty"`
	// Complete is RFC 5005's word that this document has all the items, so that any other is gone.
	// Archive is its word that this document is an old page, which will not change.
	Complete bool `json:"complete,omitempty"`
	Archive  bool `json:"archive,omitempty"`
	// Deleted names the items that the publisher has taken down.
	Deleted []Tombstone `json:"deleted,omitempty"`
	// Licenses are the URLs of Creative Commons licences.
	Licenses []string `json:"licenses,omitempty"`

	// Each namespace is nil unless the feed uses it.
	RSS         *RSSChannel   `json:"rss,omitempty"`
	ITunes      *ITunesFeed   `json:"itunes,omitempty"`
	GooglePlay  *GooglePlay   `json:"googlePlay,omitempty"`
	Media       *Media        `json:"media,omitempty"`
	Podcast     *PodcastFeed  `json:"podcast,omitempty"`
	DublinCore  *DublinCore   `json:"dublinCore,omitempty"`
	Syndication *Syndication  `json:"syndication,omitempty"`
	YouTube     *YouTube      `json:"youtube,omitempty"`
	Geo         *Geo          `json:"geo,omitempty"`
	RawVoice    *RawVoiceFeed `json:"rawVoice,omitempty"`
	Spotify     *Spotify      `json:"spotify,omitempty"`
	// Extensions are the elements that no other field holds.
	Extensions Elements `json:"extensions,omitempty"`

	// Truncated tells that the document was cut off, so that Items may be incomplete.
	Truncated bool `json:"truncated,omitempty"`
	// Stopped tells that StopAfter ended the reading, so that Items may be incomplete.
	Stopped bool `json:"stopped,omitempty"`
	// Warnings are in the order of their lines. A clean feed has none.
	Warnings []Warning `json:"warnings,omitempty"`
	// Digests has one entry for each item of the document, in order, if it was read with SkipKnown.
	Digests []ItemDigest `json:"digests,omitempty"`
	// Items are in document order.
	Items []*Item `json:"items,omitempty"`
}

// FindLink returns the first of the feed's links with this rel, such as "next" or "hub".
func (f *Feed) FindLink(rel string) (Link, bool) { return findLink(f.Links, rel) }

// Image is a picture. Its size is in pixels.
type Image struct {
	URL    string `json:"url,omitempty"`
	Width  int    `json:"width,omitempty"`
	Height int    `json:"height,omitempty"`
}

// Category is a subject or tag.
type Category struct {
	Term string `json:"term,omitempty"`
	// Scheme names the taxonomy: Atom's scheme or RSS's domain.
	Scheme string `json:"scheme,omitempty"`
	Label  string `json:"label,omitempty"`
}
