package anyfeed

import (
	"cmp"
	"slices"
	"time"

	"github.com/anyfeed-go/anyfeed/internal/kit"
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

// liveDraft is a live item as it is read.
type liveDraft struct {
	LiveItem LiveItem
	Draft    itemDraft
}

func readPodcastFeed(f *feedDraft, e element) bool {
	if e.Name() != "liveitem" || f.isSource {
		return kit.Fill(e, &f.Podcast, (*PodcastFeed).read)
	}
	kit.Ensure(e.Scope, &f.Podcast)
	live := kit.AddZero(e.Scope, &f.Live)
	live.LiveItem = LiveItem{Status: e.Attr("status").Keyword(), Start: date(e.Attr("start")), End: date(e.Attr("end"))}
	live.Draft.begin(e.Scope, f.isAtom)
	live.Draft.readXML(e)
	return true
}

func readPodcastItem(it *itemDraft, e element) bool {
	return kit.Fill(e, &it.Podcast, (*PodcastItem).read)
}

func (p *PodcastFeed) read(e element) bool {
	switch e.Name() {
	case "guid":
		return kit.Keep(&p.GUID, e.Text().Verbatim())
	case "medium":
		return kit.Keep(&p.Medium, e.Text().Line())
	case "locked":
		return kit.Keep(&p.Locked, optional(e.Text().OptionalBool())) && kit.Keep(&p.LockOwner, e.Attr("owner").Or(e.Attr("email")).Line())
	case "block":
		blocked := optional(e.Text().OptionalBool())
		return !blocked.Set || kit.Add(e.Scope, &p.Blocks, PodcastBlock{Platform: e.Attr("id").Keyword(), Blocked: blocked.Value})
	case "trailer":
		return kit.Add(e.Scope, &p.Trailers, readTrailer(e))
	case "podroll":
		return e.EachNamed("remoteitem", func(c element) bool { return kit.Add(e.Scope, &p.Podroll, readRemoteItem(c)) })
	case "publisher":
		return e.EachNamed("remoteitem", func(c element) bool { return kit.Keep(&p.Publisher, readRemoteItem(c)) })
	case "remoteitem":
		return kit.Add(e.Scope, &p.RemoteItems, readRemoteItem(e))
	case "updatefrequency":
		return kit.Keep(&p.UpdateFrequency, readUpdateFrequency(e))
	case "podping":
		return kit.Keep(&p.UsesPodping, e.Attr("usespodping").Bool())
	}
	return p.PodcastCommon.read(e)
}

func (p *PodcastItem) read(e element) bool {
	switch e.Name() {
	case "transcript":
		transcript := readTranscript(e)
		return kit.AddIf(e.Scope, &p.Transcripts, transcript, transcript.URL)
	case "chapters":
		return kit.Keep(&p.Chapters, ChaptersFile{URL: e.Attr("url").URL(), Type: e.Attr("type").Keyword()})
	case "soundbite":
		return kit.Add(e.Scope, &p.Soundbites, readSoundbite(e))
	case "season":
		return kit.Keep(&p.Season, optional(e.Text().OptionalInt())) && kit.Keep(&p.SeasonName, e.Attr("name").Line())
	case "episode":
		return kit.Keep(&p.Episode, optional(e.Text().OptionalFloat())) && kit.Keep(&p.EpisodeDisplay, e.Attr("display").Line())
	case "alternateenclosure":
		return kit.Add(e.Scope, &p.AlternateEnclosures, readAlternateEnclosure(e))
	case "contentlink":
		return addLink(e.Scope, &p.ContentLinks, &Link{URL: e.Attr("href").URL(), Title: e.Text().Line()})
	}
	return p.PodcastCommon.read(e)
}

func (p *PodcastCommon) read(e element) bool {
	switch e.Name() {
	case "person":
		return kit.Add(e.Scope, &p.People, readPodcastPerson(e))
	case "location":
		return kit.Add(e.Scope, &p.Locations, readLocation(e))
	case "funding":
		return addLink(e.Scope, &p.Funding, &Link{URL: e.Attr("url").URL(), Title: e.Text().Line()})
	case "license":
		return kit.Keep(&p.License, PodcastLicense{Name: e.Text().Line(), URL: e.Attr("url").URL()})
	case "image":
		image := readPodcastImage(e)
		return kit.AddIf(e.Scope, &p.Images, image, image.URL)
	case "images":
		return addSourceSet(e, &p.Images)
	case "socialinteract":
		return kit.Add(e.Scope, &p.SocialInteracts, readSocialInteract(e))
	case "chat":
		return kit.Keep(&p.Chat, readChat(e))
	case "txt":
		return kit.Add(e.Scope, &p.Texts, PodcastText{Text: e.Text().Verbatim(), Purpose: e.Attr("purpose").Keyword()})
	case "value":
		return kit.Add(e.Scope, &p.Values, readPodcastValue(e))
	}
	return false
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
