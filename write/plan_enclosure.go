package write

import (
	"cmp"
	"slices"
	"strings"

	"github.com/anyfeed-go/anyfeed"
	"github.com/anyfeed-go/anyfeed/internal/mediatype"
	"github.com/anyfeed-go/anyfeed/internal/urlref"
)

// A file may be declared as an enclosure, a media:content and a podcast:alternateEnclosure at once.
// The plan runs the extractors, compares their finds with Enclosures, and carries the differences back.

var noEnclosure anyfeed.Enclosure

func isPlayable(e *anyfeed.Enclosure) bool { return mediatype.Medium(e.Medium).Playable() }

func isFull(e *anyfeed.Enclosure) bool { return !e.Sample && !e.Companion }

// classify fills in the type and medium, as Parse does.
func classify(e *anyfeed.Enclosure) {
	mimeType, medium := mediatype.Classify(e.URL, e.Type, mediatype.Medium(e.Medium))
	e.Type, e.Medium = mimeType, anyfeed.Medium(medium)
}

func hasPlayable(it *anyfeed.Item) bool {
	return it != nil && slices.ContainsFunc(it.Enclosures, func(e anyfeed.Enclosure) bool {
		if e.Medium == "" && e.Rule == "" {
			classify(&e)
		}
		return isPlayable(&e)
	})
}

// lead is the file that apps should play, else the first.
func (it *itemPlan) lead() *anyfeed.Enclosure {
	for i := range it.Enclosures {
		if isPlayable(&it.Enclosures[i]) {
			return &it.Enclosures[i]
		}
	}
	if len(it.Enclosures) > 0 {
		return &it.Enclosures[0]
	}
	return &noEnclosure
}

func (it *itemPlan) picture() string {
	for i := range it.Enclosures {
		if e := &it.Enclosures[i]; e.Medium == anyfeed.MediumImage && !urlref.IsGravatar(e.URL) {
			return e.URL
		}
	}
	return ""
}

func (it *itemPlan) planEnclosures() {
	declares := it.Media != nil || it.Podcast != nil && it.Podcast.AlternateEnclosures != nil || indexRel(it.Links, relEnclosure) >= 0
	if !declares && (len(it.Enclosures) == 0 || it.planLoneFile()) {
		return
	}
	it.Enclosures = slices.DeleteFunc(it.Enclosures, func(e anyfeed.Enclosure) bool { return e.URL == "" })
	for i := range it.Enclosures {
		if e := &it.Enclosures[i]; e.Rule == "" {
			given := e.Type
			classify(e)
			e.Type = cmp.Or(when(strings.Contains(given, "/"), given), e.Type)
		}
	}
	if it.find(); len(it.Enclosures) != 1 || len(it.finds) != 1 || !agrees(&it.finds[0], &it.Enclosures[0]) {
		it.carryBack()
	}
	if it.feed.format == anyfeed.FormatJSON && !it.isOwnFormat {
		it.Links = withoutRel(it.Links, relEnclosure)
		for i := range it.Enclosures {
			it.Links = append(it.Links, enclosureLink(&it.Enclosures[i]))
		}
	} else if len(it.Enclosures) > 0 {
		it.planLead()
	}
	for i := range it.Links {
		if link := &it.Links[i]; link.Rel == relEnclosure && !strings.Contains(link.Type, "/") && (!link.Atom || !it.isOwnFormat) {
			link.Type = requiredType(&anyfeed.Enclosure{URL: link.URL, Type: link.Type})
		}
	}
}

// planLoneFile is a short cut for the usual episode built by hand, with one file whose type says that it plays.
func (it *itemPlan) planLoneFile() bool {
	file := &it.Enclosures[0]
	medium := mediatype.MediumOf(file.Type)
	if file.URL == "" || file.Rule != "" || !medium.Playable() || !strings.Contains(file.Type, "/") || mayNeedContent(it.Enclosures) {
		return false
	}
	file.Medium = anyfeed.Medium(medium)
	it.Links = append(it.Links, anyfeed.Link{URL: file.URL, Rel: relEnclosure, Type: file.Type, Length: file.Length})
	return true
}

// find sets finds to the declared files: one for each URL, in the extractors' order, with its facts merged.
func (it *itemPlan) find() {
	it.finds = it.finds[:0]
	index := map[string]int{}
	for _, extract := range [...]anyfeed.Extractor{anyfeed.FromMediaContent, anyfeed.FromEnclosure, anyfeed.FromAtomLink, anyfeed.FromAlternateEnclosure} {
		for _, found := range extract(&it.Item) {
			classify(&found)
			if i, seen := index[found.URL]; seen {
				merge(&it.finds[i], &found)
			} else if found.URL != "" {
				index[found.URL], it.finds = len(it.finds), append(it.finds, found)
			}
		}
	}
}

