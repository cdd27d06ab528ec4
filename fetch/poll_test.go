package fetch_test

import (
	"context"
	"encoding/json"
	"fmt"
	"net/http"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/anyfeed-go/anyfeed"
	"github.com/anyfeed-go/anyfeed/fetch"
)

const lastModified = "Tue, 05 Mar 2024 09:30:00 GMT"

func TestConditionalRequests(t *testing.T) {
	s := newSite(t)
	url := s.set("/feed", reply(200, feed(oneItem), "ETag", `W/"1"`, "Last-Modified", lastModified))
	first, err := local().Poll(t.Context(), fetch.State{URL: url})
	require.NoError(t, err)
	assert.Equal(t, s.URL+"/one.mp3", first.Feed.Items[0].Enclosures[0].URL)
	assert.Contains(t, s.header(t, "/feed").Get("User-Agent"), "anyfeed/")
	assert.Contains(t, s.header(t, "/feed").Get("Accept"), "application/rss+xml")

	s.set("/feed", reply(304, "", "ETag", `W/"2"`))
	second, err := local().Poll(t.Context(), first.State)
	require.NoError(t, err)
	assert.Equal(t, `W/"1"`, s.header(t, "/feed").Get("If-None-Match"))
	assert.Equal(t, lastModified, s.header(t, "/feed").Get("If-Modified-Since"))
	assert.True(t, second.NotModified)
	assert.Nil(t, second.Feed)
	assert.Equal(t, [2]string{`W/"2"`, lastModified}, [2]string{second.State.ETag, second.State.LastModified})

	s.set("/feed", reply(200, feed(oneItem+oneItem)))
	third, err := local().Poll(t.Context(), second.State)
	require.NoError(t, err)
	assert.Empty(t, third.State.ETag+third.State.LastModified)
}

func TestABadDownloadKeepsTheOldValidators(t *testing.T) {
	half := strings.TrimSuffix(feed(oneItem), "</channel></rss>")
	for name, c := range map[string]struct {
		handler http.HandlerFunc
		isError bool
	}{
		"cut off":        {reply(200, half, "ETag", "new"), false},
		"short":          {reply(200, half, "ETag", "new", "Content-Length", "9999"), true},
		"HTML with 200":  {reply(200, "<html>Oops</html>", "ETag", "new"), true},
		"cut gzip":       {reply(200, zipped(feed(oneItem))[:90], "ETag", "new", "Content-Encoding", "gzip"), true},
		"server's error": {reply(500, feed(oneItem), "ETag", "new"), true},
		"reset": {func(w http.ResponseWriter, r *http.Request) {
			reply(200, half, "ETag", "new")(w, r)
			w.(http.Flusher).Flush()
			panic(http.ErrAbortHandler)
		}, true},
	} {
		result, err := local().Poll(t.Context(), fetch.State{URL: newSite(t).set("/feed", c.handler), ETag: "old"})
		assert.Equal(t, c.isError, err != nil, "%s: %v", name, err)
		assert.True(t, c.isError && result.Feed == nil || result.Feed.Truncated, name)
		assert.Equal(t, "old", result.State.ETag, name)
		assert.Equal(t, 1, result.State.Failures, name)
	}
}

func TestOnlyLeadingPermanentRedirectsMoveAFeed(t *testing.T) {
	for _, c := range []struct {
		first, second, last int
		want                string
	}{
		{301, 308, 200, "/c"}, {301, 302, 200, "/b"}, {307, 301, 200, "/a"}, {303, 302, 200, "/a"}, {308, 301, 304, "/a"}, {301, 301, 404, "/a"},
	} {
		s := newSite(t)
		url := s.set("/a", redirect(c.first, "b"))
		s.set("/b", redirect(c.second, s.URL+"/c"))
		s.set("/c", reply(c.last, feed(`<itunes:new-feed-url>`+s.URL+`/d</itunes:new-feed-url>`)))
		result, err := local().Poll(t.Context(), fetch.State{URL: url, ETag: "1"})
		assert.Equal(t, c.last != 200, err != nil, c)
		assert.Equal(t, url, result.Requested)
		assert.Equal(t, s.URL+c.want, result.State.URL, c)
		if c.last == 200 {
			assert.Equal(t, s.URL+"/d", result.Feed.ITunes.NewFeedURL)
		}
	}
}

