// Package number reads numbers, durations and coordinates as feeds write them.
package number

import (
	"bytes"
	"math"
	"regexp"
	"strconv"
	"strings"

	"github.com/anyfeed-go/anyfeed/internal/chars"
)

var groupedDigits = regexp.MustCompile(`^\d{1,3}((,\d{3})+|(\.\d{3}){2,}|([ '\x{A0}\x{202F}]\d{3})+)$`)

// Parse reads a decimal number, as programs print it or with its thousands marked.
func Parse(text []byte) (float64, bool) {
	const maxExactDigits = 15
	if n, digits := chars.LeadingDigits(text); digits == len(text) && digits <= maxExactDigits {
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

// Whole returns f if it is a whole number that fits 32 bits, and else 0.
func Whole(f float64) int {
	if f != math.Trunc(f) || f > math.MaxInt32 {
		return 0
	}
	return int(f)
}

// Coordinates reads GeoRSS's "30.26 -97.74" or a geo URI, "geo:30.26,-97.74;u=350".
func Coordinates(text []byte) (latitude, longitude float64, ok bool) {
	const maxLength = 100
	point, _, _ := bytes.Cut(bytes.TrimPrefix(text[:min(len(text), maxLength)], []byte("geo:")), []byte(";"))
	parts := bytes.Fields(bytes.ReplaceAll(point, []byte(","), []byte(" ")))
	if len(parts) < 2 {
		return 0, 0, false
	}
	latitude, hasLatitude := Parse(parts[0])
	longitude, hasLongitude := Parse(parts[1])
	if !hasLatitude || !hasLongitude || math.Abs(latitude) > 90 || math.Abs(longitude) > 180 {
		return 0, 0, false
	}
	return latitude, longitude, true
}
