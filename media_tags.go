package anyfeed

import (
	"bytes"
	"cmp"
	"strings"
)

// MediaThumbnail is a picture of the media. The first is the most important.
type MediaThumbnail struct {
	URL    string `json:"url,omitempty"`
	Width  int    `json:"width,omitempty"`
	Height int    `json:"height,omitempty"`
	// Time is the moment that it shows.
	Time Duration `json:"time,omitempty"`
}

func (e element) mediaThumbnail() MediaThumbnail {
	return MediaThumbnail{
		URL: e.address("url").url(), Width: e.attr("width").int(), Height: e.attr("height").int(),
		Time: e.attr("time").duration(),
	}
}

// MediaRating is an audience rating, such as "adult" or "nonadult" in the default scheme, "urn:simple".
type MediaRating struct {
	Value  string `json:"value,omitempty"`
	Scheme string `json:"scheme,omitempty"`
}

const simpleRating = "urn:simple"

func (e element) addAdultRating(list *[]MediaRating) bool {
	adult, rating := e.text().optionalBool(), MediaRating{Value: "nonadult", Scheme: simpleRating}
	if adult.Value {
		rating.Value = "adult"
	}
	return !adult.Set || add(e.document, list, rating)
}

// MediaHash is a digest of the file.
type MediaHash struct {
	Value string `json:"value,omitempty"`
	// Algorithm is "md5", the default, or "sha-1".
	Algorithm string `json:"algorithm,omitempty"`
}

// MediaPlayer is a web page that plays the media.
type MediaPlayer struct {
	URL    string `json:"url,omitempty"`
	Width  int    `json:"width,omitempty"`
	Height int    `json:"height,omitempty"`
}

func (e element) mediaPlayer() MediaPlayer {
	return MediaPlayer{URL: e.attr("url").url(), Width: e.attr("width").int(), Height: e.attr("height").int()}
}

// MediaCredit names someone who had a part in the media.
type MediaCredit struct {
	Name string `json:"name,omitempty"`
	Role string `json:"role,omitempty"`
	// Scheme defines the roles, and is "urn:ebu" by default.
	Scheme string `json:"scheme,omitempty"`
}

func (e element) mediaCredit() MediaCredit {
	return MediaCredit{Name: e.text().line(), Role: e.attr("role").keyword(), Scheme: cmp.Or(e.attr("scheme").string(), "urn:ebu")}
}

// MediaCopyright is a copyright notice, and the URL of its terms.
type MediaCopyright struct {
	Text string `json:"text,omitempty"`
	URL  string `json:"url,omitempty"`
}

func (e element) mediaCopyright() MediaCopyright {
	return MediaCopyright{Text: e.text().line(), URL: e.attr("url").url()}
}

// MediaText is a transcript, a caption or lyrics.
type MediaText struct {
	Text     HTML     `json:"text,omitempty"`
	Language string   `json:"language,omitempty"`
	Start    Duration `json:"start,omitempty"`
	End      Duration `json:"end,omitempty"`
}

func (e element) mediaText() MediaText {
	return MediaText{Text: e.atomHTML(), Language: e.attr("lang").string(), Start: e.attr("start").duration(), End: e.attr("end").duration()}
}

// MediaRestriction limits where the media may be shown.
type MediaRestriction struct {
	// Relationship is "allow" or "deny".
	Relationship string `json:"relationship,omitempty"`
	// Type is "country", "uri" or "sharing".
	Type string `json:"type,omitempty"`
	// Values may be just "all" or "none".
	Values []string `json:"values,omitempty"`
}

func (e element) mediaRestriction() MediaRestriction {
	r := MediaRestriction{Relationship: e.attr("relationship").keyword(), Type: e.attr("type").keyword()}
	e.text().addList(&r.Values, " ")
	return r
}

// MediaCommunity is how an audience has received the media.
type MediaCommunity struct {
	StarRating MediaStarRating `json:"starRating,omitzero"`
	Views      int64           `json:"views,omitempty"`
	Favorites  int64           `json:"favorites,omitempty"`
	Tags       []MediaTag      `json:"tags,omitempty"`
}

// MediaStarRating sums up the ratings of an audience.
type MediaStarRating struct {
	Average float64 `json:"average,omitempty"`
	Count   int64   `json:"count,omitempty"`
	Min     float64 `json:"min,omitempty"`
	Max     float64 `json:"max,omitempty"`
}

