package dates

import (
	"testing"
	"time"

	"github.com/stretchr/testify/require"
)

func FuzzDate(f *testing.F) {
	for _, seed := range []string{
		"Tue, 05 Mar 2024 14:30:00 +0100", "2024-03-05T14:30:00.5Z", "5. März 2024 14.30 Uhr MEZ", "2024年3月5日 午後2時30分",
		"3/25/24 9 p.m. Pacific Time", "20240305T143000 Europe/Berlin", "1715000000", "2024-03-05T14:30:00-07:30", "Tue, 05 Mar 2024 24:30:60 GMT", "14 Jun 2016 6/14/2016 8:15 Central European Time", "<b>2024-065</b>",
	} {
		f.Add([]byte(seed))
	}
	f.Fuzz(func(t *testing.T, text []byte) {
		got := Parse(text, new(Places))
		require.Equal(t, parseAny(text, new(Places)), got, "the quick way must agree")
		date, problem := got.Time, got.Problem
		require.Less(t, got.Layout, Layout(Layouts))
		if problem != "" && problem != UnknownZone {
			require.Zero(t, date)
			return
		}
		require.Equal(t, time.UTC, date.Location())
		printed, err := date.MarshalText()
		require.NoError(t, err)
		if again := Parse(printed, new(Places)).Time; date.Year() >= 1000 {
			require.Equal(t, date, again)
		}
	})
}
