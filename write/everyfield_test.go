package write_test

import (
	"encoding/xml"
	"fmt"
	"reflect"
	"regexp"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"

	"github.com/anyfeed-go/anyfeed"
)

// filler gives every field a value of its own.
type filler struct {
	count int
	open  []reflect.Type
	// text makes the strings, if they are not to be well-behaved.
	text func() string
}

// fixed has the values of the fields that cannot hold just anything.
var fixed = map[string]any{
	"Feed.Language":                   "en",
	"Item.Language":                   "de",
	"Item.Episode":                    7,
	"Item.Season":                     3,
	"Item.Duration":                   anyfeed.Duration(90 * time.Second),
	"ITunesItem.Episode":              7,
	"ITunesItem.Season":               3,
	"ITunesItem.Duration":             anyfeed.Duration(90 * time.Second),
	"DublinCore.Language":             "de",
	"RSSChannel.TTL":                  anyfeed.Duration(time.Hour),
	"RSSChannel.SkipHours":            []int{0, 23},
	"RSSChannel.SkipDays":             []time.Weekday{time.Sunday},
	"Syndication.Period":              "weekly",
	"MediaPrice.Currency":             "EUR",
	"MediaGroup.Position":             1,
	"RawVoiceStream.Kind":             "http",
	"Chapter.Hidden":                  false,
	"PodcastLocation.Geo":             "geo:1.5,2.5;u=10",
	"PodcastLocation.Latitude":        anyfeed.Optional[float64]{Value: 1.5, Set: true},
	"PodcastLocation.Longitude":       anyfeed.Optional[float64]{Value: 2.5, Set: true},
	"ValueTimeSplit.RemotePercentage": 40.0,
}

var (
	holdsURL  = regexp.MustCompile(`(URL|Link|Links|Image|Icon|Avatar|Docs|Poster|Info|Licenses|Scheme|Item\.ID|Feed\.ID|Tombstone\.ID)$`)
	holdsType = regexp.MustCompile(`(Link|Enclosure|MediaContent)\.Type$|ContentType$`)
)

func (f *filler) fill(v reflect.Value, field string) {
	f.count++
	if value, ok := fixed[field]; ok && (f.text == nil || v.Kind() != reflect.String) {
		v.Set(reflect.ValueOf(value))
		return
	}
	switch v.Interface().(type) {
	case time.Time:
		v.Set(reflect.ValueOf(time.Unix(1e9+int64(f.count), 0).UTC()))
		return
	case anyfeed.Duration:
		v.SetInt(int64(f.count) * int64(1500*time.Millisecond))
		return
	case anyfeed.Elements:
		v.Set(reflect.ValueOf(anyfeed.Elements{f.element(f.element())}))
		return
	}
	switch v.Kind() {
	case reflect.String:
		v.SetString(f.string(field))
	case reflect.Bool:
		v.SetBool(true)
	case reflect.Int, reflect.Int64:
		v.SetInt(int64(f.count))
	case reflect.Uint64:
		v.SetUint(uint64(f.count))
	case reflect.Float64:
		v.SetFloat(float64(f.count%80) + 0.5)
	case reflect.Pointer:
		if f.mayNest(v.Type().Elem()) {
			v.Set(reflect.New(v.Type().Elem()))
			f.fill(v.Elem(), field)
		}
	case reflect.Slice:
		if f.mayNest(v.Type().Elem()) {
			v.Set(reflect.MakeSlice(v.Type(), 1, 1))
			f.fill(v.Index(0), field)
		}
	case reflect.Struct:
		f.open = append(f.open, v.Type())
		for member, value := range v.Fields() {
			if member.IsExported() {
				f.fill(value, v.Type().Name()+"."+member.Name)
			}
		}
		f.open = f.open[:len(f.open)-1]
	default:
		panic("the model has a new kind of field: " + field)
	}
}

// mayNest allows one feed as a source and one subcategory, but no item inside an item.
func (f *filler) mayNest(t reflect.Type) bool {
	if t == reflect.TypeFor[*anyfeed.Item]() || t == reflect.TypeFor[anyfeed.LiveItem]() {
		return !slices.Contains(f.open, reflect.TypeFor[anyfeed.Item]())
	}
	first := slices.Index(f.open, t)
	return first < 0 || !slices.Contains(f.open[first+1:], t)
}

func (f *filler) string(field string) string {
	switch f.count++; {
	case f.text != nil:
		return f.text()
	case holdsURL.MatchString(field):
		return fmt.Sprintf("https://example.com/%d?a&b", f.count)
	case holdsType.MatchString(field):
		return "audio/mpeg"
	case strings.HasSuffix(field, "Email"):
		return fmt.Sprintf("jo%d@example.com", f.count)
	}
	return fmt.Sprint("word", f.count)
}

