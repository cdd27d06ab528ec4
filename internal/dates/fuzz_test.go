package dates

import (
	"testing"
	"time"

	"github.com/stretchr/testify/require"
)

func FuzzDate(f *testing.F) {
	for _, seed := range []string{
		"Tue, 05 Mar 2024 14:30:00 +0100", "2024-03-05T14:30:00.5Z", "5. März 2024 14.30 Uhr MEZ", "2024年3月5日 午後2時30分",
		"3/25/24 9 p.m. Pacific Time", "20240305T143000 Europe/Berlin", "1715000000", "<b>2024-065</b>",
	} {
		f.Add([]byte(seed))
	}
	f.Fuzz(func(t *testing.T, text []byte) {
		date, problem := Parse(text, new(Places))
		if problem != "" && problem != UnknownZone && problem != UnlikelyZone {
			require.Zero(t, date)
			return
		}
		require.Equal(t, time.UTC, date.Location())
		printed, err := date.MarshalText()
		require.NoError(t, err)
		if again, _ := Parse(printed, new(Places)); date.Year() >= 1000 {
			require.Equal(t, date, again)
		}
	})
}
