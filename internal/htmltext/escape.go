package htmltext

import "github.com/anyfeed-go/anyfeed/internal/chars"

// Escapes maps a byte to the index of its replacement.
type Escapes [256]uint8

var replacements = [...]string{"", "&amp;", "&lt;", "&gt;", "&quot;", "<br>"}

// The ways to escape: for text between tags, for an attribute's value, and for plain text whose line breaks count.
var (
	InText  = &Escapes{'&': 1, '<': 2, '>': 3}
	InAttr  = &Escapes{'&': 1, '<': 2, '>': 3, '"': 4}
	AsLines = &Escapes{'&': 1, '<': 2, '>': 3, '\n': 5, '\r': 5}
)

// AppendEscaped appends text as HTML.
func AppendEscaped(dst, text []byte, table *Escapes) []byte {
	for {
		i := chars.IndexSpecial(text)
		if dst = append(dst, text[:i]...); i == len(text) {
			return dst
		}
		c := text[i]
		if text = text[i+1:]; table[c] == 0 {
			dst = append(dst, c)
		} else if c != '\r' || len(text) == 0 || text[0] != '\n' {
			dst = append(dst, replacements[table[c]]...)
		}
	}
}
