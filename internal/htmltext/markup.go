package htmltext

import (
	"bytes"
	"slices"
	"strings"

	"github.com/anyfeed-go/anyfeed/internal/chars"
	"github.com/anyfeed-go/anyfeed/internal/htmlspec"
)

// HasMarkup reports whether text has an HTML element that is void or closed.
// So "a < b", "Vec<T>" and "the <select> tag" are plain text.
func HasMarkup(text []byte) bool { return hasMarkup(text, false) }

// hasMarkup is stricter about void tags in a title, which often names one, and laxer about end tags.
func hasMarkup(text []byte, inTitle bool) bool {
	var opened [][]byte
	for i := bytes.IndexByte(text, '<'); i >= 0; i = bytes.IndexByte(text, '<') {
		rest, closing := bytes.CutPrefix(text[i+1:], []byte("/"))
		name := htmlspec.TagName(rest)
		text = rest[len(name):]
		traits := htmlspec.Lookup(name)
		if traits == 0 || !endsTagName(text) {
			continue
		}
		seen := slices.ContainsFunc(opened, func(o []byte) bool { return bytes.EqualFold(o, name) })
		switch {
		case closing && (seen || inTitle && endsTag(text)), traits.Has(htmlspec.Void) && endsTag(text) && (!inTitle || !isOnlyNamed(name, text)):
			return true
		case !closing && !seen:
			opened = append(opened, name)
		}
	}
	return false
}

// closedElements returns the lower-case names of the HTML end tags in text.
func closedElements(text []byte) map[string]bool {
	closed := map[string]bool{}
	for rest := range bytes.SplitSeq(text, []byte("</")) {
		if name := htmlspec.TagName(rest); htmlspec.Lookup(name) != 0 {
			closed[string(bytes.ToLower(name))] = true
		}
	}
	return closed
}

func endsTagName[T string | []byte](rest T) bool {
	return len(rest) > 0 && (rest[0] == '>' || rest[0] == '/' || chars.IsSpace(rest[0]))
}

// endsTag reports whether a tag reaches its ">".
func endsTag[T string | []byte](rest T) bool {
	for i := range len(rest) {
		if rest[i] == '<' || rest[i] == '>' {
			return rest[i] == '>'
		}
	}
	return false
}

// isOnlyNamed reports whether a void tag in a title is a word, as in "Why <img> needs alt text".
func isOnlyNamed(name, rest []byte) bool {
	return rest[0] == '>' && !bytes.EqualFold(name, []byte("br"))
}

// escapeNamed escapes each "<" of a title that an HTML tokenizer would drop words for, although it starts no real markup.
func escapeNamed(title []byte, closed map[string]bool) []byte {
	text, rest, found := bytes.Cut(title, []byte("<"))
	out := append(make([]byte, 0, len(title)), text...)
	for found {
		text, rest, found = bytes.Cut(rest, []byte("<"))
		if namesMarkup(text, bytes.HasSuffix(out, []byte(" ")), !found, closed) {
			out = append(out, "&lt;"...)
		} else {
			out = append(out, '<')
		}
		out = append(out, text...)
	}
	return out
}

// namesMarkup judges the text from after one "<" up to the next, or to the end of the title.
func namesMarkup(text []byte, afterSpace, endsTitle bool, closed map[string]bool) bool {
	inside, after, ends := bytes.Cut(text, []byte(">"))
	lower := string(bytes.ToLower(inside))
	// A <p> or <li> needs no end tag, but a real one has a word or another tag right beside it. List<Option> is a type.
	standsApart := len(after) == 0 && endsTitle || len(after) > 0 && strings.IndexByte(" ,.:;?!)", after[0]) >= 0
	standsApart = standsApart && (afterSpace || len(inside) > 1 && string(inside) == strings.ToUpper(lower[:1])+lower[1:])
	switch {
	case strings.HasPrefix(lower, "?"):
		return !strings.HasPrefix(lower, "?xml") // Word and PHP's DOM leave these behind
	case strings.HasPrefix(lower, "!"):
		return strings.HasPrefix(lower, "!doctype") && standsApart && !closed["html"]
	case !ends:
		return !strings.Contains(lower, "=") // as in "a<b"
	}
	return standsApart && htmlspec.Lookup(inside).Has(htmlspec.OptionalEnd) && !closed[lower]
}
