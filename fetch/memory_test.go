package fetch_test

import (
	"net/http"
	"strings"
	"sync/atomic"
	"testing"
	"testing/synctest"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

// swelling is a feed of a few hundred kilobytes that takes this many mebibytes, a quarter for each item.
func swelling(mebibytes int) string {
	return `<feed xmlns="http://www.w3.org/2005/Atom" xml:base="https://e.example/` + strings.Repeat("x", 256<<10) + `/">` +
		strings.Repeat(`<entry><id>1</id><link href="a"/></entry>`, 4*mebibytes) + "</feed>"
}

func TestThePollsOfAPollAllShareTheirMemory(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		const size, feeds = 48, 12
		client := inMemory(t, reply(200, swelling(size)))
		var held atomic.Int64 // items
		for result, err := range client.PollAll(t.Context(), onPorts(feeds/3, 2, 3, 4), whileParsing(func() { held.Add(1) })) {
			require.NoError(t, err, "the wait for memory is no part of the timeout")
			require.Len(t, result.Feed.Items, 4*size)
			advance(time.Hour) // the others go as far as they may
			assert.LessOrEqual(t, held.Load()/4, int64(feeds*4+128+size), "MiB: each one's own, the common store, and the largest")
			held.Add(-4 * size)
		}
		assert.Zero(t, held.Load())
	})
}

// synctest fails the test if a parse is left waiting for memory.
func TestSmallFeedsPassThoseThatWaitForMemory(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		start, stalled := time.Now(), strings.TrimSuffix(swelling(80), "</feed>")
		client := inMemory(t, http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
			if r.Host == "127.0.0.1:3" {
				advance(time.Second)
				reply(200, feed(oneItem))(w, r)
				return
			}
			reply(200, stalled)(w, r)
			w.(http.Flusher).Flush()
			<-r.Context().Done()
		}))
		for _, err := range client.PollAll(t.Context(), onPorts(4, 2, 3)) {
			require.NoError(t, err)
			break
		}
		assert.Equal(t, time.Second, time.Since(start))
	})
}