// MediaTag is a tag that an audience gave. Its weight is 1 by default.
type MediaTag struct {
	Name   string  `json:"name,omitempty"`
	Weight float64 `json:"weight,omitempty"`
}

func (c *MediaCommunity) read(e element) bool {
	switch e.Lower {
	case "starrating":
		return keep(&c.StarRating, MediaStarRating{
			Average: e.attr("average").float(), Count: e.attr("count").size(), Min: e.attr("min").float(), Max: e.attr("max").float(),
		})
	case "statistics":
		return keep(&c.Views, e.attr("views").size()) && keep(&c.Favorites, e.attr("favorites").size())
	case "tags":
		for entry := range bytes.SplitSeq(e.text().text, []byte(",")) {
			name, weight, _ := bytes.Cut(entry, []byte(":"))
			tag := MediaTag{Name: e.value(name).line(), Weight: 1}
			if given := e.value(weight).optionalFloat(); given.Set {
				tag.Weight = given.Value
			}
			addIf(e.document, &c.Tags, tag, tag.Name)
		}
		return true
	}
	return false
}

// MediaEmbed is a player to put in a page.
type MediaEmbed struct {
	MediaPlayer
	Params []MediaParam `json:"params,omitempty"`
}

// MediaParam is a parameter of an embedded player.
type MediaParam struct {
	Name  string `json:"name,omitempty"`
	Value string `json:"value,omitempty"`
}

func (e element) mediaEmbed() MediaEmbed {
	embed := MediaEmbed{MediaPlayer: e.mediaPlayer()}
	e.eachNamed("param", func(c element) bool {
		return add(e.document, &embed.Params, MediaParam{Name: c.attr("name").string(), Value: c.text().string()})
	})
	return embed
}

// MediaStatus tells whether the media is "active", "blocked" or "deleted", and why.
type MediaStatus struct {
	State  string `json:"state,omitempty"`
	Reason string `json:"reason,omitempty"`
}

func (e element) mediaStatus() MediaStatus {
	return MediaStatus{State: e.attr("state").keyword(), Reason: e.attr("reason").line()}
}

// MediaPrice is what the media costs.
type MediaPrice struct {
	// Type is "rent", "purchase", "package" or "subscription".
	Type  string  `json:"type,omitempty"`
	Price float64 `json:"price,omitempty"`
	// Currency is an ISO 4217 code.
	Currency string `json:"currency,omitempty"`
	// Info is the URL of the package or subscription.
	Info string `json:"info,omitempty"`
}

func (e element) mediaPrice() MediaPrice {
	return MediaPrice{
		Type: e.attr("type").keyword(), Price: e.attr("price").float(),
		Currency: strings.ToUpper(e.attr("currency").string()), Info: e.attr("info").url(),
	}
}

// MediaLocation is a place that a part of the media shows. Its GeoRSS shape, unless that is a point, is in Extensions.
type MediaLocation struct {
	Description string            `json:"description,omitempty"`
	Start       Duration          `json:"start,omitempty"`
	End         Duration          `json:"end,omitempty"`
	Latitude    Optional[float64] `json:"latitude,omitzero"`
	Longitude   Optional[float64] `json:"longitude,omitzero"`
}

func (e element) mediaLocation() MediaLocation {
	l := MediaLocation{Description: e.attr("description").line(), Start: e.attr("start").duration(), End: e.attr("end").duration()}
	e.each(func(c element) bool {
		if c.Lower != "point" && (c.Lower != "where" || !c.hasChild("point")) {
			return false
		}
		l.Latitude, l.Longitude = c.text().coordinates()
		return true
	})
	return l
}

// MediaScene is a named part of the media.
type MediaScene struct {
	Title       string   `json:"title,omitempty"`
	Description string   `json:"description,omitempty"`
	Start       Duration `json:"start,omitempty"`
	End         Duration `json:"end,omitempty"`
}

func (e element) mediaScene() (s MediaScene) {
	e.each(func(c element) bool {
		switch c.Lower {
		case "scenetitle":
			return keep(&s.Title, c.text().line())
		case "scenedescription":
			return keep(&s.Description, c.text().line())
		case "scenestarttime":
			return keep(&s.Start, c.text().duration())
		case "sceneendtime":
			return keep(&s.End, c.text().duration())
		}
		return false
	})
	return s
}
