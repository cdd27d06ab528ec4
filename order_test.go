package anyfeed_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	af "github.com/anyfeed-go/anyfeed"
)

// An order is one row of the tables in docs/fields.md: the sources of a field, the best first.
// In each source "#" becomes its rank, so that the field's value tells which one won.
type order struct {
	document string // with "@" where the sources go
	field    func(*af.Feed) any
	sources  []string
}

const (
	inChannel  = "<rss><channel>@</channel></rss>"
	inItem     = "<rss><channel><item>@</item></channel></rss>"
	inAtom     = `<feed xmlns="http://www.w3.org/2005/Atom">@</feed>`
	inEntry    = `<feed xmlns="http://www.w3.org/2005/Atom"><entry>@</entry></feed>`
	inJSON     = `{@"version":"https://jsonfeed.org/version/1.1"}`
	inJSONItem = jsonStart + `"items":[{@"_":0}]}`
)

func tags(text string, names ...string) (sources []string) {
	for _, name := range names {
		sources = append(sources, "<"+name+">"+text+"</"+name+">")
	}
	return sources
}

func words(names ...string) []string { return tags("#", names...) }
func dates(names ...string) []string { return tags("2024-01-0#", names...) }

func ofItem(field func(*af.Item) any) func(*af.Feed) any {
	return func(f *af.Feed) any { return field(f.Items[0]) }
}

func day(t time.Time) any { return t.Day() }

func names(people []af.Person) (all string) {
	for _, p := range people {
		all += p.Name
	}
	return all
}

func playURLOf(it *af.Item) any {
	media, _ := it.Playable()
	return strings.TrimSuffix(media.URL, ".mp3")
}

