package dates

import (
	"bytes"
	"math"
	"slices"
	"unicode/utf8"

	"github.com/anyfeed-go/anyfeed/internal/chars"
)

// readTouchingClock parts the hour from the number before it, as in "202414:30" and "2024-03-0514:30".
func (p *parser) readTouchingClock(token dateToken) {
	hour := int64(100)
	if token.digits == 5 {
		hour = 10
	}
	p.readClock(int(token.number%hour), ':')
	token.number, token.digits = token.number/hour, (token.digits-1)&^1
	p.addNumber(&token)
}

func (p *parser) readClock(hour int, separator byte) {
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
		fraction, digits := chars.LeadingDigits(p.text[next.start:min(int(next.end), int(next.start)+9)])
		p.nano = int(fraction) * int(math.Pow10(9-digits))
		p.at++
	}
}

// readLooseClock reads a time without colons, which can only be told from the date once that is complete.
func (p *parser) readLooseClock(token, next *dateToken) {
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

func isHourWord(word []byte) bool {
	return slices.ContainsFunc([]string{"h", "hs", "hrs", "u", "uhr", "uur"}, func(s string) bool { return bytes.EqualFold(word, []byte(s)) })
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
