package anyfeed_test

import (
	"errors"
	"fmt"
	"log"
	"strings"

	"github.com/anyfeed-go/anyfeed"
)

const podcast = `<rss version="2.0" xmlns:itunes="http://www.itunes.com/dtds/podcast-1.0.dtd"
  xmlns:podcast="https://podcastindex.org/namespace/1.0"><channel>
  <title>Night Shift</title>
  <link>https://example.com/</link><podcast:person>The Night Owl</podcast:person>
  <item>
    <title>Bread & Butter</title>
    <pubDate>Thursday, March 7th 2024, 5 am EST</pubDate>
    <itunes:duration>31 min</itunes:duration>
    <enclosure url="/bakery.mp3" type="application/octet-stream"/>
    <podcast:transcript url="/bakery.vtt" type="text/vtt"/>
    <psc:chapters xmlns:psc="http://podlove.org/simple-chapters"><psc:chapter start="2:30" title="Kneading"/></psc:chapters>
    <podcast:mood warmth="9">sleepy</podcast:mood>
  </item>
  <item><title>The Lighthouse</title><podcast:audio url="/lighthouse.ogg"/></item>
</channel></rss>`

func ExampleParse() {
	feed, err := anyfeed.Parse(strings.NewReader(podcast))
	if err != nil {
		log.Fatal(err)
	}
	item := feed.Items[0]
	media, _ := item.Playable()
	fmt.Println(item.Title, item.Published, item.Duration)
	fmt.Println(media.URL, media.Type)
	fmt.Println(feed.Warnings[0])
	// Output:
	// Bread & Butter 2024-03-07 10:00:00 +0000 UTC 31:00
	// https://example.com/bakery.mp3 audio/mpeg
	// line 6, item 1: a bare & was read as text: "& Butter" (unescaped)
}

func ExampleDecoder() {
	r := strings.NewReader(podcast)

	decoder := anyfeed.NewDecoder(r)
	for item, err := range decoder.Items() {
		if err != nil {
			log.Fatal(err)
		}
		fmt.Println(item.Title)
	}
	fmt.Println(decoder.Feed().Title, decoder.Feed().Truncated)
	// Output:
	// Bread & Butter
	// The Lighthouse
	// Night Shift false
}

func ExampleDetect() {
	fmt.Println(anyfeed.Detect([]byte(`<feed xmlns="http://www.w3.org/2005/Atom"><tit`)))
	_, err := anyfeed.Detect([]byte(`<!DOCTYPE html><html>`))
	fmt.Println(err)
	// Output:
	// atom <nil>
	// not a feed: the input is an HTML page
}

func ExampleStopAfter() {
	feed, err := anyfeed.Parse(strings.NewReader(podcast), anyfeed.StopAfter(1))
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(len(feed.Items), feed.Stopped)
	// Output: 1 true
}

func ExampleWithLimits() {
	r := strings.NewReader(podcast)

	_, err := anyfeed.Parse(r, anyfeed.WithLimits(anyfeed.Limits{Items: 1}))
	if errors.Is(err, anyfeed.ErrLimit) {
		fmt.Println(err)
	}
	// Output: limit exceeded: Limits.Items: the feed has more items than 1
}

func ExampleWithExtractors() {
	fromAudioTag := func(item *anyfeed.Item) (found []anyfeed.Enclosure) {
		for e := range item.Extensions.All("https://podcastindex.org/namespace/1.0", "audio") {
			found = append(found, anyfeed.Enclosure{URL: e.Attr("url")})
		}
		return found
	}
	feed, err := anyfeed.Parse(strings.NewReader(podcast), anyfeed.WithExtractors(anyfeed.FromEnclosure, fromAudioTag))
	if err != nil {
		log.Fatal(err)
	}
	media, _ := feed.Items[1].Playable()
	fmt.Println(media.URL, media.Medium)
	// Output: https://example.com/lighthouse.ogg audio
}

func ExampleElement_Decode() {
	feed, err := anyfeed.Parse(strings.NewReader(podcast))
	if err != nil {
		log.Fatal(err)
	}
	var mood struct {
		Warmth int    `xml:"warmth,attr"`
		Name   string `xml:",chardata"`
	}
	for e := range feed.Items[0].Extensions.All("https://podcastindex.org/namespace/1.0", "mood") {
		if err := e.Decode(&mood); err != nil {
			log.Fatal(err)
		}
	}
	fmt.Println(mood.Name, mood.Warmth)
	// Output: sleepy 9
}

func ExampleItem() {
	feed, err := anyfeed.Parse(strings.NewReader(podcast))
	if err != nil {
		log.Fatal(err)
	}
	item := feed.Items[0]

	for _, chapter := range item.Chapters {
		fmt.Println(chapter.Start, chapter.Title)
	}
	if file := item.ChaptersFile(); file.URL != "" {
		fmt.Println("chapters to fetch:", file.URL)
	}
	for _, transcript := range item.Transcripts() {
		fmt.Println(transcript.URL, transcript.Type)
	}
	for _, person := range feed.People(item) {
		fmt.Println(person.Name, person.Role)
	}
	// Output:
	// 2:30 Kneading
	// https://example.com/bakery.vtt text/vtt
	// The Night Owl host
}

func ExampleHTML_Text() {
	notes := anyfeed.HTML(`<p>In this <b>episode</b>:</p><ul><li>flour</li><li>salt &amp; water</li></ul>`)
	fmt.Println(notes.Text())
	// Output:
	// In this episode:
	//
	// - flour
	// - salt & water
}
