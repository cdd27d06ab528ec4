package fetch

import (
	"context"
	"errors"
	"net/http"
	"slices"
	"time"

	"github.com/anyfeed-go/anyfeed"
)

// Result is the outcome of a poll.
type Result struct {
	// Requested is the State.URL that was passed in.
	Requested string
	// Feed is nil after an error, and if the feed is not modified.
	Feed *anyfeed.Feed
	// NotModified tells of a 304, or of a body equal to the last one.
	NotModified bool
	// State is the one to store. It is set after an error too, with the back-off.
	State State

	// Status and Header are those of the last response. They are zero if the last request got none.
	Status int
	Header http.Header
	// FinalURL is where the redirects led, without credentials.
	FinalURL string
}

// Poll asks for the feed, due or not, unless it is unchanged since s.
//
// A feed's own claim to have moved is not followed: see anyfeed.ITunesFeed.NewFeedURL.
func (c *Client) Poll(ctx context.Context, s State, opts ...anyfeed.Option) (Result, error) {
	return c.poll(ctx, s, c.optionsFor(s, opts), nil)
}

func (c *Client) optionsFor(s State, common []anyfeed.Option) []anyfeed.Option {
	if c.ParseOptions == nil {
		return common
	}
	return slices.Concat(common, c.ParseOptions(s))
}

func (c *Client) poll(ctx context.Context, s State, opts []anyfeed.Option, turn *turn) (Result, error) {
	result, x := Result{Requested: s.URL, State: s}, exchange{turn: turn}
	var sum checksum
	var err error
	if x.start, err = parseURL(s.URL); err == nil {
		x.validators = s.validatorsToSend(x.start, time.Now())
		result.Feed, sum, err = c.fetchFeed(ctx, &x, opts)
		result.Status, result.Header, result.FinalURL = x.status, x.header, withoutUser(x.final).String()
	}
	callerGaveUp := errors.Is(ctx.Err(), context.Canceled) || ctx.Err() != nil && !x.asked
	if err != nil && callerGaveUp || errors.Is(err, ErrBadSetting) {
		return result, err // no fault of the feed's
	}

	next, now := &result.State, time.Now().UTC()
	if busy, ok := errors.AsType[*busyError](err); ok {
		next.NextPoll = busy.hold.release(s, c.minInterval(), now)
		return result, err
	}
	switch {
	case err != nil, !x.notModified && result.Feed.Truncated:
		// With new validators, one bad download would be followed by 304 for ever.
		next.Failures++
	case x.notModified:
		result.NotModified, next.Failures = true, 0
		next.confirmValidators(&x, now)
	case result.Feed.Stopped:
		// With new validators, a preview would hide the items that it did not read.
		next.Failures = 0
		next.noteWishes(result.Feed)
		// After a first poll, the whole feed should come soon. The oldest items would make any feed look dead.
		if !s.NextPoll.IsZero() && isNewestFirst(result.Feed.Items) {
			next.noteItems(result.Feed.Items, now)
		}
	default:
		next.Checksum, next.Failures = sum.String(), 0
		result.NotModified = next.Checksum == s.Checksum
		next.noteWishes(result.Feed)
		gainedItem := !result.NotModified && next.noteItems(result.Feed.Items, now)
		next.takeValidators(&x, gainedItem, now)
	}
	if result.NotModified {
		result.Feed = nil
	}
	if err == nil && x.moved != nil {
		next.move(&x)
	}
	next.NextPoll = c.nextPoll(next, x.status, x.header, now)
	return result, err
}

func (s *State) move(x *exchange) {
	if s.Source == "" && s.hasValidators() {
		s.Source = urlChecksum(x.start) // a download that was cut off has left the old URL's validators
	}
	s.URL = x.moved.String()
}
