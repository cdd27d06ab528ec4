package write

import (
	"cmp"
	"slices"

	"github.com/anyfeed-go/anyfeed"
	"github.com/anyfeed-go/anyfeed/internal/mediatype"
)

// change is what has become of a declared file. It has been removed if to is nil.
type change struct{ from, to *anyfeed.Enclosure }

// carryBack changes, removes and adds declarations until they say what Enclosures does.
func (it *itemPlan) carryBack() {
	changes, added := it.compare(make([]*anyfeed.Enclosure, 0, 4))
	if len(changes) > 0 {
		it.changeLinks(changes)
		it.changeContents(changes)
		it.changeAlternates(changes)
	}
	contents, lead := contentURLs(it.Media), it.lead()
	for i := range it.finds {
		if c := changes[it.finds[i].URL]; c.to != nil && !contents[c.to.URL] && it.needsContent(c.from, c.to) {
			it.addContent(c.to)
		}
	}
	for _, e := range added {
		link := enclosureLink(e)
		link.Atom = it.feed.format == anyfeed.FormatAtom || it.feed.format == anyfeed.FormatRSS && e != lead // RSS allows one enclosure
		it.Links = append(it.Links, link)
		var known anyfeed.Enclosure
		if e == lead {
			known.Duration = e.Duration // itunes:duration will say it
		}
		if link.Atom {
			known.Title, known.Language = e.Title, e.Language
		}
		if it.needsContent(&known, e) {
			it.addContent(e)
		}
	}
}

// compare pairs the finds with Enclosures, and returns the changes by their old URL. It appends the new files to added.
func (it *itemPlan) compare(added []*anyfeed.Enclosure) (changes map[string]change, _ []*anyfeed.Enclosure) {
	unclaimed := make(map[string]*anyfeed.Enclosure, len(it.finds))
	for i := range it.finds {
		unclaimed[it.finds[i].URL] = &it.finds[i]
	}
	note := func(c change) {
		if changes == nil {
			changes = map[string]change{}
		}
		changes[c.from.URL] = c
	}
	for i := range it.Enclosures {
		e := &it.Enclosures[i]
		found := unclaimed[e.URL]
		if delete(unclaimed, e.URL); found == nil {
			if e.Rule != "link" || !it.isOwnFormat || indexLink(it.Links, relAlternate, e.URL) < 0 && e.URL != it.Link {
				added = append(added, e)
			}
			continue
		}
		if !it.isParsed {
			merge(e, found)
		}
		if !agrees(found, e) {
			note(change{found, e})
		}
	}
	if len(unclaimed) == 0 {
		return changes, added
	}
	if !it.isParsed {
		it.adopt(unclaimed)
		return it.compare(added[:0])
	}

	// A new URL with the rule and medium of a lost one is the same file, moved. It keeps all its declarations.
	lost := map[[2]string][]*anyfeed.Enclosure{}
	kind := func(e *anyfeed.Enclosure) [2]string { return [2]string{e.Rule, string(e.Medium)} }
	for i := range it.finds {
		if found := &it.finds[i]; unclaimed[found.URL] != nil {
			lost[kind(found)] = append(lost[kind(found)], found)
			note(change{from: found})
		}
	}
	return changes, slices.DeleteFunc(added, func(e *anyfeed.Enclosure) bool {
		candidates := lost[kind(e)]
		if len(candidates) > 0 {
			note(change{candidates[0], e})
			lost[kind(e)] = candidates[1:]
		}
		return len(candidates) > 0
	})
}

// adopt adds to the Enclosures of an item built by hand the files that only its links and namespaces name.
func (it *itemPlan) adopt(files map[string]*anyfeed.Enclosure) {
	for _, found := range it.finds {
		if files[found.URL] != nil {
			it.Enclosures = append(it.Enclosures, found)
		}
	}
}

// follow sets a declared fact only if it was edited.
func follow[T comparable](fact *T, from, to T) {
	if from != to {
		*fact = to
	}
}

func (it *itemPlan) changeLinks(changes map[string]change) {
	for i := range it.Links {
		link := &it.Links[i]
		if c, changed := changes[link.URL]; changed && link.Rel == relEnclosure {
			to := cmp.Or(c.to, &noEnclosure)
			link.URL = to.URL
			follow(&link.Type, c.from.Type, to.Type)
			follow(&link.Length, c.from.Length, to.Length)
			follow(&link.Duration, c.from.Duration, to.Duration)
			follow(&link.Title, c.from.Title, to.Title)
			follow(&link.Language, c.from.Language, to.Language)
		}
	}
	it.Links = appendLinks(it.Links[:0], it.Links)
}

