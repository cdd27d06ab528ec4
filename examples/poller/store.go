package main

import (
	"encoding/json"
	"errors"
	"io/fs"
	"maps"
	"os"
	"slices"
	"time"

	"github.com/anyfeed-go/anyfeed"
	"github.com/anyfeed-go/anyfeed/fetch"
)

func load(path string) (*store, error) {
	data, err := os.ReadFile(path)
	if errors.Is(err, fs.ErrNotExist) {
		return &store{Feeds: map[string]*subscription{}}, nil
	} else if err != nil {
		return nil, err
	}
	var s store
	if err := json.Unmarshal(data, &s); err != nil || s.Feeds != nil {
		return &s, err
	}
	return upgrade(data)
}

// save replaces the file in one step, so that a kill leaves either the old state or the new.
func save(path string, s *store) error {
	file, err := os.OpenFile(path+".tmp", os.O_WRONLY|os.O_CREATE|os.O_TRUNC, 0o600) // private, as URLs may hold credentials
	if err != nil {
		return err
	}
	defer os.Remove(file.Name())
	if err := errors.Join(json.NewEncoder(file).Encode(s), file.Sync(), file.Close()); err != nil {
		return err
	}
	return os.Rename(file.Name(), path)
}

// upgrade reads the state of the first release's poller, which kept a table of the episodes that it had printed.
// Any such table becomes a History in this way: as a feed, given to Update. A new program needs none of it.
func upgrade(data []byte) (*store, error) {
	var old map[string]struct {
		State fetch.State
		Seen  map[string][]struct {
			Title, Media string
			Published    int64
		}
	}
	if err := json.Unmarshal(data, &old); err != nil || old == nil {
		return nil, errors.New("it is no state file")
	}
	s := &store{Feeds: map[string]*subscription{}}
	for url, was := range old {
		if was.State.URL == "" {
			return nil, errors.New("it is no state file")
		}
		var feed anyfeed.Feed
		for _, id := range slices.Sorted(maps.Keys(was.Seen)) {
			for _, e := range was.Seen[id] {
				feed.Items = append(feed.Items, &anyfeed.Item{
					ID: id, Title: e.Title, Published: time.Unix(e.Published, 0).UTC(),
					Enclosures: []anyfeed.Enclosure{{URL: e.Media, Medium: anyfeed.MediumAudio}},
				})
			}
		}
		was.State.Key = url
		s.Feeds[url] = &subscription{State: was.State, Pinned: true}
		s.Feeds[url].History.Update(&feed)
	}
	return s, nil
}
