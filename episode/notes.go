package episode

import (
	"cmp"
	"slices"
	"strings"
	"time"

	"golang.org/x/net/html"

	"github.com/anyfeed-go/anyfeed"
	"github.com/anyfeed-go/anyfeed/internal/htmltext"
	"github.com/anyfeed-go/anyfeed/internal/picture"
	"github.com/anyfeed-go/anyfeed/internal/urlref"
)

// ChaptersInNotes returns the chapters that an item's notes list as timestamps, such as "12:30 Listener mail"
// or "Listener mail (12:30)", or nil. A title that is a link gives the chapter its URL.
// Times of day, verse numbers and times within a sentence are not chapters.
func ChaptersInNotes(item *anyfeed.Item) []anyfeed.Chapter {
	texts := []anyfeed.HTML{item.Content, item.Summary}
	if item.ITunes != nil {
		texts = append(texts, item.ITunes.Summary)
	}
	var best []anyfeed.Chapter
	var from anyfeed.HTML
	for _, notes := range slices.Compact(texts) {
		if !hasTwoClocks(string(notes)) {
			continue
		}
		for form, stamps := range findStamps(notes.Text()) {
			if run := longestRun(stamps); len(run) > len(best) && isContents(run, layout(form), len(stamps), item.Duration) {
				best, from = run, notes
			}
		}
	}
	if best != nil {
		addLinks(best, string(from), cmp.Or(item.BaseURL, item.Link))
	}
	return best
}

// longestRun returns the longest list in order of time. Notes may have two
// lists, and a single time that is out of order is a typing error.
func longestRun(stamps []anyfeed.Chapter) []anyfeed.Chapter {
	var best, run []anyfeed.Chapter
	for i, stamp := range stamps {
		switch last := len(run) - 1; {
		case last < 0 || stamp.Start >= run[last].Start:
			run = append(run, stamp)
		case i+1 < len(stamps) && stamps[i+1].Start > run[last].Start: // too early
		case last > 0 && stamp.Start > run[last-1].Start: // the one before was too late
			run[last] = stamp
		default:
			run = []anyfeed.Chapter{stamp}
		}
		if len(run) > len(best) {
			best = run
		}
	}
	return best
}

const (
	second = anyfeed.Duration(time.Second)
	minute = anyfeed.Duration(time.Minute)
)

// isContents tells a table of contents from other lists of times, given how many stamps had this layout.
func isContents(run []anyfeed.Chapter, form layout, stamps int, length anyfeed.Duration) bool {
	if len(run) < 2 {
		return false
	}
	first, last := run[0].Start, run[len(run)-1].Start
	switch {
	case first == 0:
		return last > 0
	case form == unbroken || form == lastUnmarked: // prose and "John 3:16" look like these
		return false
	case form == lastMarked && (len(run) < 3 || 4*len(run) < 3*stamps): // the lengths of songs
		return false
	case first >= 60*minute, length > 0 && run[len(run)/2].Start > length: // a log, or another recording
		return false
	case last-first < anyfeed.Duration(len(run)-1)*15*second: // verses: 3:16, 3:17
		return false
	}
	return !isTimetable(run)
}

// isTimetable reports whether the minutes and seconds would be the hours and round minutes of a day's programme.
func isTimetable(run []anyfeed.Chapter) bool {
	return run[0].Start >= 6*minute && !slices.ContainsFunc(run, func(c anyfeed.Chapter) bool {
		return c.Start > 24*minute || c.Start%(5*second) != 0
	})
}

// addLinks gives a URL to each chapter whose title is the text of a link, or ends in a URL.
func addLinks(chapters []anyfeed.Chapter, notes, base string) {
	links := map[string]string{}
	var href string
	var inside []byte
	z := html.NewTokenizer(strings.NewReader(htmltext.EscapeStray(notes)))
	for kind := z.Next(); kind != html.ErrorToken; kind = z.Next() {
		if href != "" {
			inside = append(inside, z.Raw()...)
		}
		if kind == html.TextToken {
			continue
		}
		if tag := z.Token(); tag.Data == "a" {
			if href != "" && href[0] != '#' {
				title := trimTitle(htmltext.Text(string(inside)))
				links[title] = cmp.Or(links[title], webURL(base, href))
			}
			href, inside = picture.Attr(tag.Attr, "href"), inside[:0]
		}
	}
	for i := range chapters {
		c := &chapters[i]
		c.URL = links[c.Title]
		if space := strings.LastIndexByte(c.Title, ' '); space > 0 && urlref.IsWeb(c.Title[space+1:]) {
			c.Title, c.URL = trimTitle(c.Title[:space]), c.Title[space+1:]
		}
	}
}
