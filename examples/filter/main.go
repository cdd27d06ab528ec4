// Command filter serves a podcast without its trailers, and with only the episodes whose titles match:
//
//	filter -match '(?i)interview' https://show.example/feed
//
// Subscribe to the address that it prints. Whoever can reach that can read the feed, even a private one.
package main

import (
	"bytes"
	"context"
	"crypto/sha256"
	"flag"
	"fmt"
	"log"
	"net"
	"net/http"
	"regexp"
	"slices"
	"sync"
	"time"

	"github.com/anyfeed-go/anyfeed"
	"github.com/anyfeed-go/anyfeed/fetch"
	"github.com/anyfeed-go/anyfeed/write"
)

type server struct {
	client fetch.Client
	match  regexp.Regexp

	mutex sync.Mutex
	state fetch.State
	body  []byte // the last good feed, filtered
}

func main() {
	var s server
	address := flag.String("listen", "127.0.0.1:8080", "the `address` to serve on")
	flag.TextVar(&s.match, "match", regexp.MustCompile(""), "the `regexp` that a title must match")
	flag.BoolVar(&s.client.AllowPrivate, "private", false, "allow private addresses")
	flag.Parse()
	if s.state.URL = flag.Arg(0); flag.NArg() != 1 {
		log.Fatal("usage: filter [flags] URL")
	}
	listener, err := net.Listen("tcp", *address)
	if err != nil {
		log.Fatal(err)
	}
	fmt.Printf("http://%s/\n", listener.Addr())
	log.Fatal((&http.Server{Handler: &s, ReadHeaderTimeout: 10 * time.Second}).Serve(listener))
}

func (s *server) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	body := s.latest(context.WithoutCancel(r.Context())) // other listeners may be waiting for the same poll
	if body == nil {
		http.Error(w, "the podcast cannot be read", http.StatusBadGateway)
		return
	}
	w.Header().Set("Content-Type", "application/rss+xml; charset=utf-8")
	w.Header().Set("Content-Security-Policy", "sandbox") // a browser runs the scripts in XML too
	w.Header().Set("ETag", fmt.Sprintf(`"%x"`, sha256.Sum256(body)))
	http.ServeContent(w, r, "", time.Time{}, bytes.NewReader(body))
}

// latest asks the publisher only when the feed is due, and keeps the last good one through a failure.
func (s *server) latest(ctx context.Context) []byte {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	if time.Now().Before(s.state.NextPoll) {
		return s.body
	}
	result, err := s.client.Poll(ctx, s.state)
	s.state = result.State
	if result.Feed != nil && (!result.Feed.Truncated || s.body == nil) {
		var out bytes.Buffer
		if err = write.RSS(&out, s.filter(result.Feed)); err == nil {
			s.body = out.Bytes()
		}
	}
	if err != nil {
		log.Print(err)
	}
	return s.body
}

func (s *server) filter(feed *anyfeed.Feed) *anyfeed.Feed {
	feed.Items = slices.DeleteFunc(feed.Items, func(item *anyfeed.Item) bool {
		return item.EpisodeType() == "trailer" || !s.match.MatchString(item.Title)
	})
	// Each of these would lead an app back to the whole podcast, and may hold a subscriber's token.
	feed.FeedURL, feed.Links = "", nil
	if feed.ITunes != nil {
		feed.ITunes.NewFeedURL = ""
	}
	if feed.GooglePlay != nil {
		feed.GooglePlay.NewFeedURL = ""
	}
	if feed.Podcast != nil {
		feed.Podcast.GUID, feed.Podcast.Trailers = "", nil
	}
	return feed
}
