// Package htmltext turns HTML into plain text and back, and tells the one from the other.
package htmltext

import (
	"bytes"
	"io"
	"strconv"
	"strings"

	"golang.org/x/net/html"

	"github.com/anyfeed-go/anyfeed/internal/chars"
	"github.com/anyfeed-go/anyfeed/internal/htmlspec"
)

// Text returns readable plain text. Paragraphs and list items stand on their own lines, and
// scripts and styles are left out. HTML with no paragraph, list or <br> keeps its own line breaks.
func Text(h string) string {
	w := textWriter{out: make([]byte, 0, len(h)), keepsLines: !htmlspec.BreaksLines(h)}
	if strings.IndexByte(h, '<') >= 0 {
		return string(w.convert(strings.NewReader(EscapeStray(h))))
	}
	w.text([]byte(h))
	return string(bytes.TrimSpace(w.out))
}

// Line returns a title or name without its real markup, and with its references decoded once.
func Line(text []byte) []byte {
	switch {
	case hasMarkup(text, true):
		closed := closedElements(text)
		return (&textWriter{isTitle: true, closed: closed}).convert(bytes.NewReader(escapeNamed(text, closed)))
	case bytes.IndexByte(text, '&') >= 0:
		return bytes.TrimSpace(htmlspec.Unescape(make([]byte, 0, len(text)), text))
	}
	return text
}

func (w *textWriter) convert(r io.Reader) []byte {
	for z := html.NewTokenizer(r); w.enough == 0 || len(w.out) < w.enough; {
		switch kind := z.Next(); kind {
		case html.ErrorToken:
			if w.isTitle {
				w.text(z.Raw()) // as in "a <b"
			}
			return bytes.TrimSpace(w.out)
		case html.TextToken:
			w.text(z.Raw())
		case html.StartTagToken, html.EndTagToken, html.SelfClosingTagToken:
			if w.tag(z.Raw(), kind); w.hidden == 0 {
				z.NextIsNotRawText()
			}
		default:
		}
	}
	return bytes.TrimSpace(w.out)
}

type textWriter struct {
	out, decoded []byte
	isTitle      bool            // what only looks like a tag stays, and lists get no marks
	closed       map[string]bool // in a title, the elements that are real because they end
	onOneLine    bool            // breaks become spaces, and lists get no marks
	enough       int             // if not 0, the rest is not read once there are so many bytes
	keepsLines   bool
	breaks       int  // the line breaks due before the next word
	space        bool // a space is due
	mark         string
	formula      formula
	hidden, pre  int
	lists        []int // the last number of each open list, or -1 for bullets
}

func (w *textWriter) tag(raw []byte, kind html.TokenType) {
	name := bytes.TrimLeft(raw, "</")
	name = name[:bytes.IndexAny(name, " \t\n\r\f/>")]
	step := 0
	switch kind {
	case html.StartTagToken:
		step = 1
	case html.EndTagToken:
		step = -1
	default:
	}
	if len(w.formula.open) > 0 || string(name) == "math" && !w.isTitle {
		if bytes.HasPrefix(name, []byte("annotation")) { // the formula once more, as TeX
			w.hidden = max(0, w.hidden+step)
		}
		w.text([]byte(w.formula.tag(string(name), step)))
		return
	}
	traits := htmlspec.Lookup(name)
	needsNoEnd := traits.Has(htmlspec.OptionalEnd) || traits.Has(htmlspec.Void) && (!w.isTitle || !isOnlyNamed(name, raw[1+len(name):]))
	if traits == 0 || w.isTitle && !needsNoEnd && !w.closed[string(bytes.ToLower(name))] {
		if w.isTitle && bytes.IndexByte(name, ':') < 0 {
			w.text(raw)
		}
		return
	}
	switch {
	case traits.Has(htmlspec.Hidden):
		w.hidden = max(0, w.hidden+step)
	case traits.Has(htmlspec.Paragraph) && len(w.lists) == 0:
		w.breaks = 2
	case traits.Has(htmlspec.Line | htmlspec.Paragraph):
		w.breaks = max(w.breaks, 1)
	}
	var lower [len("blockquote")]byte
	w.layout(string(chars.AppendLower(lower[:0], name)), step)
}

