package chars

import (
	"math/rand/v2"
	"strings"
	"testing"
	"unicode/utf8"

	"github.com/stretchr/testify/require"
)

// The word-at-a-time scans must agree with the obvious loops, at every alignment.
func TestScansMatchPlainLoops(t *testing.T) {
	pieces := []string{
		" ", "  ", "\t", "\n", "\r", "\x00", "\x0b", "\x1f", "\x7f", "<", ">", "<>", "<>z", "&", `"`, "é", "\u0085", "\u00a0", "ก", "\ud7ff", "\uFFFD", "🐟",
		"\x80", "\x89", "\xc0\x80", "\xe0\x9f\x80", "\xed\xa0\x80", "\xf0\x8f\x80\x80", "\xf4\x90\x80\x80", "\xe2\x82", "\xff",
	}
	random := rand.New(rand.NewPCG(1, 2))
	for range 50_000 {
		text := ""
		for range random.IntN(4) {
			text += strings.Repeat([]string{"a", "я", "日"}[random.IntN(3)], random.IntN(40)) + pieces[random.IntN(len(pieces))]
		}
		text += strings.Repeat("z", random.IntN(40))

		clean := len(text)
		for i, char := range text {
			if IsControl(char) || char == '\r' || char == utf8.RuneError && !strings.HasPrefix(text[i:], "\uFFFD") {
				clean = i
				break
			}
		}
		isC0 := func(r rune) bool { return r < ' ' }
		want := Line{
			Loose:    strings.ContainsFunc(text, isC0) || strings.Contains(text, "  "),
			Markup:   strings.ContainsAny(text, "<&"),
			NonASCII: strings.ContainsFunc(text, func(r rune) bool { return r >= utf8.RuneSelf }),
		}
		if CleanLen([]byte(text)) != clean || Index([]byte(text), "<>z") != strings.Index(text, "<>z") ||
			IsOneLine(text) == strings.ContainsFunc(text, isC0) || ScanLine([]byte(text)) != want {
			require.Failf(t, "a scan differs", "%q", text)
		}
	}
}
