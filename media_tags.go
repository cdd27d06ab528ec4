package anyfeed

import (
	"bytes"
	"cmp"
	"strings"

	"github.com/anyfeed-go/anyfeed/internal/kit"
)

// MediaDetails are the optional elements of Media RSS. Each is inherited on its own, and the deepest wins.
type MediaDetails struct {
	Title       string           `json:"title,omitempty"`
	Description HTML             `json:"description,omitempty"`
	Keywords    []string         `json:"keywords,omitempty"`
	Thumbnails  []MediaThumbnail `json:"thumbnails,omitempty"`
	Categories  []Category       `json:"categories,omitempty"`
	// Ratings include the older media:adult.
	Ratings      []MediaRating      `json:"ratings,omitempty"`
	Hashes       []MediaHash        `json:"hashes,omitempty"`
	Player       MediaPlayer        `json:"player,omitzero"`
	Credits      []MediaCredit      `json:"credits,omitempty"`
	Copyright    *MediaCopyright    `json:"copyright,omitempty"`
	Texts        []MediaText        `json:"texts,omitempty"`
	Restrictions []MediaRestriction `json:"restrictions,omitempty"`
	Community    *MediaCommunity    `json:"community,omitempty"`
	Comments     []string           `json:"comments,omitempty"`
	Responses    []string           `json:"responses,omitempty"`
	BackLinks    []string           `json:"backLinks,omitempty"`
	Embed        *MediaEmbed        `json:"embed,omitempty"`
	Status       *MediaStatus       `json:"status,omitempty"`
	Prices       []MediaPrice       `json:"prices,omitempty"`
	// Licenses have their name as the Title.
	Licenses  []Link          `json:"licenses,omitempty"`
	Subtitles []Link          `json:"subtitles,omitempty"`
	PeerLinks []Link          `json:"peerLinks,omitempty"`
	Locations []MediaLocation `json:"locations,omitempty"`
	// Rights is "usercreated" or "official".
	Rights string       `json:"rights,omitempty"`
	Scenes []MediaScene `json:"scenes,omitempty"`
}

func (m *MediaDetails) read(e element) bool {
	switch e.Name() {
	case "title":
		return kit.Keep(&m.Title, atomLine(e))
	case "description":
		return kit.Keep(&m.Description, atomHTML(e))
	case "keywords":
		return e.Text().AddList(&m.Keywords, ",")
	case "thumbnail":
		thumbnail := readMediaThumbnail(e)
		return kit.AddIf(e.Scope, &m.Thumbnails, thumbnail, thumbnail.URL)
	case "category":
		scheme := cmp.Or(e.AttrText("scheme"), "http://search.yahoo.com/mrss/category_schema")
		category := Category{Term: e.Text().Line(), Scheme: scheme, Label: e.Attr("label").DecodedLine()}
		return kit.AddIf(e.Scope, &m.Categories, category, category.Term)
	case "rating":
		return kit.Add(e.Scope, &m.Ratings, MediaRating{Value: e.Text().Line(), Scheme: cmp.Or(e.AttrText("scheme"), simpleRating)})
	case "adult":
		return addAdultRating(e, &m.Ratings)
	case "hash":
		return kit.Add(e.Scope, &m.Hashes, MediaHash{Value: e.Text().Verbatim(), Algorithm: cmp.Or(e.Attr("algo").Keyword(), "md5")})
	case "player":
		return kit.Keep(&m.Player, readMediaPlayer(e))
	case "credit":
		return kit.Add(e.Scope, &m.Credits, readMediaCredit(e))
	case "copyright":
		return kit.KeepOne(e, &m.Copyright, readMediaCopyright)
	case "text":
		return kit.Add(e.Scope, &m.Texts, readMediaText(e))
	case "restriction":
		return kit.Add(e.Scope, &m.Restrictions, readMediaRestriction(e))
	}
	return m.readAddition(e)
}

