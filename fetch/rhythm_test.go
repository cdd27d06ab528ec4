package fetch_test

import (
	"slices"
	"testing"
	"testing/synctest"
	"time"

	"github.com/stretchr/testify/assert"

	"github.com/anyfeed-go/anyfeed"
	"github.com/anyfeed-go/anyfeed/fetch"
)

// waitAfter polls a feed once, and returns the time to the next poll.
func waitAfter(t *testing.T, channel string, header ...string) time.Duration {
	t.Helper()
	return time.Until(mustPoll(t, inMemory(t, reply(200, feed(channel), header...)), fetch.State{URL: anyURL}).State.NextPoll)
}

func TestTheWaitFollowsTheRhythm(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		const hour, week = time.Hour, 7 * day
		for name, c := range map[string]struct {
			channel     string
			least, most time.Duration
		}{
			"hourly":                    {every(hour, 20, 0), 15 * time.Minute, 15 * time.Minute},
			"hourly, with a long ttl":   {"<ttl>360</ttl>" + every(hour, 20, 0), 15 * time.Minute, 15 * time.Minute},
			"daily":                     {every(day, 20, 6*hour), hour, 3 * hour},
			"weekly":                    {every(week, 20, 30*hour), 4 * hour, 7 * hour},
			"weekly, with a ttl":        {"<ttl>600</ttl>" + every(week, 20, 30*hour), 10 * hour, 10 * hour},
			"weekly, and about due":     {every(week, 20, week-10*time.Minute), 15 * time.Minute, 30 * time.Minute},
			"silent for two months":     {every(week, 20, 60*day), 8 * hour, 16 * hour},
			"silent for a year":         {every(hour, 20, 365*day), day, day},
			"one old item":              {every(0, 1, 365*day), day, day},
			"dead, but for one in 2099": {dated(time.Now().AddDate(99, 0, 0)) + every(day, 20, 365*day), day, day},
			"live, with one in 2099":    {dated(time.Now().AddDate(99, 0, 0)) + every(hour, 20, 0), 15 * time.Minute, 15 * time.Minute},
		} {
			wait := waitAfter(t, c.channel, "ETag", "1")
			assert.True(t, c.least <= wait && wait <= c.most, "%s: %v", name, wait)
		}
		assert.Equal(t, 15*time.Minute, waitAfter(t, every(hour, 20, 0), "ETag", "1", "Cache-Control", "max-age=86400"))
		for _, channel := range []string{every(hour, 20, 0), every(day, 20, 6*hour), every(week, 20, 30*hour)} {
			assert.Greater(t, waitAfter(t, channel), waitAfter(t, channel, "ETag", "1"), "without validators")
		}
	})
}

func TestATinyMinIntervalMakesEveryFeedDue(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		client := inMemory(t, reply(200, feed(every(day, 5, 365*day))))
		client.MinInterval = time.Nanosecond
		assert.Less(t, time.Until(mustPoll(t, client, fetch.State{URL: anyURL}).State.NextPoll), 2*time.Microsecond)
	})
}

// With an option that passes over unchanged items, a poll sees only the new ones, an old one that was edited, or none.
func TestTheScheduleNeedsOnlyTheChangedItems(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		s := new(site)
		client, all := inMemory(t, s), every(day, 30, time.Hour)
		poll := func(state fetch.State, channel string) fetch.State {
			s.set("/feed", reply(200, feed("<lastBuildDate>"+time.Now().Format(time.RFC1123Z)+"</lastBuildDate>"+channel)))
			return mustPoll(t, client, state).State
		}
		whole := poll(fetch.State{URL: anyURL}, all)
		partial, edited := whole, every(0, 1, 20*day+time.Hour)
		for i := range 100 {
			advance(5 * time.Hour)
			changed := []string{"", edited, "", every(0, 1, time.Hour), every(0, 1, -2*time.Hour)}[i%5]
			all += changed
			whole, partial = poll(whole, all), poll(partial, changed)
			assert.Equal(t, whole.NextPoll, partial.NextPoll)
			assert.Less(t, time.Until(partial.NextPoll), 4*time.Hour)
		}
	})
}

func TestAFeedWithoutDatesIsJudgedByItsChanges(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		s := new(site)
		client, state := inMemory(t, s), fetch.State{URL: s.set("/feed", reply(200, feed(oneItem)))}
		var waits []time.Duration
		for range 300 {
			state = mustPoll(t, client, state).State
			waits = append(waits, time.Until(state.NextPoll))
			advance(waits[len(waits)-1])
		}
		assert.Equal(t, []time.Duration{15 * time.Minute, day}, []time.Duration{waits[0], slices.Max(waits)})

		for _, channel := range []string{"", oneItem, oneItem + oneItem} {
			advance(time.Hour)
			s.set("/feed", reply(200, feed(channel+oneItem+"<item/>")))
			state = mustPoll(t, client, state).State
		}
		assert.Equal(t, 15*time.Minute, time.Until(state.NextPoll))
	})
}

func TestTheRhythmOfAFeedThatIsStopped(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		wait := func(channel string, lastDue time.Time) time.Duration {
			result := mustPoll(t, inMemory(t, reply(200, feed(channel))), fetch.State{URL: anyURL, NextPoll: lastDue}, anyfeed.StopAfter(5))
			return time.Until(result.State.NextPoll)
		}
		assert.Greater(t, wait(every(day, 400, 6*time.Hour), time.Now()), time.Hour)
		assert.Equal(t, 15*time.Minute, wait(every(-day, 400, 400*day), time.Now()), "the oldest come first")
		assert.Equal(t, 15*time.Minute, wait(every(day, 400, 6*time.Hour), time.Time{}), "a new subscription")
	})
}
