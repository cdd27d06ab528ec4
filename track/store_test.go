package track_test

import (
	"bytes"
	"encoding/base64"
	"encoding/binary"
	"encoding/json"
	"hash/crc32"
	"os"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/anyfeed-go/anyfeed"
	"github.com/anyfeed-go/anyfeed/track"
)

// sampleItems use every fact and each step of its recipe. The stored samples were made from them, so they must not change.
func sampleItems(idPrefix string) []*item {
	items := []*item{
		episode(5, func(it *item) {
			it.Title, it.Season, it.Episode = "Ça va? C++ 1.2 – “Привет”、世界", 2, 5
			it.Content = anyfeed.HTML("<style>p{}</style><p>It’s&nbsp;&lt;new&gt;<!-- x --> " + strings.Repeat("and long, ", 30))
			it.Link = "HTTPS://jo@Show.example/Five/?utm_medium=rss&page=2#notes"
		}, mediaAt("https://count.example/redirect.mp3/cdn.example/a%20b/5.mp3?token=abc&quality=high")),
		episode(4),
		episode(3, func(it *item) { it.ID = "ep4" }),
		{ID: "anyfeed:0123", Title: "…", Link: "https://show.example"},
		episode(1),
	}
	for _, it := range items {
		it.ID = idPrefix + it.ID
	}
	return items
}

func sampleHistory(idPrefix string) (h track.History) {
	items := sampleItems(idPrefix)
	h.Update(feedOf(items...))
	second := feedOf(items[0], items[2], items[3])
	second.Digests = []anyfeed.ItemDigest{{Digest: 0x0123456789ABCDEF, ID: items[0].ID}, {}, {Digest: 1, ID: items[3].ID}}
	h.Update(second)
	return h
}

// TestStoredSamples guards what users have stored. If it fails, mend the code and never the samples.
func TestStoredSamples(t *testing.T) {
	for file, idPrefix := range map[string]string{"v1.json": "", "v1-deflated.json": strings.Repeat("long/", 60)} {
		data, err := os.ReadFile("testdata/" + file)
		require.NoError(t, err)
		var h track.History
		require.NoError(t, json.Unmarshal(data, &h))
		assert.Equal(t, sampleHistory(idPrefix), h, "the same polls give the same keys and hashes")
		assert.Equal(t, "back "+idPrefix+"ep4", news(update(t, &h, feedOf(sampleItems(idPrefix)...))))
	}
}

func TestSize(t *testing.T) {
	names, feeds := recordedFeeds(t, new(track.History).SkipUnchanged()) // for the digests
	size, items, most := 0, 0, 0
	for f, feed := range feeds {
		var h track.History
		h.Update(feed)
		stored := len(marshal(t, h))
		size, items = size+stored, items+len(feed.Items)
		if len(feed.Items) > 1 {
			most = max(most, stored/len(feed.Items))
			assert.LessOrEqual(t, stored, 250*len(feed.Items), names[f])
		} else if len(feed.Items) == 1 && stored > 250 {
			t.Logf("%s: %d bytes for its one item, whose ID has %d", names[f], stored, len(feed.Items[0].ID))
		}
	}
	t.Logf("%d bytes an item, and at most %d", size/items, most)
}

func TestDamageIsAnError(t *testing.T) {
	h := sampleHistory("")
	good := marshal(t, h)
	damaged := []string{`null`, `{}`, `[]`, `""`, `0`, `"track1:"`, `"track1:AAAAAA"`, strings.Replace(string(good), "track1", "track2", 1)}
	for i := 1; i < len(good)-1; i++ {
		flipped := bytes.Clone(good)
		flipped[i] ^= 2
		damaged = append(damaged, string(good[:i])+`"`, string(good[:i])+string(good[i+1:]), string(flipped))
	}
	for _, data := range damaged {
		require.ErrorIs(t, h.UnmarshalJSON([]byte(data)), track.ErrDamaged, data)
		require.Error(t, json.Unmarshal([]byte(data), &h), data)
	}
	assert.Equal(t, good, marshal(t, h), "an error leaves the history as it was")
}

func TestJSON(t *testing.T) {
	type subscription struct{ Empty, Full track.History }
	want := subscription{Full: sampleHistory("")}
	data, err := json.MarshalIndent(map[string]subscription{"show": want}, "", " ")
	require.NoError(t, err)
	var got map[string]subscription
	require.NoError(t, json.Unmarshal(bytes.ReplaceAll(data, []byte("1:"), []byte(`\u0031:`)), &got))
	assert.Equal(t, want.Full, got["show"].Full)
	empty := got["show"].Empty
	assert.Equal(t, "new ep1", news(empty.Update(show(1))))
}

// FuzzUnmarshal gives its input a right checksum, to get past that.
func FuzzUnmarshal(f *testing.F) {
	for _, h := range []track.History{{}, sampleHistory(""), sampleHistory(strings.Repeat("long/", 60))} {
		text, err := h.MarshalText()
		require.NoError(f, err)
		content, err := base64.RawURLEncoding.DecodeString(strings.TrimPrefix(string(text), "track1:"))
		require.NoError(f, err)
		f.Add(content[:len(content)-crc32.Size])
	}
	f.Fuzz(func(t *testing.T, content []byte) {
		content = binary.LittleEndian.AppendUint32(bytes.Clone(content), crc32.Checksum(content, crc32.MakeTable(crc32.Castagnoli)))
		var h, again track.History
		if err := h.UnmarshalText(base64.RawURLEncoding.AppendEncode([]byte("track1:"), content)); err != nil {
			require.ErrorIs(t, err, track.ErrDamaged)
			return
		}
		h.Update(show(6, 4, 3))
		require.NoError(t, json.Unmarshal(marshal(t, h), &again))
		assert.Equal(t, h, again)
	})
}
