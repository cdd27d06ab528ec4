// Command poll times fetch.Client.PollAll against gofeed's ParseURL, and prints a table.
//
// A second process serves the recorded feeds on loopback, in turn, with ETags and, if asked, gzip
// prepared beforehand. Each run is a process of its own, so that its peak memory is its own.
//
// With -hostile, it gives the peak memory of PollAll when every server sends the worst that the limits allow.
package main

import (
	"context"
	"flag"
	"fmt"
	"iter"
	"log"
	"net/http"
	"os"
	"os/exec"
	"strconv"
	"sync"
	"time"

	"github.com/mmcdole/gofeed"

	"github.com/anyfeed-go/anyfeed/bench/internal/peak"
	"github.com/anyfeed-go/anyfeed/bench/internal/server"
	"github.com/anyfeed-go/anyfeed/fetch"
	"github.com/anyfeed-go/anyfeed/internal/corpus"
)

const concurrency = 16

func main() {
	feeds := flag.Int("feeds", 10_000, "how many feeds to poll")
	kinds := flag.String("hostile", "", "serve these `kinds` of hostile document instead: names with commas between them, or all")
	role := flag.String("role", "", "for the command's own use")
	server := flag.String("server", "", "for the command's own use")
	flag.Parse()
	switch *role {
	case "":
		withServer(func(address string) {
			if *kinds != "" {
				compareHostile(address, *kinds, min(*feeds, 40))
			} else {
				compare(address, *feeds)
			}
		})
	case "hostile":
		pollHostile(*server, *feeds)
	case "server":
		serve()
	case "gofeed":
		pollTheirs(*server, *feeds)
	default:
		pollOurs(*server, *feeds, *role == "unchanged")
	}
}

func check(err error) {
	if err != nil {
		log.Fatal(err)
	}
}

func withServer(use func(address string)) {
	if corpus.Find("..") == "" {
		log.Fatal(corpus.Missing)
	}
	address, stop, err := server.Start(exec.Command(os.Args[0], "-role", "server"))
	check(err)
	use(address)
	check(stop())
}

func compare(server string, feeds int) {
	run := func(role, encoding string, feeds int) (rate float64, mebibytes int64) {
		cmd := exec.Command(os.Args[0], "-role", role, "-feeds", strconv.Itoa(feeds), "-server", server+"/"+encoding+"/")
		cmd.Stderr = os.Stderr
		start := time.Now()
		check(cmd.Run())
		return float64(feeds) / time.Since(start).Seconds(), peak.MiB(cmd.ProcessState)
	}
	fmt.Println("| Work | Feeds | anyfeed, feeds/s | gofeed, feeds/s | Ratio | anyfeed's peak memory | gofeed's |")
	fmt.Println("| --- | --: | --: | --: | --: | --: | --: |")
	for _, encoding := range []string{"plain", "gzip"} {
		ours, ourPeak := run("anyfeed", encoding, feeds)
		theirs, theirPeak := run("gofeed", encoding, feeds)
		fmt.Printf("| Changed, %s | %d | %.0f | %.0f | %.1f× | %d MiB | %d MiB |\n", encoding, feeds, ours, theirs, ours/theirs, ourPeak, theirPeak)
	}
	rate, memory := run("anyfeed", "gzip", 5*feeds)
	fmt.Printf("| Changed, gzip | %d | %.0f | | | %d MiB | |\n", 5*feeds, rate, memory)
	for _, n := range []int{feeds, 10 * feeds} {
		rate, memory = run("unchanged", "gzip", n)
		fmt.Printf("| Unchanged (304) | %d | %.0f | | | %d MiB | |\n", n, rate, memory)
	}
}

func states(server string, feeds int, etag string) iter.Seq[fetch.State] {
	return func(yield func(fetch.State) bool) {
		for i := range feeds {
			if !yield(fetch.State{URL: server + strconv.Itoa(i), ETag: etag}) {
				return
			}
		}
	}
}

func pollOurs(server string, feeds int, unchanged bool) {
	known := ""
	if unchanged {
		known = etag
	}
	client := fetch.Client{AllowPrivate: true, Concurrency: concurrency, PerHost: concurrency}
	for result, err := range client.PollAll(context.Background(), states(server, feeds, known)) {
		if check(err); result.NotModified != unchanged {
			log.Fatal("unexpected answer for ", result.Requested)
		}
	}
}

// pollTheirs gives gofeed a pool of connections as large as ours, which its default client lacks.
func pollTheirs(server string, feeds int) {
	client := &http.Client{Transport: &http.Transport{MaxIdleConnsPerHost: concurrency}}
	urls := make(chan string)
	var workers sync.WaitGroup
	for range concurrency {
		workers.Go(func() {
			parser := gofeed.NewParser()
			parser.Client = client
			for url := range urls {
				_, err := parser.ParseURL(url)
				check(err)
			}
		})
	}
	for i := range feeds {
		urls <- server + strconv.Itoa(i)
	}
	close(urls)
	workers.Wait()
}
