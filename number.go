package anyfeed

import (
	"bytes"

	"github.com/anyfeed-go/anyfeed/internal/number"
)

func (v value) signedFloat() Optional[float64] {
	if len(v.text) == 0 {
		return Optional[float64]{}
	}
	f, ok := number.Parse(v.text)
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
	n := number.Whole(f.Value)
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
	lat, long, ok := number.Coordinates(v.text)
	if !ok {
		v.warn(WarnValue, "is not a latitude and a longitude")
		return Optional[float64]{}, Optional[float64]{}
	}
	return Optional[float64]{lat, true}, Optional[float64]{long, true}
}
