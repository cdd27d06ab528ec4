package corpus_test

import (
	"os"
	"path/filepath"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/anyfeed-go/anyfeed/internal/corpus"
	"github.com/anyfeed-go/anyfeed/internal/corpus/corpustest"
)

func TestEverySetIsAsListed(t *testing.T) {
	for _, set := range corpus.Sets {
		t.Run(string(set), func(t *testing.T) {
			names := map[string]bool{}
			for file := range corpustest.Files(t, "../..", set) {
				assert.False(t, names[file.Name], "%s is listed twice", file.Name)
				names[file.Name] = true
			}
			assert.NotEmpty(t, names)
		})
	}
}

func TestList(t *testing.T) {
	list := func(row string) ([]corpus.File, error) {
		path := filepath.Join(t.TempDir(), "list.tsv")
		require.NoError(t, os.WriteFile(path, []byte("file\trepository\tcommit\tpath\tsha256\tcount\n"+row), 0o644))
		return corpus.List(path)
	}
	files, err := list("a.xml\to/r\tabc\tb.xml\t00\t7\n")
	require.NoError(t, err)
	assert.Equal(t, []corpus.File{{
		Name: "a.xml", Repository: "o/r", Commit: "abc", Path: "b.xml", SHA256: "00", Facts: map[string]string{"count": "7"},
	}}, files)

	for _, row := range []string{"a.xml\to/r\tabc\tb.xml\t00\n", "../a.xml\to/r\tabc\tb.xml\t00\t7\n"} {
		_, err = list(row)
		assert.ErrorContains(t, err, "malformed row")
	}
}

func TestFindDownloadedSet(t *testing.T) {
	root := filepath.Join(t.TempDir(), "checkout")
	dir := filepath.Join(root, corpus.OPML.Folder())
	require.NoError(t, os.MkdirAll(dir, 0o755))
	assert.Empty(t, corpus.OPML.Find(root))

	require.NoError(t, os.WriteFile(filepath.Join(dir, "a.opml"), nil, 0o644))
	assert.Equal(t, dir, corpus.OPML.Find(root))
	assert.Empty(t, corpus.Find(root))
}
