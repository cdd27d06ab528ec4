package fetch

import (
	"cmp"
	"context"
	"errors"
	"time"
	"unicode/utf8"

	"github.com/anyfeed-go/anyfeed"
)

// State is all that a caller stores about a subscription. A new one needs only its URL.
// It marshals to JSON and back unchanged, and later releases will read that JSON.
type State struct {
	// URL follows permanent redirects. It keeps any credentials that it was given with.
	URL string `json:"url"`
	// ETag and LastModified are those of the last complete feed, as the server sent them.
	ETag         string `json:"etag,omitempty"`
	LastModified string `json:"lastModified,omitempty"`
	// NextPoll is when the feed is due.
	NextPoll time.Time `json:"nextPoll,omitzero"`
	// Failures counts the polls in a row that failed or were cut off.
	Failures int `json:"failures,omitempty"`

	// Interval, SkipHours and SkipDays are what the feed last asked for, which a 304 does not repeat.
	// Bit 0 of SkipHours is midnight UTC, and that of SkipDays is Sunday.
	Interval  anyfeed.Duration `json:"interval,omitempty"`
	SkipHours uint32           `json:"skipHours,omitempty"`
	SkipDays  uint8            `json:"skipDays,omitempty"`
}

// Result is the outcome of a poll.
type Result struct {
	// Requested is the State.URL that was passed in, which names the subscription after a move.
	Requested string
	// Feed is nil after an error, and if the feed is not modified.
	Feed        *anyfeed.Feed
	NotModified bool
	// State is the one to store. It is set after an error too, with the back-off.
	State State
}

// Poll asks for the feed, due or not, unless it is unchanged since s.
//
// A feed's own claim to have moved is not followed: see anyfeed.ITunesFeed.NewFeedURL.
func (c *Client) Poll(ctx context.Context, s State, opts ...anyfeed.Option) (Result, error) {
	result := Result{Requested: s.URL, State: s}
	x := exchange{etag: s.ETag, lastModified: s.LastModified}
	lateCall := ctx.Err() != nil
	var err error
	if x.start, err = parseURL(s.URL); err == nil {
		result.Feed, err = c.fetchFeed(ctx, &x, opts)
	}
	if err != nil && (lateCall || errors.Is(ctx.Err(), context.Canceled)) {
		return result, err // the caller gave up, which is no fault of the feed's
	}

	next := &result.State
	etag, lastModified := storable(x.header.Get("ETag")), storable(x.header.Get("Last-Modified"))
	switch {
	case err != nil, !x.notModified && result.Feed.Truncated:
		// With new validators, one bad download would be followed by 304 for ever.
		next.Failures++
	case x.notModified:
		result.NotModified = true
		next.ETag, next.LastModified, next.Failures = cmp.Or(etag, s.ETag), cmp.Or(lastModified, s.LastModified), 0
	default:
		next.ETag, next.LastModified, next.Failures = etag, lastModified, 0
		next.noteWishes(result.Feed)
	}
	if err == nil && x.moved != nil {
		next.URL = x.moved.String()
	}
	next.NextPoll = c.nextPoll(*next, x.header, errors.Is(err, ErrGone))
	return result, err
}

// storable drops a validator that JSON would alter.
func storable(validator string) string {
	const maxLength = 1024
	if len(validator) > maxLength || !utf8.ValidString(validator) {
		return ""
	}
	return validator
}
