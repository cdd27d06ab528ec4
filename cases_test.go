package anyfeed_test

import (
	"encoding/json"
	"fmt"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/anyfeed-go/anyfeed"
)

type object = map[string]any

func caseInputs(tb testing.TB) []string {
	tb.Helper()
	return glob(tb, "testdata/cases/*/*.xml", "testdata/cases/*/*.feed.json")
}

// TestCases follows the format that testdata/cases/README.md describes.
func TestCases(t *testing.T) {
	for _, path := range caseInputs(t) {
		stem := strings.TrimSuffix(strings.TrimSuffix(path, ".xml"), ".feed.json")
		t.Run(stem[len("testdata/cases/"):], func(t *testing.T) {
			var want, got object
			require.NoError(t, json.Unmarshal([]byte(readFile(t, stem+".want.json")), &want))
			base, _ := want["$base"].(string)
			contentType, _ := want["$contentType"].(string)

			feed, err := anyfeed.Parse(strings.NewReader(readFile(t, path)), anyfeed.WithBaseURL(base), anyfeed.WithContentType(contentType))
			if refusal, refused := want["$error"]; refused {
				require.Error(t, err)
				text, _ := refusal.(string)
				assert.Contains(t, strings.ToLower(err.Error()), strings.ToLower(text))
				return
			}
			require.NoError(t, err)
			if warns, stated := want["$warns"]; stated {
				assert.Equal(t, warns, len(feed.Warnings) > 0, feed.Warnings)
			}
			require.NoError(t, json.Unmarshal(requireRoundTrip(t, feed), &got))
			assertHolds(t, want, got, "feed")
		})
	}
}

func assertHolds(t *testing.T, want, got any, path string) {
	t.Helper()
	switch want := want.(type) {
	case object:
		for key, value := range want {
			assertKey(t, key, value, got, path)
		}
	case []any:
		list, _ := got.([]any)
		require.Len(t, list, len(want), path)
		for i := range want {
			assertHolds(t, want[i], list[i], fmt.Sprintf("%s[%d]", path, i))
		}
	default:
		if want == nil || want == false || want == 0.0 {
			assert.Empty(t, got, path)
		} else {
			assert.Equal(t, want, got, path)
		}
	}
}

func assertKey(t *testing.T, key string, want, got any, path string) {
	t.Helper()
	fields, _ := got.(object)
	switch {
	case key == "$contains" || key == "$lacks":
		text, _ := got.(string)
		parts, isList := want.([]any)
		if !isList {
			parts = []any{want}
		}
		for _, part := range parts {
			assert.Equal(t, key == "$contains", strings.Contains(text, fmt.Sprint(part)), "%s %s %q: %q", path, key, part, text)
		}
	case key == "$play":
		assertHolds(t, want, playURL(fields), path+".$play")
	case key[0] != '$':
		assertHolds(t, want, fields[key], path+"."+key)
	}
}

func playURL(item object) any {
	enclosures, _ := item["enclosures"].([]any)
	for _, e := range enclosures {
		if e, _ := e.(object); e["medium"] == "audio" || e["medium"] == "video" {
			return e["url"]
		}
	}
	return nil
}
