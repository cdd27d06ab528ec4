package anyfeed

import (
	"bytes"
	"math"
	"slices"
	"time"
	"unicode/utf8"

	"github.com/anyfeed-go/anyfeed/internal/source"
)

// dateProblem ends the sentence of a warning. It is empty if there is none.
type dateProblem string

const (
	unreadableDate dateProblem = "is not a date"
	impossibleDate dateProblem = "is a date or time that does not exist"
	ambiguousDate  dateProblem = "is ambiguous: its day could be its month or year"
	unknownZone    dateProblem = "has an unknown or ambiguous zone, and was read as UTC"
	unlikelyZone   dateProblem = "has an offset that no place has, which was applied as written"
)

// dateParser sorts the tokens of a date into its parts, in whatever order they come.
// Words that mean nothing to it, weekdays among them, are passed over.
type dateParser struct {
	text      []byte
	tokens    [maxDateTokens + 1]dateToken // the last stays empty
	count, at int

	numbers          [3]dateToken // the date's numbers that no unit explains
	numberCount      int
	year, month, day int // as a unit or a month's name gave them
	monthRank        int
	surplus          bool

	hasClock, dateAfterClock   bool
	hour, minute, second, nano int
	meridiem                   meridiem
	zone                       zone
}

// parseDate reads whatever a person could read in one way only.
func parseDate(text []byte, places *places) (time.Time, dateProblem) {
	const maxWithMarkup = 1024
	var p dateParser
	if len(text) > maxWithMarkup || !p.tokenize(plainDate(text)) {
		return time.Time{}, unreadableDate
	}
	if t, ok := p.unixTime(); ok {
		return t, ""
	}
	for ; p.at < p.count; p.at++ {
		if token := &p.tokens[p.at]; token.digits > 0 {
			p.readNumber(token)
		} else {
			p.readWord(token)
		}
	}
	if problem := p.assignNumbers(); problem != "" {
		return time.Time{}, problem
	}
	return p.time(places)
}

