package fetch_test

import (
	"encoding/json"
	"slices"
	"testing"
	"testing/synctest"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/anyfeed-go/anyfeed/fetch"
)

func TestStoredRestsOutlastTheClient(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		poll := func(client *fetch.Client) (last error) {
			for _, err := range client.PollAll(t.Context(), slices.Values([]fetch.State{{URL: "http://127.0.0.1/feed"}})) {
				last = err
			}
			return last
		}
		first := inMemory(t, reply(429, "", "Retry-After", "3600"))
		first.Rests = new(fetch.Rests)
		require.Error(t, poll(first))
		stored, err := json.Marshal(first.Rests)
		require.NoError(t, err)
		assert.Contains(t, string(stored), `{"127.0.0.1:80":{"until":"`)

		second := inMemory(t, reply(200, feed(oneItem)))
		require.NoError(t, json.Unmarshal(stored, &second.Rests))
		require.ErrorIs(t, poll(second), fetch.ErrDeferred)
		advance(time.Hour)
		require.NoError(t, poll(second))
		stored, err = json.Marshal(second.Rests)
		require.NoError(t, err)
		assert.Equal(t, "{}", string(stored))
	})
}

func TestErrorsHideATokenInThePath(t *testing.T) {
	site := newSite(t)
	_, err := local().Get(t.Context(), site.set("/feeds/x7Kq2mPz9LwR4tYb8NcV", reply(403, "")))
	assert.EqualError(t, err, site.URL+"/feeds/x7Kq…: HTTP 403 Forbidden")
}
