// Package corpustest hands the recorded feeds to a test.
package corpustest

import (
	"iter"
	"os"
	"path/filepath"
	"testing"

	"github.com/anyfeed-go/anyfeed/internal/corpus"
)

// All yields each feed's name and bytes, given the path to the root of the repository.
// Without the feeds it skips the test, or fails it in CI.
func All(tb testing.TB, root string) iter.Seq2[string, []byte] {
	tb.Helper()
	dir := corpus.Find(root)
	if dir == "" && os.Getenv("CI") != "" {
		tb.Fatal(corpus.Missing)
	} else if dir == "" {
		tb.Skip(corpus.Missing)
	}
	feeds, err := corpus.List(filepath.Join(root, corpus.ListFile))
	if err != nil {
		tb.Fatal(err)
	}
	return func(yield func(string, []byte) bool) {
		for _, feed := range feeds {
			data, err := feed.Read(dir)
			if err != nil {
				tb.Fatal(err)
			}
			if !yield(feed.Name, data) {
				return
			}
		}
	}
}