func merge(into, from *anyfeed.Enclosure) {
	if isPlayable(from) && !isPlayable(into) || mediatype.IsGeneric(into.Type) && !mediatype.IsGeneric(from.Type) {
		into.Type, into.Medium = from.Type, from.Medium
	}
	into.Medium, into.Length, into.Duration = cmp.Or(into.Medium, from.Medium), cmp.Or(into.Length, from.Length), cmp.Or(into.Duration, from.Duration)
	into.Bitrate, into.Width, into.Height = cmp.Or(into.Bitrate, from.Bitrate), cmp.Or(into.Width, from.Width), cmp.Or(into.Height, from.Height)
	into.Title, into.Language = cmp.Or(into.Title, from.Title), cmp.Or(into.Language, from.Language)
}

func agrees(found, wanted *anyfeed.Enclosure) bool {
	same := *found
	same.Rule = wanted.Rule
	return same == *wanted
}

// planLead sees to it that the lead is the first enclosure, which is all that most apps read, and that Parse ranks it first.
func (it *itemPlan) planLead() {
	lead := it.lead()
	if i := indexLink(it.Links, relEnclosure, lead.URL); !it.isOwnFormat && (i >= 0 || isPlayable(lead)) || it.isOutranked(lead) {
		if i < 0 {
			i, it.Links = len(it.Links), append(it.Links, enclosureLink(lead))
		}
		link := &it.Links[moveFirst(it.Links, i)]
		if link.Atom = it.feed.format == anyfeed.FormatAtom; !it.isOwnFormat {
			link.Length = lead.Length
			if mediatype.Bare(link.Type) != lead.Type {
				link.Type = requiredType(lead)
			}
		}
	} else {
		return
	}
	if it.feed.format == anyfeed.FormatAtom {
		for i := range it.Links {
			it.Links[i].Atom = true
		}
	}
	if !it.isOutranked(lead) {
		return
	}
	// Any media:content comes before the enclosure, and the first of those that is also an enclosure leads.
	if !hasContent(it.Media, lead.URL) {
		it.addContent(lead)
	}
	contents := contentURLs(it.Media)
	it.Links = slices.DeleteFunc(it.Links, func(l anyfeed.Link) bool { return l.Rel == relEnclosure && l.URL != lead.URL && contents[l.URL] })
}

// isOutranked reports whether Parse would give another file than lead to play.
func (it *itemPlan) isOutranked(lead *anyfeed.Enclosure) bool {
	if len(it.Enclosures) < 2 || !isPlayable(lead) {
		return false
	}
	it.find()
	media := make(map[string]anyfeed.Medium, len(it.finds))
	for i := range it.finds {
		if isPlayable(&it.finds[i]) {
			media[it.finds[i].URL] = it.finds[i].Medium
		}
	}
	var preferred anyfeed.Medium
	for i := 0; i < len(it.Links) && preferred == ""; i++ {
		if it.Links[i].Rel == relEnclosure {
			preferred = media[it.Links[i].URL]
		}
	}
	for i := range it.finds {
		if found := &it.finds[i]; isPlayable(found) && found.Medium == cmp.Or(preferred, found.Medium) && (isFull(found) || !isFull(lead)) {
			return found.URL != lead.URL
		}
	}
	return false
}

func enclosureLink(e *anyfeed.Enclosure) anyfeed.Link {
	return anyfeed.Link{
		URL: e.URL, Rel: relEnclosure, Type: requiredType(e), Length: e.Length,
		Duration: e.Duration, Title: e.Title, Language: e.Language,
	}
}

// requiredType keeps the medium of a file whose type is unknown.
func requiredType(e *anyfeed.Enclosure) string {
	if strings.Contains(e.Type, "/") && (!mediatype.IsGeneric(e.Type) || e.Medium == "") {
		return e.Type
	}
	mimeType, medium := mediatype.Classify(e.URL, e.Type, mediatype.Medium(e.Medium))
	if mediatype.IsGeneric(mimeType) && (medium.Playable() || medium == mediatype.Image) {
		return string(medium) + "/*"
	}
	return cmp.Or(mimeType, "application/octet-stream")
}
