package safehtml

import (
	"slices"
	"strings"
	"unicode/utf8"

	"golang.org/x/net/html"
	"golang.org/x/net/html/atom"

	"github.com/anyfeed-go/anyfeed/internal/chars"
	"github.com/anyfeed-go/anyfeed/internal/htmlspec"
	"github.com/anyfeed-go/anyfeed/internal/htmltext"
)

// screen rewrites what publishers type into what an HTML parser will read as they meant it. Text that
// looks like a tag is escaped, <a/> is closed as XML would, and elements of no use to a reader are left out.
type screen struct {
	out  []byte
	load load
	emit func(piece []byte)

	spans       []bool      // for each open span, whether its tag was written
	unclosed    []atom.Atom // the elements that have no end tag in the rest of the markup
	player      atom.Atom   // an audio or video that has no end tag, and so ends after its sources
	math        int         // how many math elements are open
	inNoscript  bool
	unescaped   bool // the content at hand was escaped, and is not to be unescaped again
	inCDATA     bool
	brokenQuote bool
}

// run passes the screened markup to emit: in one piece, unless it is too much for one tree.
func (s *screen) run(markup string, emit func(piece []byte)) {
	*s = screen{emit: emit, out: s.out[:0], spans: s.spans[:0], load: load{open: s.load.open[:0]}}
	s.content(htmltext.EscapeStray(markup))
	emit(s.out)
}

func (s *screen) content(rest string) {
	for {
		i := strings.IndexByte(rest, '<')
		if i < 0 {
			s.text(rest)
			return
		}
		s.text(rest[:i])
		rest = s.angle(rest[i:])
	}
}

// angle takes whatever starts with the "<" that rest starts with, and returns what is left.
func (s *screen) angle(rest string) string {
	switch name := strings.TrimPrefix(rest[1:], "/"); {
	case name != "" && chars.IsLetter(name[0]):
		return s.anyTag(rest)
	case strings.HasPrefix(rest, "<!--"):
		_, after, _ := strings.Cut(rest[len("<!"):], "-->")
		return after
	case strings.HasPrefix(rest, "<![CDATA["):
		s.inCDATA = true
		return rest[len("<![CDATA["):] // escaped by mistake, along with the HTML in it
	case len(rest) > 2 && (rest[1] == '!' && (rest[2] == '[' || chars.IsLetter(rest[2])) || strings.HasPrefix(rest, "<?xml")):
		_, after, _ := strings.Cut(rest, ">") // a doctype, or Word's <![endif]>
		return after
	}
	s.endPlayer()
	s.out = append(s.out, "&lt;"...)
	return rest[1:]
}

// anyTag keeps a quote that is never closed from taking the rest of the notes: from there on, a tag ends at its first ">".
func (s *screen) anyTag(markup string) string {
	if !s.brokenQuote {
		if t, rest, ok := cutTag(markup); ok {
			return s.tag(t, rest)
		}
		s.brokenQuote = true
	}
	end := strings.IndexByte(markup, '>') + 1
	if end == 0 {
		return "" // a teaser that was cut off inside a tag
	}
	if t, _, ok := cutTag(markup[:end]); ok {
		return s.tag(t, markup[end:])
	}
	return markup[end:]
}

func (s *screen) text(text string) {
	if s.inNoscript && !s.unescaped && strings.HasPrefix(strings.TrimSpace(text), "&lt;img ") {
		// A browser holds the content of noscript as text, and so a page that went through one has it escaped.
		s.unescaped = true
		s.content(html.UnescapeString(text))
		s.unescaped = false
		return
	}
	if s.player != 0 && strings.TrimSpace(text) != "" {
		s.endPlayer()
	}
	if s.inCDATA && strings.Contains(text, "]]>") {
		text, s.inCDATA = strings.Replace(text, "]]>", "", 1), false
	}
	for {
		before, after, found := strings.Cut(text, "&")
		if s.out = append(s.out, before...); !found {
			return
		}
		text = s.ampersand(after)
	}
}

// ampersand writes the "&" before rest. Two things that a parser would get wrong are settled here.
func (s *screen) ampersand(rest string) string {
	if name := htmlspec.TagName(rest); len(name) < len(rest) && name != "" && (rest[len(name)] == '=' || rest[len(name)] == '_') {
		s.out = append(s.out, "&amp;"...) // the "&copy=2" of a bare URL
		return rest
	}
	if strings.HasPrefix(rest, "#55") || strings.HasPrefix(rest, "#xD") || strings.HasPrefix(rest, "#xd") {
		// An emoji, written as the two halves that UTF-16 has for it.
		if char, n := htmlspec.XMLReference([]byte("&" + rest[:min(len(rest), len("#55357;&#56832;"))])); char > 0xFFFF {
			s.out = utf8.AppendRune(s.out, char)
			return rest[n-1:]
		}
	}
	s.out = append(s.out, '&')
	return rest
}

