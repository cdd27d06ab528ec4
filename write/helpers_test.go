package write_test

import (
	"bytes"
	"encoding/json"
	"fmt"
	"io"
	"maps"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/anyfeed-go/anyfeed"
	"github.com/anyfeed-go/anyfeed/write"
)

var writers = map[anyfeed.Format]func(io.Writer, *anyfeed.Feed) error{
	anyfeed.FormatRSS: write.RSS, anyfeed.FormatAtom: write.Atom, anyfeed.FormatJSON: write.JSON,
}

func parse(t testing.TB, document string) *anyfeed.Feed {
	t.Helper()
	feed, err := anyfeed.Parse(strings.NewReader(document))
	require.NoError(t, err, document)
	return feed
}

// written also sees to it that the output is valid, and that the feed is left as it was.
func written(t testing.TB, feed *anyfeed.Feed, format anyfeed.Format) string {
	t.Helper()
	before, _ := json.Marshal(feed)
	var out strings.Builder
	require.NoError(t, writers[format](&out, feed))
	after, _ := json.Marshal(feed)
	require.True(t, bytes.Equal(before, after), "writing changed the feed")
	require.Empty(t, faults(out.String(), format, feed.Format == format), "%.3000s", out.String())
	return out.String()
}

func again(t testing.TB, feed *anyfeed.Feed, format anyfeed.Format) *anyfeed.Feed {
	t.Helper()
	return parse(t, written(t, feed, format))
}

// difference is a place in the JSON form, such as ".items[0].title", with its two values.
type difference struct {
	path      string
	want, got any
}

func (d difference) String() string {
	return fmt.Sprintf("%s: want %.200v, got %.200v", d.path, d.want, d.got)
}

func differences(t testing.TB, want, got *anyfeed.Feed) []difference {
	t.Helper()
	tree := func(feed anyfeed.Feed) (tree any) {
		feed.Version, feed.Warnings, feed.Truncated, feed.Stopped = "", nil, false, false // these describe a reading
		data, err := json.Marshal(feed)
		require.NoError(t, err)
		require.NoError(t, json.Unmarshal(data, &tree))
		return tree
	}
	return compare(nil, "", tree(*want), tree(*got))
}

func compare(found []difference, path string, want, got any) []difference {
	wantObject, isObject := want.(map[string]any)
	wantList, isList := want.([]any)
	gotObject, _ := got.(map[string]any)
	gotList, _ := got.([]any)
	switch {
	case isObject || want == nil && gotObject != nil:
		keys := slices.Concat(slices.Collect(maps.Keys(wantObject)), slices.Collect(maps.Keys(gotObject)))
		slices.Sort(keys)
		for _, key := range slices.Compact(keys) {
			found = compare(found, path+"."+key, wantObject[key], gotObject[key])
		}
	case isList && len(wantList) == len(gotList):
		for i := range wantList {
			found = compare(found, fmt.Sprintf("%s[%d]", path, i), wantList[i], gotList[i])
		}
	case isList || want != got:
		found = append(found, difference{path, want, got})
	}
	return found
}
