package fetch_test

import (
	"bytes"
	"compress/flate"
	"compress/gzip"
	"compress/zlib"
	"errors"
	"io"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/anyfeed-go/anyfeed"
)

func compressed[W io.WriteCloser](text string, open func(io.Writer) W) string {
	var out bytes.Buffer
	w := open(&out)
	_, err := io.WriteString(w, text)
	if err = errors.Join(err, w.Close()); err != nil {
		panic(err)
	}
	return out.String()
}

func zipped(text string) string { return compressed(text, gzip.NewWriter) }

func rawDeflate(text string) string {
	return compressed(text, func(w io.Writer) *flate.Writer {
		z, _ := flate.NewWriter(w, flate.DefaultCompression)
		return z
	})
}

func TestContentEncodings(t *testing.T) {
	s := newSite(t)
	for _, items := range []int{1, 3000} {
		body := feed(strings.Repeat(oneItem, items))
		for name, c := range map[string]struct{ label, body string }{
			"a trailing newline":  {"gzip", zipped(body) + "\n"},
			"a trailing comment":  {"gzip", zipped(body) + "<!-- served from the cache -->"},
			"trailing zeros":      {"gzip", zipped(body) + strings.Repeat("\x00", 512)},
			"members":             {"gzip", zipped(body[:70]) + zipped("") + zipped(body[70:]) + "\r\n"},
			"no label":            {"", zipped(body)},
			"plain as gzip":       {"gzip", body},
			"plain as deflate":    {"deflate", body},
			"plain as a charset":  {"UTF-8", body},
			"identity":            {"identity", body},
			"gzip as deflate":     {"deflate", zipped(body)},
			"zlib":                {"Deflate", compressed(body, zlib.NewWriter)},
			"raw deflate":         {"deflate", rawDeflate(body)},
			"twice, said once":    {"gzip", zipped(zipped(body))},
			"once, said twice":    {"gzip, gzip", zipped(body)},
			"deflate, then gzip":  {"deflate, gzip", zipped(rawDeflate(body))},
			"gzip, and a charset": {"gzip, utf-8", zipped(body)},
		} {
			got, err := local().Get(t.Context(), s.set("/feed", reply(200, c.body, "Content-Encoding", c.label)))
			require.NoError(t, err, name)
			assert.Len(t, got.Items, items, name)
			assert.False(t, got.Truncated, name)
		}
	}
}

func TestBodiesThatCannotBeRead(t *testing.T) {
	s, body := newSite(t), feed(oneItem)
	whole := zipped(body)
	for _, c := range []struct{ label, body, want string }{
		{"br", "\x1b\x03\x00\xf8\x25", "content encoding br cannot be read"},
		{"zstd", "\x28\xb5\x2f\xfd\x04\x00", "content encoding zstd cannot be read"},
		{"br, gzip", zipped("\x1b\x03\x00"), "content encoding br cannot be read"},
		{"br", "\x8b\xa1short", "content encoding br"},
		{"gzip", zipped(zipped(whole)), "compressed more than 2 times"},
		{"gzip", whole[:5], "unexpected EOF"},
		{"gzip", whole[:len(whole)-8] + "12345678", "checksum"},
		{"gzip", zipped(body[:70]) + zipped(body[70:])[:6], "unexpected EOF"},
		{"deflate", rawDeflate(body)[:60], "unexpected EOF"},
		{"gzip", "", "empty"},
	} {
		_, err := local().Get(t.Context(), s.set("/feed", reply(200, c.body, "Content-Encoding", c.label))+"?token=1")
		require.ErrorContains(t, err, c.want, c)
	}
	bomb := s.set("/feed", reply(200, rawDeflate(feed(strings.Repeat(" ", 4<<20))), "Content-Encoding", "deflate"))
	_, err := local().Get(t.Context(), bomb, anyfeed.WithLimits(anyfeed.Limits{Bytes: 1 << 20}))
	require.ErrorIs(t, err, anyfeed.ErrLimit)
}
