package fetch_test

import (
	"database/sql/driver"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/anyfeed-go/anyfeed/fetch"
)

func TestAStateSurvivesAColumn(t *testing.T) {
	want := fetch.State{URL: "https://e.example/feed", ETag: `"a"`}
	stored, err := driver.DefaultParameterConverter.ConvertValue(want)
	require.NoError(t, err)
	text, _ := stored.(string)
	for _, column := range []any{text, []byte(text)} {
		got := fetch.State{Failures: 3} // as left by the row before
		require.NoError(t, got.Scan(column))
		assert.Equal(t, want, got)
	}
	for _, column := range []any{nil, 1, "", "{"} {
		require.Error(t, new(fetch.State).Scan(column))
	}
}
