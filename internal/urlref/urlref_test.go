package urlref_test

import (
	"net/url"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/anyfeed-go/anyfeed/internal/urlref"
)

func TestResolveMatchesNetURL(t *testing.T) {
	for _, base := range []string{"https://h.example", "http://h.example:81/a/b/c?q=1", "https://h.example/a/"} {
		parsed, err := url.Parse(base)
		require.NoError(t, err)
		for _, ref := range []string{"d", "./d/", "/d", "//o.example/d", "?r", "#f", "d?r/../x#f", ".", "..", "../d", "../../../d", "d/./e/../f", "d..", ".d", "mailto:a@b"} {
			want, err := parsed.Parse(ref)
			require.NoError(t, err)
			assert.Equal(t, want.String(), urlref.Resolve(base, ref), "%s from %s", ref, base)
		}
	}
}

func TestWithoutUser(t *testing.T) {
	assert.Equal(t, "https://h.example/a@b", urlref.WithoutUser("https://u:p@ss@h.example/a@b"))
}

func TestEscape(t *testing.T) {
	for ref, want := range map[string]string{
		"https://h.example/a%20b~": "https://h.example/a%20b~", "/100% b%2": "/100%25%20b%252", "/%zz%a": "/%25zz%25a", "/é\"<>\\^`{|}": "/%C3%A9%22%3C%3E%5C%5E%60%7B%7C%7D",
		"https://é.example/": "https://é.example/",
	} {
		assert.Equal(t, want, urlref.Escape(ref))
	}
}
