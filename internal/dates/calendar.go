package dates

import (
	"strings"
	"time"
)

// A weekday or a stray word can look like a month, so the place of a name ranks it.
const (
	monthElsewhere = iota + 1
	monthFirst
	monthAfterDay
)

// readMonth reports whether the word is a month's name.
func (p *parser) readMonth(word []byte) bool {
	month, rank := monthNames()[string(word)], monthElsewhere
	switch p.numberCount {
	case 0:
		rank = monthFirst
	case 1:
		rank = monthAfterDay
	}
	switch {
	case month != 0 && (rank > p.monthRank || rank == monthFirst && p.monthRank == monthFirst):
		p.month, p.monthRank = int(month), rank
	case month == 0 && rank == monthAfterDay && p.monthRank == monthFirst && len(word) > 2 && p.tokens[1].mark == ',' && p.tokens[1].digits > 0:
		p.surplus = true // in "mar, 05 xyz 2024", the first name is a weekday and the month is unknown
	}
	return month != 0
}

// assignNumbers decides which of the bare numbers is the year, the month and the day.
func (p *parser) assignNumbers() Problem {
	numbers := p.numbers[:p.numberCount]
	switch {
	case p.surplus, len(numbers) > 0 && numbers[0].digits == 3: // a year of three digits stands last
		return Unreadable
	case len(numbers) == 3 && p.monthRank == monthAfterDay:
		return Unreadable // "5-6 March 2024"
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
		return Unreadable
	}
	return ""
}

func (p *parser) assignNumeric(a, b, c dateToken) Problem {
	if a.digits > 2 {
		p.year, p.month, p.day = int(a.number), int(b.number), int(c.number)
		return ""
	}
	p.year, p.month, p.day = fullYear(c), int(b.number), int(a.number)
	mayBeYearFirst := b.mark == '-' && c.digits <= 2 && c.number <= 31
	if b.mark != '.' && !mayBeYearFirst {
		p.layout = layoutOf(b.mark, c.digits)
	}
	switch {
	case p.month > 12:
		p.month, p.day, p.order = p.day, p.month, MonthFirst
	case b.mark == '.':
	case p.day <= 12 && p.day != p.month, mayBeYearFirst:
		return Ambiguous
	case p.day > 12:
		p.order = DayFirst
	}
	return ""
}

// layoutOf numbers the three kinds of separator, each with a long year and a short one.
func layoutOf(separator byte, yearDigits uint8) Layout {
	layout := Layout(1 + 2*(1+strings.IndexByte("/-", separator)))
	if yearDigits <= 2 {
		layout++
	}
	return layout
}

// assignShortISO reads W3C-DTF's "2024" and "2024-03", and the ordinal "2024-065".
func (p *parser) assignShortISO(numbers []dateToken) Problem {
	if len(numbers) == 0 || numbers[0].digits != 4 || len(numbers) != p.count || len(numbers) == 2 && numbers[1].mark != '-' {
		return Unreadable
	}
	p.year, p.month, p.day = int(numbers[0].number), 1, 1
	if len(numbers) == 2 && numbers[1].digits == 3 {
		date := time.Date(p.year, 1, int(numbers[1].number), 0, 0, 0, 0, time.UTC)
		if p.month, p.day = int(date.Month()), date.Day(); date.Year() != p.year {
			return Impossible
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

func daysIn(month, year int) int {
	if month == 2 && year%4 == 0 && (year%100 != 0 || year%400 == 0) {
		return 29
	}
	return [...]int{31, 28, 31, 30, 31, 30, 31, 31, 30, 31, 30, 31}[month-1]
}