// readAddition reads the elements that came with Media RSS 1.5.
func (m *MediaDetails) readAddition(e element) bool {
	switch e.Name() {
	case "community":
		return e.Each(kit.Ensure(e.Scope, &m.Community).read)
	case "comments":
		return addEach(e, "comment", &m.Comments, value.Line)
	case "responses":
		return addEach(e, "response", &m.Responses, value.Line)
	case "backlinks":
		return addEach(e, "backlink", &m.BackLinks, value.URL)
	case "embed":
		return kit.KeepOne(e, &m.Embed, readMediaEmbed)
	case "status":
		return kit.KeepOne(e, &m.Status, readMediaStatus)
	case "price":
		return kit.Add(e.Scope, &m.Prices, readMediaPrice(e))
	case "license":
		return kit.Add(e.Scope, &m.Licenses, readMediaLink(e))
	case "subtitle":
		return addLink(e.Scope, &m.Subtitles, new(readMediaLink(e)))
	case "peerlink":
		return addLink(e.Scope, &m.PeerLinks, new(readMediaLink(e)))
	case "location":
		return kit.Add(e.Scope, &m.Locations, readMediaLocation(e))
	case "rights":
		return kit.Keep(&m.Rights, e.Attr("status").Keyword())
	case "scenes":
		return e.EachNamed("scene", func(c element) bool { return kit.Add(e.Scope, &m.Scenes, readMediaScene(c)) })
	}
	return false
}

func addEach(e element, name string, list *[]string, read func(value) string) bool {
	return e.EachNamed(name, func(c element) bool {
		text := read(c.Text())
		return kit.AddIf(e.Scope, list, text, text)
	})
}

func readMediaLink(e element) Link {
	return Link{URL: e.Attr("href").URL(), Type: e.Attr("type").Keyword(), Language: e.AttrText("lang"), Title: e.Text().Line()}
}

// MediaThumbnail is a picture of the media. The first is the most important.
type MediaThumbnail struct {
	URL    string `json:"url,omitempty"`
	Width  int    `json:"width,omitempty"`
	Height int    `json:"height,omitempty"`
	// Time is the moment that it shows.
	Time Duration `json:"time,omitempty"`
}

func readMediaThumbnail(e element) MediaThumbnail {
	return MediaThumbnail{
		URL: address(e, "url").URL(), Width: e.Attr("width").Int(), Height: e.Attr("height").Int(),
		Time: Duration(e.Attr("time").Duration()),
	}
}

// MediaRating is an audience rating, such as "adult" or "nonadult" in the default scheme, "urn:simple".
type MediaRating struct {
	Value  string `json:"value,omitempty"`
	Scheme string `json:"scheme,omitempty"`
}

const simpleRating = "urn:simple"

