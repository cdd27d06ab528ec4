package main

import (
	"bufio"
	"bytes"
	"encoding/json"
	"strings"

	"github.com/anyfeed-go/anyfeed"
)

// printJSON encodes an item at a time, so that the JSON of a large feed is never all in memory.
func printJSON(w *bufio.Writer, feed *anyfeed.Feed) error {
	out := &indenter{out: w}
	encoder := json.NewEncoder(out)
	encoder.SetEscapeHTML(false)

	items := feed.Items
	feed.Items = nil
	out.holdsEnd = len(items) > 0
	if err := encoder.Encode(feed); err != nil {
		return err
	}
	out.holdsEnd = false
	separator := `,"items":[`
	for i, item := range items {
		out.indent([]byte(separator))
		if err := encoder.Encode(item); err != nil {
			return err
		}
		separator, items[i] = ",", nil
	}
	if len(items) > 0 {
		out.indent([]byte("]}"))
	}
	return w.WriteByte('\n')
}

// indenter lays out compact JSON as it streams by. json.Indent would need all of it
// at once, and would multiply the size of deeply nested elements by hundreds.
type indenter struct {
	out      *bufio.Writer
	depth    int
	holdsEnd bool // leave the next object open
}

const maxIndent = 12

var lineStart = "\n" + strings.Repeat("  ", maxIndent)

// Write takes one whole value and a line break, as json.Encoder writes them.
func (in *indenter) Write(value []byte) (int, error) {
	text := bytes.TrimSuffix(value, []byte("\n"))
	if in.holdsEnd {
		text = bytes.TrimSuffix(text, []byte("}"))
	}
	in.indent(text)
	return len(value), nil // the bufio.Writer keeps any error for Flush
}

func (in *indenter) indent(text []byte) {
	for len(text) > 0 {
		c, n := text[0], 1
		switch c {
		case '"':
			n = stringLen(text)
		case '}', ']':
			in.depth--
			in.newLine()
		}
		in.out.Write(text[:n])
		switch text = text[n:]; c {
		case '{', '[':
			in.depth++
			in.newLine()
		case ',':
			in.newLine()
		case ':':
			in.out.WriteByte(' ')
		}
	}
}

func (in *indenter) newLine() {
	if in.depth <= maxIndent {
		in.out.WriteString(lineStart[:1+2*in.depth])
	}
}

// stringLen returns the length of the JSON string that text starts with, quotes included.
func stringLen(text []byte) int {
	for end := 1; ; end++ {
		end += bytes.IndexByte(text[end:], '"')
		if backslashes := end - len(bytes.TrimRight(text[:end], `\`)); backslashes%2 == 0 {
			return end + 1
		}
	}
}