func TestErrorsCanBeToldApartAndKeepSecrets(t *testing.T) {
	s := newSite(t)
	bomb := zipped(feed(strings.Repeat(" ", 4<<20)))
	for path, c := range map[string]struct {
		handler http.HandlerFunc
		want    error
	}{
		"/gone":   {reply(410, ""), fetch.ErrGone},
		"/page":   {reply(200, "<!DOCTYPE html><html></html>"), anyfeed.ErrNotFeed},
		"/echo":   {reply(200, "Bad token=s3cret"), anyfeed.ErrNotFeed},
		"/loop":   {redirect(302, "/loop?token=s3cret"), anyfeed.ErrLimit},
		"/bomb":   {reply(200, bomb, "Content-Encoding", "gzip"), anyfeed.ErrLimit},
		"/scheme": {redirect(302, "file:///feed?token=s3cret"), fetch.ErrBadURL},
	} {
		_, err := local().Get(t.Context(), withUser(s.set(path, c.handler))+"?token=s3cret", anyfeed.WithLimits(anyfeed.Limits{Bytes: 1 << 20}))
		require.ErrorIs(t, err, c.want, path)
		require.ErrorContains(t, err, s.URL+path)
		assert.NotContains(t, err.Error(), "s3cret")
	}
	for _, code := range []int{204, 304, 403, 503} {
		_, err := local().Get(t.Context(), s.set("/status", reply(code, "")))
		var status *fetch.StatusError
		require.ErrorAs(t, err, &status)
		assert.Equal(t, code, status.Code)
		require.NotErrorIs(t, err, fetch.ErrGone)
	}
	for _, url := range []string{"", "user:s3cret@127.0.0.1/feed", "http://user:s3cret/x@127.0.0.1/", "ftp://127.0.0.1/?s3cret", "http:///s3cret"} {
		_, err := local().Get(t.Context(), url)
		require.ErrorIs(t, err, fetch.ErrBadURL, url)
		assert.NotContains(t, err.Error(), "s3cret")
	}
}

func TestGzipAndCharset(t *testing.T) {
	for _, coding := range []string{"gzip", "X-Gzip"} {
		s := newSite(t)
		url := s.set("/feed", reply(200, zipped(feed("<item><title>Caf\xe9</title></item>")), "Content-Encoding", coding, "Content-Type", "text/xml; charset=latin1"))
		got, err := local().Get(t.Context(), url)
		require.NoError(t, err)
		assert.Equal(t, "Café", got.Items[0].Title)
		assert.Equal(t, "gzip", s.header(t, "/feed").Get("Accept-Encoding"))
	}
}

func TestURLsAsUsersPasteThem(t *testing.T) {
	s := newSite(t)
	s.set("/100% é/a/b", func(w http.ResponseWriter, r *http.Request) {
		assert.Equal(t, "/100%25%20%C3%A9/a%2Fb?q=a%20b", r.RequestURI)
		fmt.Fprint(w, feed(""))
	})
	for _, scheme := range []string{" http://", "feed://", "ITPC://", "pcast://", "feed:http://", "feed://http://"} {
		_, err := local().Get(t.Context(), scheme+strings.TrimPrefix(s.URL, "http://")+"/100% é/a%2Fb?q=a b#top\n")
		require.NoError(t, err, scheme)
	}
}

func TestStopAfterEndsTheDownload(t *testing.T) {
	url := newSite(t).set("/feed", func(w http.ResponseWriter, r *http.Request) {
		fmt.Fprint(w, "<rss><channel>"+oneItem)
		w.(http.Flusher).Flush()
		<-r.Context().Done()
	})
	got, err := local().Get(t.Context(), url, anyfeed.StopAfter(1))
	require.NoError(t, err)
	assert.True(t, got.Stopped)
}

func TestCancellingIsNoFailureOfTheFeed(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	state := fetch.State{URL: newSite(t).URL, ETag: "1"}
	result, err := local().Poll(ctx, state)
	require.ErrorIs(t, err, context.Canceled)
	assert.Equal(t, state, result.State)
}

// Users store this JSON, so it must go on opening.
func TestStoredState(t *testing.T) {
	const stored = `{"url":"https://e.example/feed","etag":"W/\"1\"","lastModified":"` + lastModified + `",
		"nextPoll":"2024-03-05T10:00:00Z","failures":2,"interval":3600,"skipHours":5,"skipDays":1}`
	var state fetch.State
	require.NoError(t, json.Unmarshal([]byte(stored), &state))
	assert.Equal(t, fetch.State{
		URL: "https://e.example/feed", ETag: `W/"1"`, LastModified: lastModified, NextPoll: time.Date(2024, 3, 5, 10, 0, 0, 0, time.UTC),
		Failures: 2, Interval: anyfeed.Duration(time.Hour), SkipHours: 5, SkipDays: 1,
	}, state)

	synctest.Test(t, func(t *testing.T) {
		advance(time.Until(state.NextPoll))
		s := new(site)
		s.set("/feed", reply(304, ""))
		client := inMemory(t, s)
		client.Transport.(*http.Transport).DialTLSContext = client.Transport.(*http.Transport).DialContext // the pipe stands in for TLS
		result := mustPoll(t, client, state)
		assert.True(t, result.NotModified)
		assert.Equal(t, `W/"1"`, s.header(t, "/feed").Get("If-None-Match"))
		assert.Equal(t, lastModified, s.header(t, "/feed").Get("If-Modified-Since"))
		assert.Equal(t, time.Hour, time.Until(result.State.NextPoll))

		advance(day) // the release may have stored validators that hide items
		s.set("/feed", reply(200, feed(oneItem)))
		assert.NotNil(t, mustPoll(t, client, result.State).Feed)
		assert.Empty(t, s.header(t, "/feed").Get("If-None-Match"))
	})

	url := newSite(t).set("/feed", reply(200, feed("<sy:updateFrequency>7</sy:updateFrequency>"+every(day, 20, 0)), "ETag", "\"\xff\"", "Last-Modified", lastModified))
	result, err := local().Poll(t.Context(), fetch.State{URL: url})
	require.NoError(t, err)
	data, err := json.Marshal(result.State)
	require.NoError(t, err)
	var back fetch.State
	require.NoError(t, json.Unmarshal(data, &back))
	assert.Equal(t, result.State, back)
}

