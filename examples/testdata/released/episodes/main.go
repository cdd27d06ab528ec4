// Command episodes lists the episodes of the podcast feed on standard input.
package main

import (
	"fmt"
	"log"
	"os"
	"time"

	"github.com/anyfeed-go/anyfeed"
)

func main() {
	feed, err := anyfeed.Parse(os.Stdin)
	if err != nil {
		log.Fatal(err)
	}
	for _, item := range feed.Items {
		if media, ok := item.Playable(); ok {
			fmt.Println(item.Published.Format(time.DateOnly), item.Duration, item.Title, media.URL)
		}
	}
}
