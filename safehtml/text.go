package safehtml

import (
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/anyfeed-go/anyfeed/internal/chars"
	"github.com/anyfeed-go/anyfeed/internal/htmltext"
)

// text writes text, with its bare URLs as links.
func (r *renderer) text(text string, at place) {
	for !at.link && !at.code {
		start, end := findURL(text)
		if start < 0 {
			break
		}
		r.escape(text[:start], r.inText)
		r.textLink(link{url: r.resolve(text[start:end]), text: text[start:end]}, at)
		text = text[end:]
	}
	r.escape(text, r.inText)
}

func (r *renderer) escape(text string, table *htmltext.Escapes) {
	r.out = htmltext.AppendEscaped(r.out, []byte(text), table)
}

// findURL returns the bounds of the first URL in text that starts with "http://", "https://" or "www.", or -1.
func findURL(text string) (start, end int) {
	// Every one has a dot after its host's first label, and dots are quick to find.
	for dot := 0; ; dot++ {
		n := strings.IndexByte(text[dot:], '.')
		if dot += n; n < 0 || dot+1 == len(text) {
			return -1, -1
		}
		if next := text[dot+1]; !isLabelByte(next) {
			continue
		}
		if start = urlStart(text[:dot]); start >= 0 {
			if end = start + urlLen(text[start:]); end > dot+1 {
				return start, end
			}
		}
	}
}

func isLabelByte(c byte) bool {
	return chars.IsLetter(c) || chars.IsDigit(c) || c == '-' || c == '_' || c >= utf8.RuneSelf
}

// urlStart returns where the URL starts whose first label text ends with, or -1.
func urlStart(text string) int {
	label := len(text)
	for label > 0 && isLabelByte(text[label-1]) {
		label--
	}
	for _, scheme := range [...]string{"https://", "http://"} {
		if start := label - len(scheme); start >= 0 && label < len(text) && strings.EqualFold(text[start:label], scheme) {
			return start
		}
	}
	// Not the "www" of "awww.", of an e-mail address, or of a URL of another scheme.
	if start := len(text) - len("www"); start >= 0 && strings.EqualFold(text[start:], "www") &&
		(start == 0 || !chars.IsLetter(text[start-1]) && !chars.IsDigit(text[start-1]) && !strings.ContainsAny(text[start-1:start], "@/.")) {
		return start
	}
	return -1
}

// urlLen leaves out the punctuation of the sentence around a URL, but keeps a bracket that the URL opened.
func urlLen(text string) int {
	brackets, last := 0, rune(0)
	end := strings.IndexFunc(text, func(c rune) bool {
		switch c {
		case '(', '[':
			brackets++
		case ')', ']':
			brackets--
		}
		ends := brackets < 0 || c <= ' ' || c == '<' || c == '>' || c == '"' || c >= utf8.RuneSelf && isProse(last, c)
		last = c
		return ends
	})
	if end < 0 {
		end = len(text)
	}
	return len(strings.TrimRight(text[:end], ".,;:!?'*([–"))
}

// isProse reports whether a character beyond ASCII is the sentence's, and not the URL's. Wikis have
// letters of any script, and dashes, in their paths. Chinese, Japanese and Korean go on without a space.
func isProse(last, c rune) bool {
	if last < utf8.RuneSelf && (chars.IsLetter(byte(last)) || chars.IsDigit(byte(last))) &&
		unicode.In(c, unicode.Han, unicode.Hiragana, unicode.Katakana, unicode.Hangul) {
		return true
	}
	return c != '–' && !unicode.In(c, unicode.Letter, unicode.Number, unicode.Mark)
}
