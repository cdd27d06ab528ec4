package fetch_test

import (
	"context"
	"errors"
	"fmt"
	"log"
	"maps"
	"net/http"
	"net/http/httptest"
	"net/netip"
	"strings"
	"time"

	"github.com/anyfeed-go/anyfeed"
	"github.com/anyfeed-go/anyfeed/fetch"
)

// exampleSite has a page, an icon, a feed of two pages, and an episode's files.
func exampleSite() *httptest.Server {
	pages := map[string]string{
		"/":            `<html><link rel="alternate" type="application/rss+xml" title="Episodes" href="/feed">`,
		"/feed":        `<rss><channel><title>Night Shift</title><atom:link rel="next" href="/older"/><item><title>The Bakery</title></item></channel></rss>`,
		"/favicon.ico": "GIF89a",
		"/chapters":    `{"chapters":[{"startTime":90,"title":"The ovens"}]}`,
		"/transcript":  "WEBVTT\n\n01:30.000 --> 01:32.000\n<v Ada>They are lit at three.",
		"/older":       `<rss><channel><item><title>The Lighthouse</title></item></channel></rss>`,
	}
	return httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		w.Header().Set("ETag", `"1"`)
		http.ServeContent(w, r, "", time.Time{}, strings.NewReader(pages[r.URL.Path]))
	}))
}

func ExampleGet() {
	server := exampleSite()
	defer server.Close()

	// This server is on loopback, where a stranger's URL must not lead.
	_, err := fetch.Get(context.Background(), server.URL+"/feed")
	fmt.Println(errors.Is(err, fetch.ErrRefusedAddress))
	// Output: true
}

func ExampleClient_Poll() {
	server := exampleSite()
	defer server.Close()
	ctx, url := context.Background(), server.URL+"/feed"

	client := &fetch.Client{AllowPrivate: true}
	state := fetch.State{URL: url}
	for range 2 {
		result, err := client.Poll(ctx, state)
		state = result.State // store this, after an error too
		switch {
		case errors.Is(err, fetch.ErrGone):
			fmt.Println("unsubscribe")
		case err != nil:
			fmt.Println("try again at", state.NextPoll)
		case result.NotModified:
			fmt.Println("nothing new")
		default:
			fmt.Println(result.Feed.Title)
		}
	}
	// Output:
	// Night Shift
	// nothing new
}

func ExampleClient_PollAll() {
	server := exampleSite()
	defer server.Close()
	ctx, client := context.Background(), &fetch.Client{AllowPrivate: true}
	states := map[string]fetch.State{"night-shift": {Key: "night-shift", URL: server.URL + "/feed"}}

	for result, err := range client.PollAll(ctx, maps.Values(states)) {
		states[result.State.Key] = result.State
		if err == nil && !result.NotModified {
			fmt.Println(result.Feed.Title)
		}
	}
	// Output: Night Shift
}

func ExampleClient_HTTPClient() {
	server := exampleSite()
	defer server.Close()
	artworkURL := server.URL + "/favicon.ico"

	client := &fetch.Client{Allow: []netip.Prefix{netip.MustParsePrefix("127.0.0.1/32")}}
	response, err := client.HTTPClient().Get(artworkURL)
	if err != nil {
		log.Print(err)
		return
	}
	defer response.Body.Close()
	fmt.Println(response.Status)
	// Output: 200 OK
}

func ExampleClient_Icon() {
	server := exampleSite()
	defer server.Close()

	client := &fetch.Client{AllowPrivate: true}
	icon, err := client.Icon(context.Background(), server.URL)
	fmt.Println(icon.Type, err)
	// Output: image/gif <nil>
}

func ExampleClient_Pages() {
	server := exampleSite()
	defer server.Close()

	client := &fetch.Client{AllowPrivate: true}
	for page, err := range client.Pages(context.Background(), server.URL+"/feed") {
		if err != nil {
			log.Print(err)
			break
		}
		fmt.Println(page.Items[0].Title)
	}
	// Output:
	// The Bakery
	// The Lighthouse
}

func ExampleClient_Discover() {
	server := exampleSite()
	defer server.Close()

	client := &fetch.Client{AllowPrivate: true}
	links, err := client.Discover(context.Background(), server.URL)
	if err != nil {
		log.Print(err)
	}
	for _, link := range links {
		fmt.Println(link.Title, link.Type)
	}
	// Output: Episodes application/rss+xml
}

func ExampleClient_Chapters() {
	server := exampleSite()
	defer server.Close()
	ctx, client := context.Background(), &fetch.Client{AllowPrivate: true}
	item := &anyfeed.Item{Podcast: &anyfeed.PodcastItem{
		Chapters:    anyfeed.ChaptersFile{URL: server.URL + "/chapters"},
		Transcripts: []anyfeed.Transcript{{URL: server.URL + "/transcript"}},
	}}

	chapters, err := client.Chapters(ctx, item)
	if err != nil {
		log.Print(err)
	}
	cues, err := client.Transcript(ctx, item)
	if err != nil {
		log.Print(err)
	}
	fmt.Println(chapters[0].Start, chapters[0].Title)
	fmt.Println(cues[0].Speaker+":", cues[0].Text)
	// Output:
	// 1:30 The ovens
	// Ada: They are lit at three.
}
