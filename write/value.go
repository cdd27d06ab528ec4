package write

import (
	"fmt"
	"math"
	"strconv"
	"time"

	"github.com/anyfeed-go/anyfeed"
)

// These spell typed values. Each gives "" for one that says nothing or makes no sense, such as a negative size.

func whole[T int | int64](n T) string {
	if n <= 0 {
		return ""
	}
	return strconv.FormatInt(int64(n), 10)
}

func decimal(f float64) string {
	if f <= 0 {
		return ""
	}
	return signed(f)
}

func signed(f float64) string {
	if math.IsNaN(f) || math.IsInf(f, 0) {
		return ""
	}
	return strconv.FormatFloat(f, 'f', -1, 64)
}

// orZero is for a number that is required.
func orZero(number string) string {
	if number == "" {
		return "0"
	}
	return number
}

func optionalWhole(n anyfeed.Optional[int]) string {
	return when(n.Set && n.Value >= 0, strconv.Itoa(n.Value))
}

func optionalSigned(f anyfeed.Optional[float64]) string {
	if !f.Set {
		return ""
	}
	return signed(f.Value)
}

func when(condition bool, word string) string {
	if !condition {
		return ""
	}
	return word
}

// unless leaves out a value that readers assume.
func unless(assumed, value string) string { return when(value != assumed, value) }

func flag(b anyfeed.Optional[bool], yes, no string) string {
	if b.Value { // as typed by hand, it may lack Set
		return yes
	}
	return when(b.Set, no)
}

// seconds gives a fraction three digits, since readers may take "39.33" for minutes and seconds.
func seconds(d anyfeed.Duration) string {
	ms := time.Duration(d).Milliseconds()
	if ms <= 0 || ms%1000 == 0 {
		return whole(ms / 1000)
	}
	return fmt.Sprintf("%d.%03d", ms/1000, ms%1000)
}

// clock spells Normal Play Time.
func clock(d anyfeed.Duration) string {
	ms := max(time.Duration(d).Milliseconds(), 0)
	return fmt.Sprintf("%02d:%02d:%02d.%03d", ms/3600_000, ms/60_000%60, ms/1000%60, ms%1000)
}

func optionalClock(d anyfeed.Duration) string {
	if d <= 0 {
		return ""
	}
	return clock(d)
}

// isDate reports whether t is set and has a year of four digits.
func isDate(t time.Time) bool {
	const year1000, year10000 = -30610224000, 253402300800
	return t.Unix() >= year1000 && t.Unix() < year10000
}

type dateLayout uint8

const (
	rfc822 dateLayout = iota
	rfc3339
)

func date(t time.Time, layout dateLayout) string {
	if !isDate(t) {
		return ""
	}
	return string(appendDate(make([]byte, 0, 32), t, layout))
}

// appendDate uses UTC, since a Go zone may have an offset that neither layout can hold.
// Package time has a fast path only for RFC 3339, so RFC 822 is put together from that.
func appendDate(dst []byte, t time.Time, layout dateLayout) []byte {
	if t = t.UTC(); layout == rfc3339 {
		return t.AppendFormat(dst, time.RFC3339Nano)
	}
	iso := t.AppendFormat(make([]byte, 0, len(time.RFC3339)), time.RFC3339)
	year, day, clock := iso[:4], iso[8:10], iso[11:19]
	dst = append(append(dst, t.Weekday().String()[:3]...), ',', ' ', day[0], day[1], ' ')
	dst = append(append(append(dst, t.Month().String()[:3]...), ' '), year...)
	return append(append(append(dst, ' '), clock...), " +0000"...)
}
