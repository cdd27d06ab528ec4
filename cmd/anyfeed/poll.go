package main

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"slices"
	"time"

	"github.com/anyfeed-go/anyfeed"
	"github.com/anyfeed-go/anyfeed/fetch"
	"github.com/anyfeed-go/anyfeed/internal/redact"
)

// longestWait is more than fetch ever asks for. A later NextPoll was set by a wrong clock.
const longestWait = 15 * 24 * time.Hour

// pollURLs asks for the feeds that are due, and prints each as it arrives.
func (p *poller) pollURLs(ctx context.Context, sources []source) error {
	var known, added []source
	for _, s := range sources {
		if s.isURL && p.state.has(p.state.find(urlKey(s.address))) {
			known = append(known, s)
		} else if s.isURL {
			added = append(added, s)
		}
	}
	// The known feeds go first, since one of them may turn out to have moved to an address that was just added.
	planned := map[string]bool{}
	if err := p.pollRound(ctx, known, planned); err != nil {
		return err
	}
	p.state.inherit(added)
	return p.pollRound(ctx, added, planned)
}

// pollRound passes over the feeds whose keys are planned already, and adds the others' keys.
func (p *poller) pollRound(ctx context.Context, sources []source, planned map[string]bool) error {
	var groups [reaches][]fetch.State
	for _, s := range sources {
		if poll := p.plan(s); !planned[poll.Key] {
			reach := s.reachAt(poll.URL)
			groups[reach], planned[poll.Key] = append(groups[reach], poll), true
		}
	}
	done := 0
	for reach, polls := range groups {
		client := &p.clients[reach]
		client.Rests = p.state.Rests
		client.ParseOptions = func(poll fetch.State) []anyfeed.Option {
			return []anyfeed.Option{p.state.get(poll.Key).History.skipUnchanged()}
		}
		for result, err := range client.PollAll(ctx, slices.Values(polls), p.options...) {
			p.progress("")
			if err := p.take(ctx, result, err); err != nil {
				return err
			}
			done++
			p.progress(fmt.Sprintf("fetched %d…", done))
		}
		p.progress("")
	}
	return context.Cause(ctx)
}

// plan returns what to ask for a source, under the key of its subscription.
func (p *poller) plan(s source) fetch.State {
	listed := urlKey(s.address)
	key := p.state.find(listed)
	poll := p.state.get(key).Poll
	poll.Key, poll.URL = key, key
	if poll.Failures >= 3 && poll.Failures%2 == 1 {
		poll.URL = listed // if it has moved, that may have been a mistake which its publisher has since undone
	}
	if now := time.Now(); p.now && poll.NextPoll.After(now) || poll.NextPoll.After(now.Add(longestWait)) {
		poll.NextPoll = now
	}
	return poll
}

// take prints and records the outcome of a poll. It returns only an error that ends the run.
func (p *poller) take(ctx context.Context, result fetch.Result, err error) error {
	if ctx.Err() != nil {
		return context.Cause(ctx)
	}
	key := p.state.find(result.State.Key)
	sub, address := p.state.get(key), key
	if err == nil {
		address = urlKey(result.State.URL)
	} else if !errors.Is(err, fetch.ErrDeferred) {
		p.report(loaded{err: err})
	}
	sub.Poll = result.State
	sub.Poll.Key, sub.Poll.URL = "", address

	if feed, name := result.Feed, redact.URL(address); feed != nil {
		items, err := sub.History.update(feed)
		if err == nil && address != key && p.state.has(address) { // it has moved in with another subscription, which has shown items too
			var newThere map[*anyfeed.Item]bool
			there := p.state.get(address).History
			newThere, err = there.update(feed)
			maps.DeleteFunc(items, func(item *anyfeed.Item, _ bool) bool { return !newThere[item] })
		}
		if err == nil {
			err = p.show(ctx, loaded{name: name, feed: feed}, items)
		}
		if err != nil {
			return err
		}
		if next := announcedMove(feed, address, urlKey(result.FinalURL)); next != "" && next != sub.MovingTo {
			sub.MovingTo = next
			p.warn(name, "the feed says that it has moved to "+redact.URL(next))
		}
	}
	p.state.put(address, sub, key)
	return nil
}

// announcedMove returns the address that a feed asks its subscribers to use, unless they do so already.
func announcedMove(feed *anyfeed.Feed, inUse ...string) string {
	if feed.ITunes == nil || slices.Contains(inUse, urlKey(feed.ITunes.NewFeedURL)) {
		return ""
	}
	return urlKey(feed.ITunes.NewFeedURL)
}
