package fetch

import (
	"bytes"
	"io"
	"net/http"
	"net/url"
	"slices"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/anyfeed-go/anyfeed/internal/urlref"
)

func FuzzLinks(f *testing.F) {
	f.Add(`<base href=//b/><link rel="icon feed" sizes=1x1 type=application/json href=a><a href=b><img alt=RSS></a>`, `<a>; rel="alternate\""; type=application/rss+xml, <b`)
	f.Fuzz(func(t *testing.T, markup, header string) {
		base := &url.URL{Scheme: "https", User: url.UserPassword("user", "\x00"), Host: "e.example", Path: "/a/"}
		p, err := readPage(bytes.NewReader([]byte(markup)), base, "", headerLinks(http.Header{"Link": {header}}))
		require.NoError(t, err)
		for _, link := range slices.Concat(p.feeds, p.anchors, p.icons) {
			require.True(t, urlref.IsWeb(link.URL), link.URL)
			require.NotRegexp(t, `[\x00-\x1f\x7f]`, link.URL+link.Title)
		}
	})
}

func FuzzBody(f *testing.F) {
	f.Add("gzip", []byte("\x1f\x8b\x08\x00\x00\x00\x00\x00\x00\xff\x03\x00\x00\x00\x00\x00\x00\x00\x00\x00\x1f"))
	f.Add("deflate, x-gzip", []byte("\x78\x9c\x4b\x04\x00\x00\x62\x00\x62"))
	f.Add("", []byte("<rss>"))
	f.Fuzz(func(t *testing.T, label string, body []byte) {
		var got []byte
		err := unwrap(bytes.NewReader(body), contentCodings(http.Header{"Content-Encoding": {label}}), 0, func(r io.Reader) (err error) {
			got, err = io.ReadAll(io.LimitReader(r, 1<<24))
			return err
		})
		if label == "" && !bytes.HasPrefix(body, []byte("\x1f\x8b")) {
			require.NoError(t, err)
			require.Equal(t, string(body), string(got))
		}
	})
}