func TestEveryFieldOfAStoredStateOpens(t *testing.T) {
	const stored = `{"key":"7","url":"https://e.example/feed","source":"0123456789abcdef","recheck":"2024-03-06T10:00:00Z",
		"frozen":true,"checksum":"fedcba9876543210","published":[1709631000,1709026200,0,0,0,0,0,0,0,0,0,0,0,0,0,0],"finished":true}`
	var state fetch.State
	require.NoError(t, json.Unmarshal([]byte(stored), &state))
	assert.Equal(t, fetch.State{
		Key: "7", URL: "https://e.example/feed", Source: "0123456789abcdef", Recheck: time.Date(2024, 3, 6, 10, 0, 0, 0, time.UTC),
		Frozen: true, Checksum: "fedcba9876543210", Published: [16]int64{1709631000, 1709026200}, Finished: true,
	}, state)
}

func TestAnEqualBodyIsNotModified(t *testing.T) {
	long := strings.Repeat(oneItem, 2000)
	for _, body := range []string{feed(long + "<docs>1</docs>"), `{"version":"https://jsonfeed.org/version/1","items":[{"id":"1"}]}`} {
		s := newSite(t)
		first := mustPoll(t, local(), fetch.State{URL: s.set("/feed", reply(200, body))})
		require.NotNil(t, first.Feed)

		s.set("/feed", reply(200, zipped(body), "Content-Encoding", "gzip", "ETag", `"new"`))
		second := mustPoll(t, local(), first.State)
		assert.True(t, second.NotModified)
		assert.Nil(t, second.Feed)
		assert.Equal(t, `"new"`, second.State.ETag)

		last := strings.LastIndexByte(body, '1')
		s.set("/feed", reply(200, body[:last]+"2"+body[last+1:], "ETag", `"new"`))
		assert.NotNil(t, mustPoll(t, local(), second.State).Feed, "one byte near the end differs")
	}
}

func TestResultTellsOfTheResponse(t *testing.T) {
	s := newSite(t)
	start := withUser(s.set("/start", redirect(302, "/feed?a=1")))
	for _, status := range []int{200, 403} {
		s.set("/feed", reply(status, feed(""), "Server", "mine"))
		result, _ := local().Poll(t.Context(), fetch.State{URL: start})
		assert.Equal(t, []any{status, s.URL + "/feed?a=1", "mine"}, []any{result.Status, result.FinalURL, result.Header.Get("Server")})
	}
	s.set("/feed", func(http.ResponseWriter, *http.Request) { panic(http.ErrAbortHandler) })
	result, err := local().Poll(t.Context(), fetch.State{URL: start})
	require.Error(t, err)
	assert.Zero(t, result.Status)
	assert.Nil(t, result.Header)
}

func TestHubAndSelfInTheLinkHeader(t *testing.T) {
	s := newSite(t)
	url := s.set("/feed", reply(200, feed(`<atom:link rel="self" href="/old"/><atom:link rel="hub" href="/hub" title="Ours"/>`),
		"Link", `</style,1.css>; rel=preload; title="a, <b>; rel=hub", </hub>;REL="hub" , <javascript:x>; rel=hub`,
		"Link", `</other>; rel=self; anchor="/elsewhere", <topic>; rel="canonical self"; rel=hub`))
	got := mustPoll(t, local(), fetch.State{URL: withUser(url)}).Feed
	var links []string
	for _, link := range got.Links {
		links = append(links, link.Rel+" "+strings.TrimPrefix(link.URL, s.URL)+" "+link.Title)
	}
	assert.Equal(t, []string{"hub /hub Ours", "self /topic ", "self /old "}, links)
	assert.Equal(t, s.URL+"/topic", got.FeedURL)
}
