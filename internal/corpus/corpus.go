// Package corpus finds the recorded real files for tests and benchmarks.
// They are their publishers' work, so the repository holds only their lists.
package corpus

import (
	"crypto/sha256"
	"encoding/hex"
	"fmt"
	"os"
	"path/filepath"
	"strings"
)

// Missing tells how to get the files.
const Missing = "the recorded files are missing: run `go run ./internal/corpus/download` in the repository's root"

// A Set is one kind of recorded file.
type Set string

// The sets of recorded files.
const (
	Feeds        Set = "corpus"
	Histories    Set = "histories"     // feeds at several moments, named HISTORY/NN.EXT
	OPML         Set = "opml"          // subscription lists
	EpisodeFiles Set = "episode-files" // chapters and transcripts
)

// Sets holds every set.
var Sets = []Set{Feeds, Histories, OPML, EpisodeFiles}

// ListFile is where the set is listed, relative to the root of the repository.
func (s Set) ListFile() string { return "testdata/" + string(s) + ".tsv" }

// Folder is where the set is downloaded to, relative to the root of the repository. Git ignores it.
func (s Set) Folder() string {
	if s == Feeds {
		return ".corpus"
	}
	return ".corpus-" + string(s)
}

// Find returns the folder that holds the set, or "".
func (s Set) Find(root string) string {
	for _, dir := range []string{"../shared/" + string(s), s.Folder()} {
		if entries, _ := os.ReadDir(filepath.Join(root, dir)); len(entries) > 0 {
			return filepath.Join(root, dir)
		}
	}
	return ""
}

// Find returns the folder that holds the recorded feeds, or "".
func Find(root string) string { return Feeds.Find(root) }

// File is a row of a list: a file in a public GitHub repository.
type File struct {
	Name, Repository, Commit, Path, SHA256 string

	// Facts holds the list's further columns by their headings, such as a count of the file's entries.
	Facts map[string]string
}

// List reads a list file.
func List(path string) ([]File, error) {
	const fixedColumns = 5
	data, err := os.ReadFile(path)
	if err != nil {
		return nil, err
	}
	lines := strings.Split(strings.TrimSpace(string(data)), "\n")
	headings := strings.Split(lines[0], "\t")
	var files []File
	for _, line := range lines[1:] {
		row := strings.Split(line, "\t")
		if len(row) != max(len(headings), fixedColumns) || !filepath.IsLocal(row[0]) {
			return nil, fmt.Errorf("%s: malformed row %q", path, line)
		}
		facts := map[string]string{}
		for i := fixedColumns; i < len(row); i++ {
			facts[headings[i]] = row[i]
		}
		files = append(files, File{row[0], row[1], row[2], row[3], row[4], facts})
	}
	return files, nil
}

// Read returns the file's bytes from dir, if they are the listed ones.
func (f File) Read(dir string) ([]byte, error) {
	data, err := os.ReadFile(filepath.Join(dir, f.Name))
	if err != nil {
		return nil, err
	}
	return data, f.Verify(data)
}

// Verify checks data against the listed digest.
func (f File) Verify(data []byte) error {
	if sum := sha256.Sum256(data); hex.EncodeToString(sum[:]) != f.SHA256 {
		return fmt.Errorf("%s: the SHA-256 is not the listed one", f.Name)
	}
	return nil
}
