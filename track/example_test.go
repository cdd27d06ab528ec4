package track_test

import (
	"encoding/json"
	"fmt"
	"log"
	"strings"

	"github.com/anyfeed-go/anyfeed"
	"github.com/anyfeed-go/anyfeed/track"
)

func parse(items string) *anyfeed.Feed {
	feed, err := anyfeed.Parse(strings.NewReader("<rss><channel>" + items + "</channel></rss>"))
	if err != nil {
		log.Fatal(err)
	}
	return feed
}

func Example() {
	var history track.History
	history.Update(parse(`
		<item><guid>3</guid><title>Oops</title></item>
		<item><guid>2</guid><title>The see</title><enclosure url="https://cdn.example/2.mp3"/></item>
		<item><guid>1</guid><title>Hills</title><enclosure url="https://cdn.example/1.mp3"/></item>`))

	// The publisher has since changed a guid, mended a title and added a tracking prefix.
	feed := parse(`
		<item><guid>d</guid><title>Rivers</title><enclosure url="https://count.example/cdn.example/4.mp3"/></item>
		<item><guid>2</guid><title>The sea</title><enclosure url="https://count.example/cdn.example/2.mp3"/></item>
		<item><guid>a</guid><title>Hills</title><enclosure url="https://count.example/cdn.example/1.mp3"/></item>`)
	for _, change := range history.Update(feed) {
		switch change.Kind {
		case track.New:
			fmt.Println("announce", change.Item.Title, "as", change.Key)
		case track.Edited:
			fmt.Println("refresh the", change.Fields, "of", change.Key)
		case track.Gone:
			fmt.Println("hide", change.Key)
		}
	}
	// Output:
	// announce Rivers as d
	// refresh the title of 2
	// hide 3
}

func ExampleHistory() {
	type subscription struct {
		URL     string
		History track.History
	}
	feed := parse(`<item><guid>1</guid><title>Hills</title></item>`)
	today := subscription{URL: "https://show.example/feed"}
	fmt.Println(today.History.Update(feed)[0].Kind)
	stored, err := json.Marshal(today)
	if err != nil {
		log.Fatal(err)
	}

	var tomorrow subscription
	if err := json.Unmarshal(stored, &tomorrow); err != nil {
		log.Fatal(err)
	}
	fmt.Println(tomorrow.History.Update(feed)[0].Kind)
	// Output:
	// new
	// same
}

func ExampleHistory_SkipUnchanged() {
	const older = `<item><guid>2</guid><title>The sea</title></item><item><guid>1</guid><title>Hills</title></item>`
	var history track.History
	for _, items := range []string{older, `<item><guid>3</guid><title>Rivers</title></item>` + older} {
		body := strings.NewReader("<rss><channel>" + items + "</channel></rss>")
		feed, err := anyfeed.Parse(body, history.SkipUnchanged())
		if err != nil {
			log.Fatal(err)
		}
		for _, change := range history.Update(feed) {
			if change.Kind == track.New {
				fmt.Println("announce", change.Item.Title)
			}
		}
	}
	// Output:
	// announce The sea
	// announce Hills
	// announce Rivers
}
