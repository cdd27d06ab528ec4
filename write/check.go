package write

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/anyfeed-go/anyfeed"
	"github.com/anyfeed-go/anyfeed/internal/urlref"
)

// Problem is something that a podcast lacks for Apple Podcasts or PSP-1, the Podcast Standards Project's specification.
type Problem struct {
	// Item is the index in Feed.Items, or -1 for the show.
	Item int
	// Field is the one to set, such as "Language" or "ITunes.Categories".
	Field string
	// Message says what is wrong with it.
	Message string
	// Required tells that Apple or PSP-1 demands it. Otherwise it is recommended.
	Required bool
}

// String reads like "required: Items[2].Title is missing".
func (p Problem) String() string {
	level, field := "recommended", p.Field
	if p.Required {
		level = "required"
	}
	if p.Item >= 0 {
		field = fmt.Sprintf("Items[%d].%s", p.Item, field)
	}
	return level + ": " + field + " " + p.Message
}

// CheckPodcast returns what the output of RSS would still lack as a podcast: the show's
// problems, and then each episode's. It fetches nothing, so it cannot judge the artwork or the audio.
func CheckPodcast(feed *anyfeed.Feed) []Problem {
	feed = cmp.Or(feed, &anyfeed.Feed{})
	c := checker{item: -1, firstWithID: map[string]int{}, firstWithFile: map[string]int{}}
	plan, it := planFeed(feed, anyfeed.FormatRSS), new(itemPlan)
	c.show(plan)
	for i, given := range feed.Items {
		if c.item = i; given != nil {
			plan.planItem(it, given)
			c.episode(it, given)
		}
	}
	return c.problems
}

const required, recommended = true, false

type checker struct {
	item                       int
	firstWithID, firstWithFile map[string]int
	problems                   []Problem
}

// check notes a problem unless ok, which it returns.
func (c *checker) check(ok, isRequired bool, field, message string) bool {
	if !ok {
		c.problems = append(c.problems, Problem{Item: c.item, Field: field, Message: message, Required: isRequired})
	}
	return ok
}

func (c *checker) has(value string, isRequired bool, field string) bool {
	return c.check(strings.TrimSpace(value) != "", isRequired, field, "is missing")
}

func (c *checker) url(url, field string) {
	if c.has(url, required, field) && c.check(urlref.IsWeb(url), required, field, "is not an http or https URL") {
		isUnsafe := func(r rune) bool { return r <= ' ' || r > '~' }
		c.check(!strings.ContainsFunc(url, isUnsafe), required, field, "has a space or a character outside ASCII, which needs percent-encoding")
	}
}

func (c *checker) short(value, field string) {
	c.check(utf8.RuneCountInString(value) <= 255, required, field, "is longer than 255 characters")
}

func (c *checker) description(html anyfeed.HTML, field string) {
	c.check(len(html) <= 4000, required, field, "is longer than 4000 bytes")
}

func (c *checker) oneOf(value, field string, allowed ...string) {
	if value != "" && !slices.Contains(allowed, strings.ToLower(value)) {
		c.check(false, required, field, "is none of "+strings.Join(allowed, ", "))
	}
}

func (c *checker) unique(first map[string]int, value, field, consequence string) {
	if i, seen := first[value]; seen {
		c.check(false, required, field, fmt.Sprintf("is that of Items[%d] too, %s", i, consequence))
	} else {
		first[value] = c.item
	}
}

func (c *checker) iTunesCommon(t *anyfeed.ITunesCommon) {
	c.short(t.Title, "ITunes.Title")
	c.short(t.Subtitle, "ITunes.Subtitle")
	c.short(t.Author, "ITunes.Author")
	c.description(t.Summary, "ITunes.Summary")
}

