package fetch

import (
	"bufio"
	"compress/gzip"
	"errors"
	"fmt"
	"io"
	"net/http"
	"strings"
	"sync"
)

// unzipper is pooled, as its tables and window outweigh a small feed.
// That, and the old name x-gzip, is why this is not left to net/http.
type unzipper struct {
	compressed bufio.Reader
	gzip       gzip.Reader
}

var unzippers = sync.Pool{New: func() any { return new(unzipper) }}

// readBody passes the decompressed body to read, whose own limit therefore counts decompressed bytes.
func readBody(response *http.Response, read func(io.Reader) error) error {
	if coding := strings.ToLower(response.Header.Get("Content-Encoding")); coding != "gzip" && coding != "x-gzip" {
		return read(response.Body)
	}
	z := unzippers.Get().(*unzipper)
	defer func() {
		z.compressed.Reset(nil)
		unzippers.Put(z)
	}()
	z.compressed.Reset(response.Body)
	if err := z.gzip.Reset(&z.compressed); errors.Is(err, io.EOF) {
		return read(http.NoBody)
	} else if err != nil {
		return fmt.Errorf("the body is labelled gzip: %w", err)
	}
	return read(&z.gzip)
}
