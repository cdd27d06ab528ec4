// Command extractor finds episodes in a tag that anyfeed does not know, in the feed on standard input.
package main

import (
	"fmt"
	"log"
	"os"

	"github.com/anyfeed-go/anyfeed"
)

func fromPodcastAudio(item *anyfeed.Item) (found []anyfeed.Enclosure) {
	for e := range item.Extensions.All("https://podcastindex.org/namespace/1.0", "audio") {
		found = append(found, anyfeed.Enclosure{URL: e.Attr("url"), Medium: anyfeed.MediumAudio, Rule: "podcast:audio"})
	}
	return found
}

func main() {
	extractors := append(anyfeed.DefaultExtractors(), fromPodcastAudio)
	feed, err := anyfeed.Parse(os.Stdin, anyfeed.WithExtractors(extractors...))
	if err != nil {
		log.Fatal(err)
	}
	for _, item := range feed.Items {
		if media, ok := item.Playable(); ok {
			fmt.Println(item.Title, media.URL, media.Type, media.Rule)
		}
	}
}
