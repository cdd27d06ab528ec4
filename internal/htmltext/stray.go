package htmltext

import (
	"slices"
	"strings"

	"github.com/anyfeed-go/anyfeed/internal/chars"
	"github.com/anyfeed-go/anyfeed/internal/htmlspec"
)

// EscapeStray escapes each "<" that an HTML parser would take for a tag although it was typed
// as text, as in "if x<y then", "Vec<T>" and "<jo@example.com>". Most HTML comes back as it is.
func EscapeStray(html string) string {
	s := strayFinder{html: html}
	var out strings.Builder
	copied := 0
	for at := 0; ; {
		i := strings.IndexByte(html[at:], '<')
		if i < 0 {
			break
		}
		at += i
		if length := s.markupLen(html[at:]); length > 0 {
			at += length
			continue
		}
		out.WriteString(html[copied:at])
		out.WriteString("&lt;")
		at++
		copied = at
	}
	if copied == 0 {
		return html
	}
	out.WriteString(html[copied:])
	return out.String()
}

type strayFinder struct {
	html   string
	closed map[string]bool // the lower-case names of all end tags, once they are needed
}

// markupLen returns how much to pass over at the "<" that text starts with, or 0 if that is stray.
func (s *strayFinder) markupLen(text string) int {
	rest, isEnd := strings.CutPrefix(text[1:], "/")
	if rest == "" || !chars.IsLetter(rest[0]) {
		if isEnd && rest != "" && rest[0] != '>' {
			return 0 // as in the broken heart "</3", which HTML would read as a comment
		}
		return 1 // a comment or an instruction, or text to any parser
	}
	name := anyTagName(rest)
	rest = rest[len(name):]
	if !s.isTag(name, rest, isEnd) {
		return 0
	}
	return len(text) - len(rest) + tagLen(rest)
}

// isTag judges a name by what follows it.
func (s *strayFinder) isTag(name, rest string, isEnd bool) bool {
	traits := htmlspec.Lookup(name)
	if rest != "" && !endsTagName(rest) {
		return traits != 0 && strings.HasPrefix(rest, `="`) // an editor's slip, as in <br="">
	}
	switch after := strings.TrimLeft(rest, " \t\r\n"); {
	case isEnd, strings.HasPrefix(after, "/>"), hasAttribute(after):
		return true
	case strings.HasPrefix(after, ">") && traits != 0 && !traits.Has(htmlspec.Hidden) && !isFormField(name):
		return true
	case (traits.Has(htmlspec.Void) || traits != 0 && startsWithFlag(after)) && endsTag(after):
		return true
	}
	// What is left is a word in brackets, words after a name, or an element that would swallow the rest.
	return s.isClosed(name)
}

// startsWithFlag reports whether the inside of a tag starts with an attribute that needs no value.
func startsWithFlag(inside string) bool {
	return slices.Contains([]string{"controls", "autoplay", "loop", "muted", "playsinline", "allowfullscreen", "open", "hidden", "itemscope"}, anyTagName(inside))
}

func isFormField(name string) bool {
	return strings.EqualFold(name, "select") || strings.EqualFold(name, "textarea")
}

// hasAttribute reports whether the inside of a tag has name="value", or starts with name=value.
func hasAttribute(inside string) bool {
	end := strings.IndexAny(inside, "=<>")
	if end <= 0 || inside[end] != '=' {
		return false
	}
	value := strings.TrimLeft(inside[end+1:], " ")
	return strings.HasPrefix(value, `"`) || strings.HasPrefix(value, "'") || len(anyTagName(inside)) == end
}

// tagLen returns the length of the rest of a tag, whose quoted values may hold brackets.
func tagLen(rest string) int {
	for i := 0; i < len(rest); i++ {
		switch c := rest[i]; {
		case c == '>':
			return i + 1
		case (c == '"' || c == '\'') && i > 0 && rest[i-1] == '=':
			length := strings.IndexByte(rest[i+1:], c)
			if length < 0 {
				return len(rest)
			}
			i += 1 + length
		}
	}
	return len(rest)
}

func (s *strayFinder) isClosed(name string) bool {
	if s.closed == nil {
		s.closed = map[string]bool{}
		for _, rest, found := strings.Cut(s.html, "</"); found; _, rest, found = strings.Cut(rest, "</") {
			s.closed[strings.ToLower(anyTagName(rest))] = true
		}
	}
	return s.closed[strings.ToLower(name)]
}

// anyTagName also takes the names of custom elements, and Word's <o:p>.
func anyTagName(text string) string {
	n := 0
	for n < len(text) && (chars.IsLetter(text[n]) || chars.IsDigit(text[n]) || text[n] == '-' || text[n] == ':' || text[n] == '_') {
		n++
	}
	return text[:n]
}
