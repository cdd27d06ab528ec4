package htmltext

import (
	"strings"
	"unicode"
	"unicode/utf8"
)

// Excerpt returns the start of HTML as one line of at most so many characters.
// If there is more, it ends at a word and with an ellipsis, which counts too.
func Excerpt(html string, length int) string {
	if length <= 0 {
		return ""
	}
	w := textWriter{onOneLine: true, enough: utf8.UTFMax * (min(length, len(html)) + 1)}
	line := string(w.convert(strings.NewReader(EscapeStray(html))))
	end, count := 0, 0 // where the ellipsis would stand
	for i := range line {
		if count++; count == length {
			end = i
		} else if count > length {
			return cutAtWord(line, end) + "…"
		}
	}
	return line
}

// cutAtWord returns at most line[:end]. Where spaces are few, as in Chinese, it cuts between any two characters.
func cutAtWord(line string, end int) string {
	if space := strings.LastIndexByte(line[:end+1], ' '); space > end/4 {
		end = space
	}
	for end > 0 {
		next, _ := utf8.DecodeRuneInString(line[end:])
		last, size := utf8.DecodeLastRuneInString(line[:end])
		if !unicode.IsMark(next) && next != zeroWidthJoiner && last != zeroWidthJoiner {
			break
		}
		end -= size // an accent stays with its letter, and an emoji in one piece
	}
	return strings.TrimRight(line[:end], " ,;:.-–—")
}

const zeroWidthJoiner = '\u200D'
