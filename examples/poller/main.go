// Command poller prints the episodes and posts that it has not printed before. Run it from cron:
//
//	poller -state podcasts.json -opml subscriptions.opml URL...
//
// A URL is added to the state file for good, and a list's feed is polled while it is listed.
// A kill can make it print an item again, but never lose one.
package main

import (
	"cmp"
	"context"
	"errors"
	"flag"
	"fmt"
	"log"
	"maps"
	"os"
	"slices"

	"github.com/gofrs/flock"

	"github.com/anyfeed-go/anyfeed"
	"github.com/anyfeed-go/anyfeed/fetch"
	"github.com/anyfeed-go/anyfeed/opml"
	"github.com/anyfeed-go/anyfeed/track"
)

type subscription struct {
	State   fetch.State
	History track.History
	Pinned  bool // its URL was an argument
}

type store struct {
	// Feeds are keyed by the URL that the user gave, which State.URL may have moved on from.
	Feeds map[string]*subscription
	Rests fetch.Rests
}

func main() {
	path := flag.String("state", "podcasts.json", "the `file` to keep the state in")
	list := flag.String("opml", "", "an OPML `file` of feeds")
	var client fetch.Client
	flag.BoolVar(&client.AllowPrivate, "private", false, "allow private addresses")
	flag.DurationVar(&client.MinInterval, "min", 0, "the least time between two polls of a feed (default 15m)")
	flag.Parse()
	if err := run(&client, *path, *list, flag.Args()); err != nil {
		log.Fatal(err)
	}
}

func run(client *fetch.Client, path, list string, urls []string) error {
	listed, err := readList(list)
	if err != nil {
		return err
	}
	lock := flock.New(path + ".lock")
	if locked, err := lock.TryLock(); !locked {
		return cmp.Or(err, errors.New("another poller is running"))
	}
	defer lock.Unlock()
	s, err := load(path)
	if err != nil {
		return fmt.Errorf("%s: %w", path, err)
	}
	for _, url := range slices.Concat(urls, slices.Collect(maps.Keys(listed))) {
		s.Feeds[url] = cmp.Or(s.Feeds[url], &subscription{State: fetch.State{Key: url, URL: url}})
		s.Feeds[url].Pinned = s.Feeds[url].Pinned || slices.Contains(urls, url)
	}
	states := map[string]fetch.State{} // by their present URL, since two may have moved to one place
	for _, url := range slices.Sorted(maps.Keys(s.Feeds)) {
		if sub := s.Feeds[url]; (sub.Pinned || listed[url]) && states[sub.State.URL].URL == "" {
			states[sub.State.URL] = sub.State
		}
	}

	client.Rests = &s.Rests
	client.ParseOptions = func(state fetch.State) []anyfeed.Option {
		return []anyfeed.Option{s.Feeds[state.Key].History.SkipUnchanged()}
	}
	for result, err := range client.PollAll(context.Background(), maps.Values(states)) {
		if err != nil && !errors.Is(err, fetch.ErrDeferred) {
			log.Print(err)
		}
		sub := s.Feeds[result.State.Key]
		sub.State = result.State
		for _, change := range sub.History.Update(result.Feed) {
			if change.Kind != track.New {
				continue
			}
			media, _ := change.Item.Playable()
			if _, err := fmt.Printf("%s: %s %s\n", result.Feed.Title, change.Item.DisplayTitle(), cmp.Or(media.URL, change.Item.Link)); err != nil {
				return err
			}
		}
	}
	return save(path, s) // only once all is printed
}

func readList(path string) (urls map[string]bool, err error) {
	if path == "" {
		return nil, nil
	}
	file, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	list, err := opml.Parse(file)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", path, err)
	}
	if list.Truncated {
		log.Print(path, " is cut off, so feeds may be missing")
	}
	urls = map[string]bool{}
	for _, feed := range list.Subscriptions() {
		urls[feed.URL] = true
	}
	return urls, nil
}
