package source

import (
	"bytes"
	"encoding/binary"
	"fmt"
	"math/bits"
	"unicode"
	"unicode/utf8"
)

const (
	// A run of bad bytes is reported once, and a binary file only so often.
	repairGap  = 16
	maxRepairs = 2000
)

// cleaner repairs text as it enters the window, ahead of the parser.
type cleaner struct {
	transcoded bool   // U+FFFD comes from the charset decoder, and stands for bad bytes
	afterCR    bool   // an LF that comes next belongs to the line end before it
	unfinished []byte // the start of a character that the next read completes
	spare      []byte
	repairs    []repair // waiting for the parser, which knows whose text they are in
	noted      [ControlCharacter + 1]struct {
		count int
		until int64
	}
}

type repair struct {
	position int64
	char     rune
}

// clean repairs Buf[from:].
func (in *Input) clean(from int) {
	c := &in.cleaner
	c.unfinished = nil
	if !c.afterCR {
		from += c.cleanLen(in.Buf[from:])
	}
	c.spare = append(c.spare[:0], in.Buf[from:]...)
	in.Buf = in.Buf[:from]

	for rest := c.spare; len(rest) > 0; {
		if c.afterCR && rest[0] == '\n' {
			rest = rest[1:]
		}
		c.afterCR = false
		n := c.cleanLen(rest)
		in.Buf, rest = append(in.Buf, rest[:n]...), rest[n:]
		if len(rest) == 0 || !utf8.FullRune(rest) && in.ended == nil {
			c.unfinished = rest
			return
		}
		char, size := utf8.DecodeRune(rest)
		in.replace(char)
		rest = rest[size:]
	}
}

func (in *Input) replace(char rune) {
	switch char {
	case '\r':
		in.Buf, in.cleaner.afterCR = append(in.Buf, '\n'), true
	case utf8.RuneError:
		in.noteRepair(InvalidBytes, char)
		in.Buf = utf8.AppendRune(in.Buf, char)
	default:
		in.noteRepair(ControlCharacter, char)
		in.Buf = AppendRune(in.Buf, char)
	}
}

// IsControl reports whether char is a control character other than a tab or a line break.
func IsControl(char rune) bool {
	return char < ' ' && char != '\t' && char != '\n' && char != '\r' || 0x7F <= char && char < 0xA0
}

// AppendRune appends char unless it is a control character.
// Those that word processors put between words leave a space.
func AppendRune(dst []byte, char rune) []byte {
	switch {
	case !IsControl(char):
		return utf8.AppendRune(dst, char)
	case unicode.IsSpace(char):
		return append(dst, ' ')
	}
	return dst
}

func (in *Input) noteRepair(kind Damage, char rune) {
	position, noted := in.Position(len(in.Buf)), &in.cleaner.noted[kind]
	if position >= noted.until && noted.count < maxRepairs {
		in.cleaner.repairs = append(in.cleaner.repairs, repair{position, char})
		noted.count, noted.until = noted.count+1, position+repairGap
	}
}

// ReportRepairs reports the bytes that were replaced or removed before offset.
func (in *Input) ReportRepairs(offset int) {
	c := &in.cleaner
	for len(c.repairs) > 0 && c.repairs[0].position < in.Position(offset) {
		next := c.repairs[0]
		c.repairs = c.repairs[1:]
		if at := int(next.position - in.dropped); next.char == utf8.RuneError {
			in.Report(InvalidBytes, at, []byte(in.encoding))
		} else {
			in.Report(ControlCharacter, at, fmt.Appendf(nil, "%U", next.char))
		}
	}
}

// cleanLen returns the length of the prefix of b that needs no repair.
func (c *cleaner) cleanLen(b []byte) int {
	for i := 0; ; {
		if i += plainLen(b[i:]); i == len(b) || b[i] < utf8.RuneSelf {
			return i
		}
		for i < len(b) && b[i] >= utf8.RuneSelf {
			char, size := utf8.DecodeRune(b[i:])
			if char < 0xA0 || char == utf8.RuneError && (size == 1 || c.transcoded) {
				return i
			}
			i += size
		}
	}
}

// plainLen returns the length of the prefix of b that is printable ASCII, tabs and line feeds.
func plainLen(b []byte) int {
	word := binary.LittleEndian.Uint64
	rest := b
	for ; len(rest) >= 32; rest = rest[32:] {
		if unusual(word(rest))|unusual(word(rest[8:]))|unusual(word(rest[16:]))|unusual(word(rest[24:])) != 0 {
			break
		}
	}
	for ; len(rest) >= 8; rest = rest[8:] {
		if found := unusual(word(rest)); found != 0 {
			return len(b) - len(rest) + bits.TrailingZeros64(found)/8
		}
	}
	for len(rest) > 0 && byte(unusual(uint64(rest[0]))) == 0 {
		rest = rest[1:]
	}
	return len(b) - len(rest)
}

// unusual tests eight bytes at once, and sets the top bit of the first that is not plain.
// Adding 0x80-n to an ASCII byte sets its top bit just when the byte is at least n.
func unusual(w uint64) uint64 {
	const each = 0x0101010101010101
	printable := w + (0x80-' ')*each
	tabOrLF := (w + (0x80-'\t')*each) &^ (w + (0x80-'\v')*each)
	return (^(printable | tabOrLF) | (w + each) | w) & (0x80 * each)
}

// CleanText returns text that did not come through an Input as valid UTF-8 without control characters.
func CleanText(text []byte) []byte {
	return bytes.Map(func(char rune) rune {
		if IsControl(char) {
			return -1
		}
		return char
	}, text)
}
