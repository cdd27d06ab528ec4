package fetch_test

import (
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

// credulous says 304 to any conditional request.
func credulous(body string, header ...string) http.HandlerFunc {
	return func(w http.ResponseWriter, r *http.Request) {
		if r.Header.Get("If-None-Match")+r.Header.Get("If-Modified-Since") != "" {
			reply(304, "", header...)(w, r)
		} else {
			reply(200, body, header...)(w, r)
		}
	}
}

func TestValidatorsGoOnlyToTheirOwnURL(t *testing.T) {
	for _, status := range []int{301, 302} {
		s := newSite(t)
		page := func(items int) http.HandlerFunc {
			return credulous(feed(strings.Repeat(oneItem, items)), "ETag", `"1"`, "Last-Modified", lastModified)
		}
		result := mustPoll(t, local(), fetch.State{URL: s.set("/a", page(1))})

		s.set("/a", redirect(status, s.set("/b", page(2))))
		result = mustPoll(t, local(), result.State)
		require.NotNil(t, result.Feed, "the new URL never gave them")
		result = mustPoll(t, local(), result.State)
		assert.Equal(t, 304, result.Status, "now it has")

		s.set("/a", page(3))
		result.State.URL = s.URL + "/a"
		assert.NotNil(t, mustPoll(t, local(), result.State).Feed, "the redirect is gone, or the caller has changed the URL")
	}
}

func TestAMoveToACutOffFeedLeavesTheValidatorsBehind(t *testing.T) {
	s := newSite(t)
	old := fetch.State{URL: s.set("/a", redirect(301, s.set("/b", credulous("<rss><channel>"+oneItem)))), ETag: `"a"`}
	moved := mustPoll(t, local(), old).State
	assert.Equal(t, s.URL+"/b", moved.URL)
	assert.NotNil(t, mustPoll(t, local(), moved).Feed)
}

func TestAPreviewDoesNotHideTheRest(t *testing.T) {
	for _, header := range [][]string{{"ETag", `"1"`, "Last-Modified", lastModified}, nil} {
		url := newSite(t).set("/feed", credulous(feed(strings.Repeat(oneItem, 3)), header...))
		preview := mustPoll(t, local(), fetch.State{URL: url}, anyfeed.StopAfter(1))
		assert.Zero(t, preview.State.Failures)
		whole := mustPoll(t, local(), preview.State)
		require.NotNil(t, whole.Feed)
		assert.Len(t, whole.Feed.Items, 3)
	}
}

func TestFrozenValidators(t *testing.T) {
	for name, c := range map[string]struct {
		value  string
		within time.Duration
	}{"Last-Modified": {"Fri, 01 Jan 1999 00:00:00 GMT", day}, "ETag": {`"1"`, 7 * day}} {
		synctest.Test(t, func(t *testing.T) {
			s := new(site)
			client, items := inMemory(t, s), every(day, 5, 0)
			result := mustPoll(t, client, fetch.State{URL: s.set("/feed", credulous(feed(items), name, c.value))})
			publishAndWait := func(validator string) (delay time.Duration, polls int) {
				advance(time.Second)
				items = dated(time.Now()) + items
				s.set("/feed", credulous(feed(items), name, validator))
				start := time.Now()
				for result.Feed = nil; result.Feed == nil && polls < 1000; polls++ {
					advance(time.Until(result.State.NextPoll))
					result = mustPoll(t, client, result.State)
				}
				return time.Since(start), polls
			}
			delay, _ := publishAndWait(c.value)
			assert.InDelta(t, c.within+6*time.Hour, delay, float64(6*time.Hour+time.Second), name)

			_, polls := publishAndWait(c.value)
			assert.Equal(t, 1, polls, "a server that has been caught is not believed")

			publishAndWait(strings.Replace(c.value, "1", "2", 1))
			assert.Equal(t, 304, mustPoll(t, client, result.State).Status, "until its validator changes")
		})
	}
}

func TestARecheckThatFindsNothingIsNotModified(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		client, state := inMemory(t, credulous(feed(oneItem), "ETag", `"1"`)), fetch.State{URL: anyURL}
		downloads := 0
		for i := range 30 {
			result := mustPoll(t, client, state)
			assert.Equal(t, i > 0, result.NotModified)
			if state = result.State; result.Status == 200 {
				downloads++
			}
			advance(day)
		}
		assert.Equal(t, 5, downloads)

		state.Recheck = time.Now().AddDate(10, 0, 0)
		assert.Equal(t, 200, mustPoll(t, client, state).Status, "a clock that was wrong puts nothing off")
	})
}

func TestNoDateInTheFutureIsTrusted(t *testing.T) {
	s, now := newSite(t), time.Now().UTC()
	format := func(d time.Duration) string { return now.Add(d).Format(http.TimeFormat) }
	for _, header := range [][]string{
		{"Last-Modified", format(time.Hour)},
		{"Last-Modified", now.Add(time.Hour).Format(time.RFC1123Z)},
		{"Last-Modified", format(day), "Date", format(day)},
		{"Last-Modified", format(-time.Hour), "Date", format(-day)},
	} {
		assert.Empty(t, mustPoll(t, local(), fetch.State{URL: s.set("/feed", credulous(feed(""), header...))}).State.LastModified, header)
	}
	assert.NotNil(t, mustPoll(t, local(), fetch.State{URL: s.URL + "/feed", LastModified: format(day)}).Feed, "nor is one that was stored")
}

func TestA304CannotVouchForAnUnseenBody(t *testing.T) {
	url := newSite(t).set("/feed", reply(304, "", "ETag", `"2"`, "Last-Modified", time.Now().UTC().Format(http.TimeFormat)))
	state := mustPoll(t, local(), fetch.State{URL: url, ETag: `"1"`, LastModified: lastModified}).State
	assert.Equal(t, fmt.Sprint(`"1"`, lastModified), fmt.Sprint(state.ETag, state.LastModified))
}
