package episode_test

import (
	"bytes"
	"cmp"
	"io"
	"maps"
	"slices"
	"strconv"
	"strings"
	"testing"
	"testing/iotest"
	"unicode"
	"unicode/utf8"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/anyfeed-go/anyfeed"
	"github.com/anyfeed-go/anyfeed/episode"
	"github.com/anyfeed-go/anyfeed/internal/corpus"
	"github.com/anyfeed-go/anyfeed/internal/corpus/corpustest"
)

func readBoth(open func() io.Reader) (chaptersErr, transcriptErr error) {
	_, chaptersErr = episode.Chapters(open())
	_, transcriptErr = episode.Transcript(open())
	return chaptersErr, transcriptErr
}

func TestErrorsSayWhatTheFileIs(t *testing.T) {
	for file, what := range map[string]string{
		" \n": "is empty",
		"<!DOCTYPE html><html><body><h1>404</h1><p>Not found.</p></body></html>":                     "an HTML page",
		"<html><body><time>10:30</time><p>A post.</p><p>It goes on.</p><p>And on.</p></body></html>": "an HTML page",
		`<?xml version="1.0"?><Error><Code>AccessDenied</Code></Error>`:                              `the root element "Error"`,
		`<rss><channel><title>A</title></channel></rss>`:                                             "an RSS feed",
		`{"error": "expired"}`:          "JSON with no list of",
		`{"version": "1.2`:              "JSON that ends before",
		`[1, 2]`:                        "a JSON array",
		"Welcome to the show.":          `starts with "Welcome`,
		"ID3\x04\x00\xff\xfb\x90\xfe":   "binary data",
		"\xFF\xFE\x00\x00{\x00\x00\x00": "UTF-32",
	} {
		chaptersErr, transcriptErr := readBoth(func() io.Reader { return strings.NewReader(file) })
		require.ErrorIs(t, chaptersErr, episode.ErrNotChapters, file)
		require.ErrorIs(t, transcriptErr, episode.ErrNotTranscript, file)
		require.ErrorContains(t, chaptersErr, what)
		require.ErrorContains(t, transcriptErr, what)
	}
	for file, what := range map[string]string{srt: "an SRT or WebVTT transcript", sameTalk["JSON"]: "a JSON transcript", `{"chapters": [{"title": "A"}]}`: "start time"} {
		_, err := episode.Chapters(strings.NewReader(file))
		require.ErrorContains(t, err, what)
	}
	_, err := episode.Transcript(strings.NewReader(`{"chapters": [{"startTime": 0}]}`))
	assert.EqualError(t, err, "not a transcript: the input is a JSON chapters file")
}

func TestAFailedReadIsAnError(t *testing.T) {
	for _, file := range []string{srt, chaptersFile} {
		chaptersErr, transcriptErr := readBoth(func() io.Reader { return io.MultiReader(strings.NewReader(file), iotest.ErrReader(io.ErrClosedPipe)) })
		require.ErrorIs(t, chaptersErr, io.ErrClosedPipe)
		require.ErrorIs(t, transcriptErr, io.ErrClosedPipe)
	}
}

func TestLimits(t *testing.T) {
	_, err := episode.Transcript(strings.NewReader(srt + strings.Repeat("a", episode.MaxBytes)))
	require.ErrorIs(t, err, anyfeed.ErrLimit)
	_, err = episode.Chapters(strings.NewReader(`{"chapters":[` + strings.Repeat("{},", 1_000_001) + `]}`))
	require.ErrorIs(t, err, anyfeed.ErrLimit)
	_, err = episode.Chapters(strings.NewReader(`{"chapters":[{"a":` + strings.Repeat("[", 1000)))
	require.ErrorIs(t, err, anyfeed.ErrLimit)
}

func TestRecordedFiles(t *testing.T) {
	// These differ from the count in the file: words are joined, and an empty cue is left out.
	counts := map[string]int{"json/buzzsprout-how-to-start.json": 161, "json/buzzsprout-podnews-0602.json": 3, "vtt/sample-pocketcasts.vtt": 13}
	speakers := map[string]int{"srt/cause-and-effect-10.srt": 0, "vtt/descript-postgresfm.vtt": 2, "srt/virtualcoffee-1-0.srt": 8, "html/changelog-gotime-300.html": 5}
	for file, data := range corpustest.Files(t, "..", corpus.EpisodeFiles) {
		want, err := strconv.Atoi(file.Facts["count"])
		require.NoError(t, err)
		if count, ok := counts[file.Name]; ok {
			want = count
		}
		if strings.HasPrefix(file.Name, "chapters/") {
			chapters, err := episode.Chapters(bytes.NewReader(data))
			require.NoError(t, err, file.Name)
			assert.Len(t, chapters, want, file.Name)
			continue
		}
		cues, err := episode.Transcript(bytes.NewReader(data))
		if strings.HasPrefix(file.Name, "other/") {
			require.ErrorContains(t, err, "pst:transcripts")
			continue
		}
		require.NoError(t, err, file.Name)
		assert.Len(t, cues, want, file.Name)
		named := map[string]bool{}
		for _, cue := range cues {
			named[cue.Speaker] = true
			assert.NotRegexp(t, `-->|<v|&\w+;`, cue.Text, file.Name)
		}
		if count, ok := speakers[file.Name]; ok {
			delete(named, "")
			assert.Len(t, named, count, file.Name)
		}
	}
}

func TestRecordedNotes(t *testing.T) {
	found := map[string]int{}
	for name, data := range corpustest.All(t, "..") {
		feed, err := anyfeed.Parse(bytes.NewReader(data))
		require.NoError(t, err)
		for _, item := range feed.Items {
			if episode.ChaptersInNotes(item) != nil {
				found[name]++
			}
		}
	}
	// The other feeds have verses, timetables, logs and times in prose.
	assert.Equal(t, map[string]int{
		"atom/research-swtch.xml": 1, "atom/youtube-art-of-the-problem.xml": 6, "atom/youtube-investment-punk-academy.xml": 11,
		"broken/rutor-is.xml": 9, "podcast/cre-fm.xml": 4, "podcast/fanboys.xml": 10, "podcast/javascript-jabber.xml": 86,
		"podcast/nordigt.xml": 1, "podcast/raumzeit.xml": 3, "rss/404media-co.xml": 1,
	}, found)
}

func checkChapters(t *testing.T, chapters []anyfeed.Chapter) {
	t.Helper()
	require.True(t, slices.IsSortedFunc(chapters, func(a, b anyfeed.Chapter) int { return cmp.Compare(a.Start, b.Start) }))
	for _, c := range chapters {
		require.True(t, c.Start >= 0 && (c.End == 0 || c.End > c.Start) && !strings.Contains(c.Title, "\n"), "%+v", c)
	}
}

func FuzzRead(f *testing.F) {
	for _, file := range slices.Concat(slices.Collect(maps.Values(sameTalk)), typedChapters, []string{chaptersFile}) {
		f.Add(file)
	}
	f.Fuzz(func(t *testing.T, file string) {
		chapters, _ := episode.Chapters(strings.NewReader(file))
		checkChapters(t, chapters)
		checkChapters(t, episode.ChaptersInNotes(&anyfeed.Item{Content: anyfeed.HTML(file)}))
		cues, _ := episode.Transcript(strings.NewReader(file))
		for _, c := range cues {
			text := c.Speaker + c.Text
			require.True(t, c.Start >= 0 && (c.End == 0 || c.End >= c.Start) && c.Text != "" &&
				utf8.ValidString(text) && !strings.ContainsFunc(text, unicode.IsControl), "%#v", c)
		}
	})
}
