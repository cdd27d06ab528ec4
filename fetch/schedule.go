package fetch

import (
	"hash/crc32"
	"math"
	"net/http"
	"strconv"
	"strings"
	"time"

	"github.com/anyfeed-go/anyfeed"
)

const (
	day  = 24 * time.Hour
	week = 7 * day

	// maxRetryAfter keeps a mistaken header, such as a Unix time, from ending a subscription.
	maxRetryAfter = 2 * week
	// maxStretch bounds the learned wait in multiples of MinInterval, so that a tiny one makes every feed due.
	maxStretch = 1440
)

func (s *State) noteWishes(feed *anyfeed.Feed) {
	s.Finished = feed.Expired || feed.ITunes != nil && feed.ITunes.Complete || feed.Podcast != nil && feed.Podcast.UpdateFrequency.Complete
	s.Interval = anyfeed.Duration(feed.Syndication.Interval().Truncate(time.Millisecond))
	s.SkipHours, s.SkipDays = 0, 0
	if feed.RSS == nil {
		return
	}
	s.Interval = max(s.Interval, feed.RSS.TTL)
	for _, hour := range feed.RSS.SkipHours {
		s.SkipHours |= 1 << hour
	}
	for _, day := range feed.RSS.SkipDays {
		s.SkipDays |= 1 << day
	}
}

// nextPoll takes the longest wait that anything calls for, between the floor and the ceiling.
func (c *Client) nextPoll(s *State, status int, header http.Header, now time.Time) time.Time {
	floor, ceiling := c.minInterval(), c.maxInterval()
	rhythm := s.rhythm(now)
	learned := rhythm.wait(s.hasValidators())
	if learned/maxStretch > floor {
		learned = floor * maxStretch
	}
	wait := max(floor, retryAfter(header, now))
	switch {
	case status == http.StatusGone, s.Finished && s.Failures == 0:
		wait = ceiling
	case s.Failures > 0:
		wait = max(wait, learned, rhythm.limit(time.Duration(s.Interval)), backOff(s, floor, ceiling))
	default:
		wait = max(wait, learned, rhythm.limit(max(time.Duration(s.Interval), freshness(header, now))))
	}
	if isBusy(status) {
		ceiling = max(ceiling, retryAfter(header, now))
	}
	next, latest := s.afterSkips(now.Add(wait)), now.Add(ceiling)
	if next.After(latest) {
		return latest
	}
	return next
}

func isBusy(status int) bool {
	return status == http.StatusTooManyRequests || status == http.StatusServiceUnavailable
}

func (s *State) afterSkips(due time.Time) time.Time {
	for next := due; next.Sub(due) <= week; next = next.Truncate(time.Hour).Add(time.Hour) {
		if s.SkipHours>>next.Hour()&1 == 0 && s.SkipDays>>next.Weekday()&1 == 0 {
			return next
		}
	}
	return due // a feed that skips every hour is mistaken
}

// spread is a number from 0 to 1 that is fixed for a subscription. It keeps the feeds of one host from coming back at once.
func (s *State) spread() float64 {
	return float64(crc32.ChecksumIEEE([]byte(s.URL+s.Key))) / math.MaxUint32
}

// backOff doubles with each failure, and adds up to a quarter.
func backOff(s *State, floor, ceiling time.Duration) time.Duration {
	if wait := math.Ldexp(float64(floor)*(1+s.spread()/4), s.Failures-1); wait < float64(ceiling) {
		return time.Duration(wait)
	}
	return ceiling
}

// freshness is how long the response stays fresh, by RFC 9111.
func freshness(header http.Header, now time.Time) time.Duration {
	lifetime, hasMaxAge := untilDate(header, "Expires", now), false
	for directive := range strings.SplitSeq(strings.Join(header.Values("Cache-Control"), ","), ",") {
		switch name, value, _ := strings.Cut(strings.ToLower(strings.TrimSpace(directive)), "="); {
		case name == "no-store", name == "no-cache" && value == "":
			return 0
		case name == "max-age" && !hasMaxAge:
			lifetime, hasMaxAge = deltaSeconds(strings.Trim(value, `"`)), true
		}
	}
	return max(lifetime, 0) - deltaSeconds(header.Get("Age"))
}

func retryAfter(header http.Header, now time.Time) time.Duration {
	return min(max(deltaSeconds(header.Get("Retry-After")), untilDate(header, "Retry-After", now)), maxRetryAfter)
}

// deltaSeconds is 0 for anything but digits. On overflow ParseUint returns the largest value, as HTTP asks.
func deltaSeconds(text string) time.Duration {
	n, _ := strconv.ParseUint(text, 10, 31)
	return time.Duration(n) * time.Second
}

// untilDate measures a date by the server's own clock.
func untilDate(header http.Header, name string, now time.Time) time.Duration {
	if date, ok := parseDate(header.Get(name)); ok {
		return date.Sub(serverTime(header, now))
	}
	return 0
}
