package anyfeed

import (
	"bytes"
	"math"
	"regexp"
	"strconv"
	"strings"

	"github.com/anyfeed-go/anyfeed/internal/source"
)

var groupedDigits = regexp.MustCompile(`^\d{1,3}((,\d{3})+|(\.\d{3}){2,}|([ '\x{A0}\x{202F}]\d{3})+)$`)

// parseNumber reads a decimal number, as programs print it or with its thousands marked.
func parseNumber(text []byte) (float64, bool) {
	const maxExactDigits = 15
	if n, digits := leadingDigits(text); digits == len(text) && digits <= maxExactDigits {
		return float64(n), true
	}
	if len(text) > 64 {
		return 0, false
	}
	number := strings.Replace(string(text), ",", ".", 1)
	if groupedDigits.Match(text) {
		number = strings.Map(func(r rune) rune {
			if r < '0' || r > '9' {
				return -1
			}
			return r
		}, string(text))
	}
	f, err := strconv.ParseFloat(number, 64)
	if f == 0 {
		f = 0 // not -0, which JSON would lose
	}
	return f, err == nil && math.Abs(f) < 1<<53
}

// leadingDigits returns the number that text starts with, which overflows past 18 digits.
func leadingDigits(text []byte) (n int64, digits int) {
	for ; digits < len(text) && source.IsDigit(text[digits]); digits++ {
		n = n*10 + int64(text[digits]-'0')
	}
	return n, digits
}

func (v value) signedFloat() Optional[float64] {
	if len(v.text) == 0 {
		return Optional[float64]{}
	}
	f, ok := parseNumber(v.text)
	if !ok {
		v.warn(WarnValue, "is not a number")
		return Optional[float64]{}
	}
	return Optional[float64]{f, true}
}

func (v value) optionalFloat() Optional[float64] {
	f := v.signedFloat()
	if f.Value < 0 {
		v.warn(WarnValue, "is negative")
		return Optional[float64]{}
	}
	return f
}

func (v value) float() float64 {
	if len(v.text) == 0 {
		return 0
	}
	return v.optionalFloat().Value
}

func (v value) optionalInt() Optional[int] {
	f := v.optionalFloat()
	n := wholeNumber(f.Value)
	if float64(n) != f.Value {
		v.warn(WarnValue, "is not a whole number that fits 32 bits")
		return Optional[int]{}
	}
	return Optional[int]{n, f.Set}
}

func (v value) int() int {
	if len(v.text) == 0 {
		return 0
	}
	return v.optionalInt().Value
}

// size reads a count of bytes, bits or views. Generators write -1 for "unknown".
func (v value) size() int64 {
	if bytes.Equal(v.text, []byte("-1")) {
		return 0
	}
	return int64(v.float())
}

// coordinates reads GeoRSS's "30.26 -97.74" or a geo URI, "geo:30.26,-97.74;u=350".
func (v value) coordinates() (latitude, longitude Optional[float64]) {
	if len(v.text) == 0 {
		return latitude, longitude
	}
	const maxLength = 100
	point, _, _ := bytes.Cut(bytes.TrimPrefix(v.text[:min(len(v.text), maxLength)], []byte("geo:")), []byte(";"))
	if parts := bytes.Fields(bytes.ReplaceAll(point, []byte(","), []byte(" "))); len(parts) >= 2 {
		latitude.Value, latitude.Set = parseNumber(parts[0])
		longitude.Value, longitude.Set = parseNumber(parts[1])
	}
	if !latitude.Set || !longitude.Set || math.Abs(latitude.Value) > 90 || math.Abs(longitude.Value) > 180 {
		v.warn(WarnValue, "is not a latitude and a longitude")
		return Optional[float64]{}, Optional[float64]{}
	}
	return latitude, longitude
}
