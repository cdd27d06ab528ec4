package episode_test

import (
	"fmt"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/anyfeed-go/anyfeed"
	"github.com/anyfeed-go/anyfeed/episode"
)

func seconds(s float64) anyfeed.Duration { return anyfeed.Duration(s * float64(time.Second)) }

const chaptersFile = `// exported
{"title": "Not a chapter", "chapters": [
	{"title": " Q &amp;\n A ", "url": "", "img": "one.png"},
	{"startTime": "11:20", "endTime": 5, "title": "Clock", "url": "javascript:x()"},
	{"startTime": "soon", "title": "Lost"},
	{"title": "Lost too"},
	7,
	{"startTime": 12.5, "endTime": "60", "toc": false, "location": {"title": "Paris"}, "url": "https://o.example/",},
	{"startTime": 12.5, "toc": null, "title": "Vec<T>"},
	{"startTime": 900, "title": "Cut o`

func TestChapters(t *testing.T) {
	chapters, err := episode.Origin{URL: "https://user:secret@e.example/1/chapters.json?key=1"}.Chapters(strings.NewReader(chaptersFile))
	require.NoError(t, err)
	assert.Equal(t, []anyfeed.Chapter{
		{Title: "Q & A", Image: "https://e.example/1/one.png"},
		{Start: seconds(12.5), End: seconds(60), Hidden: true, URL: "https://o.example/"},
		{Start: seconds(12.5), Title: "Vec<T>"},
		{Start: seconds(680), Title: "Clock"},
	}, chapters)

	chapters, err = episode.Chapters(strings.NewReader(`{"chapters": []}`))
	require.NoError(t, err)
	assert.Empty(t, chapters)
}

func inNotes(notes string, length float64) string {
	var list []string
	for _, c := range episode.ChaptersInNotes(&anyfeed.Item{Summary: anyfeed.HTML(notes), Duration: seconds(length), Link: "https://e.example/"}) {
		list = append(list, strings.TrimSpace(fmt.Sprint(c.Start, " ", c.Title, " ", c.URL)))
	}
	return strings.Join(list, "; ")
}

var typedChapters = []string{
	"0:00 Intro\n4:05 Mail\n1:02:03 End",
	"<p>We met at 10:30.</p><ul><li>[00:00:00] – Intro<li>[00:04:05]: <b>Mail</b><ul><li>A link</ul><li>[01:02:03]&nbsp;End</ul>",
	"<ol><li>(00:00) Intro<li>(04:05) Mail<li>(62:03) End</ol>",
	"▶️ 00:00 | Intro<br>▶️ 04:05 | \u2060Mail\u2060<br>▶️ 1:02:03 | End",
	"0:00-4:05 Intro\n4:05 - 1:02:03 Mail\n1:02:03 End",
	"<h3>0:00</h3><p>Intro</p><p>More</p><h3>4:05</h3><p>Mail</p><h3>1:02:03</h3><p>End</p>",
	"Intro (0:00)\nMail - 4:05\nEnd [1:02:03]",
	"Intro 0:00\nMail 4:05\nEnd 1:02:03",
	"<p>Chapters: 00:00 Intro 04:05 Mail 1:02:03 End</p>",
	"0:00 Intro\n44:05:00 Mistyped\n4:05 Mail\n0:10 Mistyped\n1:02:03 End",
	"Best bits\n20:11 A\n31:12 B\nAll\n0:00 Intro\n4:05 Mail\n1:02:03 End",
}

func TestChaptersInNotes(t *testing.T) {
	for _, notes := range typedChapters {
		assert.Equal(t, "0:00 Intro; 4:05 Mail; 1:02:03 End", inNotes(notes, 0), notes)
	}
	assert.Equal(t, "3:09 News https://e.example/news; 8:22 A pick; 9:41 Mail https://o.example/",
		inNotes(`03:09 <a href="/news">News</a><br>08:22 A <a href="/pick">pick</a><br>09:41 Mail: https://o.example/`, 0))
	assert.Equal(t, "1:10 Am I late for 9:30 pm?; 5:00 5 tips", inNotes("1:10 Am I late for 9:30 pm?\n5:00 5 tips", 0))

	item := &anyfeed.Item{Content: "A teaser", ITunes: &anyfeed.ITunesItem{}}
	item.ITunes.Summary = "0:00-1:00 Intro\n4:05 Mail"
	assert.Equal(t, []anyfeed.Chapter{{End: seconds(60), Title: "Intro"}, {Start: seconds(245), Title: "Mail"}}, episode.ChaptersInNotes(item))
}

func TestOtherTimesAreNoChapters(t *testing.T) {
	for _, notes := range []string{
		"12:30 One alone",
		"We talk from 1:17 to 15:00, and again at 20:31 about mail.",
		"1:30 pm Lunch\n3:47 PM Talk\n4:11pm Tea",
		"1:31 Uhr Einlass\n3:47 Uhr Beginn",
		"9:00 Doors\n10:30 Talk\n14:15 Workshop",
		"[15:15:56] ann: hello\n[15:19:02] bo: hi",
		"Num 11:24-13:33, Mark 14:22-52, Ps 52:1-9",
		"Genesis 1:27\nJohn 3:16\nRomans 8:28",
		"3:16 For God so loved\n3:17 For God sent not\n3:18 He that believeth",
		"1:10-13 The light\n2:11-25 The temple",
		"One (3:45)\nTwo (4:12)\nThree (2:58)\nFour (5:01)\nFive (3:30)\nSix (3:02)",
		"Duration: 41:10\nSize: 16:10",
	} {
		assert.Empty(t, inNotes(notes, 0), notes)
	}
	const late = "21:07 Train\n22:41 Ferry"
	assert.NotEmpty(t, inNotes(late, 3600))
	assert.Empty(t, inNotes(late, 600), "the episode is over by then")
}
