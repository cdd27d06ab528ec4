package main

import (
	"bytes"
	"compress/gzip"
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"os"
	"path"
	"path/filepath"
	"strconv"

	"github.com/mmcdole/gofeed"

	"github.com/anyfeed-go/anyfeed/internal/corpus"
)

const etag = `"1"`

// serve answers /plain/N and /gzip/N with the feeds that gofeed can read, and /hostile/KIND/N, until standard input closes.
func serve() {
	bodies := map[string][][]byte{}
	paths, _ := filepath.Glob(filepath.Join(corpus.Find(".."), "*", "*"))
	for _, file := range paths {
		data, err := os.ReadFile(file)
		check(err)
		if _, err := gofeed.NewParser().Parse(bytes.NewReader(data)); err != nil {
			continue
		}
		var zipped bytes.Buffer
		z := gzip.NewWriter(&zipped)
		_, err = z.Write(data)
		check(err)
		check(z.Close())
		bodies["/plain/"], bodies["/gzip/"] = append(bodies["/plain/"], data), append(bodies["/gzip/"], zipped.Bytes())
	}
	mux := http.NewServeMux()
	mux.HandleFunc("/hostile/{kind}/{n}", serveHostile)
	mux.HandleFunc("/", func(w http.ResponseWriter, r *http.Request) {
		if w.Header().Set("ETag", etag); r.Header.Get("If-None-Match") == etag {
			w.WriteHeader(http.StatusNotModified)
			return
		}
		encoding, number := path.Split(r.URL.Path)
		n, _ := strconv.Atoi(number)
		body := bodies[encoding][n%len(bodies[encoding])]
		if encoding == "/gzip/" {
			w.Header().Set("Content-Encoding", "gzip")
		}
		w.Header().Set("Content-Type", "application/xml")
		w.Header().Set("Content-Length", strconv.Itoa(len(body)))
		_, _ = w.Write(body)
	})
	server := httptest.NewServer(mux)
	defer server.Close()
	fmt.Println(server.URL)
	_, _ = io.Copy(io.Discard, os.Stdin)
}
