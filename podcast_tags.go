package anyfeed

import (
	"bytes"
	"cmp"
	"time"
)

// Transcript is a file with the words of an episode.
type Transcript struct {
	URL  string `json:"url,omitempty"`
	Type string `json:"type,omitempty"`
	// Language is the feed's by default.
	Language string `json:"language,omitempty"`
	// Rel is "captions" if the file has timed captions.
	Rel string `json:"rel,omitempty"`
}

func (e element) transcript() Transcript {
	t := Transcript{URL: e.attr("url").url(), Type: e.attr("type").keyword(), Rel: e.attr("rel").keyword()}
	t.Language = cmp.Or(e.attr("language").string(), e.document.feed.Language, e.lang)
	e.document.in.Share(len(t.Language))
	return t
}

// ChaptersFile points to the chapters of an episode, usually as "application/json+chapters".
type ChaptersFile struct {
	URL  string `json:"url,omitempty"`
	Type string `json:"type,omitempty"`
}

// Soundbite is a part of an episode that makes a good preview.
type Soundbite struct {
	Title    string   `json:"title,omitempty"`
	Start    Duration `json:"start,omitempty"`
	Duration Duration `json:"duration,omitempty"`
}

func (e element) soundbite() Soundbite {
	return Soundbite{Title: e.text().line(), Start: e.attr("starttime").duration(), Duration: e.attr("duration").duration()}
}

// AlternateEnclosure is another rendition of an episode, or a companion to it. Its sources are among the item's Enclosures.
type AlternateEnclosure struct {
	Type   string `json:"type,omitempty"`
	Length int64  `json:"length,omitempty"`
	// Bitrate is in bits per second.
	Bitrate  float64 `json:"bitrate,omitempty"`
	Height   int     `json:"height,omitempty"`
	Language string  `json:"language,omitempty"`
	Title    string  `json:"title,omitempty"`
	// Rel groups renditions. Empty or "default" is the group of the item's own enclosure.
	Rel    string `json:"rel,omitempty"`
	Codecs string `json:"codecs,omitempty"`
	// Default tells that this is the same file as the item's enclosure.
	Default   bool              `json:"default,omitempty"`
	Sources   []EnclosureSource `json:"sources,omitempty"`
	Integrity []Integrity       `json:"integrity,omitempty"`
}

// EnclosureSource is one way to get a file. The URL may have any scheme, such as ipfs or magnet.
type EnclosureSource struct {
	URL         string `json:"url,omitempty"`
	ContentType string `json:"contentType,omitempty"`
}

// Integrity is a way to verify a file. Its type is "sri" or "pgp-signature".
type Integrity struct {
	Type  string `json:"type,omitempty"`
	Value string `json:"value,omitempty"`
}

func (e element) alternateEnclosure() AlternateEnclosure {
	a := AlternateEnclosure{
		Type: e.attr("type").keyword(), Length: e.attr("length").size(), Bitrate: e.attr("bitrate").float(),
		Height: e.attr("height").int(), Language: e.attr("lang").or(e.attr("language")).string(), Title: e.attr("title").line(),
		Rel: e.attr("rel").line(), Codecs: e.attr("codecs").string(), Default: e.attr("default").bool(),
	}
	e.each(func(c element) bool {
		switch c.Lower {
		case "source":
			source := EnclosureSource{URL: c.attr("uri").or(c.attr("url")).url(), ContentType: c.attr("contenttype").keyword()}
			return addIf(c.document, &a.Sources, source, source.URL)
		case "integrity":
			return add(c.document, &a.Integrity, Integrity{Type: c.attr("type").keyword(), Value: c.attr("value").string()})
		}
		return false
	})
	return a
}

// PodcastPerson is someone who takes part in a show or an episode.
type PodcastPerson struct {
	Name string `json:"name,omitempty"`
	// Role is "host" by default, and Group "cast".
	Role  string `json:"role,omitempty"`
	Group string `json:"group,omitempty"`
	Image string `json:"image,omitempty"`
	URL   string `json:"url,omitempty"`
}

func (e element) podcastPerson() PodcastPerson {
	return PodcastPerson{
		Name: e.text().line(), Role: cmp.Or(e.attr("role").keyword(), "host"), Group: cmp.Or(e.attr("group").keyword(), "cast"),
		Image: e.attr("img").url(), URL: e.attr("href").url(),
	}
}

// PodcastLocation is a place that a show or an episode is about, or was made in.
type PodcastLocation struct {
	Name string `json:"name,omitempty"`
	// Rel is "subject", the default, or "creator".
	Rel string `json:"rel,omitempty"`
	// Geo is the geo URI as written, from which Latitude and Longitude come.
	Geo       string            `json:"geo,omitempty"`
	Latitude  Optional[float64] `json:"latitude,omitzero"`
	Longitude Optional[float64] `json:"longitude,omitzero"`
	// OSM is an OpenStreetMap id, such as "R113314".
	OSM     string `json:"osm,omitempty"`
	Country string `json:"country,omitempty"`
}

func (e element) location() PodcastLocation {
	l := PodcastLocation{
		Name: e.text().line(), Rel: cmp.Or(e.attr("rel").keyword(), "subject"), Geo: e.attr("geo").string(),
		OSM: e.attr("osm").string(), Country: e.attr("country").string(),
	}
	l.Latitude, l.Longitude = e.attr("geo").coordinates()
	return l
}

// PodcastLicense is an identifier such as "cc-by-4.0", or the name of a custom licence with its URL.
type PodcastLicense struct {
	Name string `json:"name,omitempty"`
	URL  string `json:"url,omitempty"`
}

