package anyfeed

import (
	"cmp"
	"slices"
	"strings"
	"time"

	"github.com/anyfeed-go/anyfeed/internal/kit"
	"github.com/anyfeed-go/anyfeed/internal/mediatype"
)

// Enclosure is a media file of an item.
type Enclosure struct {
	URL string `json:"url,omitempty"`
	// Type is the MIME type, in lower case and without parameters. A missing or generic one is filled from the URL.
	Type   string `json:"type,omitempty"`
	Medium Medium `json:"medium,omitempty"`
	// Length is in bytes.
	Length   int64    `json:"length,omitempty"`
	Duration Duration `json:"duration,omitempty"`
	// Bitrate is in bits per second.
	Bitrate  int64  `json:"bitrate,omitempty"`
	Width    int    `json:"width,omitempty"`
	Height   int    `json:"height,omitempty"`
	Title    string `json:"title,omitempty"`
	Language string `json:"language,omitempty"`
	// Sample tells that the file is only an excerpt.
	Sample bool `json:"sample,omitempty"`
	// Companion tells that the file goes with the episode but is not it, as a commentary track does.
	Companion bool `json:"companion,omitempty"`
	// Rule names the extractor that found the file first: "media:content", "enclosure",
	// "atom:link", "podcast:alternateEnclosure", "link", or whatever a custom one sets.
	Rule string `json:"rule,omitempty"`
}

// Medium is the kind of an enclosure. It is empty for a web player, a torrent, an archive or an unknown file.
type Medium string

// The media. Audio and video are the playable ones.
const (
	MediumAudio    Medium = "audio"
	MediumVideo    Medium = "video"
	MediumImage    Medium = "image"
	MediumDocument Medium = "document"
)

func (m Medium) playable() bool { return mediatype.Medium(m).Playable() }

// Extractor finds media files in an item, whose Enclosures hold the earlier extractors' finds.
// A URL is all that it has to return: each find is resolved, checked, merged and ranked.
// The item's Duration and Image depend on the finds, and are not yet final.
type Extractor func(*Item) []Enclosure

// DefaultExtractors returns the built-in extractors in their order, in a new slice.
func DefaultExtractors() []Extractor {
	return []Extractor{FromMediaContent, FromEnclosure, FromAtomLink, FromAlternateEnclosure, FromLinkExtension}
}

// FromMediaContent finds media:content, in a media:group too. The one that is
// also the item's enclosure leads, then the one marked isDefault.
func FromMediaContent(it *Item) []Enclosure {
	if it.Media == nil {
		return nil
	}
	count, needsLinks := it.Media.countContents(), false
	for c := range it.Media.All() {
		needsLinks = needsLinks || count > 1 || c.Type == ""
	}
	declared := map[string]*Link{}
	for i := 0; i < len(it.Links) && needsLinks; i++ {
		if link := &it.Links[i]; link.Rel == relEnclosure {
			declared[link.URL] = link
		}
	}
	found := make([]Enclosure, 0, count)
	for rank := 0; len(found) < count; rank++ {
		for c := range it.Media.All() {
			if link := declared[c.URL]; rank == c.rank(link != nil) {
				found = append(found, c.enclosure(link))
			}
		}
	}
	return found
}

func (c *MediaContent) rank(isEnclosure bool) int {
	switch {
	case isEnclosure:
		return 0
	case c.IsDefault:
		return 1
	}
	return 2
}

// enclosure takes the link that declares the same file, if there is one.
func (c *MediaContent) enclosure(same *Link) Enclosure {
	details := orZero(c.Details, &noDetails)
	found := Enclosure{
		URL: c.URL, Type: c.Type, Medium: Medium(c.Medium), Length: c.FileSize, Duration: c.Duration,
		Bitrate: int64(c.Bitrate * 1000), Width: c.Width, Height: c.Height, Title: details.Title,
		Language: c.Language, Sample: c.Expression == "sample", Rule: ruleMediaContent,
	}
	if c.URL == details.Player.URL && c.Type == "" && mediatype.ByExtension(c.URL) == "" {
		found.Type = mediatype.Page
	}
	if found.Type == "" && found.Medium != MediumVideo && same != nil && mediatype.MediumOf(mediatype.Bare(same.Type)).Playable() {
		found.Type = same.Type // or else one guessed from the extension would outrank it
	}
	return found
}

const ruleMediaContent = "media:content"

// The rules of the files that an item declares as its enclosures.
const ruleEnclosure, ruleAtomLink = "enclosure", "atom:link"

// FromEnclosure finds RSS enclosures and JSON Feed attachments.
func FromEnclosure(it *Item) []Enclosure { return fromLinks(it, false, ruleEnclosure) }

// FromAtomLink finds Atom links with rel="enclosure", and Atom content with a src.
func FromAtomLink(it *Item) []Enclosure { return fromLinks(it, true, ruleAtomLink) }

func fromLinks(it *Item, atom bool, rule string) (found []Enclosure) {
	for i := range it.Links {
		link := &it.Links[i]
		if link.Atom != atom || link.Rel != relEnclosure {
			continue
		}
		e := Enclosure{
			URL: link.URL, Type: link.Type, Length: link.Length, Duration: link.Duration,
			Title: link.Title, Language: link.Language, Rule: rule,
		}
		// Blog software types an MP3 file as text/html or image/jpeg.
		if !mediatype.MediumOf(mediatype.Bare(e.Type)).Playable() && mediatype.MediumOf(mediatype.ByExtension(e.URL)).Playable() {
			e.Type = ""
		}
		found = append(found, e)
	}
	return found
}