func addAdultRating(e element, list *[]MediaRating) bool {
	adult, rating := optional(e.Text().OptionalBool()), MediaRating{Value: "nonadult", Scheme: simpleRating}
	if adult.Value {
		rating.Value = "adult"
	}
	return !adult.Set || kit.Add(e.Scope, list, rating)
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

func readMediaPlayer(e element) MediaPlayer {
	return MediaPlayer{URL: e.Attr("url").URL(), Width: e.Attr("width").Int(), Height: e.Attr("height").Int()}
}

// MediaCredit names someone who had a part in the media.
type MediaCredit struct {
	Name string `json:"name,omitempty"`
	Role string `json:"role,omitempty"`
	// Scheme defines the roles, and is "urn:ebu" by default.
	Scheme string `json:"scheme,omitempty"`
}

func readMediaCredit(e element) MediaCredit {
	return MediaCredit{Name: e.Text().Line(), Role: e.Attr("role").Keyword(), Scheme: cmp.Or(e.AttrText("scheme"), "urn:ebu")}
}

// MediaCopyright is a copyright notice, and the URL of its terms.
type MediaCopyright struct {
	Text string `json:"text,omitempty"`
	URL  string `json:"url,omitempty"`
}

func readMediaCopyright(e element) MediaCopyright {
	return MediaCopyright{Text: e.Text().Line(), URL: e.Attr("url").URL()}
}

// MediaText is a transcript, a caption or lyrics.
type MediaText struct {
	Text     HTML     `json:"text,omitempty"`
	Language string   `json:"language,omitempty"`
	Start    Duration `json:"start,omitempty"`
	End      Duration `json:"end,omitempty"`
}

func readMediaText(e element) MediaText {
	return MediaText{Text: atomHTML(e), Language: e.AttrText("lang"), Start: Duration(e.Attr("start").Duration()), End: Duration(e.Attr("end").Duration())}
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

func readMediaRestriction(e element) MediaRestriction {
	r := MediaRestriction{Relationship: e.Attr("relationship").Keyword(), Type: e.Attr("type").Keyword()}
	e.Text().AddList(&r.Values, " ")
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
	switch e.Name() {
	case "starrating":
		return kit.Keep(&c.StarRating, MediaStarRating{
			Average: e.Attr("average").Float(), Count: e.Attr("count").Size(), Min: e.Attr("min").Float(), Max: e.Attr("max").Float(),
		})
	case "statistics":
		return kit.Keep(&c.Views, e.Attr("views").Size()) && kit.Keep(&c.Favorites, e.Attr("favorites").Size())
	case "tags":
		for entry := range bytes.SplitSeq(e.Text().Bytes(), []byte(",")) {
			name, weight, _ := bytes.Cut(entry, []byte(":"))
			tag := MediaTag{Name: e.Value(name).Line(), Weight: 1}
			if given := optional(e.Value(weight).OptionalFloat()); given.Set {
				tag.Weight = given.Value
			}
			kit.AddIf(e.Scope, &c.Tags, tag, tag.Name)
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

func readMediaEmbed(e element) MediaEmbed {
	embed := MediaEmbed{MediaPlayer: readMediaPlayer(e)}
	e.EachNamed("param", func(c element) bool {
		return kit.Add(e.Scope, &embed.Params, MediaParam{Name: c.AttrText("name"), Value: c.Text().Verbatim()})
	})
	return embed
}

// MediaStatus tells whether the media is "active", "blocked" or "deleted", and why.
type MediaStatus struct {
	State  string `json:"state,omitempty"`
	Reason string `json:"reason,omitempty"`
}

func readMediaStatus(e element) MediaStatus {
	return MediaStatus{State: e.Attr("state").Keyword(), Reason: e.Attr("reason").Line()}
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

func readMediaPrice(e element) MediaPrice {
	return MediaPrice{
		Type: e.Attr("type").Keyword(), Price: e.Attr("price").Float(),
		Currency: strings.ToUpper(e.AttrText("currency")), Info: e.Attr("info").URL(),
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

func readMediaLocation(e element) MediaLocation {
	l := MediaLocation{Description: e.Attr("description").Line(), Start: Duration(e.Attr("start").Duration()), End: Duration(e.Attr("end").Duration())}
	e.EachAny(func(c element) bool {
		if c.Name() != "point" && (c.Name() != "where" || !c.HasChild("point")) {
			return false
		}
		l.Latitude, l.Longitude = coordinates(c.WholeText())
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

func readMediaScene(e element) (s MediaScene) {
	e.Each(func(c element) bool {
		switch c.Name() {
		case "scenetitle":
			return kit.Keep(&s.Title, c.Text().Line())
		case "scenedescription":
			return kit.Keep(&s.Description, c.Text().Line())
		case "scenestarttime":
			return kit.Keep(&s.Start, Duration(c.Text().Duration()))
		case "sceneendtime":
			return kit.Keep(&s.End, Duration(c.Text().Duration()))
		}
		return false
	})
	return s
}
