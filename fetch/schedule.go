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

func (s *State) noteWishes(feed *anyfeed.Feed) {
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

// nextPoll takes the longest wait that anyone asks for, between the floor and the ceiling.
func (c *Client) nextPoll(s State, header http.Header, gone bool) time.Time {
	floor := orDefault(c.MinInterval, 15*time.Minute)
	ceiling := orDefault(c.MaxInterval, max(floor, 24*time.Hour))
	now := time.Now().UTC()

	wait := max(floor, time.Duration(s.Interval), retryAfter(header, now))
	switch {
	case gone:
		wait = ceiling
	case s.Failures > 0:
		wait = max(wait, backOff(s, floor, ceiling))
	default:
		wait = max(wait, freshness(header, now))
	}
	next, latest := now.Add(wait), now.Add(ceiling)
	const week = 7 * 24
	for hours := 0; s.skips(next); hours++ {
		if next = next.Truncate(time.Hour).Add(time.Hour); hours == week {
			next = now.Add(wait) // a feed that skips every hour is mistaken
			break
		}
	}
	if next.After(latest) {
		return latest
	}
	return next
}

func (s *State) skips(t time.Time) bool {
	return s.SkipHours>>t.Hour()&1 == 1 || s.SkipDays>>t.Weekday()&1 == 1
}

// backOff doubles with each failure. Up to a quarter more, fixed by the URL, spreads out the feeds of a host that was down.
func backOff(s State, floor, ceiling time.Duration) time.Duration {
	spread := 1 + float64(crc32.ChecksumIEEE([]byte(s.URL)))/math.MaxUint32/4
	if wait := math.Ldexp(float64(floor)*spread, s.Failures-1); wait < float64(ceiling) {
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
	return max(deltaSeconds(header.Get("Retry-After")), untilDate(header, "Retry-After", now))
}

// deltaSeconds is 0 for anything but digits. On overflow ParseUint returns the largest value, as HTTP asks.
func deltaSeconds(text string) time.Duration {
	n, _ := strconv.ParseUint(text, 10, 31)
	return time.Duration(n) * time.Second
}

// untilDate measures a date by the server's own clock.
func untilDate(header http.Header, name string, now time.Time) time.Duration {
	if header.Get(name) == "" {
		return 0
	}
	date, err := http.ParseTime(header.Get(name))
	if err != nil {
		return 0
	}
	if sent, err := http.ParseTime(header.Get("Date")); err == nil {
		now = sent
	}
	return date.Sub(now)
}
