package fetch_test

import (
	"context"
	"fmt"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/anyfeed-go/anyfeed"
	"github.com/anyfeed-go/anyfeed/episode"
	"github.com/anyfeed-go/anyfeed/fetch"
)

func itemWith(t *testing.T, s *site, tags string) *anyfeed.Item {
	t.Helper()
	parsed, err := anyfeed.Parse(strings.NewReader(feed("<item><title>One</title>"+tags+"</item>")), anyfeed.WithBaseURL(s.URL))
	require.NoError(t, err)
	return parsed.Items[0]
}

const (
	chaptersInFile  = `<podcast:chapters url="/chapters" type="application/json+chapters"/>`
	chaptersInFeed  = `<chapters xmlns="http://podlove.org/simple-chapters"><chapter start="0" title="Feed"/></chapters>`
	chaptersInNotes = `<description><![CDATA[<p>00:00 Notes</p><p>05:10 The ovens</p><p>21:45 Listener mail</p>]]></description>`
)

func TestChaptersComeFromTheBestSource(t *testing.T) {
	s := newSite(t)
	first := func(tags string) string {
		chapters, err := local().Chapters(t.Context(), itemWith(t, s, tags))
		require.NoError(t, err)
		require.NotEmpty(t, chapters)
		return chapters[0].Title + " " + strings.TrimPrefix(chapters[0].Image, s.URL)
	}
	s.set("/chapters", redirect(302, s.set("/files/1", reply(200, zipped(`{"chapters":[{"startTime":0,"title":"Café","img":"a.png"}]}`),
		"Content-Encoding", "gzip", "Content-Type", "text/plain; charset=latin1"))))
	assert.Equal(t, "Café /files/a.png", first(chaptersInNotes+chaptersInFeed+chaptersInFile))
	assert.Equal(t, "Feed ", first(chaptersInNotes+chaptersInFeed))
	assert.Equal(t, "Notes ", first(chaptersInNotes))

	s.set("/chapters", reply(404, ""))
	assert.Equal(t, "Feed ", first(chaptersInFeed+chaptersInFile))
	s.set("/chapters", reply(200, `{"chapters":[]}`))
	assert.Equal(t, "Notes ", first(chaptersInNotes+chaptersInFile))

	chapters, err := local().Chapters(t.Context(), itemWith(t, s, ""))
	require.NoError(t, err)
	assert.Nil(t, chapters)
}

func TestChaptersThatCannotBeHad(t *testing.T) {
	s := newSite(t)
	s.set("/chapters", reply(200, "<html><body></body></html>"))
	_, err := local().Chapters(t.Context(), itemWith(t, s, chaptersInFile))
	require.ErrorIs(t, err, episode.ErrNotChapters)
	_, err = new(fetch.Client).Chapters(t.Context(), itemWith(t, s, chaptersInFile))
	require.ErrorIs(t, err, fetch.ErrRefusedAddress)

	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	_, err = local().Chapters(ctx, itemWith(t, s, chaptersInFile+chaptersInFeed))
	require.ErrorIs(t, err, context.Canceled)
	_, err = (&fetch.Client{UserAgent: "\n"}).Chapters(t.Context(), itemWith(t, s, chaptersInFile+chaptersInFeed))
	require.ErrorIs(t, err, fetch.ErrBadSetting)
}

func TestTheBestTranscriptThatCanBeRead(t *testing.T) {
	s := newSite(t)
	item := itemWith(t, s, `<podcast:transcript url="/html" type="text/html" language="en"/><podcast:transcript url="/de" type="text/vtt" language="de"/>
		<podcast:transcript url="/srt" type="application/x-subrip" language="en"/><podcast:transcript url="/vtt" type="text/vtt" language="EN"/>`)
	_, err := local().Transcript(t.Context(), item)
	require.ErrorContains(t, err, "/vtt: HTTP 404")

	for _, path := range []string{"/de", "/html", "/srt", "/vtt"} { // each is better than the last
		s.set(path, reply(200, "WEBVTT\n\n00:01.000 --> 00:02.000\n<v Ada>From "+path))
		cues, err := local().Transcript(t.Context(), item)
		require.NoError(t, err)
		assert.Equal(t, []episode.Cue{{Start: anyfeed.Duration(time.Second), End: anyfeed.Duration(2 * time.Second), Speaker: "Ada", Text: "From " + path}}, cues)
	}
	_, err = new(fetch.Client).Transcript(t.Context(), item)
	require.ErrorIs(t, err, fetch.ErrRefusedAddress)

	cues, err := local().Transcript(t.Context(), itemWith(t, s, ""))
	require.NoError(t, err)
	assert.Nil(t, cues)
}

func TestTranscriptsHaveLimits(t *testing.T) {
	s := newSite(t)
	s.set("/0", reply(200, zipped("WEBVTT\n")+strings.Repeat(zipped(strings.Repeat(" ", 1<<20)), 1+episode.MaxBytes>>20)))
	var tags strings.Builder
	for i := range 100 {
		fmt.Fprintf(&tags, `<podcast:transcript url="/%d" type="text/vtt"/>`, i/2)
	}
	_, err := local().Transcript(t.Context(), itemWith(t, s, tags.String()))
	require.ErrorIs(t, err, anyfeed.ErrLimit)
	assert.EqualValues(t, 4, s.asked.Load())
}
