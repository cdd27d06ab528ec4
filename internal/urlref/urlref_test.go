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
