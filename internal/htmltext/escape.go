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
	copied := 0
	for i, c := range text {
		if table[c] == 0 {
			continue
		}
		dst, copied = append(dst, text[copied:i]...), i+1
		if !chars.HasPrefix(text[i:], "\r\n") { // that is one break
			dst = append(dst, replacements[table[c]]...)
		}
	}
	return append(dst, text[copied:]...)
}
