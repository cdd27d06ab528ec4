package chars

import "bytes"

// The scans in this file load eight bytes into one number, and test them all with a few sums. Each test leaves its answer
// for a byte in that byte's top bit. plainLen and ScanLine each save a parse 5% that way, and Index is most of skipping an item.
const (
	each = 0x0101010101010101 // a byte times this is that byte in all eight places
	tops = 0x80 * each
)

// word loads eight bytes. The compiler makes one instruction of it.
func word[T string | []byte](s T) uint64 {
	_ = s[7]
	return uint64(s[0]) | uint64(s[1])<<8 | uint64(s[2])<<16 | uint64(s[3])<<24 |
		uint64(s[4])<<32 | uint64(s[5])<<40 | uint64(s[6])<<48 | uint64(s[7])<<56
}

// below marks the bytes that are less than the ASCII character c. Subtracting c wraps just
// those around. That borrows from the next byte, so a mark after the first can be a false one.
func below(w, c uint64) uint64 { return (w - c*each) &^ w }

// equal marks the bytes that are c, in the same way.
func equal(w, c uint64) uint64 { return below(w^c*each, 1) }

// plainEdges are variables so that they stay in registers; the compiler would load a constant at each use.
var plainEdges = [...]uint64{(0x80 - '\t') * each, (0x80 - '\v') * each, (0x80 - ' ') * each, (0x80 - 0x7F) * each}

// plainLen returns the length of the blocks at the start of b that are all printable ASCII, tabs and line feeds.
// Adding 0x80-n to an ASCII byte sets its top bit just when the byte is at least n, so each range takes two sums.
func plainLen(b []byte) int {
	tab, afterLF, space, del := plainEdges[0], plainEdges[1], plainEdges[2], plainEdges[3]
	plain := func(w uint64) uint64 { return ((w + tab) ^ (w + afterLF) ^ (w + space) ^ (w + del)) &^ w }
	i := 0
	for ; i <= len(b)-32; i += 32 {
		block := (*[32]byte)(b[i : i+32])
		if plain(word(block[:]))&plain(word(block[8:]))&plain(word(block[16:]))&plain(word(block[24:]))&tops != tops {
			break
		}
	}
	return i
}

// tail loads the last eight bytes of s, padded with letters if there are fewer.
func tail[T string | []byte](s T) uint64 {
	if len(s) >= 8 {
		return word(s[len(s)-8:])
	}
	w := uint64('a' * each)
	for i := range len(s) {
		w = w<<8 | uint64(s[i])
	}
	return w
}

// IsOneLine reports whether s is free of tabs, line breaks and other C0 controls.
func IsOneLine[T string | []byte](s T) bool {
	found := below(tail(s), ' ')
	for ; len(s) > 8; s = s[8:] {
		found |= below(word(s), ' ')
	}
	return found&tops == 0
}

// HasSpaceOr reports whether s has a space, a C0 control or c.
func HasSpaceOr(s string, c byte) bool {
	var found uint64
	for w := tail(s); ; w, s = word(s), s[8:] {
		if found |= below(w, ' '+1) | equal(w, uint64(c)); len(s) <= 8 {
			return found&tops != 0
		}
	}
}

// Line is what ScanLine found.
type Line struct {
	Loose    bool // a tab, a line break, or two spaces in a row
	Markup   bool // a "<" or an "&"
	NonASCII bool
}

// ScanLine tells in one pass which repairs a title or name might need.
func ScanLine(text []byte) Line {
	var loose, markup, all uint64
	for w := tail(text); ; text = text[7:] { // words overlap, for the spaces that straddle two
		spaces := below(w, ' '+1)
		loose |= below(w, ' ') | spaces&(spaces<<8)
		markup |= equal(w, '<') | equal(w, '&')
		if all |= w; len(text) < 8 {
			return Line{loose&tops != 0, markup&tops != 0, all&tops != 0}
		}
		w = word(text)
	}
}

// Index is bytes.Index for a text that starts with a common byte, such as an end tag in HTML.
// bytes.Index stops at each "<" there. This tests the last byte along with the first, at 32 places at once.
func Index(b []byte, text string) int {
	const block = 32
	span := len(text) - 1
	first, last := uint64(text[0])*each, uint64(text[span])*each
	i := 0
	for ; i+span+block <= len(b); i += block {
		starts, ends := (*[block]byte)(b[i:]), (*[block]byte)(b[i+span:])
		both := func(at int) uint64 { return below((word(starts[at:])^first)|(word(ends[at:])^last), 1) }
		if (both(0)|both(8)|both(16)|both(24))&tops == 0 {
			continue
		}
		if at := bytes.Index(b[i:i+span+block], []byte(text)); at >= 0 {
			return i + at
		}
	}
	if at := bytes.Index(b[i:], []byte(text)); at >= 0 {
		return i + at
	}
	return -1
}
