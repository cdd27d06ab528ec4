// Command poller prints the episodes that it has not printed before. Run it from cron:
//
//	poller -state podcasts.json URL...
//
// URLs are added to those in the state file. A kill can make it print an episode again, but never lose one.
package main

import (
	"context"
	"encoding/json"
	"errors"
	"flag"
	"fmt"
	"io/fs"
	"log"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/anyfeed-go/anyfeed"
	"github.com/anyfeed-go/anyfeed/fetch"
)

type subscription struct {
	State fetch.State
	// Seen maps each id to the episodes that had it. A set rather than
	// "the newest so far", as feeds come in any order and repeat their guids.
	Seen map[string][]episode
}

type episode struct {
	Title, Media string
	Published    int64
}

// is tells a corrected episode from another one with the same id, by how much of it has stayed.
func (e episode) is(seen episode, idIsShared bool) bool {
	file := func(e episode) string {
		path, _, _ := strings.Cut(e.Media, "?") // hosts change the query
		return path
	}
	sameDate := e.Published == seen.Published
	if idIsShared {
		return e.Title == seen.Title && sameDate && file(e) == file(seen)
	}
	return e.Media == seen.Media || sameDate && (e.Title == seen.Title || file(e) == file(seen))
}

// subscriptions are keyed by the URL that the user gave, which State.URL may have moved on from.
type subscriptions map[string]*subscription

func main() {
	path := flag.String("state", "podcasts.json", "the `file` to keep the state in")
	var client fetch.Client
	flag.BoolVar(&client.AllowPrivate, "private", false, "allow private addresses")
	flag.DurationVar(&client.MinInterval, "min", 0, "the least time between two polls of a feed (default 15m)")
	flag.Parse()
	if err := run(&client, *path, flag.Args()); err != nil {
		log.Fatal(err)
	}
}

func run(client *fetch.Client, path string, urls []string) error {
	subs, err := load(path)
	if err != nil {
		return err
	}
	for _, url := range urls {
		if subs[url] == nil {
			subs[url] = &subscription{fetch.State{URL: url}, map[string][]episode{}}
		}
	}
	var states []fetch.State
	byURL := map[string]*subscription{}
	for _, url := range slices.Sorted(maps.Keys(subs)) {
		if sub := subs[url]; byURL[sub.State.URL] == nil { // two may have moved to one place
			states, byURL[sub.State.URL] = append(states, sub.State), sub
		}
	}
	for result, err := range client.PollAll(context.Background(), slices.Values(states)) {
		sub := byURL[result.Requested]
		if err != nil {
			log.Print(err)
		} else if !result.NotModified {
			if err := sub.printNew(result.Feed); err != nil {
				return err
			}
		}
		sub.State = result.State
	}
	return save(path, subs) // only once all is printed
}

func (s *subscription) printNew(feed *anyfeed.Feed) error {
	uses := map[string]int{}
	for _, item := range feed.Items {
		uses[item.ID]++
	}
	for _, item := range feed.Items {
		media, playable := item.Playable()
		this := episode{item.Title, media.URL, item.Published.Unix()}
		if !playable || slices.ContainsFunc(s.Seen[item.ID], func(seen episode) bool { return this.is(seen, uses[item.ID] > 1) }) {
			continue
		}
		s.Seen[item.ID] = append(s.Seen[item.ID], this)
		if _, err := fmt.Printf("%s: %s %s\n", feed.Title, item.Title, media.URL); err != nil {
			return err
		}
	}
	return nil
}

func load(path string) (subscriptions, error) {
	subs := subscriptions{}
	data, err := os.ReadFile(path)
	if errors.Is(err, fs.ErrNotExist) {
		return subs, nil
	} else if err != nil {
		return nil, err
	}
	return subs, json.Unmarshal(data, &subs)
}

// save replaces the file in one step, so that a kill leaves either the old state or the new.
func save(path string, subs subscriptions) error {
	file, err := os.CreateTemp(filepath.Dir(path), ".poller-*") // private, as URLs may hold credentials
	if err != nil {
		return err
	}
	defer os.Remove(file.Name())
	if err := errors.Join(json.NewEncoder(file).Encode(subs), file.Sync(), file.Close()); err != nil {
		return err
	}
	return os.Rename(file.Name(), path)
}
