package episode

import (
	"bytes"
	"cmp"
	"strings"
	"time"
	"unicode"
	"unicode/utf8"

	"github.com/anyfeed-go/anyfeed"
)

const (
	// A phrase ends at a sentence's end or a pause, at a comma once it is long, and anywhere once it is too long.
	longPhrase, maxPhrase = 80, 160 // bytes
	pause                 = anyfeed.Duration(2 * time.Second)
)

// areWords reports whether a file is timed by the word. To have no space
// is not enough: a cue in Chinese has none, but it takes longer to say.
func areWords(cues []Cue) bool {
	const maxWord = 30
	single, quick := 0, 0
	for i, cue := range cues {
		if word := strings.TrimSpace(cue.Text); len(word) <= maxWord && !strings.ContainsAny(word, " \n") {
			single++
		}
		if i > 0 && cue.Start-cues[i-1].Start < anyfeed.Duration(time.Second) {
			quick++
		}
	}
	return len(cues) > 1 && 5*single >= 4*len(cues) && 2*quick >= len(cues)
}

// joinWords makes phrases of words. Some files have no spaces, and others
// have them as cues of their own, which may then be parts of a word.
func joinWords(words []Cue) []Cue {
	spaces := 0
	for _, word := range words {
		if word.Text != strings.TrimSpace(word.Text) {
			spaces++
		}
	}
	hasSpaces := 5*spaces > len(words)

	var phrases []Cue
	var phrase Cue
	var text []byte
	var last Cue
	spaced := false
	for _, word := range words {
		trimmed := strings.TrimSpace(word.Text)
		word.Speaker = cmp.Or(word.Speaker, last.Speaker)
		if trimmed == "" {
			spaced, last.Speaker = spaced || word.Text != "", word.Speaker
			continue
		}
		spaced = spaced || word.Text[0] == ' ' || !hasSpaces && needsSpace(last.Text, trimmed)
		canEnd := spaced || isUnspaced(firstRune(trimmed)) && !unicode.IsPunct(firstRune(trimmed))
		switch {
		case len(text) == 0:
			phrase = word
		case word.Speaker != phrase.Speaker || canEnd && endsPhrase(text, word.Start-max(last.Start, last.End)):
			phrase.Text = string(text)
			phrases, phrase, text = append(phrases, phrase), word, text[:0]
		case spaced:
			text = append(text, ' ')
		}
		text, phrase.End = append(text, trimmed...), max(phrase.End, word.End)
		last, spaced = word, strings.HasSuffix(word.Text, " ")
	}
	phrase.Text = string(text)
	return append(phrases, phrase)
}

func endsPhrase(text []byte, silence anyfeed.Duration) bool {
	last, _ := utf8.DecodeLastRune(bytes.TrimRight(text, `"'”’)`))
	return silence >= pause || len(text) >= maxPhrase || strings.ContainsRune(".?!…。？！", last) ||
		len(text) >= longPhrase && strings.ContainsRune(",;:，、", last)
}

func needsSpace(before, word string) bool {
	last, _ := utf8.DecodeLastRuneInString(before)
	return strings.Trim(word, ".,;:?!…%)”") != "" && (!isUnspaced(last) || !isUnspaced(firstRune(word)))
}

// isUnspaced reports whether c is of a script that has no spaces between words.
func isUnspaced(c rune) bool {
	return c >= utf8.RuneSelf && (unicode.In(c, unicode.Han, unicode.Hiragana, unicode.Katakana, unicode.Thai) || strings.ContainsRune("。？！，、ー", c))
}

func firstRune(text string) rune {
	c, _ := utf8.DecodeRuneInString(text)
	return c
}
