package anyfeed

import (
	"cmp"
	"slices"
	"time"

	"github.com/anyfeed-go/anyfeed/internal/mediatype"
)

const nsPodcast = "https://podcastindex.org/namespace/1.0"

var podcastAliases = []string{"https://github.com/Podcastindex-org/podcast-namespace/blob/main/docs/1.0.md"}

// PodcastFeed holds the Podcasting 2.0 tags on a show.
type PodcastFeed struct {
	PodcastCommon
	// GUID is the show's lifelong id, which survives a move.
	GUID string `json:"guid,omitempty"`
	// Medium is as written: "podcast", "music", "musicL" and so on.
	Medium string `json:"medium,omitempty"`
	// Locked tells other hosts not to import the feed. LockOwner is the e-mail address that can allow it.
	Locked    Optional[bool] `json:"locked,omitzero"`
	LockOwner string         `json:"lockOwner,omitempty"`
	Blocks    []PodcastBlock `json:"blocks,omitempty"`
	Trailers  []Trailer      `json:"trailers,omitempty"`
	// LiveItems are never among the feed's Items.
	LiveItems []LiveItem `json:"liveItems,omitempty"`
	// Podroll holds the shows that this one recommends.
	Podroll   []RemoteItem `json:"podroll,omitempty"`
	Publisher RemoteItem   `json:"publisher,omitzero"`
	// RemoteItems are the entries of a list feed.
	RemoteItems     []RemoteItem    `json:"remoteItems,omitempty"`
	UpdateFrequency UpdateFrequency `json:"updateFrequency,omitzero"`
	UsesPodping     bool            `json:"usesPodping,omitempty"`
}

// PodcastItem holds the Podcasting 2.0 tags on an episode.
type PodcastItem struct {
	PodcastCommon
	Transcripts []Transcript `json:"transcripts,omitempty"`
	// Chapters is a file of chapters, which anyfeed does not fetch.
	Chapters   ChaptersFile  `json:"chapters,omitzero"`
	Soundbites []Soundbite   `json:"soundbites,omitempty"`
	Season     Optional[int] `json:"season,omitzero"`
	SeasonName string        `json:"seasonName,omitempty"`
	// Episode may be fractional. EpisodeDisplay is shown in its place.
	Episode             Optional[float64]    `json:"episode,omitzero"`
	EpisodeDisplay      string               `json:"episodeDisplay,omitempty"`
	AlternateEnclosures []AlternateEnclosure `json:"alternateEnclosures,omitempty"`
	// ContentLinks are other places to watch or listen, with their label as the Title.
	ContentLinks []Link `json:"contentLinks,omitempty"`
}

// PodcastCommon holds the tags that a show and an episode can both have.
// An episode's People, Values and Chat replace the show's; where it has none, the show's apply.
type PodcastCommon struct {
	People    []PodcastPerson   `json:"people,omitempty"`
	Locations []PodcastLocation `json:"locations,omitempty"`
	// Funding has its label as the Title.
	Funding []Link         `json:"funding,omitempty"`
	License PodcastLicense `json:"license,omitzero"`
	// Images are podcast:image, and each size in the older podcast:images.
	Images          []PodcastImage   `json:"images,omitempty"`
	SocialInteracts []SocialInteract `json:"socialInteracts,omitempty"`
	Chat            PodcastChat      `json:"chat,omitzero"`
	Texts           []PodcastText    `json:"texts,omitempty"`
	Values          []PodcastValue   `json:"values,omitempty"`
}

// LiveItem is a live stream, with all that an episode can have.
type LiveItem struct {
	// Status is "pending", "live" or "ended". It, and not the clock, tells whether the stream is on air.
	Status string    `json:"status,omitempty"`
	Start  time.Time `json:"start,omitzero"`
	End    time.Time `json:"end,omitzero"`
	Item
}

func readPodcastFeed(f *feedDraft, e element) bool { return fill(e, &f.Podcast, (*PodcastFeed).read) }

func readPodcastItem(it *itemDraft, e element) bool { return fill(e, &it.Podcast, (*PodcastItem).read) }

