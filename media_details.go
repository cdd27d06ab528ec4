package anyfeed

import (
	"cmp"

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
