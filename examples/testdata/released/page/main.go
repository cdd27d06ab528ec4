// Command page writes an HTML page of the ten first episodes of the feed on standard input.
package main

import (
	_ "embed"
	"html/template"
	"log"
	"os"

	"github.com/anyfeed-go/anyfeed"
	"github.com/anyfeed-go/anyfeed/safehtml"
)

//go:embed page.html
var page string

func main() {
	feed, err := anyfeed.Parse(os.Stdin)
	if err != nil {
		log.Fatal(err)
	}
	feed.Items = feed.Items[:min(len(feed.Items), 10)]

	t := template.Must(template.New("page").Funcs(template.FuncMap{
		"notes": safehtml.Notes,
		"clean": safehtml.Clean,
		"media": func(item *anyfeed.Item) anyfeed.Enclosure {
			media, _ := item.Playable()
			return media
		},
	}).Parse(page))
	if err := t.Execute(os.Stdout, feed); err != nil {
		log.Fatal(err)
	}
}
