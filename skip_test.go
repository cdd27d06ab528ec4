package anyfeed_test

import (
	"hash/crc32"
	"reflect"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/anyfeed-go/anyfeed"
	"github.com/anyfeed-go/anyfeed/internal/corpus/corpustest"
)

// cache holds the items that were built, by digest.
type cache map[uint64]*anyfeed.Item

// read parses with SkipKnown, and puts the skipped items back from the cache.
func (c cache) read(document string, opts ...anyfeed.Option) (items []*anyfeed.Item, skipped int, _ error) {
	feed, err := anyfeed.Parse(strings.NewReader(document), append(opts, anyfeed.SkipKnown(func(digest uint64) bool { return c[digest] != nil }))...)
	if err != nil {
		return nil, 0, err
	}
	for i, d := range feed.Digests {
		if d.Skipped {
			items, skipped = append(items, c[d.Digest]), skipped+1
		} else if items = append(items, feed.Items[i-skipped]); d.Digest != 0 {
			c[d.Digest] = items[i]
		}
	}
	return items, skipped, nil
}

func TestRecordedItemsAreSkippedOnASecondReading(t *testing.T) {
	all, skipped := 0, 0
	for name, data := range corpustest.All(t, ".") {
		c, base := cache{}, anyfeed.WithBaseURL("https://e.example/feed")
		first, _, err := c.read(string(data), base)
		require.NoError(t, err)
		second, n, err := c.read(string(data), base)
		require.NoError(t, err)
		require.True(t, reflect.DeepEqual(first, second), name)
		all, skipped = all+len(first), skipped+n
	}
	assert.Greater(t, skipped, all*98/100)
}

// Whatever happens to a document, an item that is skipped must be the one that would have been built.
func TestSkippingChangesNoItem(t *testing.T) {
	c, skipped := cache{}, 0
	for _, document := range mutants(t, 8) {
		got, n, err := c.read(document)
		if err != nil {
			continue
		}
		want := parse(t, document).Items
		require.Len(t, got, len(want), document)
		for i := range want {
			// What an item inherits may stand after it, where no digest covers it.
			a, b := *want[i], *got[i]
			a.Explicit, a.Authors, a.BaseURL, b.Explicit, b.Authors, b.BaseURL = false, nil, "", false, nil, ""
			require.True(t, reflect.DeepEqual(a, b), "item %d of %s", i, document)
		}
		skipped += n
	}
	assert.Greater(t, skipped, 500)
}

func TestADigestCoversWhatBearsOnTheItem(t *testing.T) {
	const document = `<!DOCTYPE rss [<!ENTITY e "v1">]><!-- c1 --><rss xmlns:a="urn:n1" xml:lang="l1"><channel><title>t1</title><link>https://s1.example/</link>
		<atom:link rel="self" href="https://f1.example/"/><atom:link rel="next" href="?p1"/><itunes:explicit>no</itunes:explicit><language>g1</language>
		<item><link>a</link><title>i1</title></item></channel></rss>`
	for change, isSkipped := range map[[2]string]bool{
		{"v1", "v2"}: false, {"n1", "n2"}: false, {"l1", "l2"}: false, {"s1", "s2"}: false, {"f1", "f2"}: false, {">no<", ">yes<"}: false,
		{"g1", "g2"}: false, {"i1", "i2"}: false, {"c1", "c2"}: true, {"t1", "t2"}: true, {"p1", "p2"}: true,
	} {
		c := cache{}
		_, _, err := c.read(document)
		require.NoError(t, err)
		_, skipped, _ := c.read(strings.Replace(document, change[0], change[1], 1))
		assert.Equal(t, isSkipped, skipped == 1, change)
		_, skipped, _ = c.read(document, anyfeed.WithBaseURL("https://other.example/"))
		assert.Zero(t, skipped)
	}
}

func TestSomeItemsAreAlwaysBuilt(t *testing.T) {
	for item, isSkipped := range map[string]bool{
		"<item><title>A & B</title><!-- <b> --></item>": true, "<item><link>a</link></item>": false, "<item><pubDate>3/4/2024</pubDate></item>": false,
		"<item><pubDate>3/24/2024</pubDate></item>": false, "<item><title>A</title>": false, "<item><title>a <?p b</title></item>": false,
		"<item><title>A</title></item><guid>1</guid></item>": false, nextItem: false,
	} {
		c := cache{}
		_, _, err := c.read(rss(nextItem + item))
		require.NoError(t, err)
		items, skipped, _ := c.read(rss(nextItem + item))
		assert.Len(t, items, 2)
		assert.Equal(t, isSkipped, skipped == 2, item)
	}
}

func TestSkippedItemsCount(t *testing.T) {
	for _, document := range []string{
		rss("<item><title>A\x01</title></item><item><title>B</title><pubDate>soon</pubDate></item><item><title>C</title></item>"),
		jsonStart + `"items":[{"title":"A` + "\x01" + `"},{"title":"B","date_published":"soon"},{"title":"C"}]}`,
	} {
		first := parse(t, document, anyfeed.SkipKnown(func(uint64) bool { return false })).Digests[0].Digest
		skipFirst := anyfeed.SkipKnown(func(digest uint64) bool { return digest == first })
		feed := parse(t, document, skipFirst, anyfeed.StopAfter(2))
		assert.Equal(t, []string{"B"}, titles(feed))
		assert.Equal(t, feed.Items[0].ID, feed.Digests[1].ID)
		require.Len(t, feed.Warnings, 1)
		assert.Equal(t, 1, feed.Warnings[0].Item)
		requireRoundTrip(t, feed)
		_, err := anyfeed.Parse(strings.NewReader(document), skipFirst, anyfeed.WithLimits(anyfeed.Limits{Items: 2}))
		require.ErrorIs(t, err, anyfeed.ErrLimit)
	}
}

// Programs store digests. With another recipe, or on another machine, every item would be built once more.
func TestDigestsAreFixed(t *testing.T) {
	feed := parse(t, "<rss><channel><item><title>A</title></item></channel></rss>", anyfeed.SkipKnown(func(uint64) bool { return false }))
	table := crc32.MakeTable(crc32.Castagnoli)
	high, low := crc32.Checksum([]byte("<r"+"<cha"+"<item><title>A"), table), crc32.Checksum([]byte("ss>"+"nnel>"+"</title></item>"), table)
	assert.Equal(t, uint64(high)<<32|uint64(low), feed.Digests[0].Digest)
}
