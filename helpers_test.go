package anyfeed_test

import (
	"encoding/json"
	"flag"
	"os"
	"path/filepath"
	"reflect"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"github.com/anyfeed-go/anyfeed"
)

var update = flag.Bool("update", false, "rewrite the golden files")

const (
	channelStart = `<rss version="2.0" xmlns:itunes="http://www.itunes.com/dtds/podcast-1.0.dtd"
		xmlns:media="http://search.yahoo.com/mrss/" xmlns:podcast="https://podcastindex.org/namespace/1.0"
		xmlns:atom="http://www.w3.org/2005/Atom" xmlns:x="urn:x"><channel><title>Show</title>`
	channelEnd = `</channel></rss>`
	atomStart  = `<feed xmlns="http://www.w3.org/2005/Atom"><title>Log</title>`
	jsonStart  = `{"version":"https://jsonfeed.org/version/1.1","title":"Diary",`
)

func rss(channel string) string { return channelStart + channel + channelEnd }

func parse(t *testing.T, document string, opts ...anyfeed.Option) *anyfeed.Feed {
	t.Helper()
	feed, err := anyfeed.Parse(strings.NewReader(document), opts...)
	require.NoError(t, err)
	return feed
}

// parseItem reads a channel whose one item has this content.
func parseItem(t *testing.T, content string, opts ...anyfeed.Option) (*anyfeed.Item, []anyfeed.WarningCode) {
	t.Helper()
	feed := parse(t, rss("<item>"+content+"</item>"), opts...)
	require.Len(t, feed.Items, 1)
	return feed.Items[0], codes(feed)
}

func codes(feed *anyfeed.Feed) (list []anyfeed.WarningCode) {
	for _, w := range feed.Warnings {
		list = append(list, w.Code)
	}
	return list
}

func titles(feed *anyfeed.Feed) (list []string) {
	for _, item := range feed.Items {
		list = append(list, item.Title)
	}
	return list
}

func readFile(tb testing.TB, path string) string {
	tb.Helper()
	data, err := os.ReadFile(path)
	require.NoError(tb, err)
	return string(data)
}

func glob(tb testing.TB, patterns ...string) (paths []string) {
	tb.Helper()
	for _, pattern := range patterns {
		found, err := filepath.Glob(pattern)
		require.NoError(tb, err)
		require.NotEmpty(tb, found, pattern)
		paths = append(paths, found...)
	}
	return paths
}

// sampleFeeds are the clean feeds in the shapes of the big hosts.
func sampleFeeds(tb testing.TB) []string {
	tb.Helper()
	return glob(tb, "testdata/feeds/*.xml", "testdata/feeds/*.feed.json")
}

func requireGolden(t *testing.T, path, got string) {
	t.Helper()
	if *update {
		require.NoError(t, os.MkdirAll(filepath.Dir(path), 0o755))
		require.NoError(t, os.WriteFile(path, []byte(got), 0o644))
	}
	require.Equal(t, readFile(t, path), got, "if the change is right, run go test . -update")
}

func requireRoundTrip(t *testing.T, feed *anyfeed.Feed) []byte {
	t.Helper()
	data, err := json.Marshal(feed)
	require.NoError(t, err)
	var back *anyfeed.Feed
	require.NoError(t, json.Unmarshal(data, &back))
	if !reflect.DeepEqual(feed, back) {
		require.Equal(t, feed, back)
	}
	return data
}

func at(text string) time.Time {
	t, err := time.Parse(time.RFC3339, text)
	if err != nil {
		panic(err)
	}
	return t
}

func secs(s float64) anyfeed.Duration { return anyfeed.Duration(s * float64(time.Second)) }

func some[T bool | int | float64](v T) anyfeed.Optional[T] {
	return anyfeed.Optional[T]{Value: v, Set: true}
}
