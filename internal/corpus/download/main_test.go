package main

import (
	"crypto/sha256"
	"fmt"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"sync/atomic"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func TestDownloadAll(t *testing.T) {
	var requests atomic.Int32
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		requests.Add(1)
		switch r.URL.Path {
		case "/owner/repo/abc/data/a 100% #1.xml":
			fmt.Fprint(w, "<rss/>")
		case "/owner/repo/abc/changed.xml":
			fmt.Fprint(w, "something else")
		default:
			http.NotFound(w, r)
		}
	}))
	defer server.Close()
	dir, sum := t.TempDir(), sha256.Sum256([]byte("<rss/>"))
	list := filepath.Join(dir, "list.tsv")
	require.NoError(t, os.WriteFile(list, fmt.Appendf(nil, "header\n"+
		"rss/changed.xml\towner/repo\tabc\tchanged.xml\t%[1]x\n"+
		"rss/gone.xml\towner/repo\tabc\tgone.xml\t%[1]x\n"+
		"rss/good.xml\towner/repo\tabc\tdata/a 100%% #1.xml\t%[1]x\n", sum), 0o644))

	err := downloadAll(server.URL, list, dir)
	require.ErrorContains(t, err, "rss/changed.xml: the SHA-256")
	require.ErrorContains(t, err, "rss/gone.xml: HTTP 404")
	assert.FileExists(t, filepath.Join(dir, "rss/good.xml"))
	assert.NoFileExists(t, filepath.Join(dir, "rss/changed.xml"))

	require.Error(t, downloadAll(server.URL, list, dir))
	assert.EqualValues(t, 5, requests.Load(), "the good file is not fetched again")
}
