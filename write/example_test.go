package write_test

import (
	"fmt"
	"log"
	"os"
	"slices"
	"strings"
	"time"

	"github.com/anyfeed-go/anyfeed"
	"github.com/anyfeed-go/anyfeed/write"
)

const source = `<rss version="2.0" xmlns:itunes="http://www.itunes.com/dtds/podcast-1.0.dtd"><channel>
<title>Night Sky</title><link>https://example.com/</link><itunes:explicit>clean</itunes:explicit>
<item><title>Saturn</title><guid>2</guid><pubDate>6 May 24 9:00 CEST</pubDate></item>
<item><title>Rerun: Mars</title><guid>1</guid></item>
</channel></rss>`

func Example_filter() {
	feed, err := anyfeed.Parse(strings.NewReader(source))
	if err != nil {
		log.Fatal(err)
	}
	feed.Title += ", without reruns"
	feed.FeedURL = "https://example.org/filtered.xml"
	feed.Items = slices.DeleteFunc(feed.Items, func(item *anyfeed.Item) bool {
		return strings.HasPrefix(item.Title, "Rerun")
	})
	if err := write.RSS(os.Stdout, feed); err != nil {
		log.Fatal(err)
	}
	// Output:
	// <?xml version="1.0" encoding="UTF-8"?>
	// <rss xmlns:atom="http://www.w3.org/2005/Atom" xmlns:itunes="http://www.itunes.com/dtds/podcast-1.0.dtd" version="2.0">
	//   <channel>
	//     <title>Night Sky, without reruns</title>
	//     <link>https://example.com/</link>
	//     <atom:link href="https://example.org/filtered.xml" rel="self" type="application/rss+xml"/>
	//     <description/>
	//     <itunes:explicit>false</itunes:explicit>
	//     <item>
	//       <title>Saturn</title>
	//       <guid isPermaLink="false">2</guid>
	//       <pubDate>Mon, 06 May 2024 07:00:00 +0000</pubDate>
	//     </item>
	//   </channel>
	// </rss>
}

func ExampleJSON() {
	feed := &anyfeed.Feed{Title: "Notes", Items: []*anyfeed.Item{{ID: "1", Content: "<p>Hello</p>"}}}
	if err := write.JSON(os.Stdout, feed); err != nil {
		log.Fatal(err)
	}
	// Output:
	// {
	//   "version": "https://jsonfeed.org/version/1.1",
	//   "title": "Notes",
	//   "items": [
	//     {
	//       "id": "1",
	//       "content_html": "<p>Hello</p>"
	//     }
	//   ]
	// }
}

func ExampleCheckPodcast() {
	feed := &anyfeed.Feed{
		Title:       "Night Sky",
		Description: "What to see tonight.",
		Link:        "https://example.com/",
		FeedURL:     "https://example.com/feed.xml",
		Image:       anyfeed.Image{URL: "https://example.com/cover.jpg"},
		Authors:     []anyfeed.Person{{Name: "The Sky Club"}},
		ITunes:      &anyfeed.ITunesFeed{Categories: []anyfeed.ITunesCategory{{Name: "Science"}}},
		Items: []*anyfeed.Item{{
			ID:         "night-sky-1",
			Title:      "Saturn",
			Summary:    "<p>The rings are edge-on.</p>",
			Published:  time.Date(2025, 3, 23, 18, 0, 0, 0, time.UTC),
			Duration:   anyfeed.Duration(25 * time.Minute),
			Enclosures: []anyfeed.Enclosure{{URL: "https://example.com/1.mp3", Length: 24_000_000}},
		}},
	}
	for _, problem := range write.CheckPodcast(feed) {
		if problem.Required {
			fmt.Println(problem)
		}
	}
	// Output: required: Language is missing
}
