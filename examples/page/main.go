// Command page writes an HTML page of the ten first items of the feed on standard input.
package main

import (
	"context"
	_ "embed"
	"flag"
	"html/template"
	"log"
	"os"
	"strings"

	"github.com/anyfeed-go/anyfeed"
	"github.com/anyfeed-go/anyfeed/episode"
	"github.com/anyfeed-go/anyfeed/fetch"
	"github.com/anyfeed-go/anyfeed/safehtml"
)

//go:embed page.html
var page string

// entry is an item, with what the page shows of it.
type entry struct {
	*anyfeed.Item
	Picture  anyfeed.Image
	Player   anyfeed.Enclosure
	Contents []anyfeed.Chapter
	Turns    [][]episode.Cue
}

func main() {
	var client fetch.Client
	download := flag.Bool("fetch", false, "download each episode's chapters and transcript")
	embed := flag.String("embed", "", "the `hosts` whose players may be embedded, with commas between them")
	flag.BoolVar(&client.AllowPrivate, "private", false, "allow private addresses")
	flag.Parse()

	feed, err := anyfeed.Parse(os.Stdin)
	if err != nil {
		log.Fatal(err)
	}
	var entries []entry
	for _, item := range feed.Items[:min(len(feed.Items), 10)] {
		e := entry{Item: item, Picture: item.Thumbnail(), Contents: item.Chapters}
		if media, ok := item.Playable(); ok {
			e.Player, e.Picture = media, feed.Artwork(item)
		}
		if *download {
			e.download(context.Background(), &client)
		} else if len(e.Contents) == 0 {
			e.Contents = episode.ChaptersInNotes(item)
		}
		entries = append(entries, e)
	}

	safe := safehtml.Options{EmbedHosts: strings.FieldsFunc(*embed, func(c rune) bool { return c == ',' }), NewTab: true}
	t := template.Must(template.New("page").Funcs(template.FuncMap{"notes": safe.Notes, "clean": safe.Clean}).Parse(page))
	if err := t.Execute(os.Stdout, map[string]any{"Feed": feed, "Entries": entries}); err != nil {
		log.Fatal(err)
	}
}

// download only logs an error, since the page is of use without either file.
func (e *entry) download(ctx context.Context, client *fetch.Client) {
	var err error
	if e.Contents, err = client.Chapters(ctx, e.Item); err != nil {
		log.Print(err)
	}
	cues, err := client.Transcript(ctx, e.Item)
	if err != nil {
		log.Print(err)
	}
	// A paragraph for each speaker's turn, and a new one after a minute.
	for _, cue := range cues {
		last := len(e.Turns) - 1
		if last < 0 || e.Turns[last][0].Speaker != cue.Speaker || (cue.Start-e.Turns[last][0].Start).Seconds() > 60 {
			e.Turns, last = append(e.Turns, nil), last+1
		}
		e.Turns[last] = append(e.Turns[last], cue)
	}
}
