package anyfeed_test

import (
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
)

var (
	goSnippet = regexp.MustCompile("(?s)```go\n(.*?)```")
	localLink = regexp.MustCompile(`\]\(([^)#:]+)[)#]`)
)

// TestManual makes sure that each Go snippet is an excerpt of code that the tests compile, and that links lead somewhere.
func TestManual(t *testing.T) {
	fold := func(s string) string { return strings.Join(strings.Fields(s), " ") }
	var code string
	for _, path := range glob(t, "*.go", "*/*.go", "examples/*/*.go") {
		code += fold(readFile(t, path))
	}
	for _, page := range glob(t, "README.md", "docs/*.md") {
		text := readFile(t, page)
		for _, snippet := range goSnippet.FindAllStringSubmatch(text, -1) {
			if !strings.Contains(code, fold(snippet[1])) {
				t.Errorf("%s has a snippet that is in no Go file:\n%s", page, snippet[1])
			}
		}
		for _, link := range localLink.FindAllStringSubmatch(text, -1) {
			_, err := os.Stat(filepath.Join(filepath.Dir(page), link[1]))
			assert.NoError(t, err, page)
		}
	}
}