// FromAlternateEnclosure finds each source of each podcast:alternateEnclosure. The default one leads.
func FromAlternateEnclosure(it *Item) (found []Enclosure) {
	alternates := orZero(it.Podcast, &noPodcast).AlternateEnclosures
	for _, isDefault := range [...]bool{true, false} {
		for i := range alternates {
			if alternates[i].Default == isDefault {
				found = alternates[i].appendEnclosures(found)
			}
		}
	}
	return found
}

func (a *AlternateEnclosure) appendEnclosures(found []Enclosure) []Enclosure {
	isCompanion := !a.Default && a.Rel != "" && !strings.EqualFold(a.Rel, "default")
	shared := func(text string) string {
		if !kit.MayPassDown(len(text), len(a.Sources)) {
			return ""
		}
		return text
	}
	for _, source := range a.Sources {
		found = append(found, Enclosure{
			URL: source.URL, Type: cmp.Or(source.ContentType, shared(a.Type)), Length: a.Length, Bitrate: int64(a.Bitrate),
			Height: a.Height, Title: shared(a.Title), Language: shared(a.Language), Companion: isCompanion, Rule: "podcast:alternateEnclosure",
		})
	}
	return found
}

// FromLinkExtension finds a link whose path ends in an audio or video extension,
// but only in an item that has nothing playable yet.
func FromLinkExtension(it *Item) []Enclosure {
	if it.best(MediumAudio, MediumVideo) != &noEnclosure {
		return nil
	}
	if it.Link != "" && mediatype.IsMediaLink(it.Link) {
		return []Enclosure{{URL: it.Link, Rule: "link"}}
	}
	for i := range it.Links {
		if link := &it.Links[i]; link.Rel == relAlternate && link.URL != it.Link && mediatype.IsMediaLink(link.URL) {
			return []Enclosure{{URL: link.URL, Type: link.Type, Length: link.Length, Rule: "link"}}
		}
	}
	return nil
}

func (it *itemDraft) extractEnclosures(o *options) {
	declared := "" // the URL of the first playable file that is the item's enclosure
	for _, extract := range o.extractors {
		found := extract(it.Item)
		if len(found) == 0 || !kit.Adopt(it.scope, found) {
			continue
		}
		if o.customExtractors {
			found = slices.Clone(found) // it is the caller's slice
		}
		for i := range found {
			e := &found[i]
			if o.customExtractors {
				it.check(e)
			}
			if it.classify(e); declared == "" && e.Medium.playable() && (e.Rule == ruleEnclosure || e.Rule == ruleAtomLink) {
				declared = e.URL
			}
		}
		it.Enclosures = mergeFinds(it.Enclosures, found)
		rankEnclosures(it.Enclosures, declared)
	}
}

// mergeFinds adds found to the earlier finds. The same URL is one enclosure.
func mergeFinds(earlier, found []Enclosure) []Enclosure {
	if len(found) == 1 && len(earlier) > 0 && found[0].URL == earlier[0].URL {
		mergeEnclosure(&earlier[0], &found[0]) // most podcasts name their one file twice
		return earlier
	}
	if len(earlier) > 0 {
		found = append(earlier, found...)
	}
	found = slices.DeleteFunc(found, func(e Enclosure) bool { return e.URL == "" })
	found = kit.MergeBy(found, func(e *Enclosure) string { return e.URL }, mergeEnclosure)
	kit.NilIfEmpty(&found)
	return found
}

// rankEnclosures puts audio and video first: those of the declared file's medium
// before the others, so that a promo clip does not displace an episode, and full ones before the rest.
func rankEnclosures(list []Enclosure, declared string) {
	var own Medium
	if i := slices.IndexFunc(list, func(e Enclosure) bool { return e.URL == declared }); i >= 0 {
		own, list[i].Companion = list[i].Medium, false
	}
	if len(list) < 2 {
		return
	}
	rank := func(e *Enclosure) (rank int) {
		if !e.Medium.playable() {
			return 4
		}
		if own != "" && e.Medium != own {
			rank += 2
		}
		if e.Sample || e.Companion {
			rank++
		}
		return rank
	}
	slices.SortStableFunc(list, func(a, b Enclosure) int { return rank(&a) - rank(&b) })
}

// check makes a stranger's find fit for the result. The built-in extractors copy fields that have been checked.
func (it *itemDraft) check(e *Enclosure) {
	e.URL = it.scope.Resolve(e.URL)
	e.Length, e.Duration = max(e.Length, 0), Duration(max(time.Duration(e.Duration).Round(time.Millisecond), 0))
}

func (it *itemDraft) classify(e *Enclosure) {
	mimeType, medium := mediatype.Classify(e.URL, e.Type, mediatype.Medium(e.Medium))
	e.Type, e.Medium = kit.Share(it.scope, mimeType), Medium(medium)
	e.Title, e.Language = kit.Share(it.scope, e.Title), kit.Share(it.scope, e.Language)
}

func mergeEnclosure(into, from *Enclosure) bool {
	if from.Medium.playable() && !into.Medium.playable() || mediatype.IsGeneric(into.Type) && !mediatype.IsGeneric(from.Type) {
		into.Type, into.Medium = from.Type, from.Medium
	}
	if into.Rule == ruleMediaContent { // which has no way to say so
		into.Companion = into.Companion || from.Companion
	}
	kit.Keep(&into.Medium, from.Medium)
	kit.Keep(&into.Length, from.Length)
	kit.Keep(&into.Duration, from.Duration)
	kit.Keep(&into.Bitrate, from.Bitrate)
	kit.Keep(&into.Width, from.Width)
	kit.Keep(&into.Height, from.Height)
	kit.Keep(&into.Title, from.Title)
	kit.Keep(&into.Language, from.Language)
	return true
}
