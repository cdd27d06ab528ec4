package track_test

import (
	"database/sql/driver"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/anyfeed-go/anyfeed"
	"github.com/anyfeed-go/anyfeed/track"
)

func TestAHistorySurvivesAColumn(t *testing.T) {
	feed := &anyfeed.Feed{Items: []*anyfeed.Item{{ID: "1", Title: "A"}}}
	var history track.History
	history.Update(feed)
	stored, err := driver.DefaultParameterConverter.ConvertValue(history)
	require.NoError(t, err)
	text, _ := stored.(string)
	for _, column := range []any{text, []byte(text)} {
		var back track.History
		require.NoError(t, back.Scan(column))
		assert.Equal(t, track.Same, back.Update(feed)[0].Kind)
	}
	for _, column := range []any{nil, 1, "", text[:len(text)-1]} {
		require.ErrorIs(t, history.Scan(column), track.ErrDamaged)
	}
}
