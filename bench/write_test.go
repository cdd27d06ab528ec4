package bench_test

import (
	"bytes"
	"io"
	"net/url"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/gorilla/feeds"
	"github.com/mmcdole/gofeed"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/anyfeed-go/anyfeed"
	"github.com/anyfeed-go/anyfeed/internal/corpus/corpustest"
	"github.com/anyfeed-go/anyfeed/write"
)

var formats = []struct {
	name    string
	ours    func(io.Writer, *anyfeed.Feed) error
	gorilla func(*feeds.Feed, io.Writer) error
}{
	{"rss", write.RSS, (*feeds.Feed).WriteRss},
	{"atom", write.Atom, (*feeds.Feed).WriteAtom},
	{"json", write.JSON, (*feeds.Feed).WriteJSON},
}

func TestGofeedReadsWhatIsWritten(t *testing.T) {
	fold := func(text string) string { return strings.Join(strings.Fields(text), " ") }
	// In Atom, gofeed passes ids and links through net/url, which escapes some characters and drops a last "#".
	bare := func(address string) string {
		if unescaped, err := url.PathUnescape(address); err == nil {
			address = unescaped
		}
		return strings.TrimSuffix(address, "#")
	}
	for name, data := range corpustest.All(t, "..") {
		feed, err := anyfeed.Parse(bytes.NewReader(data))
		require.NoError(t, err, name)
		for _, format := range formats {
			t.Run(name+"/"+format.name, func(t *testing.T) {
				var out bytes.Buffer
				require.NoError(t, format.ours(&out, feed))
				ours, err := anyfeed.Parse(bytes.NewReader(out.Bytes()))
				require.NoError(t, err)
				theirs, err := gofeed.NewParser().Parse(&out)
				require.NoError(t, err)
				require.Len(t, theirs.Items, len(feed.Items))
				for i, want := range feed.Items {
					got := theirs.Items[i]
					assert.Equal(t, bare(ours.Items[i].ID), bare(got.GUID))
					assert.Equal(t, fold(want.Title), fold(got.Title))
					if !want.Published.IsZero() && assert.NotNil(t, got.PublishedParsed) {
						assert.Equal(t, want.Published.Unix(), got.PublishedParsed.Unix())
					}
					// gofeed knows only enclosures, and a feed in its own format may have only media:content.
					if file, ok := want.Playable(); ok && (format.name != string(feed.Format) || file.Rule == "enclosure") {
						var urls []string
						for _, enclosure := range got.Enclosures {
							urls = append(urls, bare(enclosure.URL))
						}
						assert.Contains(t, urls, bare(file.URL))
					}
				}
			})
		}
	}
}

// BenchmarkWrite gives both writers the same fields of the recorded feeds: those that gorilla/feeds has.
// As "whole", anyfeed writes the feeds with all their namespaces too.
func BenchmarkWrite(b *testing.B) {
	var whole, same []*anyfeed.Feed
	var theirs []*feeds.Feed
	for _, data := range corpustest.All(b, "..") {
		feed, err := anyfeed.Parse(bytes.NewReader(data))
		require.NoError(b, err)
		plain, gorilla := commonFields(feed)
		whole, same, theirs = append(whole, feed), append(same, plain), append(theirs, gorilla)
	}
	b.Run("built", benchmarkBuilt)
	for _, size := range []struct {
		name  string
		items int
	}{{"all", 1 << 30}, {"3-items", 3}} {
		for _, format := range formats {
			run := func(name string, write func(i int) error) {
				b.Run(size.name+"/"+format.name+"/"+name, func(b *testing.B) {
					repeat(b, func() (err error) {
						for i := 0; i < len(whole) && err == nil; i++ {
							err = write(i)
						}
						return err
					})
				})
			}
			ours := func(feed anyfeed.Feed) error {
				feed.Items = feed.Items[:min(len(feed.Items), size.items)]
				return format.ours(io.Discard, &feed)
			}
			run("whole", func(i int) error { return ours(*whole[i]) })
			run("anyfeed", func(i int) error { return ours(*same[i]) })
			run("gorilla", func(i int) error {
				feed := *theirs[i]
				feed.Items = feed.Items[:min(len(feed.Items), size.items)]
				return format.gorilla(&feed, io.Discard)
			})
		}
	}
}

// benchmarkBuilt writes a podcast of 1000 episodes with short notes, where the cost of an item counts for most.
func benchmarkBuilt(b *testing.B) {
	feed := &anyfeed.Feed{Title: "Night Sky", Link: "https://example.com/"}
	for i := range 1000 {
		page := "https://example.com/episodes/" + strconv.Itoa(i)
		feed.Items = append(feed.Items, &anyfeed.Item{
			ID: "night-sky-" + strconv.Itoa(i), Title: "Saturn & its rings", Link: page, Summary: "<p>What to see tonight, and where to look for it.</p>",
			Published:  time.Unix(1e9+int64(i)*86400, 0),
			Enclosures: []anyfeed.Enclosure{{URL: page + ".mp3", Type: "audio/mpeg", Medium: anyfeed.MediumAudio, Length: 24e6}},
		})
	}
	ours, theirs := commonFields(feed)
	for _, format := range formats {
		b.Run(format.name+"/anyfeed", func(b *testing.B) { repeat(b, func() error { return format.ours(io.Discard, ours) }) })
		b.Run(format.name+"/gorilla", func(b *testing.B) { repeat(b, func() error { return format.gorilla(theirs, io.Discard) }) })
	}
}

func repeat(b *testing.B, write func() error) {
	b.ReportAllocs()
	for b.Loop() {
		if err := write(); err != nil {
			b.Fatal(err)
		}
	}
}

func commonFields(f *anyfeed.Feed) (*anyfeed.Feed, *feeds.Feed) {
	ours := &anyfeed.Feed{Title: f.Title, Link: f.Link, Description: f.Description, Copyright: f.Copyright, Updated: f.Updated}
	theirs := &feeds.Feed{Title: f.Title, Link: &feeds.Link{Href: f.Link}, Description: string(f.Description), Copyright: f.Copyright, Updated: f.Updated}
	for _, it := range f.Items {
		our := &anyfeed.Item{ID: it.ID, Title: it.Title, Link: it.Link, Summary: it.Summary, Content: it.Content, Published: it.Published, Updated: it.Updated}
		their := &feeds.Item{
			Id: it.ID, Title: it.Title, Link: &feeds.Link{Href: it.Link}, Description: string(it.Summary), Content: string(it.Content),
			Created: it.Published, Updated: it.Updated,
		}
		if len(it.Authors) > 0 {
			our.Authors, their.Author = []anyfeed.Person{{Name: it.Authors[0].Name}}, &feeds.Author{Name: it.Authors[0].Name}
		}
		if file, ok := it.Playable(); ok {
			our.Enclosures = []anyfeed.Enclosure{{URL: file.URL, Type: file.Type, Length: file.Length}}
			their.Enclosure = &feeds.Enclosure{Url: file.URL, Type: file.Type, Length: strconv.FormatInt(file.Length, 10)}
		}
		ours.Items, theirs.Items = append(ours.Items, our), append(theirs.Items, their)
	}
	return ours, theirs
}
