package fetch_test

import (
	"net/http"
	"net/url"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/anyfeed-go/anyfeed/fetch"
)

func TestCookiesLastForOneExchange(t *testing.T) {
	s := newSite(t)
	s.set("/gate", reply(302, "", "Location", "/feed", "Set-Cookie", "seen=1; Path=/"))
	start := s.set("/feed", func(w http.ResponseWriter, r *http.Request) {
		if _, err := r.Cookie("seen"); err != nil {
			redirect(301, "/gate")(w, r)
		} else {
			reply(200, feed(""))(w, r)
		}
	})
	client := local()
	client.Header = func(*url.URL) http.Header { return http.Header{"Cookie": {"mine=1"}} }
	for range 2 {
		assert.Equal(t, start, mustPoll(t, client, fetch.State{URL: start}).State.URL, "the way through the gate is no move")
	}
	assert.EqualValues(t, 6, s.asked.Load())
	assert.Equal(t, "mine=1; seen=1", s.header(t, "/feed").Get("Cookie"))
}

func TestCookiesStayWithTheirHost(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		s := new(site)
		s.set("/feed", reply(200, feed("")))
		mustPoll(t, inMemory(t, s), fetch.State{URL: s.set("/start", reply(302, "", "Location", "http://127.0.0.2/feed", "Set-Cookie", "seen=1"))})
		assert.Empty(t, s.header(t, "/feed").Get("Cookie"))
	})
}

func TestOneMoreTryAfterA406(t *testing.T) {
	s := newSite(t)
	mustPoll(t, local(), fetch.State{URL: s.set("/picky", func(w http.ResponseWriter, r *http.Request) {
		if r.Header.Get("Accept") != "*/*" {
			w.WriteHeader(http.StatusNotAcceptable)
		}
		_, _ = w.Write([]byte(feed("")))
	})})
	_, err := local().Get(t.Context(), s.set("/never", reply(406, "")))
	require.ErrorContains(t, err, "406")
	assert.EqualValues(t, 4, s.asked.Load())
}

func TestConnectionsAreReused(t *testing.T) {
	s, text := newSite(t), strings.Repeat("Moved. ", 2000)
	s.set("/feed", reply(200, zipped(feed(oneItem))+"\n", "Content-Encoding", "gzip"))
	for range 5 {
		mustPoll(t, local(), fetch.State{URL: s.set("/old", reply(302, text, "Location", "/feed"))})
		_, err := local().Get(t.Context(), s.set("/missing", reply(404, text)))
		require.Error(t, err)
	}
	assert.EqualValues(t, 1, s.connections.Load())
}

func TestARedirectsEndlessBodyIsNotWaitedFor(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		s, start := new(site), time.Now()
		s.set("/feed", reply(200, feed("")))
		mustPoll(t, inMemory(t, s), fetch.State{URL: s.set("/old", func(w http.ResponseWriter, r *http.Request) {
			redirect(302, "/feed")(w, r)
			w.(http.Flusher).Flush()
			<-r.Context().Done()
		})})
		assert.Equal(t, time.Second, time.Since(start))
	})
}
