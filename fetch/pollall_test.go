package fetch_test

import (
	"context"
	"errors"
	"fmt"
	"iter"
	"net/http"
	"runtime"
	"slices"
	"strconv"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"testing/synctest"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/anyfeed-go/anyfeed"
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
	fmt.Fprint(w, feed(oneItem))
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

// toPort2 redirects the requests to all other ports there.
func toPort2(target http.Handler) http.HandlerFunc {
	return func(w http.ResponseWriter, r *http.Request) {
		if r.Host == "127.0.0.1:2" {
			target.ServeHTTP(w, r)
		} else {
			redirect(302, "http://127.0.0.1:2"+r.URL.Path)(w, r)
		}
	}
}

func TestPerHostCountsWhereRedirectsLead(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		hosts := newSlowHosts()
		client := inMemory(t, toPort2(hosts))
		client.PerHost, client.Timeout = 2, 2*time.Second
		for _, err := range client.PollAll(t.Context(), onPorts(5, 2, 3, 4, 5, 6, 7, 8)) {
			require.NoError(t, err, "the wait for a place is no part of the timeout")
		}
		assert.Equal(t, 2, hosts.most["127.0.0.1:2"])
	})
}

// round polls the states, stores the new ones in their place, and counts the deferred ones.
func round(t *testing.T, client *fetch.Client, states []fetch.State) (deferred int) {
	t.Helper()
	for i := range states {
		states[i].Key = strconv.Itoa(i)
	}
	for result, err := range client.PollAll(t.Context(), slices.Values(states)) {
		i, _ := strconv.Atoi(result.State.Key)
		if errors.Is(err, fetch.ErrDeferred) {
			deferred++
			assert.Equal(t, states[i].Failures, result.State.Failures)
		}
		states[i] = result.State
	}
	return deferred
}

func TestABusyHostIsLeftAlone(t *testing.T) {
	for _, c := range []struct {
		answer       http.HandlerFunc
		rest, window time.Duration
	}{
		{reply(429, "", "Retry-After", "3600"), time.Hour, 15 * time.Minute},
		{reply(503, "", "Retry-After", "Wed, 05 Jan 2000 00:00:00 GMT"), 4 * day, day},
		{reply(429, ""), time.Minute, 15 * time.Minute},
	} {
		synctest.Test(t, func(t *testing.T) {
			var asked atomic.Int64
			client := inMemory(t, toPort2(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
				asked.Add(1)
				c.answer(w, r)
			})))
			states := slices.Collect(onPorts(500, 2, 3))
			deferred := round(t, client, states)
			assert.LessOrEqual(t, asked.Load(), int64(4))
			assert.EqualValues(t, 1000-asked.Load(), deferred)

			var tenths [10]int
			for _, s := range states {
				require.GreaterOrEqual(t, time.Until(s.NextPoll), c.rest)
				if s.Failures == 0 {
					tenths[(time.Until(s.NextPoll)-c.rest)*10/c.window]++
				}
			}
			assert.Less(t, slices.Max(tenths[:]), 150, "they come back spread out")

			late := []fetch.State{{URL: "http://127.0.0.1:2/late"}}
			assert.Equal(t, 1, round(t, client, late), "the client remembers")
			advance(time.Until(late[0].NextPoll))
			assert.Zero(t, round(t, client, late))
		})
	}
}

func TestOneRefusedFeedCannotStarveItsHost(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		s := new(site)
		client := inMemory(t, s)
		client.PerHost = 1
		states := []fetch.State{{URL: s.set("/bad", reply(503, "", "Retry-After", "60"))}, {URL: s.set("/good", reply(200, feed("")))}}
		assert.Equal(t, 1, round(t, client, states))
		advance(day)
		assert.Zero(t, round(t, client, states))
		assert.NotEmpty(t, states[1].Checksum)
	})
}

func TestOnlyARequestForRestDefers(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		for _, answer := range []http.HandlerFunc{reply(503, ""), reply(429, "", "Retry-After", "0"), reply(404, "", "Retry-After", "60")} {
			assert.Zero(t, round(t, inMemory(t, answer), slices.Collect(onPorts(20, 2))))
		}
		client := inMemory(t, reply(429, "", "Retry-After", "60"))
		round(t, client, slices.Collect(onPorts(1, 2)))
		assert.Zero(t, round(t, client, slices.Collect(onPorts(1, 3))), "another host")
	})
}

// Under -race, this also shows that ParseOptions needs no lock against the loop.
func TestSubscriptionsToOneURLKeepTheirKeysAndOptions(t *testing.T) {
	url := newSite(t).set("/feed", reply(200, feed(strings.Repeat(oneItem, 50))))
	var states []fetch.State
	want := map[string]int{}
	for n := 1; n < 50; n++ {
		states, want[strconv.Itoa(n)] = append(states, fetch.State{Key: strconv.Itoa(n), URL: url}), n
	}
	client := local()
	client.ParseOptions = func(s fetch.State) []anyfeed.Option { return []anyfeed.Option{anyfeed.StopAfter(want[s.Key])} }
	assert.Len(t, mustPoll(t, client, states[6]).Feed.Items, 7)

	common := append(make([]anyfeed.Option, 0, 10), anyfeed.StopAfter(0), anyfeed.WithBaseURL("https://base.example/"))
	for result, err := range client.PollAll(t.Context(), slices.Values(states), common...) {
		require.NoError(t, err)
		require.Len(t, result.Feed.Items, want[result.State.Key])
		assert.Equal(t, "https://base.example/one.mp3", result.Feed.Items[0].Enclosures[0].URL)
		delete(want, result.State.Key)
	}
	assert.Empty(t, want)
}

// whileParsing calls do for each item, in the goroutine that parses it.
func whileParsing(do func()) anyfeed.Option {
	return anyfeed.WithExtractors(func(*anyfeed.Item) []anyfeed.Enclosure {
		do()
		return nil
	})
}

func TestAPanicInAnExtractorReachesTheCaller(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		client := inMemory(t, newSlowHosts())
		pollAll := func(do func()) {
			for _, err := range client.PollAll(t.Context(), onPorts(10, 1, 2), whileParsing(do)) {
				t.Error("there is a result:", err)
			}
		}
		assert.PanicsWithValue(t, "mine", func() { pollAll(func() { panic("mine") }) })

		var caller sync.WaitGroup
		caller.Go(func() {
			pollAll(runtime.Goexit) // as t.Fatal does
			t.Error("the caller went on")
		})
		caller.Wait()
	})
}