// layout handles the elements that do more than break the line. The step is 1 at a start tag and -1 at an end tag.
func (w *textWriter) layout(name string, step int) {
	switch last := len(w.lists) - 1; {
	case name == "br":
		w.breaks = min(w.breaks+1, 2)
	case name == "td" || name == "th":
		w.space = true
	case name == "pre" && !w.onOneLine:
		w.pre = max(0, w.pre+step)
	case (name == "ul" || name == "ol") && step < 0:
		if w.lists = w.lists[:max(last, 0)]; last <= 0 {
			w.breaks = 2
		}
	case name == "ul" && step > 0:
		w.lists = append(w.lists, -1)
	case name == "ol" && step > 0:
		w.lists = append(w.lists, 0)
	case name != "li" || w.isTitle || w.onOneLine:
	case step <= 0:
		w.mark = ""
	case last < 0 || w.lists[last] < 0:
		w.mark = "- "
	default:
		w.lists[last]++
		w.mark = strconv.Itoa(w.lists[last]) + ". "
	}
}

func (w *textWriter) text(raw []byte) {
	if w.hidden > 0 {
		return
	}
	text := raw
	if bytes.IndexByte(raw, '&') >= 0 {
		w.decoded = htmlspec.Unescape(w.decoded[:0], raw)
		text = w.decoded
	}
	for len(text) > 0 {
		n := wordLen(text)
		switch {
		case n > 0:
			w.word(text[:n])
		case w.pre > 0 && (text[0] == '\n' || text[0] == ' ' || text[0] == '\t'):
			w.word(text[:1])
		case w.keepsLines && text[0] == '\n':
			w.breaks = min(w.breaks+1, 2)
		case text[0] == 0xC2: // the two bytes of a no-break space or a C1 control
			n, w.space = 2, true
		default:
			w.space = true
		}
		text = text[max(n, 1):]
	}
}

// wordLen takes words with single spaces between them. It stops at other white space, a control
// character or a no-break space, with which editors pad empty paragraphs.
func wordLen(text []byte) int {
	for i, c := range text {
		if c == ' ' && i > 0 && i+1 < len(text) && ' ' < text[i+1] && text[i+1] < 0x7F {
			continue
		}
		if c <= ' ' || c == 0x7F || c == 0xC2 && i+1 < len(text) && text[i+1] <= 0xA0 {
			return i
		}
	}
	return len(text)
}

func (w *textWriter) word(word []byte) {
	if w.breaks > 0 && !w.onOneLine {
		w.out = append(bytes.TrimRight(w.out, " \t\n"), "\n\n"[:w.breaks]...)
	} else if (w.space || w.breaks > 0) && len(w.out) > 0 {
		w.out = append(w.out, ' ')
	}
	w.out = append(append(w.out, w.mark...), word...)
	w.breaks, w.space, w.mark = 0, false, ""
}

// SaysTheSame reports whether plain text is a piece of HTML, or is that without its tags, whatever the white space.
func SaysTheSame(html string, text []byte) bool {
	if html == string(text) {
		return true
	}
	var raw, decoded []byte
	at := 0
	for html != "" {
		run, rest, _ := strings.Cut(html, "<")
		_, html, _ = strings.Cut(rest, ">")
		raw = append(raw[:0], run...)
		decoded = htmlspec.Unescape(decoded[:0], raw)
		if bytes.HasPrefix(text[at:], decoded) {
			at += len(decoded)
			continue
		}
		for _, c := range decoded {
			for at < len(text) && chars.IsSpace(text[at]) && text[at] != c {
				at++
			}
			if at < len(text) && text[at] == c {
				at++
			} else if !chars.IsSpace(c) {
				return false
			}
		}
	}
	return len(bytes.TrimSpace(text[at:])) == 0
}
