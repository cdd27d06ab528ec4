package anyfeed

import (
	"strings"
	"time"

	"github.com/anyfeed-go/anyfeed/internal/kit"
)

const nsRawVoice = "http://www.rawvoice.com/rawvoiceRssModule/"

var rawVoiceAliases = []string{"https://blubrry.com/developer/rawvoice-rss/"}

// RawVoiceFeed holds the tags that Blubrry's PowerPress writes on a show.
type RawVoiceFeed struct {
	// Subscribe has the show's address on each platform, whose name, such as "itunes" or "feed", is the Rel.
	Subscribe []Link `json:"subscribe,omitempty"`
	// Frequency and Location are free text.
	Frequency string         `json:"frequency,omitempty"`
	Location  string         `json:"location,omitempty"`
	Rating    RawVoiceRating `json:"rating,omitzero"`
	// Donate has its label as the Title.
	Donate      Link             `json:"donate,omitzero"`
	LiveEmbed   HTML             `json:"liveEmbed,omitempty"`
	LiveStreams []RawVoiceStream `json:"liveStreams,omitempty"`
}

// RawVoiceRating is an audience rating such as "TV-G", as written.
type RawVoiceRating struct {
	Value string `json:"value,omitempty"`
	TV    string `json:"tv,omitempty"`
	Movie string `json:"movie,omitempty"`
}

// RawVoiceStream is a live broadcast.
type RawVoiceStream struct {
	// Kind is "http", "shoutcast" or "flash", and empty for a plain liveStream.
	Kind     string    `json:"kind,omitempty"`
	URL      string    `json:"url,omitempty"`
	Type     string    `json:"type,omitempty"`
	Schedule time.Time `json:"schedule,omitzero"`
	Duration Duration  `json:"duration,omitempty"`
}

// RawVoiceItem holds the tags that PowerPress writes on an episode.
type RawVoiceItem struct {
	// Poster is the URL of a picture.
	Poster string `json:"poster,omitempty"`
	HD     bool   `json:"hd,omitempty"`
	Embed  HTML   `json:"embed,omitempty"`
	// MP4 and WebM are other renditions of a video.
	MP4   Link           `json:"mp4,omitzero"`
	WebM  Link           `json:"webm,omitzero"`
	Marks []RawVoiceMark `json:"marks,omitempty"`
}

// RawVoiceMark is a metamark: something to show at a moment of an episode.
type RawVoiceMark struct {
	Text     string   `json:"text,omitempty"`
	Type     string   `json:"type,omitempty"`
	URL      string   `json:"url,omitempty"`
	Position Duration `json:"position,omitempty"`
	Duration Duration `json:"duration,omitempty"`
}

func readRawVoiceFeed(f *feedDraft, e element) bool {
	return kit.Fill(e, &f.RawVoice, (*RawVoiceFeed).read)
}

func readRawVoiceItem(it *itemDraft, e element) bool {
	return kit.Fill(e, &it.RawVoice, (*RawVoiceItem).read)
}

func (r *RawVoiceFeed) read(e element) bool {
	switch e.Name() {
	case "subscribe":
		for name, url := range e.Attrs() {
			if name.Space == "" {
				addLink(e.Scope, &r.Subscribe, &Link{URL: url.URL(), Rel: strings.ToLower(name.Local)})
			}
		}
		return true
	case "frequency":
		return kit.Keep(&r.Frequency, e.Text().Line())
	case "location":
		return kit.Keep(&r.Location, e.Text().Line())
	case "rating":
		return kit.Keep(&r.Rating, RawVoiceRating{Value: e.Text().Line(), TV: e.Attr("tv").Line(), Movie: e.Attr("movie").Line()})
	case "donate":
		return kit.Keep(&r.Donate, Link{URL: e.Attr("href").URL(), Title: e.Text().Line()})
	case "liveembed":
		return kit.Keep(&r.LiveEmbed, HTML(e.HTML()))
	case "livestream", "httplivestream", "shoutcastlivestream", "flashlivestream":
		return kit.Add(e.Scope, &r.LiveStreams, RawVoiceStream{
			Kind: strings.TrimSuffix(e.Name(), "livestream"), URL: e.Token().URL(), Type: e.Attr("type").Keyword(),
			Schedule: date(e.Attr("schedule")), Duration: Duration(e.Attr("duration").Duration()),
		})
	}
	return false
}

func (r *RawVoiceItem) read(e element) bool {
	switch e.Name() {
	case "poster":
		return kit.Keep(&r.Poster, address(e, "url").URL())
	case "ishd":
		return kit.Keep(&r.HD, e.Text().Bool())
	case "embed":
		return kit.Keep(&r.Embed, HTML(e.HTML()))
	case "mp4":
		return kit.Keep(&r.MP4, readRawVoiceRendition(e))
	case "webm":
		return kit.Keep(&r.WebM, readRawVoiceRendition(e))
	case "metamark":
		return kit.Add(e.Scope, &r.Marks, RawVoiceMark{
			Text: e.Text().Line(), Type: e.Attr("type").Keyword(), URL: e.Attr("link").URL(),
			Position: Duration(e.Attr("position").Duration()), Duration: Duration(e.Attr("duration").Duration()),
		})
	}
	return false
}

func readRawVoiceRendition(e element) Link {
	return Link{URL: e.Attr("src").URL(), Type: e.Attr("type").Keyword(), Length: e.Attr("length").Size()}
}
