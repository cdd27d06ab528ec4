package jsonread_test

import (
	"bytes"
	"encoding/json"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/anyfeed-go/anyfeed/internal/budget"
	"github.com/anyfeed-go/anyfeed/internal/corpus/corpustest"
	"github.com/anyfeed-go/anyfeed/internal/damage"
	"github.com/anyfeed-go/anyfeed/internal/jsonread"
	"github.com/anyfeed-go/anyfeed/internal/source"
)

// requireSame holds the reader to encoding/json on valid JSON without control characters or bad bytes.
func requireSame(t *testing.T, data []byte) (compared bool) {
	t.Helper()
	var faults []damage.Kind
	limits := budget.Limits{Bytes: 1 << 30, Memory: 1 << 30, Depth: 512}
	in := source.Open(bytes.NewReader(data), "", limits, func(kind damage.Kind, _ int, _ []byte) { faults = append(faults, kind) })
	defer in.Close()
	if !in.HasPrefixFold(0, "{") {
		return false
	}
	r, got := jsonread.NewReader(in, 0, "\x00"), map[string]any{}
	for v := r.Next(); v != nil; v = r.Next() {
		got[string(r.Key(v))] = convert(r, v)
	}
	if !json.Valid(data) || in.Err() != nil {
		return false
	}
	require.NotContains(t, faults, damage.MalformedJSON)
	require.True(t, r.Ended())
	var want map[string]any
	decoder := json.NewDecoder(bytes.NewReader(data))
	decoder.UseNumber()
	require.NoError(t, decoder.Decode(&want))
	if faults == nil {
		require.Equal(t, want, got)
	}
	return faults == nil
}

func convert(r *jsonread.Reader, v *jsonread.Value) any {
	switch text := string(r.Text(v)); v.Kind {
	case jsonread.String:
		return text
	case jsonread.Literal:
		if text == "true" || text == "false" {
			return text == "true"
		}
		return json.Number(text)
	case jsonread.Array:
		list := []any{}
		for child := range r.Children(v) {
			list = append(list, convert(r, child))
		}
		return list
	case jsonread.Object:
		object := map[string]any{}
		for child := range r.Children(v) {
			object[string(r.Key(child))] = convert(r, child)
		}
		return object
	default:
		return nil
	}
}

func TestMatchesEncodingJSONOnRecordedFeeds(t *testing.T) {
	compared := 0
	for name, data := range corpustest.All(t, "../..") {
		if strings.HasPrefix(name, "json/") && requireSame(t, bytes.TrimSpace(data)) {
			compared++
		}
	}
	require.Greater(t, compared, 9)
}

func FuzzReader(f *testing.F) {
	f.Add([]byte(`{"a":["b",true,-1.5e3,null,{"":[]},{}],"c\u0041":"\\\"\/\n\ud83d\udc1f\ud800\\"}`))
	f.Add([]byte("{a:b,\"c\":\"d\"e\"\n\"f\":[1,}"))
	f.Fuzz(func(t *testing.T, data []byte) { requireSame(t, data) })
}
