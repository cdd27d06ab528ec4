package fetch_test

import (
	"context"
	"fmt"
	"iter"
	"net/http"
	"slices"
	"sync"
	"testing"
	"testing/synctest"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/anyfeed-go/anyfeed/fetch"
)

// onPorts yields n states for each port, which counts as a host of its own.
func onPorts(n int, ports ...int) iter.Seq[fetch.State] {
	return func(yield func(fetch.State) bool) {
		for _, port := range ports {
			for i := range n {
				if !yield(fetch.State{URL: fmt.Sprintf("http://127.0.0.1:%d/%d", port, i)}) {
					return
				}
			}
		}
	}
}

// slowHosts takes a second for each feed, and half a minute on port 1. It notes the most requests at once.
type slowHosts struct {
	sync.Mutex
	now, most map[string]int
}

func newSlowHosts() *slowHosts { return &slowHosts{now: map[string]int{}, most: map[string]int{}} }

func (s *slowHosts) count(host string, step int) {
	s.Lock()
	defer s.Unlock()
	for _, key := range []string{host, "all"} {
		s.now[key] += step
		s.most[key] = max(s.most[key], s.now[key])
	}
}

func (s *slowHosts) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	delay := time.Second
	if r.Host == "127.0.0.1:1" {
		delay *= 30
	}
	s.count(r.Host, 1)
	select {
	case <-time.After(delay):
	case <-r.Context().Done():
	}
	s.count(r.Host, -1)
	fmt.Fprint(w, feed(episode))
}

func TestPollAllIsBoundedAndFair(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		hosts := newSlowHosts()
		client := inMemory(t, hosts)
		client.Concurrency, client.PerHost = 5, 2
		start, seen := time.Now(), map[string]time.Duration{}
		for result, err := range client.PollAll(t.Context(), onPorts(20, 1, 2, 3, 4)) {
			require.NoError(t, err)
			seen[result.Requested] = time.Since(start)
		}
		assert.Len(t, seen, 80)
		assert.Equal(t, []int{5, 2, 2}, []int{hosts.most["all"], hosts.most["127.0.0.1:1"], hosts.most["127.0.0.1:2"]})
		assert.Less(t, seen["http://127.0.0.1:4/19"], 30*time.Second, "the slow host came first, and held up nobody")
	})
}

// synctest fails the test if a goroutine is left.
func TestBreakingOutOfPollAll(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		hosts, drawn, start := newSlowHosts(), 0, time.Now()
		endless := func(yield func(fetch.State) bool) {
			for s := range onPorts(1<<30, 2) {
				if drawn++; !yield(s) {
					return
				}
			}
		}
		for _, err := range inMemory(t, hosts).PollAll(t.Context(), endless) {
			require.NoError(t, err)
			break
		}
		synctest.Wait()
		assert.Zero(t, hosts.now["all"])
		assert.Equal(t, time.Second, time.Since(start))
		assert.Less(t, drawn, 5000)
	})
}

func TestPollAllEndsWithItsContext(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		ctx, cancel := context.WithTimeout(t.Context(), 10*time.Second)
		defer cancel()
		results, failures := 0, 0
		for result, err := range inMemory(t, newSlowHosts()).PollAll(ctx, onPorts(1<<30, 1)) {
			require.ErrorIs(t, err, context.DeadlineExceeded)
			results, failures = results+1, failures+result.State.Failures
		}
		assert.Greater(t, results, 4)
		assert.Equal(t, 4, failures, "only the feeds that were asked are to blame")
	})
}

func TestPollAllLeavesAloneWhatIsNotDue(t *testing.T) {
	s := newSite(t)
	later := fetch.State{URL: s.set("/later", reply(200, feed(""))), NextPoll: time.Now().Add(time.Hour)}
	states := []fetch.State{later, {URL: s.set("/due", reply(200, feed("")))}, {URL: "no URL"}}
	got := map[string]bool{}
	for result, err := range local().PollAll(t.Context(), slices.Values(states)) {
		got[result.Requested] = err == nil
	}
	assert.Equal(t, map[string]bool{s.URL + "/due": true, "no URL": false}, got)

	result, err := local().Poll(t.Context(), later)
	require.NoError(t, err)
	assert.NotNil(t, result.Feed, "Poll always asks")
}
