package main

import (
	"cmp"
	"context"
	"fmt"
	"net/http"
	"os"
	"os/exec"
	"strconv"

	"github.com/microcosm-cc/bluemonday"
	"github.com/mmcdole/gofeed"

	"github.com/anyfeed-go/anyfeed/bench/internal/server"
	"github.com/anyfeed-go/anyfeed/fetch"
	"github.com/anyfeed-go/anyfeed/safehtml"
	"github.com/anyfeed-go/anyfeed/track"
)

// printLoopback times a whole round of polls, one after another, with one new item in each feed:
// fetch, parse, tell what is new, and make its notes safe. The server is command poll's,
// in a process of its own, so that only the client's CPU time counts.
func printLoopback(all []*file, read results) {
	cmd := exec.Command("go", "run", "./poll", "-role", "server")
	cmd.Stderr = os.Stderr
	address, stop, err := server.Start(cmd)
	check(err)

	fmt.Print("\nA whole round of polls on loopback, with one new item in each feed:\n\n")
	fmt.Println("| Bodies | Feeds | anyfeed, CPU ms | gofeed and bluemonday | Ratio | New items found by each |")
	fmt.Println("| --- | --: | --: | --: | --: | --: |")
	for _, encoding := range []string{"plain", "gzip"} {
		var files []*file
		urls := map[*file]string{}
		for _, f := range all {
			if read[f].theirs.err == nil { // the server numbers the files that gofeed can read
				urls[f] = address + "/" + encoding + "/" + strconv.Itoa(len(files))
				files = append(files, f)
			}
		}
		var oursFound, theirsFound int
		var ours, theirs float64
		for _, c := range compare(files, *rounds, ourPoller(urls, &oursFound), theirPoller(urls, &theirsFound)) {
			check(cmp.Or(c.ours.err, c.theirs.err))
			ours, theirs = ours+c.ours.seconds/c.rounds, theirs+c.theirs.seconds/c.rounds
		}
		fmt.Printf("| %s | %d | %.0f | %.0f | %.1f× | %d and %d |\n", encoding, len(files), ours*1e3, theirs*1e3, theirs/ours, oursFound / *rounds, theirsFound / *rounds)
	}
	check(stop())
}

func ourPoller(urls map[*file]string, found *int) job {
	client, ctx := &fetch.Client{AllowPrivate: true}, context.Background()
	histories := map[*file]track.History{}
	for f, url := range urls {
		result, err := client.Poll(ctx, fetch.State{URL: url}, skipNothing)
		check(err)
		histories[f] = withoutFirstItem(result.Feed)
	}
	return func(f *file, _ []byte) error {
		history := histories[f]
		result, err := client.Poll(ctx, fetch.State{URL: urls[f]}, history.SkipUnchanged())
		for _, change := range history.Update(result.Feed) {
			if change.Kind == track.New {
				safehtml.Notes(change.Item)
				*found++
			}
		}
		return err
	}
}

func theirPoller(urls map[*file]string, found *int) job {
	parser, policy := gofeed.NewParser(), bluemonday.UGCPolicy()
	parser.Client = &http.Client{Transport: new(http.Transport)}
	guid := func(item *gofeed.Item) string { return cmp.Or(item.GUID, item.Link, item.Title) }
	seen := map[*file]map[string]bool{}
	for f, url := range urls {
		feed, err := parser.ParseURL(url)
		check(err)
		seen[f] = map[string]bool{}
		for _, item := range feed.Items[min(len(feed.Items), 1):] {
			seen[f][guid(item)] = true
		}
	}
	return func(f *file, _ []byte) error {
		feed, err := parser.ParseURL(urls[f])
		if err != nil {
			return err
		}
		for _, item := range feed.Items {
			if !seen[f][guid(item)] { // it is not added, so that each round finds it new
				policy.Sanitize(cmp.Or(item.Content, item.Description))
				*found++
			}
		}
		return nil
	}
}