func (p *dateParser) unixTime() (time.Time, bool) {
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
func (p *dateParser) peek(ahead int) *dateToken {
	return &p.tokens[min(p.at+ahead, maxDateTokens)]
}

func (p *dateParser) word(token *dateToken) []byte {
	if token.digits > 0 {
		return nil
	}
	return p.text[token.start:token.end]
}

// takeAfter consumes the next token if it is a number that follows this mark.
func (p *dateParser) takeAfter(mark byte) (*dateToken, bool) {
	next := p.peek(1)
	if next.digits == 0 || next.mark != mark {
		return nil, false
	}
	p.at++
	return next, true
}

func (p *dateParser) dateIsComplete() bool {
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

func (p *dateParser) readNumber(token *dateToken) {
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

func (p *dateParser) addNumber(token *dateToken) {
	if p.numberCount == len(p.numbers) || token.digits > 4 {
		p.surplus = true
		return
	}
	p.numbers[p.numberCount] = *token
	p.numberCount, p.dateAfterClock = p.numberCount+1, p.hasClock
}

// readTouchingClock parts the hour from the number before it, as in "202414:30" and "2024-03-0514:30".
func (p *dateParser) readTouchingClock(token dateToken) {
	hour := int64(100)
	if token.digits == 5 {
		hour = 10
	}
	p.readClock(int(token.number%hour), ':')
	token.number, token.digits = token.number/hour, (token.digits-1)&^1
	p.addNumber(&token)
}

// readUnit reads a number that a CJK character explains, as in 2024年.
func (p *dateParser) readUnit(n int, next *dateToken) bool {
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

func (p *dateParser) readClock(hour int, separator byte) {
	p.hasClock, p.hour = true, hour
	for _, field := range [...]*int{&p.minute, &p.second} {
		if next := p.peek(1); field == &p.second && !next.spaced && (next.mark == ':' || next.mark == '.' && next.digits == 2) {
			separator = next.mark
		}
		token, ok := p.takeAfter(separator)
		if !ok {
			return
		}
		*field = int(min(uint64(token.number), 99))
	}
	// Java writes milliseconds after a colon, and logs after a comma.
	if next := p.peek(1); next.digits > 0 && !next.spaced && (next.mark == '.' || next.mark == ',' || next.mark == ':') {
		fraction, digits := leadingDigits(p.text[next.start:min(int(next.end), int(next.start)+9)])
		p.nano = int(fraction) * int(math.Pow10(9-digits))
		p.at++
	}
}

// readLooseClock reads a time without colons, which can only be told from the date once that is complete.
func (p *dateParser) readLooseClock(token, next *dateToken) {
	n := int(token.number)
	switch {
	case token.mark == '-' && !token.spaced && token.digits == 4:
		p.hasClock = true
		p.readOffset(token) // a date with a zone and no time
	case token.digits == 6:
		p.hasClock, p.hour, p.minute, p.second = true, n/10000, n/100%100, n%100
	case token.digits == 4 && !slices.ContainsFunc(p.numbers[:], func(t dateToken) bool { return t.digits == 4 && t.number == token.number }):
		p.hasClock, p.hour, p.minute = true, n/100, n%100
	case token.digits > 2:
		p.surplus = true
	case next.digits > 0 && (next.mark == '.' || next.mark == ';'): // 14.30
		p.readClock(n, next.mark)
	case isHourWord(p.word(next)): // 14h30
		p.at++
		p.readClock(n, 0)
	case next.end > 0 && next.digits == 0: // 9 pm
		p.hasClock, p.hour = true, n
	default:
		p.surplus = true
	}
}

// A weekday or a stray word can look like a month, so the place of a name ranks it.
const (
	monthElsewhere = iota + 1
	monthFirst
	monthAfterDay
)

func (p *dateParser) readWord(token *dateToken) {
	if token.end-token.start == 1 && !p.hasClock {
		// No month is that short, and ISO 8601's T says nothing. Its weeks, as in 2024-W10-2, are not read.
		p.surplus = p.surplus || p.text[token.start] == 'W' && p.numberCount == 1
		return
	}
	var buf [32]byte
	word := source.AppendLower(buf[:0], p.word(token))
	for p.hasClock && len(p.word(p.peek(0))) == 1 && len(p.word(p.peek(1))) == 1 { // p.m. and E.S.T.
		p.at++
		if word = append(word, source.Lower(p.word(p.peek(0))[0])); meridiemOf(word) != 0 {
			break
		}
	}
	if len(word) == 1 && (word[0] == 'a' || word[0] == 'p') && !token.spaced && token.mark == 0 {
		word = append(word, 'm') // 9:30p
	}
	// German "am 5. März" and "5. März am Abend" come before any clock.
	if m := meridiemOf(word); m != 0 && (p.hasClock || word[0] >= utf8.RuneSelf) {
		p.meridiem = m
		return
	}
	mayBeZone := p.hasClock || p.numberCount > 1 && p.dateIsComplete() && p.peek(1).end == 0 && isUpper(p.word(token))
	if mayBeZone && p.readZone(token, word) {
		return
	}
	month, rank := monthNames()[nameKey(word)], monthElsewhere
	switch p.numberCount {
	case 0:
		rank = monthFirst
	case 1:
		rank = monthAfterDay
	}
	switch {
	case month != 0 && (rank > p.monthRank || rank == monthFirst && p.monthRank == monthFirst):
		p.month, p.monthRank = int(month), rank
	case month == 0 && mayBeZone:
		p.noteUnknownZone(token, word)
	case month == 0 && rank == monthAfterDay && p.monthRank == monthFirst && len(word) > 2 && p.tokens[1].mark == ',' && p.tokens[1].digits > 0:
		p.surplus = true // in "mar, 05 xyz 2024", the first name is a weekday and the month is unknown
	}
}

func isUpper(word []byte) bool { return bytes.Equal(word, bytes.ToUpper(word)) }

func isHourWord(word []byte) bool {
	return slices.ContainsFunc([]string{"h", "hs", "hrs", "u", "uhr", "uur"}, func(s string) bool { return bytes.EqualFold(word, []byte(s)) })
}

// assignNumbers decides which of the bare numbers is the year, the month and the day.
func (p *dateParser) assignNumbers() dateProblem {
	numbers := p.numbers[:p.numberCount]
	switch {
	case p.surplus:
		return unreadableDate
	case len(numbers) == 3 && p.monthRank == monthAfterDay:
		return unreadableDate // "5-6 March 2024"
	case len(numbers) == 3:
		return p.assignNumeric(numbers[0], numbers[1], numbers[2])
	case p.month == 0 && p.year == 0:
		return p.assignShortISO(numbers)
	}
	if len(numbers) == 2 && (numbers[0].digits > 2 || numbers[0].number > 31 && numbers[1].digits <= 2) {
		numbers[0], numbers[1] = numbers[1], numbers[0] // 2024 March 5
	}
	if p.day == 0 && len(numbers) > 0 {
		p.day, numbers = int(numbers[0].number), numbers[1:]
	}
	if p.year == 0 && len(numbers) > 0 {
		p.year, numbers = fullYear(numbers[0]), numbers[1:]
	}
	if p.year == 0 || len(numbers) > 0 {
		return unreadableDate
	}
	return ""
}

func (p *dateParser) assignNumeric(a, b, c dateToken) dateProblem {
	if a.digits > 2 {
		p.year, p.month, p.day = int(a.number), int(b.number), int(c.number)
		return ""
	}
	p.year, p.month, p.day = fullYear(c), int(b.number), int(a.number)
	switch {
	case p.month > 12:
		p.month, p.day = p.day, p.month
	case b.mark == '.':
	case p.day <= 12 && p.day != p.month, b.mark == '-' && c.digits <= 2 && c.number <= 31:
		return ambiguousDate
	}
	return ""
}

// assignShortISO reads W3C-DTF's "2024" and "2024-03", and the ordinal "2024-065".
func (p *dateParser) assignShortISO(numbers []dateToken) dateProblem {
	if len(numbers) == 0 || numbers[0].digits != 4 || len(numbers) != p.count || len(numbers) == 2 && numbers[1].mark != '-' {
		return unreadableDate
	}
	p.year, p.month, p.day = int(numbers[0].number), 1, 1
	if len(numbers) == 2 && numbers[1].digits == 3 {
		date := time.Date(p.year, 1, int(numbers[1].number), 0, 0, 0, 0, time.UTC)
		if p.month, p.day = int(date.Month()), date.Day(); date.Year() != p.year {
			return impossibleDate
		}
	} else if len(numbers) == 2 {
		p.month = int(numbers[1].number)
	}
	return ""
}

// fullYear follows RFC 2822.
func fullYear(token dateToken) int {
	switch year := int(token.number); {
	case token.digits == 2 && year < 50:
		return 2000 + year
	case token.digits == 2, token.digits == 3 && year < 200:
		return 1900 + year
	default:
		return year
	}
}

func (p *dateParser) time(places *places) (time.Time, dateProblem) {
	switch {
	case p.meridiem == pm && p.hour < 12:
		p.hour += 12
	case p.meridiem == am && p.hour == 12:
		p.hour = 0
	}
	// The years before 1000 are the placeholders of programs that have no date.
	if p.year < 1000 || p.year > 9999 || p.month < 1 || p.month > 12 || p.day < 1 || p.day > daysIn(p.month, p.year) ||
		p.hour > 24 || p.minute > 59 || p.second > 60 {
		return time.Time{}, impossibleDate
	}
	location, problem := p.zone.location(places)
	t := time.Date(p.year, time.Month(p.month), p.day, p.hour, p.minute-p.zone.minutes, min(p.second, 59), p.nano, location).UTC()
	if p.year == 9999 && t.Year() > 9999 {
		return time.Time{}, impossibleDate // JSON could not hold it
	}
	return t, problem
}

func daysIn(month, year int) int {
	if month == 2 && year%4 == 0 && (year%100 != 0 || year%400 == 0) {
		return 29
	}
	return [...]int{31, 28, 31, 30, 31, 30, 31, 31, 30, 31, 30, 31}[month-1]
}

type meridiem uint8

const (
	am meridiem = iota + 1
	pm
)

func meridiemOf(word []byte) meridiem {
	switch {
	case len(word) == 2 && bytes.EqualFold(word, []byte("am")):
		return am
	case len(word) == 2 && bytes.EqualFold(word, []byte("pm")):
		return pm
	case len(word) == 0 || word[0] < utf8.RuneSelf:
		return 0
	}
	for name, m := range cjkMeridiems {
		if bytes.HasSuffix(word, []byte(name)) { // a weekday may touch it
			return m
		}
	}
	return 0
}
