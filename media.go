package anyfeed

import (
	"cmp"
	"iter"

	"github.com/anyfeed-go/anyfeed/internal/kit"
	"github.com/anyfeed-go/anyfeed/internal/urlref"
)

const nsMedia = "http://search.yahoo.com/mrss/"

var mediaAliases = []string{
	"http://video.search.yahoo.com/mrss", "http://tools.search.yahoo.com/mrss/",
	"http://www.rssboard.org/media-rss", "http://search.yahoo.com/searchmonkey/media/",
}

// Media holds the Media RSS of an item or a feed. An item's details are passed down to
// its groups, and theirs to their contents. A feed's are not passed down to its items,
// and nor is a detail of over 1 KB to more than 32 contents or groups.
type Media struct {
	// Contents are those outside any group, each a work of its own.
	Contents []MediaContent `json:"contents,omitempty"`
	Groups   []MediaGroup   `json:"groups,omitempty"`
	// Details is nil if there are none.
	Details *MediaDetails `json:"details,omitempty"`
}

// MediaGroup holds renditions of one work.
type MediaGroup struct {
	Contents []MediaContent `json:"contents,omitempty"`
	// Position is how many of Media.Contents stand before the group.
	Position int `json:"position,omitempty"`
	// Details are the group's own and those that it inherits, or nil if there are none.
	Details *MediaDetails `json:"details,omitempty"`
}

// MediaContent is a media:content element.
type MediaContent struct {
	// URL may be empty if there is a Details.Player.
	URL  string `json:"url,omitempty"`
	Type string `json:"type,omitempty"`
	// Medium is as declared: "image", "audio", "video", "document" or "executable".
	Medium    string `json:"medium,omitempty"`
	FileSize  int64  `json:"fileSize,omitempty"`
	IsDefault bool   `json:"isDefault,omitempty"`
	// Expression is "full", the default, "sample" or "nonstop".
	Expression string `json:"expression,omitempty"`
	// Bitrate is in kilobits per second, and SamplingRate in kHz.
	Bitrate      float64  `json:"bitrate,omitempty"`
	SamplingRate float64  `json:"samplingRate,omitempty"`
	FrameRate    float64  `json:"frameRate,omitempty"`
	Channels     float64  `json:"channels,omitempty"`
	Duration     Duration `json:"duration,omitempty"`
	Width        int      `json:"width,omitempty"`
	Height       int      `json:"height,omitempty"`
	Language     string   `json:"language,omitempty"`
	// Details are the content's own and those that it inherits, or nil if there are none.
	// Contents that have none of their own share their parent's.
	Details *MediaDetails `json:"details,omitempty"`
}

// All yields every content, in groups or not, in document order. It yields none if m is nil.
func (m *Media) All() iter.Seq[*MediaContent] {
	return func(yield func(*MediaContent) bool) {
		if m == nil {
			return
		}
		for i, groups := 0, m.Groups; i < len(m.Contents) || len(groups) > 0; {
			var next []MediaContent
			if len(groups) > 0 && (groups[0].Position <= i || i == len(m.Contents)) {
				next, groups = groups[0].Contents, groups[1:]
			} else {
				next, i = m.Contents[i:i+1], i+1
			}
			for j := range next {
				if !yield(&next[j]) {
					return
				}
			}
		}
	}
}

func readMediaFeed(f *feedDraft, e element) bool  { return kit.Fill(e, &f.Media, (*Media).read) }
func readMediaItem(it *itemDraft, e element) bool { return kit.Fill(e, &it.Media, (*Media).read) }

func (m *Media) read(e element) bool {
	switch e.Name() {
	case "content":
		return addMediaContent(e, &m.Contents)
	case "group":
		group := MediaGroup{Position: len(m.Contents)}
		kit.Presize(e.Scope, &group.Contents, e.CountNamed("content"))
		e.Each(group.read)
		kit.NilIfEmpty(&group.Contents)
		return kit.Add(e.Scope, &m.Groups, group)
	}
	return readMediaDetail(e, &m.Details)
}