func (p *PodcastFeed) read(e element) bool {
	switch d := e.document; e.Lower {
	case "guid":
		return keep(&p.GUID, e.text().string())
	case "medium":
		return keep(&p.Medium, e.text().line())
	case "locked":
		return keep(&p.Locked, e.text().optionalBool()) && keep(&p.LockOwner, e.attr("owner").or(e.attr("email")).line())
	case "block":
		blocked := e.text().optionalBool()
		return !blocked.Set || add(d, &p.Blocks, PodcastBlock{Platform: e.attr("id").keyword(), Blocked: blocked.Value})
	case "trailer":
		return add(d, &p.Trailers, e.trailer())
	case "liveitem":
		return add(d, &p.LiveItems, e.liveItem())
	case "podroll":
		return e.eachNamed("remoteitem", func(c element) bool { return add(d, &p.Podroll, c.remoteItem()) })
	case "publisher":
		return e.eachNamed("remoteitem", func(c element) bool { return keep(&p.Publisher, c.remoteItem()) })
	case "remoteitem":
		return add(d, &p.RemoteItems, e.remoteItem())
	case "updatefrequency":
		return keep(&p.UpdateFrequency, e.updateFrequency())
	case "podping":
		return keep(&p.UsesPodping, e.attr("usespodping").bool())
	}
	return p.PodcastCommon.read(e)
}

func (p *PodcastItem) read(e element) bool {
	switch d := e.document; e.Lower {
	case "transcript":
		transcript := e.transcript()
		return addIf(d, &p.Transcripts, transcript, transcript.URL)
	case "chapters":
		return keep(&p.Chapters, ChaptersFile{URL: e.attr("url").url(), Type: e.attr("type").keyword()})
	case "soundbite":
		return add(d, &p.Soundbites, e.soundbite())
	case "season":
		return keep(&p.Season, e.text().optionalInt()) && keep(&p.SeasonName, e.attr("name").line())
	case "episode":
		return keep(&p.Episode, e.text().optionalFloat()) && keep(&p.EpisodeDisplay, e.attr("display").line())
	case "alternateenclosure":
		return add(d, &p.AlternateEnclosures, e.alternateEnclosure())
	case "contentlink":
		return addLink(d, &p.ContentLinks, &Link{URL: e.attr("href").url(), Title: e.text().line()})
	}
	return p.PodcastCommon.read(e)
}

func (p *PodcastCommon) read(e element) bool {
	switch d := e.document; e.Lower {
	case "person":
		return add(d, &p.People, e.podcastPerson())
	case "location":
		return add(d, &p.Locations, e.location())
	case "funding":
		return addLink(d, &p.Funding, &Link{URL: e.attr("url").url(), Title: e.text().line()})
	case "license":
		return keep(&p.License, PodcastLicense{Name: e.text().line(), URL: e.attr("url").url()})
	case "image":
		image := e.podcastImage()
		return addIf(d, &p.Images, image, image.URL)
	case "images":
		return e.addSourceSet(&p.Images)
	case "socialinteract":
		return add(d, &p.SocialInteracts, e.socialInteract())
	case "chat":
		return keep(&p.Chat, e.chat())
	case "txt":
		return add(d, &p.Texts, PodcastText{Text: e.text().string(), Purpose: e.attr("purpose").keyword()})
	case "value":
		return add(d, &p.Values, e.podcastValue())
	}
	return false
}

func (e element) liveItem() LiveItem {
	return LiveItem{
		Status: e.attr("status").keyword(), Start: e.attr("start").date(), End: e.attr("end").date(),
		Item: *e.document.buildItem(e.scope, e.Offset(), e.readItem),
	}
}

// artwork is the first still picture that is meant as a cover, or for nothing in particular.
func (p *PodcastCommon) artwork() Image {
	for _, image := range p.Images {
		if mediatype.MediumOf(cmp.Or(image.Type, "image")) == mediatype.Image && (image.Purposes == nil || slices.Contains(image.Purposes, "artwork")) {
			return Image{URL: image.URL, Width: image.Width, Height: image.Height}
		}
	}
	return Image{}
}
