package source

import (
	"bytes"
	"fmt"
	"unicode/utf8"

	"github.com/anyfeed-go/anyfeed/internal/chars"
	"github.com/anyfeed-go/anyfeed/internal/damage"
	"github.com/anyfeed-go/anyfeed/internal/label"
)

const (
	// A run of bad bytes is reported once, and a binary file only so often.
	repairGap  = 16
	maxRepairs = 2000
)

// cleaner repairs text as it enters the window, ahead of the parser.
type cleaner struct {
	afterCR    bool   // an LF that comes next belongs to the line end before it
	unfinished []byte // the start of a character that the next read completes
	spare      []byte
	repairs    []repair // waiting for the parser, which knows whose text they are in
	noted      [damage.ControlCharacter + 1]struct {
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
	end := from
	if !c.afterCR {
		end += chars.CleanLen(in.Buf[from:])
	}
	if end < len(in.Buf) {
		in.joinLineEnds(end)
		end += chars.CleanLen(in.Buf[end:])
	}
	c.spare = append(c.spare[:0], in.Buf[end:]...)
	in.Buf = in.Buf[:end]
	in.noteUndecodable(from)

	for rest := c.spare; len(rest) > 0; {
		if !utf8.FullRune(rest) && in.ended == nil {
			c.unfinished = rest
			return
		}
		char, size := utf8.DecodeRune(rest)
		in.replace(char)
		from, end = len(in.Buf), size+chars.CleanLen(rest[size:])
		in.Buf, rest = append(in.Buf, rest[size:end]...), rest[end:]
		in.noteUndecodable(from)
	}
}

// joinLineEnds turns CR LF and CR into LF, in place.
func (in *Input) joinLineEnds(from int) {
	c, kept := &in.cleaner, from
	for rest := in.Buf[from:]; len(rest) > 0; {
		if c.afterCR && rest[0] == '\n' {
			rest = rest[1:]
		}
		n := bytes.IndexByte(rest, '\r') + 1
		if c.afterCR = n > 0; c.afterCR {
			rest[n-1] = '\n'
		} else {
			n = len(rest)
		}
		if kept+len(rest) < len(in.Buf) {
			copy(in.Buf[kept:], rest[:n])
		}
		kept, rest = kept+n, rest[n:]
	}
	in.Buf = in.Buf[:kept]
}

func (in *Input) replace(char rune) {
	in.noteRepair(len(in.Buf), char)
	in.Buf = chars.AppendRune(in.Buf, char)
}

// noteUndecodable finds the U+FFFD that a charset decoder has put for bad bytes.
func (in *Input) noteUndecodable(from int) {
	for in.encoding != label.UTF8 {
		i := bytes.Index(in.Buf[from:], []byte("\uFFFD"))
		if i < 0 {
			return
		}
		in.noteRepair(from+i, utf8.RuneError)
		from += i + 1
	}
}

func (in *Input) noteRepair(offset int, char rune) {
	position, noted := in.Position(offset), &in.cleaner.noted[damage.ControlCharacter]
	if char == utf8.RuneError {
		noted = &in.cleaner.noted[damage.InvalidBytes]
	}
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
		if at := int(next.position - in.dropped); next.char != utf8.RuneError {
			in.Report(damage.ControlCharacter, at, fmt.Appendf(nil, "%U", next.char))
		} else if !in.isCutCharacter(at) {
			in.Report(damage.InvalidBytes, at, []byte(in.encoding))
		}
	}
}

// DropRepairs forgets those before offset, in text that is passed over.
func (in *Input) DropRepairs(offset int) {
	c := &in.cleaner
	for len(c.repairs) > 0 && c.repairs[0].position < in.Position(offset) {
		c.repairs = c.repairs[1:]
	}
}

// isCutCharacter reports whether the bad bytes at offset are the last of the input.
// Then the download was cut inside a character, and the encoding is not at fault.
func (in *Input) isCutCharacter(offset int) bool {
	for range utf8.UTFMax {
		if !in.Has(offset) {
			return true
		}
		if !chars.HasPrefix(in.Buf[offset:], "\uFFFD") {
			break
		}
		offset += len("\uFFFD")
	}
	return false
}
