// Package dates reads a date in any form that a person could read in only one way.
package dates

import (
	"bytes"
	"math"
	"time"
	"unicode/utf8"

	"github.com/anyfeed-go/anyfeed/internal/chars"
)

// Problem ends the sentence of a warning. It is empty if there is none.
type Problem string

// The problems. With UnknownZone, Parse still returns a time.
const (
	Unreadable  Problem = "is not a date"
	Impossible  Problem = "is a date or time that does not exist"
	Ambiguous   Problem = "is ambiguous: its day could be its month or year"
	UnknownZone Problem = "has an unknown or ambiguous zone, and was read as UTC"
)

// Date is what Parse makes of a text.
type Date struct {
	Time    time.Time
	Problem Problem
	// Layout is set for a date in numbers whose day and month could stand either way round in other dates of its form.
	// Order is the one that this date shows, if any. If it shows none, Readings may have its time in each order.
	Layout   Layout
	Order    Order
	Readings [2]time.Time
	// ZoneProblem is what Problem would be with either reading.
	ZoneProblem Problem
}

// Layout stands for a form of date, such as 1/2/2024 or 1-2-24. It is less than Layouts, and 0 for none.
type Layout uint8

// Layouts is the number of layouts.
const Layouts = 7

// Order is a set of the two orders. Less one, either is its index in Readings.
type Order uint8

// The orders.
const (
	DayFirst Order = 1 << iota
	MonthFirst
)

// parser sorts the tokens of a date into its parts, in whatever order they come.
// Words that mean nothing to it, weekdays among them, are passed over.
type parser struct {
	text      []byte
	tokens    [maxTokens + 1]dateToken // the last stays empty
	count, at int

	numbers     [3]dateToken // the date's numbers that no unit explains
	numberCount int
	clock       // the year, month and day are those that a unit or a month's name gave
	monthRank   int
	surplus     bool
	completeAt  int // the first token after a whole date that has no clock yet
	layout      Layout
	order       Order

	hasClock, dateAfterClock bool
	meridiem                 meridiem
	zone                     zone
}

// Parse reads whatever a person could read in one way only.
func Parse(text []byte, places *Places) Date {
	if t, ok := parseStandard(text); ok {
		return Date{Time: t}
	}
	return parseAny(text, places)
}

func parseAny(text []byte, places *Places) Date {
	const maxWithMarkup = 1024
	var p parser
	if len(text) > maxWithMarkup || !p.tokenize(plainDate(text)) {
		return Date{Problem: Unreadable}
	}
	date := p.parse(places)
	if date.Time.IsZero() && p.completeAt > 0 && p.completeAt < p.count {
		if repeated := p.parseRepeated(places); !repeated.Time.IsZero() {
			return repeated
		}
	}
	return date
}

func (p *parser) parse(places *Places) Date {
	if t, ok := p.unixTime(); ok {
		return Date{Time: t}
	}
	for ; p.at < p.count; p.at++ {
		if token := &p.tokens[p.at]; token.digits > 0 {
			p.readNumber(token)
		} else {
			p.readWord(token)
		}
		if p.completeAt == 0 && !p.hasClock && p.dateIsComplete() {
			p.completeAt = p.at + 1
		}
	}
	p.applyMeridiem()
	problem := p.assignNumbers()
	date := Date{Problem: problem, Layout: p.layout, Order: p.order}
	if problem == "" {
		date.Time, date.Problem = p.time(places)
	} else if problem == Ambiguous && p.layout != 0 {
		date.Readings[DayFirst-1], _ = p.time(places)
		p.day, p.month = p.month, p.day
		date.Readings[MonthFirst-1], date.ZoneProblem = p.time(places)
	}
	if date.Problem == Impossible {
		date.Order = 0
	}
	return date
}

