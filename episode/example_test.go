package episode_test

import (
	"fmt"
	"log"
	"strings"

	"github.com/anyfeed-go/anyfeed"
	"github.com/anyfeed-go/anyfeed/episode"
)

func ExampleChapters() {
	file := strings.NewReader(`{"version": "1.2.0", "chapters": [
		{"startTime": 0, "title": "Welcome"},
		{"startTime": 95, "img": "https://example.com/map.png", "toc": false},
		{"startTime": 245.5, "title": "Listener mail"}]}`)
	chapters, err := episode.Chapters(file)
	if err != nil {
		log.Fatal(err)
	}
	for _, chapter := range chapters {
		if !chapter.Hidden {
			fmt.Println(chapter.Start, chapter.Title)
		}
	}
	// Output:
	// 0:00 Welcome
	// 4:05 Listener mail
}

func ExampleChaptersInNotes() {
	item := &anyfeed.Item{Summary: "Live at 7:30 pm on Friday!\n(00:00) Welcome\n(04:05) Listener mail"}
	for _, chapter := range episode.ChaptersInNotes(item) {
		fmt.Println(chapter.Start, chapter.Title)
	}
	// Output:
	// 0:00 Welcome
	// 4:05 Listener mail
}

func ExampleTranscript() {
	file := strings.NewReader(`1
00:00:01,000 --> 00:00:03,000
Ada: Welcome to
the show.

2
00:00:03,000 --> 00:00:05,000
It's <i>good</i> to be back.`)
	cues, err := episode.Transcript(file)
	if err != nil {
		log.Fatal(err)
	}
	for _, cue := range cues {
		fmt.Println(cue.Start, cue.Speaker+":", cue.Text)
	}
	// Output:
	// 0:01 Ada: Welcome to the show.
	// 0:03 Ada: It's good to be back.
}
