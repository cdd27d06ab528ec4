package write

import (
	"strings"

	"github.com/anyfeed-go/anyfeed"
	"github.com/anyfeed-go/anyfeed/internal/chars"
	"github.com/anyfeed-go/anyfeed/internal/htmlspec"
	"github.com/anyfeed-go/anyfeed/internal/htmltext"
	"github.com/anyfeed-go/anyfeed/internal/xmlwrite"
)

func hasTagOrReference(text string) bool {
	return strings.IndexByte(text, '<') >= 0 || strings.IndexByte(text, '&') >= 0
}

// line spells a title or name. Readers strip tags from one and decode its references, so those are
// escaped once more, but only where that would happen: "Q&A" and "a < b" stay as they are for everyone.
func line(text string) string {
	if text = term(text); strings.IndexByte(text, '<') >= 0 && string(htmltext.Line([]byte(text))) != unescape(text) {
		return strings.ReplaceAll(text, "<", "&lt;")
	}
	return text
}

// term is line for a place where readers keep tags.
func term(text string) string {
	if strings.IndexByte(text, ';') < 0 && strings.IndexByte(text, '<') < 0 {
		return strings.TrimSpace(text)
	}
	// Control characters go first, as dropping them later could join the parts of a tag.
	if text = strings.TrimSpace(string(chars.CleanText([]byte(text)))); unescape(text) != text {
		return strings.ReplaceAll(text, "&", "&amp;")
	}
	return text
}

func unescape(text string) string {
	if strings.IndexByte(text, '&') < 0 || strings.IndexByte(text, ';') < 0 {
		return text
	}
	return string(htmlspec.Unescape(nil, []byte(text)))
}

// plainText returns the text that html was made from, if it is nothing but escaped text and <br>.
func plainText(html anyfeed.HTML) (string, bool) {
	rest := string(html)
	var text strings.Builder
	for {
		i := notPlain.PlainLen(rest)
		if i == len(html) {
			return rest, true
		}
		if i == len(rest) {
			if text.WriteString(rest); text.String() != strings.TrimSpace(text.String()) {
				return "", false // readers would trim a first or last <br>
			}
			return text.String(), true
		}
		char, size := plainChar(rest[i:])
		if size == 0 {
			return "", false
		}
		text.Grow(len(rest))
		text.WriteString(rest[:i])
		text.WriteByte(char)
		rest = rest[i+size:]
	}
}

var notPlain = xmlwrite.SpecialBytes("<&\n")

func plainChar(html string) (char byte, size int) {
	for i, escaped := range [...]string{"<br>", "&amp;", "&lt;", "&gt;"} {
		if strings.HasPrefix(html, escaped) {
			return "\n&<>"[i], len(escaped)
		}
	}
	return 0, 0
}

// asText is for a place that cannot hold HTML.
func asText(html anyfeed.HTML) string {
	if text, ok := plainText(html); ok {
		return text
	}
	return html.Text()
}

// list joins words, such as keywords.
func list(words []string, separator string) string { return line(strings.Join(words, separator)) }
