package fetch_test

import (
	"context"
	"fmt"
	"net/http"
	"testing"
	"testing/synctest"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/anyfeed-go/anyfeed/fetch"
)

// No name is looked up for this: inMemory dials a pipe.
const anyURL = "http://127.0.0.1/feed"

// Under synctest it is Saturday, 1 January 2000, 00:00 UTC.
func TestNextPoll(t *testing.T) {
	const floor, ceiling = 15 * time.Minute, 24 * time.Hour
	ok := func(channel string, header ...string) http.HandlerFunc { return reply(200, feed(channel), header...) }
	everyHour := ""
	for hour := range 24 {
		everyHour += fmt.Sprintf("<hour>%d</hour>", hour)
	}
	for name, c := range map[string]struct {
		handler http.HandlerFunc
		want    time.Duration
	}{
		"nothing":          {ok(""), floor},
		"max-age":          {ok("", "Cache-Control", "public", "Cache-Control", `Max-Age="7200"`, "Age", "600"), 110 * time.Minute},
		"short max-age":    {ok("", "Cache-Control", "max-age=1", "Expires", "Sat, 01 Jan 2000 05:00:00 GMT"), floor},
		"huge max-age":     {ok("", "Cache-Control", "max-age=99999999999999999999"), ceiling},
		"no-cache":         {ok("", "Cache-Control", "max-age=7200, no-cache"), floor},
		"Expires":          {ok("", "Date", "Tue, 05 Mar 2024 09:00:00 GMT", "Expires", "Tue, 05 Mar 2024 12:00:00 GMT"), 3 * time.Hour},
		"invalid Expires":  {ok("", "Expires", "0"), floor},
		"ttl":              {ok("<ttl>120</ttl>", "Cache-Control", "max-age=3600"), 2 * time.Hour},
		"syndication":      {ok("<sy:updatePeriod>daily</sy:updatePeriod><sy:updateFrequency>4</sy:updateFrequency>"), 6 * time.Hour},
		"skipHours":        {ok("<skipHours><hour>24</hour><hour>1</hour></skipHours>"), 2 * time.Hour},
		"skipDays":         {ok("<skipDays><day>Saturday</day></skipDays>"), 24 * time.Hour},
		"a long weekend":   {ok("<skipDays><day>Saturday</day><day>Sunday</day></skipDays>"), ceiling},
		"every hour":       {ok("<skipHours>" + everyHour + "</skipHours>"), floor},
		"Retry-After":      {reply(429, "", "Retry-After", "7200"), 2 * time.Hour},
		"Retry-After date": {reply(503, "", "Retry-After", "Sat, 01 Jan 2000 04:00:00 GMT"), 4 * time.Hour},
		"days":             {reply(429, "", "Retry-After", "432000"), 5 * day},
		"huge Retry-After": {reply(503, "", "Retry-After", "9999999999"), 14 * day},
		"not a refusal":    {ok("", "Retry-After", "432000"), ceiling},
		"complete":         {ok("<itunes:complete>Yes</itunes:complete>" + every(time.Hour, 5, 0)), ceiling},
		"complete in 2.0":  {ok(`<podcast:updateFrequency complete="true"/>`), ceiling},
		"expired":          {reply(200, `{"version":"https://jsonfeed.org/version/1","expired":true,"items":[]}`), ceiling},
		"gone":             {reply(410, ""), ceiling},
	} {
		synctest.Test(t, func(t *testing.T) {
			result, _ := inMemory(t, c.handler).Poll(t.Context(), fetch.State{URL: anyURL})
			assert.Equal(t, c.want, time.Until(result.State.NextPoll), name)
		})
	}
}

func TestBackOffAndRecovery(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		s := new(site)
		client, state := inMemory(t, s), fetch.State{URL: anyURL}
		client.MinInterval, client.MaxInterval = time.Minute, time.Hour
		poll := func(handler http.HandlerFunc) time.Duration {
			s.pages.Store("/feed", handler)
			result, _ := client.Poll(t.Context(), state)
			state = result.State
			return time.Until(state.NextPoll)
		}
		assert.Equal(t, 2*time.Minute, poll(reply(200, feed("<ttl>2</ttl>"), "ETag", "1")))
		poll(reply(500, ""))
		for failures := 2; failures < 100; failures++ {
			least := min(time.Minute<<min(failures-1, 10), time.Hour)
			wait := poll(reply(500, ""))
			assert.True(t, least <= wait && wait <= min(least*5/4, time.Hour), "%v after %d failures", wait, failures)
		}
		assert.Equal(t, 2*time.Minute, poll(reply(304, "")), "the ttl outlasts a 304")
		assert.Zero(t, state.Failures)
	})
}

func TestTimeoutCoversADrippingBody(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		client := inMemory(t, http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
			fmt.Fprint(w, "<rss><channel>")
			for r.Context().Err() == nil {
				fmt.Fprint(w, " ")
				w.(http.Flusher).Flush()
				select {
				case <-time.After(time.Second):
				case <-r.Context().Done():
				}
			}
		}))
		start := time.Now()
		result, err := client.Poll(t.Context(), fetch.State{URL: anyURL})
		require.ErrorIs(t, err, fetch.ErrTimeout)
		require.ErrorIs(t, err, context.DeadlineExceeded)
		assert.Equal(t, time.Minute, time.Since(start))
		assert.Equal(t, 1, result.State.Failures)
	})
}
