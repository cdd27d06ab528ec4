package write_test

import (
	"bytes"
	"iter"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/anyfeed-go/anyfeed"
	"github.com/anyfeed-go/anyfeed/internal/corpus/corpustest"
)

func samples(t testing.TB) iter.Seq2[string, []byte] {
	return func(yield func(string, []byte) bool) {
		for _, pattern := range []string{"feeds/*.xml", "feeds/*.feed.json", "cases/*/*.xml", "cases/*/*.feed.json"} {
			paths, err := filepath.Glob(filepath.Join("..", "testdata", pattern))
			require.NoError(t, err)
			for _, path := range paths {
				data, err := os.ReadFile(path)
				if require.NoError(t, err); !yield(filepath.Base(path), data) {
					return
				}
			}
		}
	}
}

func TestSamples(t *testing.T) { roundTrips(t, samples(t)) }

func TestRecordedFeeds(t *testing.T) { roundTrips(t, corpustest.All(t, "..")) }

func roundTrips(t *testing.T, documents iter.Seq2[string, []byte]) {
	for name, data := range documents {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			feed, err := anyfeed.Parse(bytes.NewReader(data))
			if err != nil {
				t.Skip(err)
			}
			feed.Items = feed.Items[:min(len(feed.Items), mostItems())]
			for format := range writers {
				back := again(t, feed, format)
				if format != feed.Format {
					assertSurvives(t, feed, back)
					continue
				}
				for _, d := range differences(t, feed, back) {
					if !isForValidity(format, d) {
						t.Error(d)
					}
				}
			}
		})
	}
}

// mostItems keeps the everyday run quick, unless ANYFEED_ALL_ITEMS is set. Hosts write every episode alike.
func mostItems() int {
	if os.Getenv("ANYFEED_ALL_ITEMS") != "" {
		return 1 << 30
	}
	return 10
}

// supplied has the fields that a feed may gain in its own format, because the format requires them.
var supplied = map[anyfeed.Format]*regexp.Regexp{
	anyfeed.FormatRSS:  regexp.MustCompile(`^\.(rss\.)?image\.|\]\.links$|\.(links|enclosures)\[\d+\]\.type$`),
	anyfeed.FormatAtom: regexp.MustCompile(`^\.id$|\]\.links$|^\.dublinCore\.issued$|\.(updated|published|authors|authors\[\d+\]\.name)$`),
	anyfeed.FormatJSON: regexp.MustCompile(`\.(links|enclosures)\[\d+\]\.type$`),
}

// isForValidity reports whether a difference is one of those that docs/writing.md lists.
func isForValidity(format anyfeed.Format, d difference) bool {
	want, _ := d.want.(string)
	switch {
	case d.want == nil:
		return supplied[format].MatchString(d.path)
	case strings.Contains(d.path, ".links[") && strings.HasSuffix(d.path, ".type"):
		return !strings.Contains(want, "/")
	case strings.HasSuffix(d.path, ".isPermaLink"):
		return true // the validator has seen to it that a permalink is a URL, and TestPermalinks that no other is lost
	case strings.HasSuffix(d.path, ".published"), strings.HasSuffix(d.path, ".updated"):
		t, _ := time.Parse(time.RFC3339, want)
		return format == anyfeed.FormatRSS && t.Truncate(time.Second).Format(time.RFC3339) == d.got
	}
	return false
}

// assertSurvives checks what every format can hold.
func assertSurvives(t *testing.T, want, got *anyfeed.Feed) {
	t.Helper()
	assert.Equal(t, want.Title, got.Title, got.Format)
	assert.Equal(t, want.FeedURL, got.FeedURL, got.Format)
	assert.Equal(t, want.Image.URL, got.Image.URL, got.Format)
	require.Len(t, got.Items, len(want.Items), got.Format)
	for i, w := range want.Items {
		g := got.Items[i]
		assert.Equal(t, w.Title, g.Title, got.Format)
		assert.Equal(t, w.Notes(), g.Notes(), got.Format)
		if got.Format != anyfeed.FormatAtom || isIRI(w.ID) && !strings.ContainsAny(w.ID, `{}|\^`) {
			assert.Equal(t, w.ID, g.ID, got.Format)
		}
		if isWebURL(w.Link) {
			assert.Equal(t, w.Link, g.Link, got.Format)
		}
		if isWebURL(w.Image.URL) {
			assert.Equal(t, w.Image.URL, g.Image.URL, got.Format)
		}
		if !w.Published.IsZero() || got.Format != anyfeed.FormatAtom {
			assert.Equal(t, w.Published.Unix(), g.Published.Unix(), got.Format)
		}
		if !w.Updated.IsZero() {
			assert.Equal(t, w.Updated.Unix(), g.Updated.Unix(), got.Format)
		}
		wantFile, plays := w.Playable()
		gotFile, _ := g.Playable()
		assert.Equal(t, wantFile.URL, gotFile.URL, got.Format)
		assert.Len(t, g.Enclosures, len(w.Enclosures), got.Format)
		if plays || got.Format != anyfeed.FormatJSON {
			assert.Equal(t, w.Duration, g.Duration, got.Format)
		}
	}
}
