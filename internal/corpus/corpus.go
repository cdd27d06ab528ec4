// Package corpus finds the recorded real feeds for tests and benchmarks.
// They are their publishers' work, so the repository holds only their list.
package corpus

import (
	"crypto/sha256"
	"encoding/hex"
	"fmt"
	"os"
	"path/filepath"
	"strings"
)

// ListFile and Folder are relative to the root of the repository. Git ignores the folder.
const (
	ListFile = "testdata/corpus.tsv"
	Folder   = ".corpus"

	// Missing tells how to get the feeds.
	Missing = "the recorded feeds are missing: run `go run ./internal/corpus/download` in the repository's root"
)

// Feed is a row of the list: a file in a public GitHub repository.
type Feed struct {
	Name, Repository, Commit, Path, SHA256 string
}

// Find returns the folder that holds the feeds, or "".
func Find(root string) string {
	for _, dir := range []string{"../shared/corpus", Folder} {
		if _, err := os.Stat(filepath.Join(root, dir, "podcast")); err == nil {
			return filepath.Join(root, dir)
		}
	}
	return ""
}

// List reads a list file.
func List(path string) ([]Feed, error) {
	data, err := os.ReadFile(path)
	if err != nil {
		return nil, err
	}
	var feeds []Feed
	for _, line := range strings.Split(strings.TrimSpace(string(data)), "\n")[1:] {
		f := strings.Split(line, "\t")
		if len(f) != 5 || !filepath.IsLocal(f[0]) {
			return nil, fmt.Errorf("%s: malformed row %q", path, line)
		}
		feeds = append(feeds, Feed{f[0], f[1], f[2], f[3], f[4]})
	}
	return feeds, nil
}

// Read returns the feed's bytes from dir, if they are the listed ones.
func (f Feed) Read(dir string) ([]byte, error) {
	data, err := os.ReadFile(filepath.Join(dir, f.Name))
	if err != nil {
		return nil, err
	}
	return data, f.Verify(data)
}

// Verify checks data against the listed digest.
func (f Feed) Verify(data []byte) error {
	if sum := sha256.Sum256(data); hex.EncodeToString(sum[:]) != f.SHA256 {
		return fmt.Errorf("%s: the SHA-256 is not the listed one", f.Name)
	}
	return nil
}
