package episode

import (
	"bytes"
	"cmp"
	"io"
	"slices"
	"strings"

	"github.com/anyfeed-go/anyfeed"
	"github.com/anyfeed-go/anyfeed/internal/chars"
	"github.com/anyfeed-go/anyfeed/internal/htmltext"
	"github.com/anyfeed-go/anyfeed/internal/source"
)

// Cue is a stretch of speech.
type Cue struct {
	// Start is 0 throughout a transcript that has no times.
	Start anyfeed.Duration `json:"start,omitempty"`
	// End is the file's, else the start of the next cue, else 0.
	End anyfeed.Duration `json:"end,omitempty"`
	// Speaker is the last one that the file named, if any.
	Speaker string `json:"speaker,omitempty"`
	// Text is one line of plain text. It is not HTML, and must be escaped in a page.
	Text string `json:"text,omitempty"`
}

// Transcript is like the function [Transcript], for a file from this origin.
func (o Origin) Transcript(r io.Reader) ([]Cue, error) {
	in := o.open(r)
	defer in.Close()
	cues, instead := readCues(in)
	if instead != "" || in.Err() != nil {
		return nil, refusal(in, ErrNotTranscript, instead)
	}
	cues = findSpeakers(cues)
	speaker := ""
	for i := range cues {
		speaker = cmp.Or(cues[i].Speaker, speaker)
		cues[i].Speaker, cues[i].Text = speaker, oneLine(cues[i].Text)
	}
	cues = slices.DeleteFunc(cues, func(c Cue) bool { return c.Text == "" })
	fillEnds(cues)
	return cues, nil
}

// readCues returns the cues as the file has them, or else says what the input is.
func readCues(in *source.Input) (cues []Cue, instead string) {
	switch text := bytes.TrimSpace(in.Buf); {
	case isJSON(in):
		return readSegments(in)
	case chars.HasPrefix(text, "WEBVTT") || !chars.HasPrefix(text, "<") && hasTimings(text):
		// A few short captions in a row are no sign of a file timed by the word.
		const minWords = 20
		if cues = readCaptions(in); len(cues) >= minWords && areWords(cues) {
			cues = joinWords(findSpeakers(cues))
		}
		return cues, ""
	}
	if cues = readHTML(in); cues == nil {
		return nil, describe(in)
	}
	return cues, ""
}

// readSegments reads Podcasting 2.0's JSON, and the like of it that speech recognizers write.
func readSegments(in *source.Input) (cues []Cue, instead string) {
	var speaker, lastName string
	instead = readList(in, "segments", func(entry fields) bool {
		var cue Cue
		start := absent
		for name, text := range entry {
			switch string(name) {
			case "starttime", "start_time", "start":
				cue.Start, start = readStart(text)
			case "endtime", "end_time", "end":
				cue.End, _ = readTime(text)
			case "speaker":
				if string(text) != lastName { // most repeat the one before
					lastName = string(text)
					speaker = cmp.Or(speakerName(string(htmltext.Line(text))), speaker)
				}
			case "body", "text":
				cue.Text = plainBody(text)
			}
		}
		if start == unreadable {
			return false
		}
		if start == absent && len(cues) > 0 { // recognizers leave numbers untimed
			cue.Start = max(cues[len(cues)-1].Start, cues[len(cues)-1].End)
		}
		cue.Speaker = speaker
		cues = append(cues, cue)
		return cue.Text != "" || start == given
	})
	if areWords(cues) {
		cues = joinWords(cues)
	}
	return cues, instead
}

// plainBody keeps the spaces around a body, by which the parts of a word are told from whole ones.
func plainBody(body []byte) string {
	if !bytes.ContainsAny(body, "<&") {
		return string(body)
	}
	inner := bytes.TrimSpace(body)
	return string(bytes.Replace(body, inner, htmltext.Line(inner), 1))
}

func fillEnds(cues []Cue) {
	var next anyfeed.Duration // the first later start
	for i := len(cues) - 1; i >= 0; i-- {
		if i+1 < len(cues) && cues[i+1].Start > cues[i].Start {
			next = cues[i+1].Start
		}
		if c := &cues[i]; c.End == 0 || c.End < c.Start {
			if c.End = 0; next > c.Start {
				c.End = next
			}
		}
	}
}

// noBreakSpace comes with text that was copied from a web page.
const noBreakSpace = "\u00a0"

// oneLine trims text, and makes one space of each run of white space.
func oneLine(text string) string {
	text = strings.TrimSpace(text)
	if line := chars.ScanLine([]byte(text)); !line.Loose && (!line.NonASCII || !strings.Contains(text, noBreakSpace)) {
		return text
	}
	return strings.Join(strings.Fields(text), " ")
}
