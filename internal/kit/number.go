package kit

import (
	"time"

	"github.com/anyfeed-go/anyfeed/internal/number"
)

// The methods with a second result report whether the feed gave a value that could be read.

// OptionalBool reads yes, no and their like.
func (v Value) OptionalBool() (value, set bool) {
	switch {
	case v.Empty():
	case v.Is("no"), v.Is("false"), v.Is("clean"), v.Is("0"):
		return false, true
	case v.Is("yes"), v.Is("true"), v.Is("explicit"), v.Is("1"):
		return true, true
	default:
		v.Warn("is neither yes nor no")
	}
	return false, false
}

// Bool takes silence for no.
func (v Value) Bool() bool {
	value, _ := v.OptionalBool()
	return value
}

// SignedFloat reads any number.
func (v Value) SignedFloat() (float64, bool) {
	if v.Empty() {
		return 0, false
	}
	f, ok := number.Parse(v.text)
	if !ok {
		v.Warn("is not a number")
		return 0, false
	}
	return f, true
}

// OptionalFloat reads a number that is not negative.
func (v Value) OptionalFloat() (float64, bool) {
	f, set := v.SignedFloat()
	if f < 0 {
		v.Warn("is negative")
		return 0, false
	}
	return f, set
}

// Float takes silence for 0.
func (v Value) Float() float64 {
	f, _ := v.OptionalFloat()
	return f
}

// OptionalInt reads a whole number that is not negative.
func (v Value) OptionalInt() (int, bool) {
	f, set := v.OptionalFloat()
	n := number.Whole(f)
	if float64(n) != f {
		v.Warn("is not a whole number that fits 32 bits")
		return 0, false
	}
	return n, set
}

// Int takes silence for 0.
func (v Value) Int() int {
	n, _ := v.OptionalInt()
	return n
}

// Size reads a count of bytes, bits or views. Generators write -1 for "unknown".
func (v Value) Size() int64 {
	if string(v.text) == "-1" {
		return 0
	}
	return int64(v.Float())
}

// Duration reads a length of time in any of its spellings.
func (v Value) Duration() time.Duration {
	if v.Empty() {
		return 0
	}
	d, ok := number.Duration(v.text)
	if !ok {
		v.Warn("is not a duration")
	}
	return d
}

// Coordinates reads a point on the globe.
func (v Value) Coordinates() (latitude, longitude float64, set bool) {
	if latitude, longitude, set = number.Coordinates(v.text); !set && !v.Empty() {
		v.Warn("is not a latitude and a longitude")
	}
	return latitude, longitude, set
}
