package main

import (
	"fmt"
	"net/http"
	"net/http/httptest"
	"regexp"
	"sync/atomic"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/anyfeed-go/anyfeed"
)

const podcast = `<rss xmlns:i="http://www.itunes.com/dtds/podcast-1.0.dtd" xmlns:a="http://www.w3.org/2005/Atom"><channel><title>Show</title>
	<a:link rel="self" href="https://e.example/s3cret"/><a:link rel="next" href="https://e.example/s3cret/2"/>
	<i:new-feed-url>https://f.example/s3cret</i:new-feed-url>
	<item><guid>3</guid><title>Interview soon</title><i:episodeType>trailer</i:episodeType></item>
	<item><guid>2</guid><title>Interview: Ada</title><enclosure url="https://e.example/2.mp3"/></item>
	<item><guid>1</guid><title>News</title></item></channel></rss>`

func TestFilter(t *testing.T) {
	var asked atomic.Int32
	publisher := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) {
		fmt.Fprint(w, []string{"down", podcast, podcast[:200], "down"}[asked.Add(1)-1])
	}))
	defer publisher.Close()
	s := server{match: *regexp.MustCompile("Interview")}
	s.client.AllowPrivate, s.state.URL = true, publisher.URL
	get := func(due bool, etag string) *httptest.ResponseRecorder {
		if due {
			s.state.NextPoll = time.Time{}
		}
		w, r := httptest.NewRecorder(), httptest.NewRequest(http.MethodGet, "/", nil)
		r.Header.Set("If-None-Match", etag)
		s.ServeHTTP(w, r)
		return w
	}
	assert.Equal(t, http.StatusBadGateway, get(true, "").Code)

	good := get(true, "")
	assert.NotContains(t, good.Body.String(), "s3cret")
	feed, err := anyfeed.Parse(good.Body)
	require.NoError(t, err)
	require.Len(t, feed.Items, 1)
	assert.Equal(t, []string{"2", "https://e.example/2.mp3"}, []string{feed.Items[0].ID, feed.Items[0].Enclosures[0].URL})

	for _, due := range []bool{false, true, true} {
		assert.Equal(t, http.StatusNotModified, get(due, good.Header().Get("ETag")).Code)
	}
	assert.EqualValues(t, 4, asked.Load())
}
