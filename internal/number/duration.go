package number

import (
	"bytes"
	"math"
	"strings"
	"time"

	"github.com/anyfeed-go/anyfeed/internal/chars"
)

// maxSeconds is a century, well inside what a time.Duration holds.
const maxSeconds = 100 * 365 * 24 * 3600

// Seconds returns so many seconds, to the millisecond and up to a century.
func Seconds(s float64) time.Duration {
	return time.Duration(math.Round(min(s, maxSeconds)*1000)) * time.Millisecond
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

// Duration reads seconds, M:S and H:M:S, units as in "1h 12 min", and ISO 8601's "PT1H4M".
func Duration(text []byte) (time.Duration, bool) {
	const maxLength = 64
	if len(text) > maxLength {
		return 0, false
	}
	var buf [maxLength]byte
	rest := bytes.TrimPrefix(chars.AppendLower(buf[:0], text), []byte("npt="))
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
	return Seconds(total), true
}

// cutClock reads numbers joined by colons, each worth sixty of the next. The last may have a fraction.
func cutClock(text []byte) (amount float64, fields int, rest []byte) {
	const maxDigits = 15
	for rest = text; ; rest = bytes.TrimLeft(rest[1:], " ") {
		n, digits := chars.LeadingDigits(rest)
		if digits == 0 || digits > maxDigits {
			return 0, 0, text
		}
		amount, fields, rest = amount*60+float64(n), fields+1, rest[digits:]
		if len(rest) == 0 || rest[0] != ':' {
			break
		}
	}
	if len(rest) < 2 || rest[0] != '.' && rest[0] != ',' || !chars.IsDigit(rest[1]) {
		return amount, fields, rest
	}
	_, digits := chars.LeadingDigits(rest[1:])
	if rest[0] == ',' && digits == 3 && fields == 1 {
		return 0, 0, text // "1,234" is a thousand to some and a fraction to others
	}
	fraction, kept := chars.LeadingDigits(rest[1 : 1+min(digits, maxDigits)])
	return amount + float64(fraction)/math.Pow10(kept), fields, rest[1+digits:]
}

// cutUnit returns the seconds in the unit that text starts with: 0 if there is none, and -1 if it is unknown.
func cutUnit(text []byte) (unit float64, rest []byte) {
	rest = bytes.TrimLeft(text, " ")
	n := 0
	for n < len(rest) && chars.IsLetter(rest[n]) {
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

// DottedClock reads "39.33" as minutes and seconds, and "39.5" or "39.75" as minutes. It returns 0 for text of any other form.
func DottedClock(text []byte) time.Duration {
	minutes, digits := chars.LeadingDigits(text)
	if digits == 0 || digits > 3 || !chars.HasPrefix(text[digits:], ".") {
		return 0
	}
	fraction, length := chars.LeadingDigits(text[digits+1:])
	switch {
	case length == 0 || length > 2 || len(text) != digits+1+length:
		return 0
	case length == 2 && fraction < 60:
		return Seconds(float64(minutes*60 + fraction))
	}
	return Seconds(60 * (float64(minutes) + float64(fraction)/math.Pow10(length)))
}
