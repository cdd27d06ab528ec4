// Package redact makes a private feed's address fit for a message or a log.
package redact

import (
	"regexp"
	"strconv"
	"strings"

	"github.com/anyfeed-go/anyfeed/internal/urlref"
)

// minToken is the shortest part of a path that is taken for a subscriber's token.
const minToken = 16

var (
	credentials = regexp.MustCompile(`^([^/]*//)[^/]*@`) // also after a double scheme, as in feed:https://
	longPart    = regexp.MustCompile(`[\w%=+~-]{` + strconv.Itoa(minToken) + `,}`)
	// word matches the pieces of a name such as "lock-talk-2024-mp3".
	word = regexp.MustCompile(`^(?:[A-Z]?[a-z]*\d?|[A-Z]*|\d*)$`)
)

// URL returns an address without its credentials, query and fragment, and with only the start of
// what looks like a token in its path, where many hosts of paid feeds put it.
func URL(address string) string {
	origin, path := urlref.Split(credentials.ReplaceAllString(urlref.WithoutQuery(address), "$1"))
	return origin + longPart.ReplaceAllStringFunc(path, func(part string) string {
		for piece := range strings.FieldsFuncSeq(part, func(r rune) bool { return r == '-' || r == '_' }) {
			if len(piece) >= minToken || !word.MatchString(piece) {
				return part[:4] + "…"
			}
		}
		return part
	})
}
