package episode

import (
	"cmp"
	"regexp"
	"strings"

	"golang.org/x/net/html"
	"golang.org/x/net/html/atom"

	"github.com/anyfeed-go/anyfeed/internal/htmltext"
	"github.com/anyfeed-go/anyfeed/internal/source"
)

// page reads an HTML transcript. A cue starts at a mark, which is a speaker in <cite>
// or a time in <time>, or the same typed as text. It has the paragraphs up to the next mark.
type page struct {
	cues       []Cue
	cue        Cue
	speech     []string  // the text of cue so far
	markup     []byte    // since the last tag that mattered
	element    atom.Atom // which of cite, time and p the markup is in, or 0
	datetime   string
	spoken     bool // the paragraph is known to have words
	isDocument bool // it has a body, and so perhaps more than the transcript

	marked, sure             bool // cue has a mark, and one that an ordinary page would not have
	marks, sureMarks, blocks int
}

// readHTML returns nil for a page that is no transcript.
func readHTML(in *source.Input) []Cue {
	var p page
	z := html.NewTokenizer(strings.NewReader(htmltext.EscapeStray(string(in.Buf))))
	for kind := z.Next(); kind != html.ErrorToken && hasRoom(in, p.blocks); kind = z.Next() {
		before := len(p.markup)
		if p.markup = append(p.markup, z.Raw()...); kind == html.StartTagToken || kind == html.EndTagToken {
			p.tag(z, kind == html.StartTagToken, before)
		}
	}
	p.endElement()
	p.endCue()
	const enough = 3
	if p.sureMarks < enough && (p.marks == 0 || 2*p.marks < p.blocks && (p.isDocument || p.sureMarks == 0)) {
		return nil
	}
	return p.cues
}

// tag takes the tag that has just been added to the markup, at the given length.
func (p *page) tag(z *html.Tokenizer, opens bool, length int) {
	name, _ := z.TagName()
	element := atom.Lookup(name)
	switch element {
	case atom.Cite, atom.Time:
		// Within speech, these are a book's title and a date.
		if opens && p.element == atom.P && length > 0 && !p.isBlank(length) || !opens && p.element != element {
			return
		}
	case atom.P, atom.Div, atom.Li, atom.Body, atom.Footer, atom.Nav:
		p.isDocument = p.isDocument || element == atom.Body
	default:
		return
	}
	p.markup = p.markup[:length]
	p.endElement()
	switch {
	case opens && (element == atom.Cite || element == atom.Time || element == atom.P):
		p.element, p.datetime, p.spoken = element, "", false
		for more := element == atom.Time; more; {
			var key, value []byte
			if key, value, more = z.TagAttr(); string(key) == "datetime" {
				p.datetime = string(value)
			}
		}
	case element == atom.Cite || element == atom.Time:
		p.element, p.spoken = atom.P, false // speech may follow without a paragraph of its own
	}
}

func (p *page) isBlank(length int) bool {
	p.spoken = p.spoken || strings.Trim(htmltext.Text(string(p.markup[:length])), ":-–()[] ") != ""
	return !p.spoken
}

func (p *page) endElement() {
	element, markup := p.element, p.markup
	if p.element, p.markup = 0, p.markup[:0]; element == 0 {
		return
	}
	switch text := htmltext.Text(string(markup)); element {
	case atom.Cite:
		if name := speakerName(text); name != "" {
			p.mark(strings.HasSuffix(text, ":"))
			p.cue.Speaker = name
		}
	case atom.Time:
		if clock := strings.Trim(text, "()[] "); strings.Contains(clock, ":") && p.startAt(clock) {
			return
		}
		if strings.HasPrefix(p.datetime, "PT") {
			p.startAt(p.datetime)
		}
	default:
		p.paragraph(text)
	}
}

// typedMark is "1:59", "Jo Lee 1:59" or "Jo Lee (1:59):" on a line of its own, or with brackets before speech.
var typedMark = regexp.MustCompile(`^([^\d\[(]{0,40}(?:\d{1,2} )?)(?:(` + clock + `):?$|[\[(](` + clock + `)[\])]:?)`)

const clock = `\d{1,3}:\d\d(?::\d\d)?(?:[.,]\d+)?`

func (p *page) paragraph(text string) {
	const maxMark = 64
	spoken := false
	for line := range strings.SplitSeq(text, "\n") {
		if strings.Contains(line[:min(len(line), maxMark)], ":") {
			line = p.cutMark(line)
		}
		if len(p.speech) == 0 {
			line = strings.TrimLeft(line, ":–)] ")
		}
		if strings.Trim(line, "([ ") != "" {
			p.speech, spoken = append(p.speech, line), true
		}
	}
	if spoken {
		p.blocks++
	}
}

func (p *page) cutMark(line string) string {
	m := typedMark.FindStringSubmatch(line)
	if m == nil {
		return line
	}
	name := speakerName(m[1])
	if name != "" && !looksLikeName(name) || !p.startAt(m[2]+m[3]) {
		return line
	}
	p.cue.Speaker = cmp.Or(name, p.cue.Speaker)
	return line[len(m[0]):]
}

func (p *page) startAt(clock string) bool {
	start, ok := readTime([]byte(clock))
	if ok {
		p.mark(true)
		p.cue.Start = start
	}
	return ok
}

func (p *page) mark(sure bool) {
	p.endCue()
	p.marked, p.sure = true, p.sure || sure
}

// endCue does nothing between the marks of one cue. A cue with no time of its own has that of the one before.
func (p *page) endCue() {
	if len(p.speech) == 0 {
		return
	}
	if p.marked || !p.isDocument {
		p.cue.Text = strings.Join(p.speech, " ")
		p.cues = append(p.cues, p.cue)
	}
	if p.marked {
		p.marks++
	}
	if p.sure {
		p.sureMarks++
	}
	p.cue, p.speech, p.marked, p.sure = Cue{Start: p.cue.Start}, p.speech[:0], false, false
}