var orders = map[string]order{
	"feed id":    {"<rdf:RDF><channel rdf:about='2'>@</channel></rdf:RDF>", func(f *af.Feed) any { return f.ID }, []string{"<atom:id>#</atom:id>", ""}},
	"feed title": {inChannel, func(f *af.Feed) any { return f.Title }, words("title", "atom:title", "dc:title", "itunes:title")},
	"feed link": {inChannel, func(f *af.Feed) any { return f.Link }, []string{
		"<link>#</link>", `<atom:link type="text/html" href="#"/>`, `<atom:link type="application/xhtml+xml" href="#"/>`, `<atom:link href="#"/>`, `<atom:link type="a/b" href="#"/>`,
	}},
	"feed description": {inChannel, func(f *af.Feed) any { return f.Description }, words(
		"description", "atom:subtitle", "itunes:summary", "googleplay:description", "media:description", "itunes:subtitle", "dc:description")},
	"feed language":  {"<rss xml:lang='3'><channel>@</channel></rss>", func(f *af.Feed) any { return f.Language }, append(words("language", "dc:language"), "")},
	"feed copyright": {inChannel, func(f *af.Feed) any { return f.Copyright }, words("copyright", "atom:rights", "dc:rights", "media:copyright")},
	"feed published": {inChannel, func(f *af.Feed) any { return day(f.Published) }, dates(
		"pubDate", "atom:published", "dc:date", "dcterms:issued", "dcterms:created", "lastBuildDate")},
	"feed updated": {inChannel, func(f *af.Feed) any { return day(f.Updated) }, dates("lastBuildDate", "atom:updated", "dcterms:modified")},
	"feed image": {inChannel, func(f *af.Feed) any { return f.Image.URL }, []string{
		`<itunes:image href="#"/>`, `<googleplay:image href="#"/>`, "<image><url>#</url></image>", "<atom:logo>#</atom:logo>", "<atom:icon>#</atom:icon>",
		`<podcast:image href="#"/>`, `<media:thumbnail url="#"/>`,
	}},
	"feed authors":      {inChannel, func(f *af.Feed) any { return names(f.Authors) }, words("dc:creator", "itunes:author", "googleplay:author", "managingEditor")},
	"Atom feed title":   {inAtom, func(f *af.Feed) any { return f.Title }, words("title", "dc:title", "itunes:title")},
	"JSON feed image":   {inJSON, func(f *af.Feed) any { return f.Image.URL }, []string{`"icon":"#",`, `"favicon":"#",`}},
	"JSON feed authors": {inJSON, func(f *af.Feed) any { return names(f.Authors) }, []string{`"authors":[{"name":"#"}],`, `"author":{"name":"#"},`}},

	"id": {"<rss><channel><item rdf:about='3'>@</item></channel></rss>", ofItem(func(it *af.Item) any { return it.ID }), append(words("guid", "atom:id"), "")},
	"title": {inItem, ofItem(func(it *af.Item) any { return it.Title }), append(
		words("title", "atom:title", "dc:title", "itunes:title", "media:title"), "<media:group><media:title>#</media:title></media:group>")},
	"link": {inItem, ofItem(func(it *af.Item) any { return strings.TrimPrefix(it.Link, "http://") }), []string{
		"<link>#</link>", `<atom:link type="text/html" href="#"/>`, `<atom:link href="#"/>`, "<guid>http://#</guid>",
	}},
	"summary": {inItem, ofItem(func(it *af.Item) any { return it.Summary }), slices.Concat(
		words("description", "atom:summary", "itunes:summary", "googleplay:description", "media:description"),
		[]string{"<media:group><media:description>#</media:description></media:group>", "<media:content><media:description>#</media:description></media:content>"},
		words("itunes:subtitle", "dc:description"))},
	"content":   {inItem, ofItem(func(it *af.Item) any { return it.Content }), words("content:encoded", "atom:content", "xhtml:body")},
	"copyright": {"<feed><rights>4</rights><entry>@</entry></feed>", ofItem(func(it *af.Item) any { return it.Copyright }), append(words("rights", "dc:rights", "media:copyright"), "")},
	"language":  {"<feed><entry xml:lang='2'>@</entry></feed>", ofItem(func(it *af.Item) any { return it.Language }), append(words("dc:language"), "")},
	"published": {inItem, ofItem(func(it *af.Item) any { return day(it.Published) }), dates(
		"pubDate", "atom:published", "dc:date", "dcterms:issued", "dcterms:created", "atom:created", "atom:updated", "dcterms:modified")},
	"updated": {inEntry, ofItem(func(it *af.Item) any { return day(it.Updated) }), dates("updated", "dcterms:modified")},
	"image": {inItem, ofItem(func(it *af.Item) any { return it.Image.URL }), []string{
		`<itunes:image href="#"/>`, `<googleplay:image href="#"/>`, `<media:thumbnail url="#"/>`, `<enclosure url="#" type="image/png"/>`, `<podcast:image href="#"/>`,
	}},
	"authors": {"<feed><author>5</author><entry>@</entry></feed>", ofItem(func(it *af.Item) any { return names(it.Authors) }), append(
		words("author", "itunes:author", "googleplay:author"), "<source><author>#</author></source>", "")},
	"duration": {inItem, ofItem(func(it *af.Item) any { return it.Duration.Seconds() }), append(words("itunes:duration"), `<media:content url="a.mp3" duration="#"/>`)},
	"episode":  {inItem, ofItem(func(it *af.Item) any { return it.Episode }), words("itunes:episode", "podcast:episode")},
	"season":   {inItem, ofItem(func(it *af.Item) any { return it.Season }), words("itunes:season", "podcast:season")},
	"comments": {inItem, ofItem(func(it *af.Item) any { return it.Comments.Count.Value }), append(words("thr:total"), `<atom:link rel="replies" href="a" thr:count="#"/>`)},
	"play": {inItem, ofItem(playURLOf), []string{
		`<media:content url="#.mp3" isDefault="true"/>`, `<media:content url="#.mp3"/>`, `<enclosure url="#.mp3"/>`, `<atom:link rel="enclosure" href="#.mp3"/>`,
		`<podcast:alternateEnclosure><podcast:source uri="#.mp3"/></podcast:alternateEnclosure>`, `<media:content url="#.mp3" expression="sample"/>`, "<link>#.mp3</link>",
	}},
	"JSON link":      {inJSONItem, ofItem(func(it *af.Item) any { return it.Link }), []string{`"url":"#",`, `"external_url":"#",`}},
	"JSON content":   {inJSONItem, ofItem(func(it *af.Item) any { return it.Content }), []string{`"content_html":"#",`, `"content_text":"#",`}},
	"JSON image":     {inJSONItem, ofItem(func(it *af.Item) any { return it.Image.URL }), []string{`"image":"#",`, `"banner_image":"#",`}},
	"JSON published": {inJSONItem, ofItem(func(it *af.Item) any { return day(it.Published) }), []string{`"date_published":"2024-01-0#",`, `"date_modified":"2024-01-0#",`}},
	"JSON authors": {jsonStart + `"author":{"name":"3"},"items":[{@"_":0}]}`, ofItem(func(it *af.Item) any { return names(it.Authors) }), []string{
		`"authors":[{"name":"#"}],`, `"author":{"name":"#"},`, "",
	}},
	"base": {"<rss><channel>@<item><link>/a</link></item></channel></rss>", ofItem(func(it *af.Item) any { return it.Link[len("http://") : len(it.Link)-len("/a")] }), []string{
		`<atom:link rel="self" href="http://#/"/>`, "<link>http://#/</link>",
	}},
}

