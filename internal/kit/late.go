package kit

import (
	"reflect"
	"strings"
	"time"

	"github.com/anyfeed-go/anyfeed/internal/damage"
	"github.com/anyfeed-go/anyfeed/internal/dates"
)

// Two kinds of value depend on what the document may say only later: a relative URL on the feed's own
// links, and a date such as 3/4/2024 on its other dates. A reader gets a placeholder for either and stores it
// like any value. Settle then finds the placeholders, in whichever fields they are, so no list of fields is needed.

type late struct {
	count     int // the placeholders so far
	dates     []lateDate
	orders    [dates.Layouts]dates.Order // those that the document's dates have shown
	entangled bool                       // the current record has a placeholder, or a date that shows an order
}

type lateDate struct {
	readings      [2]time.Time
	layout        dates.Layout
	inUnknownZone bool
	subject       string
	place         Place
}

// A URL's placeholder has this before its xml:base and before itself. Clean text has no control character.
const lateMark = "\x00"

// A date's placeholder is in this zone, and its Unix time is its index.
var lateZone = time.FixedZone("late", 0)

func (d *Document) postponeURL(xmlBase, ref string) string {
	if !d.Input.Expand(len(xmlBase)) || !d.Input.Charge(len(xmlBase)+len(ref)) {
		return ""
	}
	d.late.count, d.late.entangled = d.late.count+1, true
	return lateMark + xmlBase + lateMark + ref
}

func (d *Document) settleURL(url string) string {
	rest, isLate := strings.CutPrefix(url, lateMark)
	if !isLate {
		return url
	}
	xmlBase, ref, _ := strings.Cut(rest, lateMark)
	return d.resolve(xmlBase, ref)
}

func (v Value) postponeDate(date *dates.Date) time.Time {
	d, subject := v.doc, v.subject()
	d.Input.Charge(len(subject))
	d.late.count, d.late.entangled = d.late.count+1, true
	Add(v.Scope, &d.late.dates, lateDate{date.Readings, date.Layout, date.ZoneProblem == dates.UnknownZone, subject, d.Place(d.offset)})
	return time.Unix(int64(len(d.late.dates)-1), 0).In(lateZone)
}

// settleDate returns the zero time unless the dates of this layout have all shown one order.
func (d *Document) settleDate(date *lateDate) time.Time {
	if order := d.late.orders[date.layout]; order == dates.DayFirst || order == dates.MonthFirst {
		return date.readings[order-1]
	}
	return time.Time{}
}

// Mark is a moment in the handing out of placeholders. The zero Mark is the start.
type Mark struct{ count, dates int }

// Mark returns the present moment.
func (d *Document) Mark() Mark { return Mark{d.late.count, len(d.late.dates)} }

// HasPlaceholders reports whether any were handed out since the mark.
func (d *Document) HasPlaceholders(since Mark) bool { return d.late.count > since.count }

// Entangled reports whether the last record had a placeholder, or a date that may settle one.
func (d *Document) Entangled() bool { return d.late.entangled }

// CloseDates warns of the dates since the mark that stay ambiguous, and forgets them all. Their placeholders must be settled first.
func (d *Document) CloseDates(since Mark) {
	for i := range d.late.dates[since.dates:] {
		if date := &d.late.dates[since.dates+i]; d.settleDate(date).IsZero() {
			d.warnAt(damage.CodeDate, date.place, func() string { return date.subject + " " + string(dates.Ambiguous) })
		} else if date.inUnknownZone {
			d.warnAt(damage.CodeZone, date.place, func() string { return date.subject + " " + string(dates.UnknownZone) })
		}
	}
	d.late.dates = d.late.dates[:since.dates]
}

// Settle replaces the placeholders in all the exported fields that v leads to, by what the document has said so far.
func Settle[T any](s *Scope, v *T) {
	if s.doc.late.count > 0 {
		s.doc.settle(reflect.ValueOf(v))
	}
}

func (d *Document) settle(v reflect.Value) {
	switch v.Kind() {
	case reflect.String:
		if strings.HasPrefix(v.String(), lateMark) {
			v.SetString(d.settleURL(v.String()))
		}
	case reflect.Pointer:
		d.settle(v.Elem())
	case reflect.Slice:
		for i := range v.Len() {
			d.settle(v.Index(i))
		}
	case reflect.Struct:
		if t, isTime := reflect.TypeAssert[*time.Time](v.Addr()); isTime && t.Location() == lateZone {
			*t = d.settleDate(&d.late.dates[t.Unix()])
		}
		for i := range v.NumField() {
			if field := v.Field(i); field.CanSet() {
				d.settle(field)
			}
		}
	default:
	}
}
