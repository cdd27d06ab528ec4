package source

import (
	"bytes"
	"fmt"
	"slices"
	"strings"
	"unicode/utf8"

	"golang.org/x/net/html/charset"
)

// maxHead is how far into the document an XML declaration is looked for.
const maxHead = 16 << 10

const utf8Name = "utf-8"

// UTF32 is the Encoding of a document that is not read at all, since browsers and package charset don't read it either.
const UTF32 = "utf-32"

// label is a claim about the document's encoding.
type label struct{ origin, text string }

// startDecoding applies RFC 7303: a byte order mark, else the HTTP charset,
// else the XML declaration, else UTF-8.
func (in *Input) startDecoding(contentType string) {
	declared, sure := "", false
	for !sure && in.ended == nil {
		in.read()
		declared, sure = declaredEncoding(in.Buf)
	}
	marked, markLen := byteOrder(in.Buf)
	if marked == UTF32 {
		in.Buf, in.encoding, in.ended = in.Buf[:0], UTF32, errEnd
		return
	}
	in.Buf = in.Buf[:copy(in.Buf, in.Buf[markLen:])]
	in.encoding = in.choose(
		label{"the byte order mark", marked},
		label{"the HTTP header", parameter([]byte(contentType), "charset")},
		label{"the XML declaration", declared},
	)
	if in.encoding != utf8Name {
		encoding, _ := charset.Lookup(in.encoding)
		in.decoder = encoding.NewDecoder()
	}
	in.decode(0)
	in.clean(0)
}

// decode converts Buf[from:] to UTF-8. A character that is not yet whole waits for the next read.
func (in *Input) decode(from int) {
	if in.decoder == nil {
		return
	}
	const maxGrowth = 3 // one byte can become U+FFFD
	in.undecoded = append(in.undecoded, in.Buf[from:]...)
	raw := in.undecoded
	in.Buf = slices.Grow(in.Buf[:from], maxGrowth*len(raw)+utf8.UTFMax)
	for rest := raw; ; {
		part := len(rest)
		if !isUTF16(in.encoding) && in.encoding != "iso-2022-jp" {
			// In all others ASCII is itself, and a copy is many times faster than the decoder.
			ascii := plainLen(rest)
			in.Buf, rest = append(in.Buf, rest[:ascii]...), rest[ascii:]
			part = min(len(rest), 96)
		}
		last := part == len(rest)
		written, read, _ := in.decoder.Transform(in.Buf[len(in.Buf):cap(in.Buf)], rest[:part], last && in.ended != nil)
		if in.Buf, rest = in.Buf[:len(in.Buf)+written], rest[read:]; last {
			in.undecoded = raw[:copy(raw, rest)]
			return
		}
	}
}

// choose returns the canonical name of the first label that is known.
func (in *Input) choose(labels ...label) string {
	var chosen label
	for _, l := range labels {
		if l.text == "" {
			continue
		}
		name := canonical(l.text)
		switch {
		case name == "" || name == "replacement":
			in.Report(UnknownEncoding, 0, []byte(l.text))
		case chosen.text == "":
			chosen = label{l.origin, name}
		case name != chosen.text && (!isUTF16(name) || !isUTF16(chosen.text)):
			in.Report(LabelsDisagree, 0, fmt.Appendf(nil, "%s says %s, but %s says %s", chosen.origin, chosen.text, l.origin, l.text))
		}
	}
	if chosen.text == "" {
		return utf8Name
	}
	return chosen.text
}

func canonical(label string) string {
	if label == utf8Name {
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
		{"\xEF\xBB\xBF", utf8Name, 3},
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
	if bytes.HasPrefix(bytes.TrimLeft(head, " \t\r\n"), []byte("{")) {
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
				return utf8Name, true // it was just read as ASCII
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
	_, rest, _ := bytes.Cut(AppendLower(buf[:0], text), []byte(name))
	rest, found := bytes.CutPrefix(bytes.TrimSpace(rest), []byte("="))
	if !found {
		return ""
	}
	isQuote := func(c byte) bool { return c == '"' || c == '\'' || IsSpace(c) }
	for len(rest) > 0 && isQuote(rest[0]) {
		rest = rest[1:]
	}
	if end := slices.IndexFunc(rest, func(c byte) bool { return isQuote(c) || c == ';' || c == ',' || c == '?' }); end >= 0 {
		rest = rest[:end]
	}
	return string(rest)
}