func (c *checker) show(p *feedPlan) {
	c.has(p.Title, required, "Title")
	c.short(p.Title, "Title")
	c.has(string(p.Description), required, "Description")
	c.description(p.Description, "Description")
	c.url(cmp.Or(p.given.Link, linkURL(p.given.Links, relAlternate)), "Link")
	c.url(p.FeedURL, "FeedURL")
	c.has(p.Language, required, "Language")
	if p.Image.URL != "" && p.iTunes.Image == "" && p.isPodcast {
		c.has("", required, "ITunes.Image")
	} else {
		c.url(p.Image.URL, "Image.URL")
	}
	c.check(len(p.iTunes.Categories) > 0, required, "ITunes.Categories", "is missing")
	for _, category := range p.iTunes.Categories {
		if !slices.Contains(appleCategories, category.Name) {
			c.check(false, required, "ITunes.Categories", fmt.Sprintf("has %q, which is not one of Apple's, whose letter case counts", category.Name))
		}
	}
	c.has(flag(p.iTunes.Explicit, "true", "false"), required, "ITunes.Explicit")
	c.oneOf(p.iTunes.Type, "ITunes.Type", "episodic", "serial")
	c.iTunesCommon(&p.iTunes.ITunesCommon)
	c.check(slices.ContainsFunc(p.Items, func(it *anyfeed.Item) bool { return it != nil }), required, "Items", "has no episode")

	podcast := cmp.Or(p.Podcast, &noPodcastFeed)
	c.has(p.iTunes.Author, recommended, "ITunes.Author")
	c.check(p.iTunes.Owner.Email != "", recommended, "ITunes.Owner.Email", "is missing, and directories verify ownership by it")
	c.check(podcast.GUID != "", recommended, "Podcast.GUID",
		"is missing"+when(p.FeedURL != "", "; for this FeedURL it is "+uuid("", podcastUUIDs, bareAddress(p.FeedURL))))
	c.has(flag(podcast.Locked, "yes", "no"), recommended, "Podcast.Locked")
}

func (c *checker) episode(it *itemPlan, given *anyfeed.Item) {
	c.has(it.Title, required, "Title")
	c.short(it.Title, "Title")
	if c.check(strings.TrimSpace(given.ID) != "", required, "ID", "is missing, so the guid would change with the episode's URL") {
		c.unique(c.firstWithID, it.ID, "ID", "so apps would show only one of them")
	}
	if i := slices.IndexFunc(it.Links, func(l anyfeed.Link) bool { return l.Rel == relEnclosure && !l.Atom }); c.check(i >= 0, required, "Enclosures", "has no file for the enclosure") {
		file := &it.Links[i]
		c.url(file.URL, "Enclosures.URL")
		c.unique(c.firstWithFile, file.URL, "Enclosures.URL", "so Apple would skip the episode")
		c.check(file.Length > 0, required, "Enclosures.Length", "is missing")
		c.oneOf(file.Type, "Enclosures.Type", appleTypes...)
	}
	isFull := it.iTunes.EpisodeType == "" || strings.EqualFold(it.iTunes.EpisodeType, "full")
	c.check(it.iTunes.Episode > 0 || !isFull || !strings.EqualFold(it.feed.iTunes.Type, "serial"), required, "Episode", "is missing in a serial show")
	c.oneOf(it.iTunes.EpisodeType, "ITunes.EpisodeType", "full", "trailer", "bonus")
	c.description(it.Summary, "Summary")
	c.iTunesCommon(&it.iTunes.ITunesCommon)

	c.check(isDate(it.Published), recommended, "Published", "is missing")
	c.has(string(it.Notes()), recommended, "Summary")
	c.has(it.Link, recommended, "Link")
	c.has(seconds(it.iTunes.Duration), recommended, "Duration")
	c.has(it.iTunes.Image, recommended, "Image.URL")
	c.check(len(it.Transcripts()) > 0, recommended, "Podcast.Transcripts", "is missing")
}

var (
	appleCategories = []string{
		"Arts", "Business", "Comedy", "Education", "Fiction", "Government", "Health & Fitness", "History", "Kids & Family", "Leisure",
		"Music", "News", "Religion & Spirituality", "Science", "Society & Culture", "Sports", "Technology", "True Crime", "TV & Film",
	}
	// Apple lists audio/x-m4a; audio/mp4 is the registered name for the same files.
	appleTypes = []string{"audio/mpeg", "audio/x-m4a", "audio/mp4", "video/mp4", "video/x-m4v", "video/quicktime", "application/pdf"}
)
