// Package source turns a reader into a sliding window of clean UTF-8, with line numbers.
package source

import (
	"bytes"
	"errors"
	"io"
	"slices"

	"golang.org/x/net/html/charset"

	"github.com/anyfeed-go/anyfeed/internal/budget"
	"github.com/anyfeed-go/anyfeed/internal/chars"
	"github.com/anyfeed-go/anyfeed/internal/damage"
	"github.com/anyfeed-go/anyfeed/internal/label"
)

const (
	readSize = 16 << 10
	// maxPooled keeps the buffer of one huge document out of the pool.
	maxPooled = 1 << 20
)

// Input is a window on a document. Offsets into Buf hold until Release.
type Input struct {
	// Buf is valid UTF-8 with LF line ends and no other control character than tab.
	Buf []byte
	// Record counts from 1 the record being read, and is 0 between records.
	Record int
	Report damage.Report
	// BeforeRelease, if set, gets a last look at the text before offset.
	BeforeRelease func(offset int)
	budget.Budget

	raw      limitedReader
	text     io.Reader // raw, or a charset decoder that reads it
	ended    error     // why text has no more; it counts only once a parser asks for more
	encoding string
	cleaner  cleaner
	reserved int
	records  int

	dropped    int64 // bytes that have left the window
	lineOffset int
	line       int // the line that lineOffset is on
}

var pool Pool[Input]

// Open reads as much of r as it takes to choose an encoding.
func Open(r io.Reader, contentType string, limits budget.Limits, report damage.Report) *Input {
	in := pool.Get()
	meter, _ := r.(budget.Meter)
	in.Report, in.line, in.Budget = report, 1, budget.New(limits, meter)
	in.raw = limitedReader{reader: r, limits: limits}
	for in.text = &in.raw; in.ended == nil && !label.Enough(in.Buf); {
		in.read()
	}
	var markLen int
	in.encoding, markLen = label.Choose(in.Buf, contentType, report)
	head := in.Buf[markLen:]
	switch in.Buf = in.Buf[:0]; in.encoding {
	case label.UTF8:
		in.Buf = append(in.Buf, head...)
		in.clean(0)
	case label.UTF32:
		in.ended = errEnd
	default:
		// The label is a known one, so there is no error.
		in.text, in.ended = charset.NewReaderLabel(in.encoding, io.MultiReader(bytes.NewReader(bytes.Clone(head)), &in.raw))
	}
	return in
}

// Close recycles the buffers. Neither in nor a slice of Buf may be used afterwards.
func (in *Input) Close() {
	if cap(in.Buf) <= maxPooled {
		*in = Input{Buf: in.Buf[:0], cleaner: cleaner{spare: in.cleaner.spare[:0]}}
		pool.Put(in)
	}
}

// NextRecord notes that a record begins.
func (in *Input) NextRecord() {
	in.records++
	in.Record = in.records
}

// Records returns how many records have begun.
func (in *Input) Records() int { return in.records }

// DropRecord gives the number of the record just read to the next one.
func (in *Input) DropRecord() { in.records-- }

// Encoding names the encoding in which the document is read.
func (in *Input) Encoding() string { return in.encoding }

// Fill adds to Buf, and reports false at the end of the input or after an error.
func (in *Input) Fill() bool {
	had := len(in.Buf)
	for in.ended == nil && in.Reserve(&in.reserved, had) {
		in.Buf = append(in.Buf, in.cleaner.unfinished...)
		in.read()
		in.clean(had)
		if len(in.Buf) > had {
			return true
		}
	}
	if !errors.Is(in.ended, errEnd) {
		in.Fail(in.ended)
	}
	return false
}

var errEnd = errors.New("end of input")

// read appends the result of one Read to Buf.
func (in *Input) read() {
	if cap(in.Buf)-len(in.Buf) < readSize {
		in.Buf = slices.Grow(in.Buf, max(len(in.Buf), 4*readSize))
	}
	n, err := in.text.Read(in.Buf[len(in.Buf):][:readSize])
	in.Buf, in.ended = in.Buf[:len(in.Buf)+n], err
	if err == io.EOF { // an error that wraps io.EOF is a failure
		in.ended = errEnd
	}
}

