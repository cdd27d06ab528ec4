package fetch

import (
	"bufio"
	"errors"
	"fmt"
	"io"
	"net/http"
	"slices"
	"strings"

	"github.com/klauspost/compress/flate"
	"github.com/klauspost/compress/gzip"
	"github.com/klauspost/compress/zlib"

	"github.com/anyfeed-go/anyfeed/internal/source"
)

// maxLayers allows for a .gz file that the server compresses again. With more, a few bytes could keep a core busy for hours.
const maxLayers = 2

// layer reads one stage of a body. It is pooled, as its tables and window outweigh a small feed.
type layer struct {
	input *bufio.Reader
	gzip  gzip.Reader
	ended bool
}

var layers source.Pool[layer]

// readBody passes the decompressed body to read, whose own limit therefore counts decompressed bytes.
// It goes by the bytes before the label, as servers get the label wrong in both directions.
func readBody(response *http.Response, read func(io.Reader) error) error {
	return unwrap(response.Body, contentCodings(response.Header), 0, read)
}

// contentCodings lists the codings with the outermost first.
func contentCodings(header http.Header) []string {
	list := strings.ToLower(strings.Join(header.Values("Content-Encoding"), ","))
	codings := strings.FieldsFunc(list, func(r rune) bool { return r == ',' || r == ' ' })
	slices.Reverse(codings)
	return slices.DeleteFunc(codings, func(coding string) bool { return coding == "identity" })
}

func unwrap(body io.Reader, codings []string, depth int, read func(io.Reader) error) error {
	l := layers.Get()
	if l.input == nil {
		l.input = bufio.NewReaderSize(nil, 16<<10)
	}
	l.input.Reset(body)
	defer func() {
		l.input.Reset(nil)
		layers.Put(l)
	}()

	label := ""
	if len(codings) > 0 {
		label, codings = codings[0], codings[1:]
	}
	zipped, err := l.atGzip()
	switch {
	case err != nil:
		return err
	case !zipped && (label == "" || label == "gzip" || label == "x-gzip") && len(codings) == 0:
		return read(l.input)
	case !zipped && l.atText():
		if err = read(l.input); err != nil {
			return fmt.Errorf("the body, labelled with the content encoding %s: %w", printable(label), err)
		}
		return nil
	case depth == maxLayers:
		return fmt.Errorf("the body is compressed more than %d times", maxLayers)
	case zipped:
		body, err = l, l.startMember()
	case label != "deflate":
		return fmt.Errorf("the content encoding %s cannot be read", printable(label))
	case l.atZlib():
		body, err = zlib.NewReader(l.input)
	default:
		body = flate.NewReader(l.input) // some servers leave out zlib's wrapping
	}
	if err != nil {
		return fmt.Errorf("the compressed body is damaged: %w", err)
	}
	return unwrap(body, codings, depth+1, read)
}

func printable(label string) string {
	return fmt.Sprintf("%.32s", cleanText([]byte(label)))
}

func (l *layer) atGzip() (bool, error) {
	start, err := l.input.Peek(2)
	if errors.Is(err, io.EOF) {
		return false, nil
	}
	return string(start) == "\x1f\x8b", err
}

// atZlib looks for the method and the check bits of RFC 1950.
func (l *layer) atZlib() bool {
	start, _ := l.input.Peek(2)
	return len(start) == 2 && start[0]&0x0f == 8 && (int(start[0])<<8|int(start[1]))%31 == 0
}

// atText tells a body that is plain despite its label, which may be "none" or a charset.
func (l *layer) atText() bool {
	start, err := l.input.Peek(512)
	return (err == nil || errors.Is(err, io.EOF)) && strings.HasPrefix(http.DetectContentType(start), "text/")
}

func (l *layer) startMember() error {
	l.ended = false
	err := l.gzip.Reset(l.input)
	l.gzip.Multistream(false)
	return err
}

// Read gives the members of a gzip stream, and leaves what follows them: a newline, or a cache's comment.
func (l *layer) Read(p []byte) (int, error) {
	for !l.ended {
		n, err := l.gzip.Read(p)
		if err != io.EOF { //nolint:errorlint // a reader's end is io.EOF itself
			return n, err
		}
		more, err := l.atGzip()
		if l.ended = !more && err == nil; more {
			err = l.startMember()
		}
		if n > 0 || err != nil {
			return n, err
		}
	}
	return 0, io.EOF
}