func (f *filler) element(children ...*anyfeed.Element) *anyfeed.Element {
	for _, child := range children {
		child.Tail = f.string("")
	}
	name := func() xml.Name { return xml.Name{Space: f.string("URL"), Local: f.string("")} }
	return &anyfeed.Element{Name: name(), Attrs: []xml.Attr{{Name: name(), Value: f.string("")}}, Text: f.string(""), Children: children}
}

func (f *filler) feed() *anyfeed.Feed {
	feed := new(anyfeed.Feed)
	f.fill(reflect.ValueOf(feed).Elem(), "")
	return feed
}

// agree makes the normalized fields say what their sources do, as in a feed that has not been edited.
func agree(feed *anyfeed.Feed, format anyfeed.Format) {
	agreeFeed := func(f *anyfeed.Feed) {
		f.Image = anyfeed.Image{URL: f.ITunes.Image}
		f.Links[0].Atom, f.DublinCore.Language = format != anyfeed.FormatJSON, f.Language
		f.Links = append(f.Links, anyfeed.Link{URL: f.Link, Rel: "alternate", Atom: format == anyfeed.FormatAtom}, anyfeed.Link{URL: f.FeedURL, Rel: "self", Atom: true})
		f.DublinCore.Date = f.Published
	}
	agreeFeed(feed)
	feed.Format = format
	for _, it := range []*anyfeed.Item{feed.Items[0], &feed.Podcast.LiveItems[0].Item} {
		agreeFeed(it.Source)
		it.Source.Format, it.Source.Version = "", ""
		it.Image = anyfeed.Image{URL: it.ITunes.Image}
		it.Links = append(it.Links, anyfeed.Link{URL: it.Link, Rel: "alternate", Atom: format == anyfeed.FormatAtom})
		if format == anyfeed.FormatAtom {
			it.Links = append(it.Links, anyfeed.Link{URL: it.Comments.URL, Rel: "replies", Type: "text/html", Atom: true})
		}
		it.Enclosures = append(anyfeed.FromMediaContent(it), anyfeed.FromAlternateEnclosure(it)...)
		for i := range it.Enclosures {
			it.Enclosures[i].Medium = anyfeed.MediumAudio
		}
	}
}

// placeless matches the fields that no format has a place for.
var placeless = regexp.MustCompile(strings.Join([]string{
	`\.source\.(expired|truncated|stopped|warnings)$|\.digests$`, // these describe a document
	`\.chapters\[0\]\.end$`,   // only in a chapters file
	`\.links\[0\]\.duration$`, // only on an attachment
	`\.(contributors\[0\]|by|source\.authors\[0\]|liveItems\[0\]\.authors\[0\])\.avatar$`,
	`\.(owner|managingEditor|webMaster)\.(url|avatar)$`,
	// Link serves for tags that have only some of its fields.
	`\.(funding\[0\]|contentLinks\[0\]|donate)\.(rel|type|language|length|duration|atom)$`,
	`\.(licenses|subtitles|peerLinks)\[0\]\.(rel|length|duration|atom)$`,
	`\.subscribe\[0\]\.(type|title|language|length|duration|atom)$`,
	`\.(mp4|webm)\.(rel|title|language|duration|atom)$`,
}, "|"))

// TestEveryField fails for a field that is added to the model, until it is both written and read.
func TestEveryField(t *testing.T) {
	lostIn := map[string][]string{}
	for format := range writers {
		feed := new(filler).feed()
		agree(feed, format)
		for _, d := range differences(t, feed, again(t, feed, format)) {
			if d.want != nil {
				lostIn[d.path] = append(lostIn[d.path], string(format))
			}
		}
	}
	isLostInJSON := func(path string) bool {
		for lost, formats := range lostIn {
			if strings.HasPrefix(path, lost) && slices.Contains(formats, "json") {
				return true
			}
		}
		return false
	}
	for path, formats := range lostIn {
		inRSS, inAtom := slices.Contains(formats, "rss"), slices.Contains(formats, "atom")
		switch {
		case placeless.MatchString(path), !inRSS && !inAtom:
		case onlyJSON.MatchString(path):
			assert.False(t, isLostInJSON(path), path)
		case strings.HasSuffix(path, ".isPermaLink"):
			assert.False(t, inRSS, path)
		default:
			t.Errorf("%s: is lost in %v", path, formats)
		}
	}
}

var onlyJSON = regexp.MustCompile(`^\.expired$|^(\.items\[0\])?\.authors\[0\]\.avatar$`)