func (g *MediaGroup) read(e element) bool {
	if e.Name() == "content" && e.In(nsMedia) {
		return addMediaContent(e, &g.Contents)
	}
	return readMediaDetail(e, &g.Details)
}

func addMediaContent(e element, list *[]MediaContent) bool {
	c := kit.AddZero(e.Scope, list)
	c.URL, c.Type, c.Medium = e.Attr("url").URL(), e.Attr("type").Keyword(), e.Attr("medium").Keyword()
	c.FileSize, c.IsDefault = e.Attr("filesize").Size(), e.Attr("isdefault").Bool()
	c.Expression, c.Language = cmp.Or(e.Attr("expression").Keyword(), "full"), e.AttrText("lang")
	c.Bitrate, c.SamplingRate = e.Attr("bitrate").Float(), e.Attr("samplingrate").Float()
	c.FrameRate, c.Channels = e.Attr("framerate").Float(), e.Attr("channels").Float()
	c.Duration, c.Width, c.Height = Duration(e.Attr("duration").Duration()), e.Attr("width").Int(), e.Attr("height").Int()
	return e.Each(func(child element) bool { return readMediaDetail(child, &c.Details) })
}

func readMediaDetail(e element, details **MediaDetails) bool {
	return e.In(nsMedia) && kit.Fill(e, details, (*MediaDetails).read)
}

// inherit passes details down from the item to its groups and contents.
// It runs once the item is read, as a detail may follow the contents that it covers.
func (m *Media) inherit(s *kit.Scope) {
	if m == nil {
		return
	}
	ofContent := func(c *MediaContent) **MediaDetails { return &c.Details }
	count := max(m.countContents(), len(m.Groups))
	kit.PassDown(s, m.Details, count, m.Contents, ofContent)
	kit.PassDown(s, m.Details, count, m.Groups, func(g *MediaGroup) **MediaDetails { return &g.Details })
	for i := range m.Groups {
		kit.PassDown(s, m.Groups[i].Details, len(m.Groups[i].Contents), m.Groups[i].Contents, ofContent)
	}
}

func (m *Media) countContents() int {
	count := len(m.Contents)
	for i := range m.Groups {
		count += len(m.Groups[i].Contents)
	}
	return count
}

func (m *Media) details() *MediaDetails {
	if m == nil {
		return &noDetails
	}
	return orZero(m.Details, &noDetails)
}

// firstDetail returns the first that is not zero of a detail of the item, its groups and, if asked, its contents.
func firstDetail[T comparable](m *Media, inContents bool, detail func(*MediaDetails) T) (found T) {
	if m == nil {
		return found
	}
	kit.Keep(&found, detail(m.details()))
	for i := range m.Groups {
		kit.Keep(&found, detail(orZero(m.Groups[i].Details, &noDetails)))
	}
	if !inContents {
		return found
	}
	for c := range m.All() {
		if c.Details != nil {
			kit.Keep(&found, detail(c.Details))
		}
	}
	return found
}

// title leaves out the contents, whose titles are mostly the captions of pictures.
func (m *Media) title() string {
	return firstDetail(m, false, func(d *MediaDetails) string { return d.Title })
}

func (m *Media) description() HTML {
	return firstDetail(m, true, func(d *MediaDetails) HTML { return d.Description })
}

func (m *Media) thumbnail() Image {
	return firstDetail(m, true, func(d *MediaDetails) Image {
		for _, t := range d.Thumbnails {
			if !urlref.IsGravatar(t.URL) {
				return Image{URL: t.URL, Width: t.Width, Height: t.Height}
			}
		}
		return Image{}
	})
}

func (m *Media) copyright() string {
	if c := m.details().Copyright; c != nil {
		return c.Text
	}
	return ""
}
