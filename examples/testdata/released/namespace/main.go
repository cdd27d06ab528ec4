// Command namespace reads a publisher's own elements into a struct, from the feed on standard input.
package main

import (
	"fmt"
	"log"
	"os"

	"github.com/anyfeed-go/anyfeed"
)

type recording struct {
	Takes       int      `xml:"takes,attr"`
	Microphones []string `xml:"microphone"`
}

func main() {
	feed, err := anyfeed.Parse(os.Stdin)
	if err != nil {
		log.Fatal(err)
	}
	for _, item := range feed.Items {
		for e := range item.Extensions.All("https://studio.example/ns", "recording") {
			var r recording
			if err := e.Decode(&r); err != nil {
				log.Fatal(err)
			}
			fmt.Printf("%s: %d takes on %q\n", item.Title, r.Takes, r.Microphones)
		}
	}
}