// parseRepeated reads a day that a template has printed twice before the time, as in "14 Jun 2016 6/14/2016 8:15".
func (p *parser) parseRepeated(places *Places) Date {
	var first, second parser
	at := p.tokens[p.completeAt].start
	first.tokenize(p.text[:at])
	second.tokenize(p.text[at:])
	day, rest := first.parse(places), second.parse(places)
	same := first.month == second.month && first.day == second.day
	swapped := first.month == second.day && first.day == second.month
	switch {
	case first.year != second.year || !same && !swapped:
	case day.Problem == "" && rest.Problem == Ambiguous:
		second.day, second.month = first.day, first.month
		t, problem := second.time(places)
		return Date{Time: t, Problem: problem}
	case day.Problem == "" && same, day.Problem == Ambiguous:
		return Date{Time: rest.Time, Problem: rest.Problem}
	}
	return Date{}
}

func (p *parser) unixTime() (time.Time, bool) {
	switch token := p.tokens[0]; {
	case token.mark == '-' || p.count != 1 && (p.count != 2 || p.tokens[1].mark != '.'):
	case token.digits == 9 || token.digits == 10:
		return time.Unix(token.number, 0).UTC(), true
	case token.digits == 13:
		return time.UnixMilli(token.number).UTC(), true
	}
	return time.Time{}, false
}

// peek returns the token so many ahead, which is empty past the end.
func (p *parser) peek(ahead int) *dateToken {
	return &p.tokens[min(p.at+ahead, maxTokens)]
}

func (p *parser) word(token *dateToken) []byte {
	if token.digits > 0 {
		return nil
	}
	return p.text[token.start:token.end]
}

// takeAfter consumes the next token if it is a number that follows this mark.
func (p *parser) takeAfter(mark byte) (*dateToken, bool) {
	next := p.peek(1)
	if next.digits == 0 || next.mark != mark {
		return nil, false
	}
	p.at++
	return next, true
}

func (p *parser) dateIsComplete() bool {
	parts := p.numberCount
	for _, known := range [...]int{p.year, p.month, p.day} {
		if known != 0 {
			parts++
		}
	}
	// In "mar, 05/03/2024" the name is a weekday, and the numbers go on.
	token := &p.tokens[p.at]
	goesOn := p.numberCount == 2 && p.monthRank == monthFirst && token.mark != 0 && token.mark == p.numbers[1].mark && !token.spaced
	return parts >= 3 && !goesOn
}

func (p *parser) readNumber(token *dateToken) {
	next := p.peek(1)
	switch n := int(min(token.number, math.MaxInt32)); {
	case (p.hasClock || token.mark == '+' && p.dateIsComplete()) && p.readOffset(token):
	case next.digits == 0 && next.mark == 0 && p.readUnit(n, next):
	case !p.hasClock && next.digits > 0 && next.mark == ':' && token.digits <= 3:
		p.readClock(n, ':')
	case !p.hasClock && next.digits == 2 && next.mark == ':' && !next.spaced && !p.dateIsComplete() &&
		(token.digits == 5 || token.digits == 6 || token.digits == 4 && p.numbers[0].digits == 4):
		p.readTouchingClock(*token)
	case !p.hasClock && p.dateIsComplete():
		p.readLooseClock(token, next)
	case p.numberCount == 0 && (token.digits == 8 || token.digits == 12 || token.digits == 14): // 20240305
		rest := int64(math.Pow10(int(token.digits) - 8))
		date := int(token.number / rest)
		p.year, p.month, p.day = date/10000, date/100%100, date%100
		if rest > 1 {
			p.readLooseClock(&dateToken{number: token.number % rest, digits: token.digits - 8}, next)
		}
	case !p.hasClock && token.digits <= 2 && len(p.word(next)) == len("pm") && meridiemOf(p.word(next)) != 0: // "9pm, 5 March 2024"
		p.hasClock, p.hour = true, n
	default:
		p.addNumber(token)
	}
}

