package anyfeed

import (
	"bytes"
	"fmt"
	"math"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"time"
	"unicode/utf8"

	"github.com/anyfeed-go/anyfeed/internal/source"
)

// value is the trimmed text of an element, an attribute or a JSON member, on its way to a
// typed field. Empty text gives the zero value; unreadable text gives that and a warning.
//
// It is kept to four words, which the compiler holds in registers.
type value struct {
	*scope
	text []byte // borrowed from the input
}

// warn blames the element or member that is being read.
func (v value) warn(code WarningCode, problem string) {
	d := v.document
	d.warn(code, d.offset, func() string { return fmt.Sprintf("%s %s %s", d.nameAt(d.offset, v.text), quote(v.text), problem) })
}

func (v value) is(word string) bool {
	return len(v.text) == len(word) && strings.EqualFold(string(v.text), word)
}

// or returns v unless it is empty.
func (v value) or(other value) value {
	if len(v.text) == 0 {
		return other
	}
	return v
}

// string returns the text as written.
func (v value) string() string {
	if len(v.text) == 0 {
		return ""
	}
	return v.document.own(v.text)
}

// own copies text into the result. Feeds repeat themselves, within an item and
// from one to the next, so equal text shares a recent copy.
func (d *document) own(text []byte) string {
	const rounding, maxShared = 8, 32 << 10 // the allocator adds the first, on average
	n := len(text)
	if n == 0 || !d.in.Charge(n+n/16+rounding) {
		return ""
	}
	if n > maxShared {
		return string(text)
	}
	recent := &d.recent[uint(5*n+int(text[n/2])+3*int(text[n-1]))%uint(len(d.recent))]
	if *recent != string(text) {
		*recent = string(text)
	}
	return *recent
}

// keyword returns a word of a fixed vocabulary, such as a MIME type or a rel, in lower case.
func (v value) keyword() string {
	for _, c := range v.text {
		if c <= ' ' || c >= utf8.RuneSelf || c != source.Lower(c) {
			return strings.ToLower(v.literalLine())
		}
	}
	return v.string()
}

// addList splits the text at a separator, and adds the parts that are not empty.
func (v value) addList(list *[]string, separator string) bool {
	text := v.line()
	parts := strings.Count(text, separator) + 1
	if !v.document.in.Charge(parts * sizeOf[string]()) {
		return true
	}
	for part := range strings.SplitSeq(text, separator) {
		if part = strings.TrimSpace(part); part != "" {
			*list = append(slices.Grow(*list, parts), part)
		}
		parts--
	}
	return true
}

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

func (v value) optionalBool() Optional[bool] {
	switch {
	case len(v.text) == 0:
	case v.is("no"), v.is("false"), v.is("clean"), v.is("0"):
		return Optional[bool]{false, true}
	case v.is("yes"), v.is("true"), v.is("explicit"), v.is("1"):
		return Optional[bool]{true, true}
	default:
		v.warn(WarnValue, "is neither yes nor no")
	}
	return Optional[bool]{}
}

func (v value) bool() bool { return v.optionalBool().Value }

func (v value) duration() Duration {
	if len(v.text) == 0 {
		return 0
	}
	d, ok := parseDuration(v.text)
	if !ok {
		v.warn(WarnValue, "is not a duration")
	}
	return d
}

func (v value) date() time.Time {
	if len(v.text) == 0 {
		return time.Time{}
	}
	// An entry is mostly updated at the moment that it is published.
	last := &v.document.lastDate
	if bytes.Equal(v.text, last.text[:last.length]) {
		return last.time
	}
	t, problem := parseDate(v.text, &v.document.places)
	switch {
	case problem == unknownZone || problem == unlikelyZone:
		v.warn(WarnZone, string(problem))
	case problem != "":
		v.warn(WarnDate, string(problem))
	case len(v.text) <= len(last.text):
		last.length, last.time = copy(last.text[:], v.text), t
	}
	return t
}

type parsedDate struct {
	text   [40]byte
	length int
	time   time.Time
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
