package anyfeed

import (
	"bytes"
	"encoding/json"
	"fmt"
	"math"
	"strconv"
	"strings"
	"time"

	"github.com/anyfeed-go/anyfeed/internal/source"
)

// Duration is a length of time, or an offset into a recording, in whole milliseconds.
// It converts to a time.Duration, and is a number of seconds in JSON.
type Duration time.Duration

// maxSeconds is a century, well inside what a Duration holds.
const maxSeconds = 100 * 365 * 24 * 3600

func seconds(s float64) Duration {
	return Duration(math.Round(min(s, maxSeconds)*1000)) * Duration(time.Millisecond)
}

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
	*d = seconds(s)
	return err
}

var durationUnits = func() map[string]float64 {
	table := map[string]float64{}
	for seconds, names := range map[float64]string{
		86400: "d day days",
		3600:  "h hr hrs hour hours std stunde stunden heure heures hora horas ora ore uur",
		60:    "m mn min mins minute minutes minuten minuto minutos minuti minuter",
		1:     "s sec secs second seconds sek sekunden seconde secondes seg segundos secondi",
		0.001: "ms",
	} {
		for name := range strings.FieldsSeq(names) {
			table[name] = seconds
		}
	}
	return table
}()

// parseDuration reads seconds, M:S and H:M:S, units as in "1h 12 min", and ISO 8601's "PT1H4M".
func parseDuration(text []byte) (Duration, bool) {
	const maxLength = 64
	if len(text) > maxLength {
		return 0, false
	}
	var buf [maxLength]byte
	rest := bytes.TrimPrefix(source.AppendLower(buf[:0], text), []byte("npt="))
	rest = bytes.TrimLeft(rest, `pt~"' `)
	total, lastUnit := 0.0, math.Inf(1)
	for len(rest) > 0 {
		amount, fields, after := cutClock(rest)
		unit, after := cutUnit(after)
		switch {
		case fields == 0 || fields > 3 || unit < 0:
			return 0, false
		case fields == 2 && unit == 3600: // "1:30 h"
			unit = 60
		case fields > 1 || unit == 0 && math.IsInf(lastUnit, 1):
			unit = 1
		case unit == 0: // "1h30"
			unit = lastUnit / 60
		}
		if unit >= lastUnit || unit < 1 && unit != durationUnits["ms"] {
			return 0, false
		}
		total, lastUnit, rest = total+amount*unit, unit, after
	}
	if math.IsInf(lastUnit, 1) || total >= maxSeconds {
		return 0, false
	}
	return seconds(total), true
}

// cutClock reads numbers joined by colons, each worth sixty of the next. The last may have a fraction.
func cutClock(text []byte) (amount float64, fields int, rest []byte) {
	const maxDigits = 15
	for rest = text; ; rest = bytes.TrimLeft(rest[1:], " ") {
		n, digits := leadingDigits(rest)
		if digits == 0 || digits > maxDigits {
			return 0, 0, text
		}
		amount, fields, rest = amount*60+float64(n), fields+1, rest[digits:]
		if len(rest) == 0 || rest[0] != ':' {
			break
		}
	}
	if len(rest) < 2 || rest[0] != '.' && rest[0] != ',' || !source.IsDigit(rest[1]) {
		return amount, fields, rest
	}
	_, digits := leadingDigits(rest[1:])
	if rest[0] == ',' && digits == 3 && fields == 1 {
		return 0, 0, text // "1,234" is a thousand to some and a fraction to others
	}
	fraction, kept := leadingDigits(rest[1 : 1+min(digits, maxDigits)])
	return amount + float64(fraction)/math.Pow10(kept), fields, rest[1+digits:]
}

// cutUnit returns the seconds in the unit that text starts with: 0 if there is none, and -1 if it is unknown.
func cutUnit(text []byte) (unit float64, rest []byte) {
	rest = bytes.TrimLeft(text, " ")
	n := 0
	for n < len(rest) && source.IsLetter(rest[n]) {
		n++
	}
	if n == 0 {
		return 0, bytes.TrimLeft(rest, `"'`)
	}
	unit, known := durationUnits[string(bytes.TrimSuffix(rest[:n], []byte("t")))] // the T of "P1DT2H"
	if !known {
		return -1, nil
	}
	return unit, bytes.TrimPrefix(bytes.TrimLeft(rest[n:], ` .,"'`), []byte("and "))
}
