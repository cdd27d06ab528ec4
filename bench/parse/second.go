package main

import (
	"bytes"
	"fmt"
	"slices"

	"github.com/anyfeed-go/anyfeed"
	"github.com/anyfeed-go/anyfeed/track"
)

// withoutFirstItem returns the history that a poll would have left before the feed's first item arrived.
// The feed must have been read with skipNothing.
func withoutFirstItem(feed *anyfeed.Feed) (h track.History) {
	if len(feed.Items) > 0 {
		feed.Items, feed.Digests = feed.Items[1:], feed.Digests[1:]
		h.Update(feed)
	}
	return h
}

var skipNothing = new(track.History).SkipUnchanged()

// printSecondPoll times a parse with SkipUnchanged and the Update, against gofeed's parse alone.
// The histories stay on the heap through both libraries' rounds.
func printSecondPoll(files []*file) {
	histories := map[*file]track.History{}
	for _, f := range files {
		feed, err := anyfeed.Parse(bytes.NewReader(f.data), skipNothing)
		check(err)
		histories[f] = withoutFirstItem(feed)
	}
	var items, built, fresh int
	poll := func(f *file, data []byte) error {
		history := histories[f] // a copy, so that each round finds the item new
		feed, err := anyfeed.Parse(bytes.NewReader(data), history.SkipUnchanged())
		if err != nil {
			return err
		}
		for _, change := range history.Update(feed) {
			if change.Kind == track.New {
				fresh++
			}
		}
		items, built = items+len(feed.Digests), built+len(feed.Items)
		return nil
	}
	printTable("A second poll, with one new item", slices.Concat(mainRows, otherRows), files, compare(files, *rounds, poll, baseline(parseTheirs)))
	fmt.Printf("\nOf a round's %d items, %d were built and %d were new.\n", items / *rounds, built / *rounds, fresh / *rounds)
}