// Each source must win over all those after it, whichever way round the document has them.
func TestFallbackOrders(t *testing.T) {
	for name, o := range orders {
		t.Run(name, func(t *testing.T) {
			for best := range o.sources {
				var sources []string
				for i := best; i < len(o.sources); i++ {
					sources = append(sources, strings.ReplaceAll(o.sources[i], "#", fmt.Sprint(i+1)))
				}
				for range 2 {
					document := strings.Replace(o.document, "@", strings.Join(sources, ""), 1)
					require.Equal(t, fmt.Sprint(best+1), fmt.Sprint(o.field(parse(t, document))), document)
					slices.Reverse(sources)
				}
			}
		})
	}
}

func TestExplicitFallsBackOnTheFeed(t *testing.T) {
	sources := []string{"itunes:explicit", "googleplay:explicit"}
	for _, ofFeed := range sources {
		for _, own := range sources {
			feed := parse(t, rss(tags("yes", ofFeed)[0]+"<item/><item>"+tags("no", own)[0]+"</item>"))
			assert.Equal(t, []bool{true, false}, []bool{feed.Items[0].Explicit, feed.Items[1].Explicit})
		}
	}
	feed := parse(t, rss("<googleplay:explicit>yes</googleplay:explicit><itunes:explicit>no</itunes:explicit><item/>"))
	assert.False(t, feed.Items[0].Explicit)
}

func TestOnlyAtomAndJSONItemsHaveTheFeedsAuthorsAndRights(t *testing.T) {
	item := parse(t, rss("<atom:author>A</atom:author><atom:rights>R</atom:rights><item/>")).Items[0]
	assert.Empty(t, item.Authors)
	assert.Empty(t, item.Copyright)
}

// A long list is merged through an index, and a short one without.
func TestEqualValuesMergeInListsOfAnyLength(t *testing.T) {
	for _, n := range []int{3, 100} {
		var content string
		for i := range 2 * n {
			content += fmt.Sprintf(`<category>%[1]d</category><author>%[1]d</author><enclosure url="%[1]d.mp3"/>`, i/2)
		}
		item, _ := parseItem(t, content+`<enclosure url="1.mp3" length="7"/>`)
		require.Equal(t, []int{n, n, n}, []int{len(item.Categories), len(item.Authors), len(item.Enclosures)})
		assert.Equal(t, fmt.Sprint(n-1), item.Categories[n-1].Term)
		assert.EqualValues(t, 7, item.Enclosures[1].Length)
	}
}
