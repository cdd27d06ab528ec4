package main

import (
	"cmp"
	"fmt"
	"io"
	"strings"
	"time"
	"unicode"

	"golang.org/x/text/width"

	"github.com/anyfeed-go/anyfeed"
)

// maxColumn is the widest that titles are padded to. A longer one is printed whole.
const maxColumn = 60

func printTable(w io.Writer, feed *anyfeed.Feed) {
	column := len("TITLE")
	for _, item := range feed.Items {
		column = min(max(column, columns(item.Title)), maxColumn)
	}
	row := func(date, duration, title, url string) {
		fmt.Fprintf(w, "%-10s  %8s  %s%*s  %s\n", date, duration, printable(title), max(column-columns(title), 0), "", printable(url))
	}
	fmt.Fprintln(w, "#", printable(feed.Title))
	row("DATE", "DURATION", "TITLE", "PLAY URL")
	for _, item := range feed.Items {
		date, duration := "-", "-"
		if !item.Published.IsZero() {
			date = item.Published.Format(time.DateOnly)
		}
		if item.Duration > 0 {
			duration = item.Duration.String()
		}
		media, _ := item.Playable()
		row(date, duration, cmp.Or(item.Title, "-"), cmp.Or(media.URL, "-"))
	}
}

func printLinks(w io.Writer, indent string, links []anyfeed.Link) {
	for _, link := range links {
		fmt.Fprintln(w, indent+printable(strings.TrimSpace(link.URL+"  "+link.Type+"  "+link.Title)))
	}
}

// columns estimates the cells that text takes on a terminal.
func columns(text string) (n int) {
	for _, r := range text {
		switch kind := width.LookupRune(r).Kind(); {
		case kind == width.EastAsianWide || kind == width.EastAsianFullwidth:
			n += 2
		case r < 0x300 || !unicode.In(r, unicode.Mn, unicode.Cf):
			n++
		}
	}
	return n
}

// printable keeps text from moving the cursor, starting an escape sequence or reordering its line.
func printable(text string) string {
	return strings.Map(func(r rune) rune {
		if unicode.IsControl(r) || r >= 0x2028 && unicode.In(r, unicode.Bidi_Control, unicode.Zl, unicode.Zp) {
			return ' '
		}
		return r
	}, text)
}
