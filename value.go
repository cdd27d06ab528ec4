package anyfeed

import (
	"bytes"
	"fmt"
	"slices"
	"strings"
	"time"
	"unicode/utf8"

	"github.com/anyfeed-go/anyfeed/internal/chars"
	"github.com/anyfeed-go/anyfeed/internal/dates"
	"github.com/anyfeed-go/anyfeed/internal/number"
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
		if c <= ' ' || c >= utf8.RuneSelf || c != chars.Lower(c) {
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
	d, ok := number.Duration(v.text)
	if !ok {
		v.warn(WarnValue, "is not a duration")
	}
	return Duration(d)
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
	t, problem := dates.Parse(v.text, &v.document.places)
	switch {
	case problem == dates.UnknownZone || problem == dates.UnlikelyZone:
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