// Has reports whether Buf reaches offset, reading more if need be.
func (in *Input) Has(offset int) bool {
	return offset < len(in.Buf) || in.fillTo(offset)
}

func (in *Input) fillTo(offset int) bool {
	for offset >= len(in.Buf) {
		if !in.Fill() {
			return false
		}
	}
	return true
}

// IndexByte returns the offset of the next c, or len(Buf) if the input ends first.
func (in *Input) IndexByte(from int, c byte) int {
	for {
		if i := bytes.IndexByte(in.Buf[from:], c); i >= 0 {
			return from + i
		}
		if from = len(in.Buf); !in.Fill() {
			return from
		}
	}
}

// Index returns the offset of the first text that starts between from and limit, or -1.
// It reads no further than it takes to tell.
func (in *Input) Index(from, limit int, text string) int {
	for from < limit {
		end := min(len(in.Buf), limit+len(text)-1)
		if from < end {
			if i := index(in.Buf[from:end], text); i >= 0 {
				return from + i
			}
		}
		if from = max(from, end-len(text)+1); from >= limit || !in.Fill() {
			break
		}
	}
	return -1
}

func index(b []byte, text string) int {
	if len(text) >= len("</a") && text[0] == '<' {
		return chars.Index(b, text)
	}
	return bytes.Index(b, []byte(text))
}

// HasPrefixFold reports whether the lower-case s stands at offset, in any letter case.
func (in *Input) HasPrefixFold(offset int, s string) bool {
	for i := range len(s) {
		if offset+i >= len(in.Buf) && !in.fillTo(offset+i) || chars.Lower(in.Buf[offset+i]) != s[i] {
			return false
		}
	}
	return true
}

// SkipSpace returns the offset of the next byte that is not white space.
func (in *Input) SkipSpace(offset int) int {
	for in.Has(offset) && chars.IsSpace(in.Buf[offset]) {
		offset++
	}
	return offset
}

// Release gives up the text before offset, and returns what offset has become.
func (in *Input) Release(offset int) int {
	in.ReportRepairs(offset)
	if in.BeforeRelease != nil {
		in.BeforeRelease(offset)
	}
	if offset < readSize || offset/4 < len(in.Buf)-offset {
		return offset // moving the rest to the front pays only once it is small beside what is dropped
	}
	in.Line(offset)
	in.lineOffset = 0
	in.dropped += int64(offset)
	in.Buf = in.Buf[:copy(in.Buf, in.Buf[offset:])]
	return 0
}

// Drain passes over the rest of the input, so that a failing reader is noticed.
func (in *Input) Drain() {
	in.cleaner.repairs, in.cleaner.noted[damage.InvalidBytes].count, in.cleaner.noted[damage.ControlCharacter].count = nil, maxRepairs, maxRepairs
	for more := true; more; {
		more = in.Has(in.Release(len(in.Buf)))
	}
}

// Abandon ends the document at offset, as if the input were cut off there.
func (in *Input) Abandon(offset int) {
	line := in.Line(offset)
	in.Drain()
	in.Buf, in.lineOffset, in.line = in.Buf[:0], 0, line
}

// Excerpt returns a little of the line from offset on, for a report. How the input arrives does not change it.
func (in *Input) Excerpt(offset int) []byte {
	const length = 61
	in.Has(offset + length)
	text, _, _ := bytes.Cut(in.Buf[offset:min(offset+length, len(in.Buf))], []byte{'\n'})
	return text
}

// Position turns an offset into a distance from the start of the text, which outlasts Release.
func (in *Input) Position(offset int) int64 { return in.dropped + int64(offset) }

// Line returns the line that offset is on, counting from 1.
func (in *Input) Line(offset int) int {
	newline := []byte{'\n'}
	if offset = min(offset, len(in.Buf)); offset >= in.lineOffset {
		in.line += bytes.Count(in.Buf[in.lineOffset:offset], newline)
	} else {
		in.line -= bytes.Count(in.Buf[offset:in.lineOffset], newline)
	}
	in.lineOffset = offset
	return in.line
}