func (p *parser) addNumber(token *dateToken) {
	if p.numberCount == len(p.numbers) || token.digits > 4 {
		p.surplus = true
		return
	}
	p.numbers[p.numberCount] = *token
	p.numberCount, p.dateAfterClock = p.numberCount+1, p.hasClock
}

// readUnit reads a number that a CJK character explains, as in 2024年.
func (p *parser) readUnit(n int, next *dateToken) bool {
	switch unit, _ := dateUnit(p.word(next)); unit {
	case 'Y':
		p.year = n
	case 'M':
		p.month, p.monthRank = n, monthAfterDay
	case 'D':
		p.day = n
	case 'h':
		p.hour, p.hasClock = n, true
	case 'm':
		p.minute = n
	case 's':
		p.second = n
	default:
		return false
	}
	p.at++
	return true
}

func (p *parser) readWord(token *dateToken) {
	if token.end-token.start == 1 && !p.hasClock {
		// No month is that short, and ISO 8601's T says nothing. Its weeks, as in 2024-W10-2, are not read.
		p.surplus = p.surplus || p.text[token.start] == 'W' && p.numberCount == 1
		return
	}
	var buf [32]byte
	word := p.takeWord(buf[:0], token)
	// German "am 5. März" and "5. März am Abend" come before any clock.
	if m := meridiemOf(word); m != 0 && (p.hasClock || word[0] >= utf8.RuneSelf) {
		p.meridiem = m
		return
	}
	mayBeZone := p.hasClock || p.numberCount > 1 && p.dateIsComplete() && p.peek(1).end == 0 && isUpper(p.word(token))
	if (!mayBeZone || !p.readZone(token, word)) && !p.readMonth(word) && mayBeZone {
		p.noteUnknownZone(token, word)
	}
}

// takeWord appends the current word in lower case. It joins the letters of "p.m." and "E.S.T.", and completes "9:30p".
func (p *parser) takeWord(word []byte, token *dateToken) []byte {
	word = chars.AppendLower(word, p.word(token))
	for len(p.word(p.peek(0))) == 1 && len(p.word(p.peek(1))) == 1 && meridiemOf(word) == 0 {
		p.at++
		word = chars.AppendLower(word, p.word(p.peek(0)))
	}
	if len(word) == 1 && (word[0] == 'a' || word[0] == 'p') && !token.spaced && token.mark == 0 {
		word = append(word, 'm')
	}
	return word
}

func isUpper(word []byte) bool { return bytes.Equal(word, bytes.ToUpper(word)) }

func (p *parser) applyMeridiem() {
	switch {
	case p.meridiem == pm && p.hour < 12:
		p.hour += 12
	case p.meridiem == am && p.hour == 12:
		p.hour = 0
	}
}

func (p *parser) time(places *Places) (time.Time, Problem) {
	if !p.exists() {
		return time.Time{}, Impossible
	}
	location, problem := p.zone.location(places)
	t := p.in(location, p.zone.minutes)
	if p.year == maxYear && t.Year() > maxYear {
		return time.Time{}, Impossible // JSON could not hold it
	}
	return t, problem
}

// clock is a date and a time of day, in no zone yet.
type clock struct{ year, month, day, hour, minute, second, nano int }

// The years before minYear are the placeholders of programs that have no date.
const minYear, maxYear = 1000, 9999

// exists allows for hour 24 and a leap second.
func (c *clock) exists() bool {
	return minYear <= c.year && c.year <= maxYear && 1 <= c.month && c.month <= 12 && 1 <= c.day && c.day <= daysIn(c.month, c.year) &&
		c.hour <= 24 && c.minute <= 59 && c.second <= 60
}

// in returns the time in UTC, for a clock that is so many minutes ahead of the location's.
func (c *clock) in(location *time.Location, minutes int) time.Time {
	return time.Date(c.year, time.Month(c.month), c.day, c.hour, c.minute-minutes, min(c.second, 59), c.nano, location).UTC()
}
