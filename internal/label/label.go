// Package label picks the encoding of a document from its labels, as RFC 7303 says. It never guesses from the content.
package label

import (
	"bytes"
	"fmt"
	"slices"
	"strings"

	"golang.org/x/net/html/charset"

	"github.com/anyfeed-go/anyfeed/internal/chars"
	"github.com/anyfeed-go/anyfeed/internal/damage"
)

// maxHead is how far into the document an XML declaration is looked for.
const maxHead = 16 << 10

// The names of two encodings. UTF32 is recognized but never read, as in browsers and package charset.
const (
	UTF8  = "utf-8"
	UTF32 = "utf-32"
)

// Enough reports whether head is enough of a document's start for Choose.
func Enough(head []byte) bool {
	_, sure := declaredEncoding(head)
	return sure
}

// Choose returns the encoding that a byte order mark names, else the HTTP charset, else
// the XML declaration, else UTF-8. It also returns the length of the mark.
func Choose(head []byte, contentType string, report damage.Report) (name string, markLen int) {
	marked, markLen := byteOrder(head)
	if marked == UTF32 {
		return UTF32, markLen
	}
	declared, _ := declaredEncoding(head)
	if isJSON(head[markLen:]) {
		contentType = "" // JSON is UTF-8, whatever charset the server adds
	}
	return firstKnown(report,
		label{"the byte order mark", marked},
		label{"the HTTP header", parameter([]byte(contentType), "charset")},
		label{"the XML declaration", declared},
	), markLen
}

// label is a claim about the document's encoding.
type label struct{ origin, text string }

// firstKnown returns the canonical name of the first label that is known.
func firstKnown(report damage.Report, labels ...label) string {
	var chosen label
	for _, l := range labels {
		if l.text == "" {
			continue
		}
		name := canonical(l.text)
		switch {
		case name == "" || name == "replacement":
			report(damage.UnknownEncoding, 0, []byte(l.text))
		case chosen.text == "":
			chosen = label{l.origin, name}
		case name != chosen.text && (!isUTF16(name) || !isUTF16(chosen.text)):
			report(damage.LabelsDisagree, 0, fmt.Appendf(nil, "%s says %s, but %s says %s", chosen.origin, chosen.text, l.origin, l.text))
		}
	}
	if chosen.text == "" {
		return UTF8
	}
	return chosen.text
}

func canonical(label string) string {
	if label == UTF8 {
		return label
	}
	_, name := charset.Lookup(label)
	return name
}

func isUTF16(name string) bool { return strings.HasPrefix(name, "utf-16") }

func byteOrder(head []byte) (name string, markLen int) {
	for _, mark := range [...]struct {
		bytes, name string
		length      int
	}{
		{"\xEF\xBB\xBF", UTF8, 3},
		{"\xFF\xFE\x00\x00", UTF32, 4},
		{"\x00\x00\xFE\xFF", UTF32, 4},
		{"\xFF\xFE", "utf-16le", 2},
		{"\xFE\xFF", "utf-16be", 2},
		// XML lets the declaration's own first bytes stand in for a mark.
		{"<\x00?\x00", "utf-16le", 0},
		{"\x00<\x00?", "utf-16be", 0},
	} {
		if bytes.HasPrefix(head, []byte(mark.bytes)) {
			return mark.name, mark.length
		}
	}
	return "", 0
}

// declaredEncoding finds the XML declaration's label, even behind a server's messages.
// It is sure once more input could not change the answer.
func declaredEncoding(head []byte) (_ string, sure bool) {
	full := len(head) >= maxHead
	head = head[:min(len(head), maxHead)]
	if startsWithBrace(head) {
		return "", true
	}
	for {
		var opened, closed bool
		var tag []byte
		_, head, opened = bytes.Cut(head, []byte("<"))
		if tag, head, closed = bytes.Cut(head, []byte(">")); !opened || !closed {
			return "", full
		}
		switch tag = tag[bytes.LastIndexByte(tag, '<')+1:]; {
		case len(tag) > 4 && bytes.EqualFold(tag[:4], []byte("?xml")) && tag[4] != '-':
			name := parameter(tag, "encoding")
			if isUTF16(canonical(name)) {
				return UTF8, true // it was just read as ASCII
			}
			return name, true
		case bytes.Contains(tag, []byte("xmlns")) && !bytes.HasPrefix(tag, []byte("html")),
			bytes.HasPrefix(tag, []byte("rss")), bytes.HasPrefix(tag, []byte("feed")):
			return "", true
		}
	}
}

// parameter returns the value in name=value. Servers write headers that mime.ParseMediaType refuses.
func parameter(text []byte, name string) string {
	if len(text) < len(name) {
		return ""
	}
	var buf [128]byte
	_, rest, _ := bytes.Cut(chars.AppendLower(buf[:0], text), []byte(name))
	rest, found := bytes.CutPrefix(bytes.TrimSpace(rest), []byte("="))
	if !found {
		return ""
	}
	isQuote := func(c byte) bool { return c == '"' || c == '\'' || chars.IsSpace(c) }
	for len(rest) > 0 && isQuote(rest[0]) {
		rest = rest[1:]
	}
	if end := slices.IndexFunc(rest, func(c byte) bool { return isQuote(c) || c == ';' || c == ',' || c == '?' }); end >= 0 {
		rest = rest[:end]
	}
	return string(rest)
}

func startsWithBrace(head []byte) bool {
	return bytes.HasPrefix(bytes.TrimLeft(head, " \t\r\n"), []byte("{"))
}

// isJSON also knows JSON behind a server's messages, by a quoted key that comes before any sign of XML.
func isJSON(head []byte) bool {
	head = head[:min(len(head), maxHead)]
	if startsWithBrace(head) || bytes.HasPrefix(head, []byte("<?xml")) {
		return startsWithBrace(head)
	}
	before, after, found := bytes.Cut(head, []byte("{"))
	_, isXML := declaredEncoding(before)
	return found && !isXML && bytes.HasPrefix(bytes.TrimLeft(after, " \t\r\n"), []byte(`"`)) && bytes.Contains(after, []byte("jsonfeed.org"))
}