// PodcastImage is a picture, or even a video, for some purpose.
type PodcastImage struct {
	URL string `json:"url,omitempty"`
	Alt string `json:"alt,omitempty"`
	// AspectRatio is as written, such as "16/9".
	AspectRatio string `json:"aspectRatio,omitempty"`
	Width       int    `json:"width,omitempty"`
	Height      int    `json:"height,omitempty"`
	Type        string `json:"type,omitempty"`
	// Purposes are words such as "artwork", "social" and "banner".
	Purposes []string `json:"purposes,omitempty"`
}

func (e element) podcastImage() PodcastImage {
	image := PodcastImage{
		URL: e.attr("href").url(), Alt: e.attr("alt").line(), AspectRatio: e.attr("aspect-ratio").string(),
		Width: e.attr("width").int(), Height: e.attr("height").int(), Type: e.attr("type").keyword(),
	}
	e.value(bytes.ToLower(e.attr("purpose").text)).addList(&image.Purposes, " ")
	return image
}

// addSourceSet reads "a.jpg 1500w, b.jpg 600w". A URL may hold commas itself.
func (e element) addSourceSet(list *[]PodcastImage) bool {
	rest := e.attr("srcset").text
	for len(rest) > 0 && e.document.in.Err() == nil {
		url, width := rest, []byte(nil)
		if i := bytes.IndexAny(rest, " \t\n"); i < 0 {
			rest = nil
		} else if url, rest = rest[:i], rest[i:]; !bytes.HasSuffix(url, []byte(",")) {
			width, rest, _ = bytes.Cut(rest, []byte(","))
		}
		image := PodcastImage{URL: e.value(bytes.TrimRight(url, ",")).url()}
		if width, ok := bytes.CutSuffix(bytes.TrimSpace(width), []byte("w")); ok {
			image.Width = e.value(width).int()
		}
		addIf(e.document, list, image, image.URL)
		rest = bytes.TrimSpace(rest)
	}
	return true
}

// SocialInteract is the post under which an episode is discussed. The protocol "disabled" asks for no comments.
type SocialInteract struct {
	Protocol   string `json:"protocol,omitempty"`
	URL        string `json:"url,omitempty"`
	AccountID  string `json:"accountID,omitempty"`
	AccountURL string `json:"accountURL,omitempty"`
	// Priority puts the lower first.
	Priority Optional[int] `json:"priority,omitzero"`
}

func (e element) socialInteract() SocialInteract {
	return SocialInteract{
		Protocol: e.attr("protocol").or(e.attr("platform")).keyword(), URL: e.address("uri").url(),
		AccountID: e.attr("accountid").string(), AccountURL: e.attr("accounturl").url(), Priority: e.attr("priority").optionalInt(),
	}
}

// PodcastChat is a chat room.
type PodcastChat struct {
	Server    string `json:"server,omitempty"`
	Protocol  string `json:"protocol,omitempty"`
	AccountID string `json:"accountID,omitempty"`
	Space     string `json:"space,omitempty"`
	EmbedURL  string `json:"embedURL,omitempty"`
}

func (e element) chat() PodcastChat {
	return PodcastChat{
		Server: e.attr("server").string(), Protocol: e.attr("protocol").keyword(), AccountID: e.attr("accountid").string(),
		Space: e.attr("space").string(), EmbedURL: e.attr("embedurl").url(),
	}
}

// PodcastText is free text in the manner of a DNS TXT record.
type PodcastText struct {
	Text    string `json:"text,omitempty"`
	Purpose string `json:"purpose,omitempty"`
}

// PodcastBlock asks a platform to list a show or not. Without a platform it speaks to all that have none of their own.
type PodcastBlock struct {
	Platform string `json:"platform,omitempty"`
	Blocked  bool   `json:"blocked"`
}

// Trailer is a preview of a show or a season.
type Trailer struct {
	Title     string    `json:"title,omitempty"`
	URL       string    `json:"url,omitempty"`
	Type      string    `json:"type,omitempty"`
	Length    int64     `json:"length,omitempty"`
	Published time.Time `json:"published,omitzero"`
	Season    int       `json:"season,omitempty"`
}

func (e element) trailer() Trailer {
	return Trailer{
		Title: e.text().line(), URL: e.attr("url").url(), Type: e.attr("type").keyword(),
		Length: e.attr("length").size(), Published: e.attr("pubdate").date(), Season: e.attr("season").int(),
	}
}

// RemoteItem points to another feed, or to an item in it.
type RemoteItem struct {
	FeedGUID string `json:"feedGUID,omitempty"`
	FeedURL  string `json:"feedURL,omitempty"`
	ItemGUID string `json:"itemGUID,omitempty"`
	Medium   string `json:"medium,omitempty"`
	Title    string `json:"title,omitempty"`
}

func (e element) remoteItem() RemoteItem {
	return RemoteItem{
		FeedGUID: e.attr("feedguid").string(), FeedURL: e.attr("feedurl").url(), ItemGUID: e.attr("itemguid").string(),
		Medium: e.attr("medium").line(), Title: e.attr("title").line(),
	}
}

// UpdateFrequency is a show's schedule.
type UpdateFrequency struct {
	Label string `json:"label,omitempty"`
	// RRule is an RFC 5545 recurrence rule that counts from Start.
	RRule    string    `json:"rrule,omitempty"`
	Start    time.Time `json:"start,omitzero"`
	Complete bool      `json:"complete,omitempty"`
}

func (e element) updateFrequency() UpdateFrequency {
	return UpdateFrequency{
		Label: e.text().line(), RRule: e.attr("rrule").string(), Start: e.attr("dtstart").date(), Complete: e.attr("complete").bool(),
	}
}
