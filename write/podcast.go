package write

import "github.com/anyfeed-go/anyfeed"

func (e *encoder) podcastFeed(p *anyfeed.PodcastFeed) {
	if p == nil {
		return
	}
	e.text(nsPodcast, "guid", p.GUID)
	e.line(nsPodcast, "medium", p.Medium)
	e.optional(nsPodcast, "locked", flag(p.Locked, "yes", "no"), attrs{"owner", line(p.LockOwner)})
	for _, block := range p.Blocks {
		e.element(nsPodcast, "block", flag(declared(block.Blocked), "yes", "no"), attrs{"id", block.Platform})
	}
	each(p.Trailers, e.trailer)
	each(p.LiveItems, e.liveItem)
	if len(p.Podroll) > 0 {
		e.Start(nsPodcast, "podroll")
		each(p.Podroll, e.remoteItem)
		e.End()
	}
	if p.Publisher != (anyfeed.RemoteItem{}) {
		e.Start(nsPodcast, "publisher")
		e.remoteItem(&p.Publisher)
		e.End()
	}
	each(p.RemoteItems, e.remoteItem)
	e.updateFrequency(&p.UpdateFrequency)
	e.optional(nsPodcast, "podping", "", attrs{"usesPodping", when(p.UsesPodping, "true")})
	e.podcastCommon(&p.PodcastCommon)
}

func (e *encoder) podcastItem(p *anyfeed.PodcastItem, language string) {
	if p == nil {
		return
	}
	// A transcript is in the feed's language by default, but in Atom the entry's may be taken for that.
	assumed := when(language == "" || language == e.plan.Language || e.plan.format == anyfeed.FormatRSS, e.plan.Language)
	for i := range p.Transcripts {
		e.transcript(&p.Transcripts[i], assumed)
	}
	e.chaptersFile(p.Chapters)
	each(p.Soundbites, e.soundbite)
	e.optional(nsPodcast, "season", optionalWhole(p.Season), attrs{"name", line(p.SeasonName)})
	e.optional(nsPodcast, "episode", optionalSigned(p.Episode), attrs{"display", line(p.EpisodeDisplay)})
	each(p.AlternateEnclosures, e.alternateEnclosure)
	for _, link := range p.ContentLinks {
		e.element(nsPodcast, "contentLink", line(link.Title), attrs{"href", link.URL})
	}
	e.podcastCommon(&p.PodcastCommon)
}

func (e *encoder) podcastCommon(p *anyfeed.PodcastCommon) {
	each(p.People, e.podcastPerson)
	each(p.Locations, e.location)
	for _, link := range p.Funding {
		e.element(nsPodcast, "funding", line(link.Title), attrs{"url", link.URL})
	}
	e.optional(nsPodcast, "license", line(p.License.Name), attrs{"url", p.License.URL})
	each(p.Images, e.podcastImage)
	each(p.SocialInteracts, e.socialInteract)
	e.chat(&p.Chat)
	for _, text := range p.Texts {
		e.element(nsPodcast, "txt", text.Text, attrs{"purpose", text.Purpose})
	}
	each(p.Values, e.podcastValue)
}

func (e *encoder) liveItem(live *anyfeed.LiveItem) {
	it := new(itemPlan)
	e.plan.planItem(it, &live.Item)
	e.start(nsPodcast, "liveItem", attrs{"status", live.Status, "start", date(live.Start, rfc3339), "end", date(live.End, rfc3339)})
	e.item(it)
	e.End()
}

func each[T any](values []T, write func(*T)) {
	for i := range values {
		write(&values[i])
	}
}