// tag writes what the parser is to see of t, and returns rest less any content that it took with it.
func (s *screen) tag(t tag, rest string) string {
	if t.element == atom.Image {
		t.element = atom.Img
	}
	if t.element != atom.Source && t.element != atom.Track {
		s.endPlayer()
	}
	role := roles[t.element]
	switch {
	case t.element == atom.Span:
		s.span(t)
	case t.element == atom.Iframe || role.is(hidden|verbatim):
		return s.rawText(t, role, rest)
	case role.is(kept | rebuilt):
		s.note(t, rest)
		s.write(t, role)
	case role.is(block):
		t.element = atom.Div
		s.write(t, roles[atom.Div])
	case s.math > 0:
		if t.element = 0; slices.Contains(mathElements, t.name) {
			s.write(t, 0)
		}
	case !t.end && strings.Contains(t.attrs, " id="):
		s.write(tag{element: atom.Span, attrs: t.attrs, selfClosing: true}, kept) // a link may lead here
	case t.element == atom.Option:
		s.out = append(s.out, ' ')
	}
	return rest
}

// note keeps track of the elements that change how their content is screened.
func (s *screen) note(t tag, rest string) {
	opens := !t.end && !t.selfClosing
	switch t.element {
	case atom.Noscript:
		s.inNoscript = opens
	case atom.Math:
		if opens {
			s.math++
		} else if t.end {
			s.math = max(s.math-1, 0)
		}
	case atom.Audio, atom.Video:
		if opens && s.indexEnd(t, rest) < 0 {
			s.player = t.element
		}
	default:
	}
}

// span leaves out a span that only carried a style. A quarter of all tags are such.
func (s *screen) span(t tag) {
	var written bool
	if !t.end {
		written = hasUsefulAttrs(t)
		if !t.selfClosing {
			s.spans = append(s.spans, written)
		}
	} else if last := len(s.spans) - 1; last >= 0 {
		written, s.spans = s.spans[last], s.spans[:last]
	}
	if written {
		s.write(t, kept)
	}
}

func hasUsefulAttrs(t tag) bool {
	var room [64]byte
	return len(appendUsefulAttrs(room[:0], t.attrs)) > 0
}

// rawText takes an element whose content is not markup. One that never ends would take all the
// notes with it, so it ends at the next tag.
func (s *screen) rawText(t tag, role role, rest string) string {
	if t.end {
		return rest
	}
	end := 0
	if !t.selfClosing {
		end = s.indexEnd(t, rest)
	}
	switch {
	case t.element == atom.Iframe && t.attrs != "":
		t.selfClosing = true
		s.write(t, role)
	case end < 0 && role.is(hidden):
		if end = strings.IndexByte(rest, '<'); end < 0 {
			return ""
		}
	case end > 0 && role.is(verbatim):
		s.text(strings.ReplaceAll(rest[:end], "<", "&lt;"))
	}
	return rest[max(end, 0):]
}

// indexEnd finds the end tag for t, and searches only once for one that is missing.
func (s *screen) indexEnd(t tag, rest string) int {
	if slices.Contains(s.unclosed, t.element) {
		return -1
	}
	end := indexEndTag(rest, t.name)
	if end < 0 {
		s.unclosed = append(s.unclosed, t.element)
	}
	return end
}

func (s *screen) endPlayer() {
	if player := s.player; player != 0 {
		s.player = 0
		s.write(tag{element: player, end: true}, rebuilt)
	}
}

func (s *screen) write(t tag, role role) {
	if t.element != 0 {
		t.name = t.element.String()
	}
	if s.load.isFull(len(s.out)) {
		s.emit(s.out)
		s.load.reset(len(s.out))
		s.out = s.out[:0]
	}
	if !t.end {
		start := len(s.out)
		s.out = append(append(s.out, '<'), t.name...)
		if role.is(kept | formatting) {
			s.out = appendUsefulAttrs(s.out, t.attrs)
		} else {
			s.out = append(s.out, t.attrs...)
		}
		s.out = append(s.out, '>')
		s.load.start(t, role, len(s.out)-start)
	}
	if t.end || t.selfClosing && !role.is(void) {
		s.load.end(t, role)
		s.out = append(append(append(s.out, "</"...), t.name...), '>')
	}
}
