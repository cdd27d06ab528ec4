package damage

import (
	"bytes"
	"regexp"
	"strings"
	"sync"
)

// What servers print into their output, wherever that has got to.
const (
	lineBreak = `(<br ?/?>\s*)?`
	// phpSentence is PHP's own, or Drupal's, with the stack that a debugger adds.
	phpSentence = `(<b>)?(PHP )?(Warning|Notice|Deprecated( function)?|Strict [Ss]tandards|(F|Recoverable f|Catchable f)atal error|(Parse|Unknown) error|User (warning|error))(</b>)?: ` +
		`.*? (on line (<b>)?\d+(</b>)?|\(line \d+ of [^)]*\)\.)(<br ?/?>)?(\s*(Call Stack|(PHP )?Stack trace):(\n[ \t]*(PHP +)?#?\d[^\n]*)*)?`
	// errorBox is that of a debugger or framework, and runs from its first tag to its last.
	errorBox      = `<(font|table|div)\b.*(Warning|Notice|Deprecated|[Ee]rror).*</(font|table|div)>`
	templateError = `Liquid (syntax )?error( \([^)]*\))?: [^\n]*`
)

var (
	anyNotice = sync.OnceValue(func() *regexp.Regexp {
		return regexp.MustCompile(`(?s)\s*(` + lineBreak + `(` + errorBox + `|` + phpSentence + `|` + templateError + `)\s*)+`)
	})
	leadingNotice = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`(?s)^` + lineBreak + phpSentence + `\s*`) })
)

// MayHoldNotice is quick enough to ask of every id.
func MayHoldNotice(text string) bool {
	return strings.IndexByte(text, ' ') >= 0 && (strings.Contains(text, "line ") || strings.Contains(text, "</") || strings.Contains(text, "Liquid "))
}

// WithoutNotices takes a server's notices out of text, and shows each run of them to report.
func WithoutNotices(text string, report func(notice string)) string {
	const maxRuns = 3 // finding each may take a pass over all of the text
	kept, from := "", 0
	for _, run := range anyNotice().FindAllStringIndex(text, maxRuns) {
		report(text[run[0]:run[1]])
		kept, from = kept+text[from:run[0]], run[1]
	}
	return kept + text[from:]
}

// NoticeLen returns the length of the notice from PHP that text starts with, or 0.
func NoticeLen(text []byte) int {
	if found := leadingNotice().FindIndex(text); found != nil {
		return found[1]
	}
	return 0
}

// ReadsAsNotice reports whether text, which has lost its tags, has the words of a notice.
func ReadsAsNotice(text []byte) bool {
	return bytes.Contains(text, []byte(" on line ")) || bytes.Contains(text, []byte("PHP Error")) || bytes.Contains(text, []byte("database error"))
}
