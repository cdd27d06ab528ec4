package episode

import (
	"regexp"
	"slices"
	"strings"
	"unicode"

	"github.com/anyfeed-go/anyfeed"
	"github.com/anyfeed-go/anyfeed/internal/chars"
)

// layout is how a list puts its times and titles together.
type layout int

const (
	timeFirst    layout = iota // 12:30 Mail, or the title on the next line
	lastMarked                 // Mail (12:30), or Mail - 12:30
	lastUnmarked               // Mail 12:30
	unbroken                   // 0:00 Intro 12:30 Mail, where the line breaks were lost
	layouts
)

// stamp is a time, or a range of two, in a line.
type stamp struct {
	from, to   int
	start, end anyfeed.Duration
}

var (
	stampPattern = regexp.MustCompile(`(` + offset + `)(?: ?(?:-|–|—|~|to) ?(` + offset + `))?`)
	// What may not follow a time: more of a number or of a verse's range, or the mark of a time of day.
	notAnOffset = regexp.MustCompile(`^(?:[\pL\d]|[:./–-]\d+(?:[^\pL\d]|$)| ?(?:[ap]\.m\.|(?:am|pm|AM|PM|Uhr|UTC|GMT|BST|CES?T|[ECMP][SD]?T)(?:$|[^\pL\d])))`)
	// What may come before the time that opens a line: a list's number, then marks and emoji.
	listMark = regexp.MustCompile(`^(?:(?:#|Chapter |Kapitel )?\d{1,3}[.):] )?[^\pL\d]*$`)
)

const offset = `\d{1,3}:[0-5]\d(?::[0-5]\d)?(?:\.\d{1,3})?`

// hasTwoClocks spares most notes their conversion to text.
func hasTwoClocks(notes string) bool {
	clocks := 0
	for before, rest, found := strings.Cut(notes, ":"); found && clocks < 2; before, rest, found = strings.Cut(rest, ":") {
		if before != "" && len(rest) >= 2 && chars.IsDigit(before[len(before)-1]) && chars.IsDigit(rest[0]) && chars.IsDigit(rest[1]) {
			clocks++
		}
	}
	return clocks == 2
}

// findStamps returns what might be chapters, for each layout.
func findStamps(text string) (found [layouts][]anyfeed.Chapter) {
	add := func(form layout, s stamp, title string) {
		if title = trimTitle(title); title != "" {
			found[form] = append(found[form], anyfeed.Chapter{Start: s.start, End: s.end, Title: title})
		}
	}
	var waiting []stamp // a time that had a line to itself
	for line := range strings.SplitSeq(text, "\n") {
		stamps := stampsIn(line)
		if len(stamps) == 0 {
			if waiting != nil && line != "" {
				add(timeFirst, waiting[0], line)
				waiting = nil
			}
			continue
		}
		waiting = nil
		if first := stamps[0]; listMark.MatchString(line[:first.from]) {
			if add(timeFirst, first, line[first.to:]); trimTitle(line[first.to:]) == "" {
				waiting = stamps[:1]
			}
		} else if last := stamps[len(stamps)-1]; strings.Trim(line[last.to:], ")]. ") == "" {
			form, title := lastUnmarked, strings.TrimSpace(line[:last.from])
			if trimTitle(title) != strings.TrimLeft(title, "-•* ") {
				form = lastMarked
			}
			add(form, last, title)
		}
		for i, s := range stamps {
			if i+1 < len(stamps) {
				add(unbroken, s, line[s.to:stamps[i+1].from])
			} else if i > 0 {
				add(unbroken, s, line[s.to:])
			}
		}
	}
	return found
}

func stampsIn(line string) (stamps []stamp) {
	if !strings.Contains(line, ":") {
		return nil
	}
	for _, m := range stampPattern.FindAllStringSubmatchIndex(line, -1) {
		const lookahead = 16
		s, before := stamp{from: m[0], to: m[1]}, byte(' ')
		if s.from > 0 {
			before = line[s.from-1]
		}
		if chars.IsDigit(before) || slices.Contains([]byte(":/=+"), before) || chars.IsLetter(before) ||
			notAnOffset.MatchString(line[s.to:min(len(line), s.to+lookahead)]) {
			continue
		}
		s.start, _ = readTime([]byte(line[m[2]:m[3]]))
		if m[4] >= 0 {
			if end, _ := readTime([]byte(line[m[4]:m[5]])); end > s.start {
				s.end = end
			}
		}
		stamps = append(stamps, s)
	}
	return stamps
}

// trimTitle takes off what stood between a title and a time, and the invisible characters that editors put around links.
func trimTitle(title string) string {
	isGap := func(c rune, brackets string) bool {
		return unicode.IsSpace(c) || c == '\u2060' || c == '\u200b' || strings.ContainsRune("-–—:：|•·*~→>,;", c) || strings.ContainsRune(brackets, c)
	}
	title = strings.TrimLeftFunc(title, func(c rune) bool { return isGap(c, ")]】）") })
	return oneLine(strings.TrimRightFunc(title, func(c rune) bool { return isGap(c, "([【（@") }))
}
