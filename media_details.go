package anyfeed

import "cmp"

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
	switch d := e.document; e.Lower {
	case "title":
		return keep(&m.Title, e.text().line())
	case "description":
		return keep(&m.Description, e.atomHTML())
	case "keywords":
		return e.text().addList(&m.Keywords, ",")
	case "thumbnail":
		thumbnail := e.mediaThumbnail()
		return addIf(d, &m.Thumbnails, thumbnail, thumbnail.URL)
	case "category":
		scheme := cmp.Or(e.attr("scheme").string(), "http://search.yahoo.com/mrss/category_schema")
		category := Category{Term: e.text().line(), Scheme: scheme, Label: e.attr("label").line()}
		return addIf(d, &m.Categories, category, category.Term)
	case "rating":
		return add(d, &m.Ratings, MediaRating{Value: e.text().line(), Scheme: cmp.Or(e.attr("scheme").string(), simpleRating)})
	case "adult":
		return e.addAdultRating(&m.Ratings)
	case "hash":
		return add(d, &m.Hashes, MediaHash{Value: e.text().string(), Algorithm: cmp.Or(e.attr("algo").keyword(), "md5")})
	case "player":
		return keep(&m.Player, e.mediaPlayer())
	case "credit":
		return add(d, &m.Credits, e.mediaCredit())
	case "copyright":
		return keepOne(e, &m.Copyright, element.mediaCopyright)
	case "text":
		return add(d, &m.Texts, e.mediaText())
	case "restriction":
		return add(d, &m.Restrictions, e.mediaRestriction())
	}
	return m.readAddition(e)
}

// readAddition reads the elements that came with Media RSS 1.5.
func (m *MediaDetails) readAddition(e element) bool {
	switch d := e.document; e.Lower {
	case "community":
		return e.each(ensure(d, &m.Community).read)
	case "comments":
		return e.addEach("comment", &m.Comments, value.line)
	case "responses":
		return e.addEach("response", &m.Responses, value.line)
	case "backlinks":
		return e.addEach("backlink", &m.BackLinks, value.url)
	case "embed":
		return keepOne(e, &m.Embed, element.mediaEmbed)
	case "status":
		return keepOne(e, &m.Status, element.mediaStatus)
	case "price":
		return add(d, &m.Prices, e.mediaPrice())
	case "license":
		return add(d, &m.Licenses, e.mediaLink())
	case "subtitle":
		return addLink(d, &m.Subtitles, new(e.mediaLink()))
	case "peerlink":
		return addLink(d, &m.PeerLinks, new(e.mediaLink()))
	case "location":
		return add(d, &m.Locations, e.mediaLocation())
	case "rights":
		return keep(&m.Rights, e.attr("status").keyword())
	case "scenes":
		return e.eachNamed("scene", func(c element) bool { return add(d, &m.Scenes, c.mediaScene()) })
	}
	return false
}

func (e element) addEach(name string, list *[]string, read func(value) string) bool {
	return e.eachNamed(name, func(c element) bool {
		text := read(c.text())
		return addIf(e.document, list, text, text)
	})
}

func (e element) mediaLink() Link {
	return Link{URL: e.attr("href").url(), Type: e.attr("type").keyword(), Language: e.attr("lang").string(), Title: e.text().line()}
}
