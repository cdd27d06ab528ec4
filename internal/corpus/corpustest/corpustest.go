// Package corpustest hands the recorded files to a test.
package corpustest

import (
	"iter"
	"os"
	"path/filepath"
	"testing"

	"github.com/anyfeed-go/anyfeed/internal/corpus"
)

// Files yields each file of a set with its bytes, given the path to the root of the repository.
// Without the files it skips the test, or fails it in CI.
func Files(tb testing.TB, root string, set corpus.Set) iter.Seq2[corpus.File, []byte] {
	tb.Helper()
	dir := set.Find(root)
	if dir == "" && os.Getenv("CI") != "" {
		tb.Fatal(corpus.Missing)
	} else if dir == "" {
		tb.Skip(corpus.Missing)
	}
	files, err := corpus.List(filepath.Join(root, set.ListFile()))
	if err != nil {
		tb.Fatal(err)
	}
	return func(yield func(corpus.File, []byte) bool) {
		for _, file := range files {
			data, err := file.Read(dir)
			if err != nil {
				tb.Fatal(err)
			}
			if !yield(file, data) {
				return
			}
		}
	}
}

// All is Files for the recorded feeds, by name.
func All(tb testing.TB, root string) iter.Seq2[string, []byte] {
	tb.Helper()
	feeds := Files(tb, root, corpus.Feeds)
	return func(yield func(string, []byte) bool) {
		feeds(func(feed corpus.File, data []byte) bool { return yield(feed.Name, data) })
	}
}
