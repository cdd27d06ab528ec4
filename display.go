package anyfeed

import (
	"cmp"
	"regexp"
	"slices"
	"strings"
	"time"
	"unicode"
	"unicode/utf8"

	"github.com/anyfeed-go/anyfeed/internal/picture"
	"github.com/anyfeed-go/anyfeed/internal/urlref"
)

// The methods in this file pick what to show of an item, with the fallbacks that every reader would otherwise write.

// Notes returns the show notes: Content, unless that is missing or is only empty tags.
// Else it returns Summary, or the full itunes:summary if Summary is only its teaser.
func (it *Item) Notes() HTML {
	const maxBlank = 200
	// Without an attribute there is no picture or player either.
	if it.Summary == "" || len(it.Content) >= maxBlank || strings.Contains(string(it.Content), "=") || it.Content.Text() != "" {
		return it.Content
	}
	if itunes := orZero(it.ITunes, &noITunesItem); itunes.Summary != it.Summary && isTeaser(it.Summary, itunes) {
		return itunes.Summary
	}
	return it.Summary
}

// isTeaser reports whether a description is only the start of itunes:summary, or only the subtitle.
func isTeaser(description HTML, itunes *ITunesItem) bool {
	const maxTeaser, minMore = 1000, 10
	// Mostly the summary is the description less its tags. That is told without reading either.
	isCut := strings.Contains(string(description), "…") || strings.Contains(string(description), "...") ||
		strings.Contains(string(description), "&#8230;") || strings.Contains(string(description), "&hellip;")
	if itunes.Summary == "" || len(description) > 2*maxTeaser || len(itunes.Summary) <= len(description) && !isCut {
		return false
	}
	text := description.Excerpt(maxTeaser)
	full := letters(itunes.Summary.Excerpt(2 * maxTeaser))
	if utf8.RuneCountInString(text) > maxTeaser*9/10 || len(full) < len(letters(text))+minMore {
		return false
	}
	start := letters(teaserEnd.ReplaceAllString(text, ""))
	return start != "" && strings.HasPrefix(full, start) || text == itunes.Subtitle
}

// teaserEnd is where blog software cuts a text, and what it puts after that, such as "Continue reading".
var teaserEnd = regexp.MustCompile(`\[?(…|\.\.\.)\]?[^…]{0,200}$`)

// letters leaves out the spaces and punctuation, which hosts rewrite.
func letters(text string) string {
	return strings.Map(func(char rune) rune {
		if !unicode.IsLetter(char) && !unicode.IsDigit(char) {
			return -1
		}
		return char
	}, text)
}

// DisplayTitle returns Title. For an item without one, such as a microblog post,
// it returns the start of the notes, else the link or the media's address, else the date.
func (it *Item) DisplayTitle() string {
	const length = 80
	if it.Title != "" {
		return it.Title
	}
	if text := cmp.Or(it.Notes().Excerpt(length), it.Summary.Excerpt(length)); text != "" {
		return text
	}
	if url := cmp.Or(it.Link, it.best(MediumAudio, MediumVideo).URL); url != "" {
		return urlref.WithoutUser(urlref.WithoutQuery(url))
	}
	if it.Published.IsZero() {
		return ""
	}
	return it.Published.Format(time.DateOnly)
}

// Thumbnail returns Image, or else the first picture in the notes that is no tracking pixel, emoji, avatar or button.
// Its URL is empty if there is none.
func (it *Item) Thumbnail() Image {
	if it.Image.URL != "" {
		return it.Image
	}
	for _, html := range [...]HTML{it.Content, it.Summary} {
		found, ok := picture.First(string(html))
		if url := urlref.Resolve(cmp.Or(it.BaseURL, it.Link), found.URL); ok && urlref.IsWeb(url) {
			return Image{URL: url, Width: found.Width, Height: found.Height}
		}
	}
	return Image{}
}

// Artwork returns the picture for a player to show with an episode: its own Image, else the show's.
func (f *Feed) Artwork(item *Item) Image { return cmp.Or(item.Image, f.Image) }

// Author returns who made an item: its first author, else the feed's. A person with a name is preferred to a bare address.
func (f *Feed) Author(item *Item) Person {
	var first Person
	for _, authors := range [...][]Person{item.Authors, f.Authors} {
		if i := slices.IndexFunc(authors, func(p Person) bool { return p.Name != "" }); i >= 0 {
			return authors[i]
		}
		if len(authors) > 0 {
			first = cmp.Or(first, authors[0])
		}
	}
	return first
}

// People returns the hosts and guests of an item: its own podcast:person tags, else the feed's.
func (f *Feed) People(item *Item) []PodcastPerson {
	if own := orZero(item.Podcast, &noPodcast).People; own != nil {
		return own
	}
	return orZero(f.Podcast, &noPodcastFeed).People
}
