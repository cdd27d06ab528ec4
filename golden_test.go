package anyfeed_test

import (
	"bytes"
	"crypto/sha256"
	"encoding/json"
	"fmt"
	"os"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/anyfeed-go/anyfeed"
	"github.com/anyfeed-go/anyfeed/internal/corpus/corpustest"
)

func TestSampleFeeds(t *testing.T) {
	for _, path := range sampleFeeds(t) {
		t.Run(path, func(t *testing.T) {
			feed := parse(t, readFile(t, path))
			assert.Empty(t, feed.Warnings)
			requireRoundTrip(t, feed)

			var out bytes.Buffer
			encoder := json.NewEncoder(&out)
			encoder.SetEscapeHTML(false)
			encoder.SetIndent("", "  ")
			require.NoError(t, encoder.Encode(feed))
			requireGolden(t, strings.TrimSuffix(strings.TrimSuffix(path, ".xml"), ".feed.json")+".golden.json", out.String())
		})
	}
}

// TestStoredFeedsOpen reads JSON as a release wrote it. These files are never rewritten.
func TestStoredFeedsOpen(t *testing.T) {
	for _, path := range glob(t, "testdata/stored/*.json") {
		stored, err := os.ReadFile(path)
		require.NoError(t, err)
		var feed anyfeed.Feed
		require.NoError(t, json.Unmarshal(stored, &feed), path)
		assert.JSONEq(t, string(stored), string(requireRoundTrip(t, &feed)), path)
	}
}

func TestRecordedFeeds(t *testing.T) {
	for name, data := range corpustest.All(t, ".") {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			feed := parse(t, string(data))
			requireGolden(t, "testdata/corpus/"+name+".txt", summarize(feed, requireRoundTrip(t, feed)))
			assertDerivedIDsDiffer(t, feed)
			assertAllTyped(t, feed.Extensions, feedTags)
			for _, item := range feed.Items {
				assertAllTyped(t, item.Extensions, itemTags)
			}
		})
	}
}

// summarize holds little of the feed's own text: the digest covers the rest.
func summarize(feed *anyfeed.Feed, whole []byte) string {
	var dated, playable int
	for _, item := range feed.Items {
		if !item.Published.IsZero() {
			dated++
		}
		if _, ok := item.Playable(); ok {
			playable++
		}
	}
	warnings := codes(feed)
	slices.Sort(warnings)
	out := fmt.Sprintf("format: %s %s\ntitle: %.60q\nitems: %d, dated %d, playable %d\nwarnings: %d %v\n",
		feed.Format, feed.Version, feed.Title, len(feed.Items), dated, playable, len(feed.Warnings), slices.Compact(warnings))
	if len(feed.Items) > 0 {
		first := feed.Items[0]
		media, _ := first.Playable()
		out += fmt.Sprintf("first title: %.60q\nfirst published: %s\nfirst duration: %s\nfirst play: %q\n",
			first.Title, first.Published.Format(time.RFC3339), first.Duration, media.URL)
	}
	return out + fmt.Sprintf("sha256: %x\n", sha256.Sum256(whole))
}

func assertDerivedIDsDiffer(t *testing.T, feed *anyfeed.Feed) {
	t.Helper()
	byID := map[string]*anyfeed.Item{}
	for _, item := range feed.Items {
		if earlier := byID[item.ID]; earlier != nil && strings.HasPrefix(item.ID, "anyfeed:") {
			assert.Equal(t, earlier, item, "different items share a derived id")
		}
		byID[item.ID] = item
	}
}

// The elements that each specification defines on a feed and on an item, nested ones included.
const (
	bothITunes  = "title author image explicit block summary subtitle keywords "
	mediaTags   = "group content title description keywords thumbnail category rating adult hash player credit copyright text restriction community starRating statistics tags comments comment responses response backLinks backLink embed param status price license subTitle peerLink location rights scenes scene"
	bothPodcast = "person location funding license image images socialInteract chat txt value valueRecipient valueTimeSplit remoteItem "
)

var (
	feedTags = map[string]string{
		"http://www.itunes.com/dtds/podcast-1.0.dtd": bothITunes + "category type new-feed-url complete applepodcastsverify owner",
		"http://search.yahoo.com/mrss/":              mediaTags,
		"https://podcastindex.org/namespace/1.0":     bothPodcast + "podroll publisher guid medium locked block trailer liveItem updateFrequency podping",
	}
	itemTags = map[string]string{
		"http://www.itunes.com/dtds/podcast-1.0.dtd": bothITunes + "duration episode season episodeType order isClosedCaptioned",
		"http://search.yahoo.com/mrss/":              mediaTags,
		"https://podcastindex.org/namespace/1.0":     bothPodcast + "transcript chapters soundbite season episode alternateEnclosure source integrity contentLink",
		"http://podlove.org/simple-chapters":         "chapters chapter",
	}
)

func assertAllTyped(t *testing.T, extensions anyfeed.Elements, defined map[string]string) {
	t.Helper()
	for _, e := range extensions {
		assert.NotContains(t, strings.Fields(defined[e.Name.Space]), e.Name.Local, e.Name.Space)
	}
}
