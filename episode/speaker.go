package episode

import (
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"
)

// maxName bounds a name in bytes. Every later cue repeats it.
const maxName = 100

// speakerName tidies a name that a file gives as such.
func speakerName(text string) string {
	name := oneLine(strings.TrimRight(text, ":： \n"))
	return strings.ToValidUTF8(name[:min(len(name), maxName)], "")
}

// findSpeakers takes the "Name: " from the text of cues, in a file that has no other way to name
// speakers. A cue in which another speaker starts a line becomes two, with the same times.
func findSpeakers(cues []Cue) []Cue {
	if slices.ContainsFunc(cues, func(c Cue) bool { return c.Speaker != "" }) {
		return cues
	}
	speakers := trustedLabels(cues)
	if len(speakers) == 0 {
		return cues
	}
	found := make([]Cue, 0, len(cues))
	for _, cue := range cues {
		text, from, at := cue.Text, 0, 0
		for line := range strings.Lines(text) {
			if name, speech := cutLabel(line); speakers[name] && len(found) < maxEntries {
				if cue.Text = text[from:at]; at > 0 {
					found = append(found, cue)
				}
				cue.Speaker, from = name, at+len(line)-len(speech)
			}
			at += len(line)
		}
		cue.Text = text[from:]
		found = append(found, cue)
	}
	return found
}

// trustedLabels tells speakers from the start of a sentence such as "And here's the thing: ". A label is
// trusted if it looks like a name, or is short and comes back. One label alone must open the file, or come back.
func trustedLabels(cues []Cue) map[string]bool {
	counts := map[string]int{}
	for _, cue := range cues {
		labelled := false
		for line := range strings.Lines(cue.Text) {
			name, _ := cutLabel(line)
			if name != "" {
				counts[name]++
			}
			// In a cue that is one wrapped sentence, a later line may start with anything.
			if labelled = labelled || name != ""; !labelled {
				break
			}
		}
	}
	if len(counts) == 0 {
		return nil
	}
	opening, _ := cutLabel(cues[0].Text)
	trusted, uses := map[string]bool{}, 0
	for name, count := range counts {
		first, rest, _ := strings.Cut(strings.ToLower(name), " ")
		if !slices.Contains(headings, first) && (looksLikeName(name) || rest == "" && (count >= 3 || name == opening)) {
			trusted[name], uses = true, uses+count
		}
	}
	// In a long file, a couple of labels after an unlabelled start are speech too.
	const cuesPerLabel = 200
	if !trusted[opening] && (uses < 2 || uses < len(cues)/cuesPerLabel) {
		return nil
	}
	return trusted
}

// headings open a sentence as a name would.
var headings = strings.Fields(`note warning example step tip chapter part number lesson rule fact update spoiler disclaimer
	first second third finally so and but like well okay remember ps`)

// cutLabel splits "Name: speech". Captions put ">>" or a dash before a change of speaker, or the name in brackets.
func cutLabel(line string) (name, speech string) {
	const maxLabel = 60
	colon := strings.IndexByte(line[:min(len(line), maxLabel)], ':')
	if colon >= 0 && (colon+1 == len(line) || line[colon+1] == ' ' || line[colon+1] == '\n') {
		name, speech = line[:colon], line[colon+1:]
	} else if colon = strings.Index(line[:min(len(line), maxLabel)], "："); colon >= 0 {
		name, speech = line[:colon], line[colon+len("："):]
	}
	if name == "" || strings.Contains(name, "\n") {
		return "", line
	}
	return strings.Trim(name, ">-[] "), speech
}

var particles = strings.Fields("al bin da de del den der di dos du la le van von y &")

// looksLikeName reports whether label is a few words, none in lower case, and perhaps a role in brackets.
func looksLikeName(label string) bool {
	const maxWords, maxWordLen = 5, 20
	label, _, _ = strings.Cut(label, " (")
	words := strings.Fields(label)
	for i, word := range words {
		first := firstRune(word)
		if i == 0 && !unicode.IsLetter(first) || unicode.IsLower(first) && !slices.Contains(particles, word) ||
			strings.ContainsAny(word, `,!?";，。`) || utf8.RuneCountInString(word) > maxWordLen {
			return false
		}
	}
	return 0 < len(words) && len(words) <= maxWords
}
