package write

import (
	"bytes"
	"io"
	"sync"
	"unicode/utf8"

	"github.com/anyfeed-go/anyfeed/internal/chars"
	"github.com/anyfeed-go/anyfeed/internal/xmlwrite"
)

// jsonWriter streams indented JSON. encoding/json would need the whole document, or every item, as a value first.
type jsonWriter struct {
	out     io.Writer
	buf     []byte
	err     error
	depth   int
	isFirst bool // nothing has been written into the open object or array
}

// jsonFlushSize is how much is gathered for each write.
const jsonFlushSize = 32 << 10

var jsonWriters = sync.Pool{New: func() any { return new(jsonWriter) }}

func newJSONWriter(w io.Writer) *jsonWriter {
	j := jsonWriters.Get().(*jsonWriter)
	*j = jsonWriter{out: w, buf: j.buf[:0], isFirst: true}
	return j
}

// finish ends the last line, and returns the first error.
func (j *jsonWriter) finish() error {
	j.raw("\n")
	j.flush()
	defer jsonWriters.Put(j)
	j.out = nil
	return j.err
}

func (j *jsonWriter) flush() {
	if j.err == nil {
		_, j.err = bytes.NewBuffer(j.buf).WriteTo(j.out)
	}
	j.buf = j.buf[:0]
}

func (j *jsonWriter) raw(text string) { j.buf = append(j.buf, text...) }

// key starts a member of an object, and next a value of an array. The name is a constant.
func (j *jsonWriter) key(name string) {
	j.next()
	j.buf = append(append(append(j.buf, '"'), name...), `": `...)
}

// indented is a comma, a new line and the most indentation.
const indented = ",\n                                "

func (j *jsonWriter) next() {
	separator := indented[:min(2+2*j.depth, len(indented))]
	if j.isFirst {
		separator, j.isFirst = separator[1:], false
	}
	j.raw(separator)
}

func (j *jsonWriter) open(bracket byte) {
	j.buf = append(j.buf, bracket)
	j.depth, j.isFirst = j.depth+1, true
}

func (j *jsonWriter) close(bracket byte) {
	if j.depth--; !j.isFirst {
		j.raw(indented[1:min(2+2*j.depth, len(indented))])
	}
	j.buf = append(j.buf, bracket)
	if j.isFirst = false; len(j.buf) >= jsonFlushSize {
		j.flush()
	}
}

// text and literal write a member unless its value is empty.
func (j *jsonWriter) text(name, value string) {
	if value != "" {
		j.key(name)
		j.quote(value)
	}
}

func (j *jsonWriter) literal(name, value string) {
	if value != "" {
		j.key(name)
		j.raw(value)
	}
}

// objects writes an array with an object for each value that is wanted, unless there is none.
func objects[T any](j *jsonWriter, name string, values []T, isWanted func(*T) bool, fill func(*jsonWriter, *T)) {
	isOpen := false
	for i := range values {
		if !isWanted(&values[i]) {
			continue
		}
		if !isOpen {
			j.key(name)
			j.open('[')
			isOpen = true
		}
		j.next()
		j.open('{')
		fill(j, &values[i])
		j.close('}')
	}
	if isOpen {
		j.close(']')
	}
}

var jsonSpecial = xmlwrite.SpecialBytes("\"\\\t\n")

// quote treats control characters and invalid UTF-8 as the XML formats do.
func (j *jsonWriter) quote(text string) {
	j.buf = append(j.buf, '"')
	for text != "" {
		n := jsonSpecial.PlainLen(text[:min(len(text), jsonFlushSize)])
		if j.raw(text[:n]); n < len(text) {
			char, size := utf8.DecodeRuneInString(text[n:])
			j.escape(char)
			n += size
		}
		if text = text[n:]; len(j.buf) >= jsonFlushSize {
			j.flush()
		}
	}
	j.buf = append(j.buf, '"')
}

func (j *jsonWriter) escape(char rune) {
	switch char {
	case '"':
		j.raw(`\"`)
	case '\\':
		j.raw(`\\`)
	case '\n':
		j.raw(`\n`)
	case '\r':
		j.raw(`\r`)
	case '\t':
		j.raw(`\t`)
	default:
		j.buf = chars.AppendRune(j.buf, char)
	}
}
