package anyfeed

import (
	"bytes"
	"cmp"
	"time"

	"github.com/anyfeed-go/anyfeed/internal/kit"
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

func readTranscript(e element) Transcript {
	return Transcript{
		URL: e.Attr("url").URL(), Type: e.Attr("type").Keyword(), Rel: e.Attr("rel").Keyword(), Language: e.AttrText("language"),
	}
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

func readSoundbite(e element) Soundbite {
	return Soundbite{Title: e.Text().Line(), Start: Duration(e.Attr("starttime").Duration()), Duration: Duration(e.Attr("duration").Duration())}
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

func readAlternateEnclosure(e element) AlternateEnclosure {
	a := AlternateEnclosure{
		Type: e.Attr("type").Keyword(), Length: e.Attr("length").Size(), Bitrate: e.Attr("bitrate").Float(),
		Height: e.Attr("height").Int(), Language: cmp.Or(e.AttrText("lang"), e.AttrText("language")), Title: e.Attr("title").Line(),
		Rel: e.Attr("rel").Line(), Codecs: e.AttrText("codecs"), Default: e.Attr("default").Bool(),
	}
	e.Each(func(c element) bool {
		switch c.Name() {
		case "source":
			source := EnclosureSource{URL: c.Attr("uri").Or(c.Attr("url")).URL(), ContentType: c.Attr("contenttype").Keyword()}
			return kit.AddIf(c.Scope, &a.Sources, source, source.URL)
		case "integrity":
			return kit.Add(c.Scope, &a.Integrity, Integrity{Type: c.Attr("type").Keyword(), Value: c.AttrText("value")})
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

func readPodcastPerson(e element) PodcastPerson {
	return PodcastPerson{
		Name: e.Text().Line(), Role: cmp.Or(e.Attr("role").Keyword(), "host"), Group: cmp.Or(e.Attr("group").Keyword(), "cast"),
		Image: e.Attr("img").URL(), URL: e.Attr("href").URL(),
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

func readLocation(e element) PodcastLocation {
	l := PodcastLocation{
		Name: e.Text().Line(), Rel: cmp.Or(e.Attr("rel").Keyword(), "subject"), Geo: e.AttrText("geo"),
		OSM: e.AttrText("osm"), Country: e.AttrText("country"),
	}
	l.Latitude, l.Longitude = coordinates(e.Attr("geo"))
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

func readPodcastImage(e element) PodcastImage {
	image := PodcastImage{
		URL: e.Attr("href").URL(), Alt: e.Attr("alt").Line(), AspectRatio: e.AttrText("aspect-ratio"),
		Width: e.Attr("width").Int(), Height: e.Attr("height").Int(), Type: e.Attr("type").Keyword(),
	}
	e.Value(bytes.ToLower(e.Attr("purpose").Bytes())).AddList(&image.Purposes, " ")
	return image
}

// addSourceSet reads "a.jpg 1500w, b.jpg 600w". A URL may hold commas itself.
func addSourceSet(e element, list *[]PodcastImage) bool {
	rest := e.Attr("srcset").Bytes()
	for len(rest) > 0 && !e.Failed() {
		url, width := rest, []byte(nil)
		if i := bytes.IndexAny(rest, " \t\n"); i < 0 {
			rest = nil
		} else if url, rest = rest[:i], rest[i:]; !bytes.HasSuffix(url, []byte(",")) {
			width, rest, _ = bytes.Cut(rest, []byte(","))
		}
		image := PodcastImage{URL: e.Value(bytes.TrimRight(url, ",")).URL()}
		if width, ok := bytes.CutSuffix(bytes.TrimSpace(width), []byte("w")); ok {
			image.Width = e.Value(width).Int()
		}
		kit.AddIf(e.Scope, list, image, image.URL)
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

func readSocialInteract(e element) SocialInteract {
	return SocialInteract{
		Protocol: e.Attr("protocol").Or(e.Attr("platform")).Keyword(), URL: address(e, "uri").URL(),
		AccountID: e.AttrText("accountid"), AccountURL: e.Attr("accounturl").URL(), Priority: optional(e.Attr("priority").OptionalInt()),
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

func readChat(e element) PodcastChat {
	return PodcastChat{
		Server: e.AttrText("server"), Protocol: e.Attr("protocol").Keyword(), AccountID: e.AttrText("accountid"),
		Space: e.AttrText("space"), EmbedURL: e.Attr("embedurl").URL(),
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

func readTrailer(e element) Trailer {
	return Trailer{
		Title: e.Text().Line(), URL: e.Attr("url").URL(), Type: e.Attr("type").Keyword(),
		Length: e.Attr("length").Size(), Published: date(e.Attr("pubdate")), Season: e.Attr("season").Int(),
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

func readRemoteItem(e element) RemoteItem {
	return RemoteItem{
		FeedGUID: e.AttrText("feedguid"), FeedURL: e.Attr("feedurl").URL(), ItemGUID: e.AttrText("itemguid"),
		Medium: e.Attr("medium").Line(), Title: e.Attr("title").Line(),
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

func readUpdateFrequency(e element) UpdateFrequency {
	return UpdateFrequency{
		Label: e.Text().Line(), RRule: e.AttrText("rrule"), Start: date(e.Attr("dtstart")), Complete: e.Attr("complete").Bool(),
	}
}

// PodcastValue tells listeners' apps where to send payments.
type PodcastValue struct {
	// Type is the currency or layer, such as "lightning", and Method the way of sending, such as "keysend".
	Type   string `json:"type,omitempty"`
	Method string `json:"method,omitempty"`
	// Suggested is an amount per minute. It stays as written, since a float would round it.
	Suggested  string           `json:"suggested,omitempty"`
	Recipients []ValueRecipient `json:"recipients,omitempty"`
	TimeSplits []ValueTimeSplit `json:"timeSplits,omitempty"`
}

// ValueRecipient gets a part of each payment.
type ValueRecipient struct {
	Name    string `json:"name,omitempty"`
	Type    string `json:"type,omitempty"`
	Address string `json:"address,omitempty"`
	// Split is a number of shares, not a percentage.
	Split       float64 `json:"split,omitempty"`
	CustomKey   string  `json:"customKey,omitempty"`
	CustomValue string  `json:"customValue,omitempty"`
	Fee         bool    `json:"fee,omitempty"`
}

// ValueTimeSplit sends the payments for a part of an episode to a remote item, or to other recipients.
type ValueTimeSplit struct {
	Start       Duration `json:"start,omitempty"`
	Duration    Duration `json:"duration,omitempty"`
	RemoteStart Duration `json:"remoteStart,omitempty"`
	// RemotePercentage is from 0 to 100, which is the default.
	RemotePercentage float64          `json:"remotePercentage"`
	RemoteItem       RemoteItem       `json:"remoteItem,omitzero"`
	Recipients       []ValueRecipient `json:"recipients,omitempty"`
}

func readPodcastValue(e element) PodcastValue {
	v := PodcastValue{Type: e.Attr("type").Keyword(), Method: e.Attr("method").Keyword(), Suggested: e.AttrText("suggested")}
	e.Each(func(c element) bool {
		switch c.Name() {
		case "valuerecipient":
			return kit.Add(c.Scope, &v.Recipients, readValueRecipient(c))
		case "valuetimesplit":
			return kit.Add(c.Scope, &v.TimeSplits, readValueTimeSplit(c))
		}
		return false
	})
	return v
}

func readValueRecipient(e element) ValueRecipient {
	return ValueRecipient{
		Name: e.Attr("name").Line(), Type: e.Attr("type").Keyword(), Address: e.AttrText("address"),
		Split: e.Attr("split").Float(), CustomKey: e.AttrText("customkey"), CustomValue: e.AttrText("customvalue"),
		Fee: e.Attr("fee").Bool(),
	}
}

func readValueTimeSplit(e element) ValueTimeSplit {
	s := ValueTimeSplit{
		Start: Duration(e.Attr("starttime").Duration()), Duration: Duration(e.Attr("duration").Duration()),
		RemoteStart: Duration(e.Attr("remotestarttime").Duration()), RemotePercentage: 100,
	}
	if percentage := optional(e.Attr("remotepercentage").SignedFloat()); percentage.Set {
		s.RemotePercentage = min(max(percentage.Value, 0), 100)
	}
	e.Each(func(c element) bool {
		switch c.Name() {
		case "remoteitem":
			return kit.Keep(&s.RemoteItem, readRemoteItem(c))
		case "valuerecipient":
			return kit.Add(c.Scope, &s.Recipients, readValueRecipient(c))
		}
		return false
	})
	return s
}
