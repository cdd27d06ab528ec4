package number

import (
	"testing"
	"time"

	"github.com/stretchr/testify/require"
)

func FuzzDuration(f *testing.F) {
	for _, seed := range []string{"3723", "1:02:03.5", "1h 2 min", "PT1H4M30S", "P1DT2H", "12,5"} {
		f.Add([]byte(seed))
	}
	f.Fuzz(func(t *testing.T, text []byte) {
		d, ok := Duration(text)
		require.True(t, d >= 0 && (ok || d == 0) && d%time.Millisecond == 0, d)
		require.Equal(t, d, Seconds(d.Seconds()))
	})
}
