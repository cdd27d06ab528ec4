package anyfeed

import "time"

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
	return fill(e, &f.RawVoice, (*RawVoiceFeed).read)
}

func readRawVoiceItem(it *itemDraft, e element) bool {
	return fill(e, &it.RawVoice, (*RawVoiceItem).read)
}

func (r *RawVoiceFeed) read(e element) bool {
	switch e.Lower {
	case "subscribe":
		for attr := range e.document.xml.Attrs(e.Node) {
			if attr.URI == "" {
				addLink(e.document, &r.Subscribe, &Link{URL: e.value(attr.Value).url(), Rel: attr.Lower})
			}
		}
		return true
	case "frequency":
		return keep(&r.Frequency, e.text().line())
	case "location":
		return keep(&r.Location, e.text().line())
	case "rating":
		return keep(&r.Rating, RawVoiceRating{Value: e.text().line(), TV: e.attr("tv").line(), Movie: e.attr("movie").line()})
	case "donate":
		return keep(&r.Donate, Link{URL: e.attr("href").url(), Title: e.text().line()})
	case "liveembed":
		return keep(&r.LiveEmbed, e.html())
	case "livestream", "httplivestream", "shoutcastlivestream", "flashlivestream":
		return add(e.document, &r.LiveStreams, RawVoiceStream{
			Kind: e.Lower[:len(e.Lower)-len("livestream")], URL: e.text().url(), Type: e.attr("type").keyword(),
			Schedule: e.attr("schedule").date(), Duration: e.attr("duration").duration(),
		})
	}
	return false
}

func (r *RawVoiceItem) read(e element) bool {
	switch e.Lower {
	case "poster":
		return keep(&r.Poster, e.address("url").url())
	case "ishd":
		return keep(&r.HD, e.text().bool())
	case "embed":
		return keep(&r.Embed, e.html())
	case "mp4":
		return keep(&r.MP4, e.rawVoiceRendition())
	case "webm":
		return keep(&r.WebM, e.rawVoiceRendition())
	case "metamark":
		return add(e.document, &r.Marks, RawVoiceMark{
			Text: e.text().line(), Type: e.attr("type").keyword(), URL: e.attr("link").url(),
			Position: e.attr("position").duration(), Duration: e.attr("duration").duration(),
		})
	}
	return false
}

func (e element) rawVoiceRendition() Link {
	return Link{URL: e.attr("src").url(), Type: e.attr("type").keyword(), Length: e.attr("length").size()}
}
