package anyfeed

import (
	"encoding/json"
	"fmt"
	"strconv"
	"time"

	"github.com/anyfeed-go/anyfeed/internal/htmltext"
	"github.com/anyfeed-go/anyfeed/internal/number"
)

// Duration is a length of time, or an offset into a recording, rounded to the millisecond.
// It counts nanoseconds, and converts to a time.Duration. In JSON it is Seconds, which suits a database too.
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

// Optional is a value for which "no" or 0 is not the same as silence.
// In JSON it is the bare value, or is left out.
type Optional[T bool | int | float64] struct {
	Value T
	// Set tells that the feed gave the value.
	Set bool
}

// MarshalJSON writes the value, or null if it is not set.
func (o Optional[T]) MarshalJSON() ([]byte, error) {
	if !o.Set {
		return []byte("null"), nil
	}
	return json.Marshal(o.Value)
}

// UnmarshalJSON reads what MarshalJSON writes.
func (o *Optional[T]) UnmarshalJSON(data []byte) error {
	*o = Optional[T]{Set: string(data) != "null"}
	return json.Unmarshal(data, &o.Value)
}

// HTML is markup as its publisher wrote it, so it is not safe to render:
// html/template escapes it, and package safehtml cleans it.
type HTML string

// Text returns readable plain text. Paragraphs and list items stand on their own lines, and
// scripts and styles are left out. HTML with no paragraph, list or <br> keeps its own line breaks.
func (h HTML) Text() string { return htmltext.Text(string(h)) }

// Excerpt returns the start of the text on one line, in at most so many characters.
// If there is more, it ends at a word and with an ellipsis.
func (h HTML) Excerpt(length int) string { return htmltext.Excerpt(string(h), length) }

func optional[T bool | int | float64](value T, set bool) Optional[T] { return Optional[T]{value, set} }
