package episode

import (
	"bytes"
	"regexp"
	"strings"
	"unicode"

	"github.com/anyfeed-go/anyfeed"
	"github.com/anyfeed-go/anyfeed/internal/chars"
	"github.com/anyfeed-go/anyfeed/internal/htmltext"
	"github.com/anyfeed-go/anyfeed/internal/source"
)

// captions reads SRT and WebVTT alike. It finds cues by their timing lines,
// because real files leave out counters, and have blank lines too many or too few.
type captions struct {
	cues     []Cue
	cue      Cue
	lines    [][]byte // the text of cue so far
	open     bool     // text belongs to cue
	counted  bool     // the file numbers its cues
	inBlock  bool     // the last line was not blank
	lastOpen bool     // the last of lines opened a block, as an identifier does
}

func readCaptions(in *source.Input) []Cue {
	var c captions
	for line := range bytes.Lines(in.Buf) {
		if bytes.Contains(line, []byte(noBreakSpace)) {
			line = bytes.ReplaceAll(line, []byte(noBreakSpace), []byte(" "))
		}
		if !hasRoom(in, max(len(c.cues), len(c.lines))) {
			return nil
		}
		c.line(bytes.TrimSpace(line))
	}
	c.flush()
	return c.cues
}

func (c *captions) line(line []byte) {
	opensBlock := !c.inBlock
	if c.inBlock = len(line) > 0; !c.inBlock {
		c.lastOpen = false
		return
	}
	start, end, isTiming := readTiming(line)
	switch {
	case isTiming || isDamagedTiming(line, opensBlock || c.lastOpen):
		if last := len(c.lines) - 1; last >= 0 && !opensBlock && (c.lastOpen || c.counted && isCounter(c.lines[last])) {
			c.lines = c.lines[:last] // it was this cue's identifier or counter
		}
		c.flush()
		c.cue, c.open = Cue{Start: start, End: end}, isTiming
	case opensBlock && (isCounter(line) || isRemark(line)):
		c.flush()
		c.counted = c.counted || isCounter(line)
	case c.open:
		c.lines, c.lastOpen = append(c.lines, line), opensBlock
	}
}

func (c *captions) flush() {
	if len(c.lines) > 0 {
		c.cues = appendVoices(c.cues, c.cue, string(bytes.Join(c.lines, []byte("\n"))))
	}
	c.lines, c.open, c.lastOpen = c.lines[:0], false, false
}

func isCounter(line []byte) bool {
	_, digits := chars.LeadingDigits(line)
	return digits == len(line)
}

// isRemark reports whether a block of WebVTT that starts with line is not speech.
func isRemark(line []byte) bool {
	word, _, _ := bytes.Cut(line, []byte(" "))
	return string(word) == "NOTE" || string(word) == "WEBVTT" || string(line) == "STYLE" || string(line) == "REGION"
}

// hasTimings reports whether text has a line that can only be a timing.
func hasTimings(text []byte) bool {
	for line := range bytes.Lines(text) {
		if _, end, ok := readTiming(bytes.TrimSpace(line)); ok && end > 0 {
			return true
		}
	}
	return false
}

// readTiming reads "00:01:02,500 --> 00:01:04,000", perhaps with settings after it.
// A word processor makes a dash of the arrow's hyphens. A cue can do without its end.
func readTiming(line []byte) (start, end anyfeed.Duration, ok bool) {
	if len(line) == 0 || !chars.IsDigit(line[0]) {
		return 0, 0, false
	}
	before, after, found := bytes.Cut(line, []byte(">"))
	from := bytes.TrimRight(before, "-–— "+noBreakSpace)
	if !found || len(bytes.TrimSpace(before[len(from):])) == 0 {
		return 0, 0, false
	}
	after = bytes.TrimSpace(after)
	start, ok = captionTime(from)
	end, _ = captionTime(after[:len(after)-len(bytes.TrimLeft(after, "0123456789:.,"))])
	return start, end, ok
}

// captionTime refuses a bare number, which is speech such as "2 -> 3".
func captionTime(text []byte) (anyfeed.Duration, bool) {
	if last := bytes.LastIndexByte(text, ':'); bytes.Count(text, []byte(":")) == 3 && len(text)-last == len(":500") {
		text = bytes.Join([][]byte{text[:last], text[last+1:]}, []byte(".")) // "00:01:02:500"
	}
	if !bytes.ContainsAny(text, ":.") {
		return 0, false
	}
	return readTime(text)
}

var clockLike = regexp.MustCompile(`^\S*\d:\d\d\S*[.,]\d{3}\b`)

// isDamagedTiming keeps the text of a cue whose time is lost from joining the cue before it.
func isDamagedTiming(line []byte, expected bool) bool {
	if !bytes.Contains(line, []byte("-->")) {
		return expected && clockLike.Match(line)
	}
	return expected || bytes.Count(line, []byte(":")) >= 2 && !bytes.ContainsFunc(line[:1], unicode.IsLetter)
}

var (
	voiceTag = regexp.MustCompile(`<v(?:\.[^\s<>]*)?\s+([^<>]*)>`)
	// captionTags are those that HTML does not have: WebVTT's classes and times, and the {\an8} of SRT editors.
	// The rt of a ruby is a reading aid for the word before it.
	captionTags = regexp.MustCompile(`</?(?:v|c|lang|[biu])(?:\.[^\s<>]*)?>|<lang [^<>]*>|<[\d:]+\.\d+>|<rt>[^<]*|\{\\[^{}]*\}`)
)

// appendVoices appends a cue for each voice in text.
func appendVoices(cues []Cue, cue Cue, text string) []Cue {
	for {
		at := voiceTag.FindStringSubmatchIndex(text)
		if at == nil {
			cue.Text = captionText(text)
			return append(cues, cue)
		}
		if cue.Text = captionText(text[:at[0]]); strings.Trim(cue.Text, "- \n") != "" {
			cues = append(cues, cue)
		}
		cue.Speaker, text = speakerName(captionText(text[at[2]:at[3]])), text[at[1]:]
	}
}

func captionText(text string) string {
	if !strings.ContainsAny(text, "<&{") {
		return text
	}
	return htmltext.Text(captionTags.ReplaceAllLiteralString(text, ""))
}
