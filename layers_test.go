package anyfeed_test

import (
	"go/parser"
	"go/token"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

// TestLayers holds the imports to the table in docs/architecture.md.
func TestLayers(t *testing.T) {
	const module = "github.com/anyfeed-go/anyfeed"
	syntax := []string{"xmlread", "jsonread", "source", "budget"}
	walkers := []string{"detect.go", "document.go", "xml.go", "grammar.go", "jsonfeed.go", "namespace.go", "options.go"}
	valueParsers := []string{"dates", "number", "htmltext", "htmlspec", "picture", "mediatype", "urlref", "chars", "redact"}
	for _, file := range glob(t, "*.go", "internal/*/*.go") {
		parsed, err := parser.ParseFile(token.NewFileSet(), file, nil, parser.ImportsOnly)
		require.NoError(t, err)
		for _, spec := range parsed.Imports {
			imported, isOurs := strings.CutPrefix(strings.Trim(spec.Path.Value, `"`), module)
			if !isOurs || strings.HasSuffix(file, "_test.go") {
				continue
			}
			assert.True(t, strings.HasPrefix(imported, "/internal/"), "%s imports the public package %s", file, module+imported)
			switch dir, name := filepath.Base(filepath.Dir(file)), path.Base(imported); {
			case dir == "." && !slices.Contains(walkers, file):
				assert.NotContains(t, syntax, name, file)
			case slices.Contains(valueParsers, dir):
				assert.Contains(t, valueParsers, name, file)
			case dir != ".":
				assert.NotEqual(t, "kit", name, file)
			}
		}
	}
}
