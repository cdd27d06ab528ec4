package anyfeed

import (
	"encoding/json"
	"fmt"
	"strconv"
	"time"

	"github.com/anyfeed-go/anyfeed/internal/number"
)

// Duration is a length of time, or an offset into a recording, in whole milliseconds.
// It converts to a time.Duration, and is a number of seconds in JSON.
type Duration time.Duration

// Seconds returns the duration as a number of seconds.
func (d Duration) Seconds() float64 { return float64(time.Duration(d).Milliseconds()) / 1000 }

// String returns the duration as a player shows it, in whole seconds: "4:05" or "1:02:03".
func (d Duration) String() string {
	s, sign := int64(time.Duration(d).Abs()/time.Second), ""
	if d < 0 {
		sign = "-"
	}
	if s < 3600 {
		return fmt.Sprintf("%s%d:%02d", sign, s/60, s%60)
	}
	return fmt.Sprintf("%s%d:%02d:%02d", sign, s/3600, s/60%60, s%60)
}

// MarshalJSON writes a number of seconds.
func (d Duration) MarshalJSON() ([]byte, error) {
	return strconv.AppendFloat(nil, d.Seconds(), 'f', -1, 64), nil
}

// UnmarshalJSON reads a number of seconds.
func (d *Duration) UnmarshalJSON(data []byte) error {
	s := d.Seconds()
	err := json.Unmarshal(data, &s)
	*d = Duration(number.Seconds(s))
	return err
}