func (it *itemPlan) changeContents(changes map[string]change) {
	if it.Media == nil {
		return
	}
	m := editMedia(&it.Media)
	isRemoved := func(content anyfeed.MediaContent) bool {
		c, changed := changes[content.URL]
		return changed && c.to == nil
	}
	m.Contents = slices.DeleteFunc(m.Contents, isRemoved)
	for i := range m.Groups {
		m.Groups[i].Contents = slices.DeleteFunc(m.Groups[i].Contents, isRemoved)
	}
	for content := range m.All() {
		if c, changed := changes[content.URL]; changed {
			c.applyTo(content)
		}
	}
}

func (c change) applyTo(content *anyfeed.MediaContent) {
	content.URL = c.to.URL
	follow(&content.Type, c.from.Type, c.to.Type)
	follow(&content.Medium, string(c.from.Medium), string(c.to.Medium))
	follow(&content.FileSize, c.from.Length, c.to.Length)
	follow(&content.Duration, c.from.Duration, c.to.Duration)
	follow(&content.Bitrate, float64(c.from.Bitrate)/1000, float64(c.to.Bitrate)/1000)
	follow(&content.Width, c.from.Width, c.to.Width)
	follow(&content.Height, c.from.Height, c.to.Height)
	follow(&content.Language, c.from.Language, c.to.Language)
	follow(&content.Expression, when(c.from.Sample, "sample"), when(c.to.Sample, "sample"))
	if c.from.Title != c.to.Title {
		edit(&content.Details).Title = c.to.Title
	}
}

func (it *itemPlan) changeAlternates(changes map[string]change) {
	var kept []anyfeed.AlternateEnclosure
	for _, a := range cmp.Or(it.Podcast, &noPodcastItem).AlternateEnclosures {
		sources := a.Sources
		a.Sources = nil
		for _, source := range sources {
			c, changed := changes[source.URL]
			if changed && c.to == nil {
				continue
			}
			if changed {
				source.URL = c.to.URL
				follow(&source.ContentType, c.from.Type, c.to.Type)
				follow(&a.Length, c.from.Length, c.to.Length)
				follow(&a.Bitrate, float64(c.from.Bitrate), float64(c.to.Bitrate))
				follow(&a.Height, c.from.Height, c.to.Height)
				follow(&a.Title, c.from.Title, c.to.Title)
				follow(&a.Language, c.from.Language, c.to.Language)
			}
			a.Sources = append(a.Sources, source)
		}
		if len(a.Sources) > 0 || len(sources) == 0 {
			kept = append(kept, a)
		}
	}
	if it.Podcast != nil {
		edit(&it.Podcast).AlternateEnclosures = kept
	}
}

// needsContent reports whether a file has a new fact that only media:content can hold.
func (it *itemPlan) needsContent(from, to *anyfeed.Enclosure) bool {
	same := *from
	same.URL, same.Type, same.Length, same.Companion, same.Rule = to.URL, to.Type, to.Length, to.Companion, to.Rule
	if same.Medium != to.Medium && isMediumEvident(to) {
		same.Medium = to.Medium
	}
	return same != *to && it.feed.format != anyfeed.FormatJSON
}

// isMediumEvident reports whether readers can tell the medium from the type and the URL.
func isMediumEvident(e *anyfeed.Enclosure) bool {
	if e.Medium == "" || mediatype.MediumOf(e.Type) == mediatype.Medium(e.Medium) {
		return true
	}
	_, medium := mediatype.Classify(e.URL, requiredType(e), "")
	return anyfeed.Medium(medium) == e.Medium
}

func (it *itemPlan) addContent(e *anyfeed.Enclosure) {
	var content anyfeed.MediaContent
	change{&noEnclosure, e}.applyTo(&content)
	if !it.ownsContents {
		editMedia(&it.Media)
		it.ownsContents = true
	}
	it.Media.Contents = append(it.Media.Contents, content)
}

func hasContent(m *anyfeed.Media, url string) bool {
	for c := range m.All() {
		if c.URL == url {
			return true
		}
	}
	return false
}

func contentURLs(m *anyfeed.Media) map[string]bool {
	if m == nil {
		return nil
	}
	urls := map[string]bool{}
	for c := range m.All() {
		urls[c.URL] = true
	}
	return urls
}
