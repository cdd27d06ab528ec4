package dates

import (
	"strings"
	"time"

	"github.com/anyfeed-go/anyfeed/internal/chars"
)

// parseStandard reads the two forms that nineteen dates in twenty have, when they are exactly so:
// "Tue, 05 Mar 2024 14:30:00 +0100" and "2024-03-05T14:30:00+01:00". Their parts stand at fixed places,
// so this takes a fifth of the time that sorting tokens does. Anything else, and anything in doubt, is left to that.
func parseStandard(text []byte) (time.Time, bool) {
	var c clock
	var zone []byte
	switch {
	case len(text) >= len("Tue, 05 Mar 2024 14:30:00 GMT") && text[3] == ',' && text[4] == ' ' && text[7] == ' ' && text[11] == ' ' && text[16] == ' ' && text[25] == ' ':
		if indexOfName("MonTueWedThuFriSatSun", text[:3]) == 0 {
			return time.Time{}, false
		}
		c.year, c.month, c.day = digits(text[12:16]), indexOfName("JanFebMarAprMayJunJulAugSepOctNovDec", text[8:11]), digits(text[5:7])
		text, zone = text[17:25], text[26:]
	case len(text) >= len("2024-03-05T14:30:00Z") && text[4] == '-' && text[7] == '-' && text[10] == 'T':
		c.year, c.month, c.day = digits(text[:4]), digits(text[5:7]), digits(text[8:10])
		text, zone = text[11:19], text[19:]
	default:
		return time.Time{}, false
	}
	c.hour, c.minute, c.second = digits(text[:2]), digits(text[3:5]), digits(text[6:])
	minutes, known := standardZone(zone)
	if !known || text[2] != ':' || text[5] != ':' || min(c.hour, c.minute, c.second) < 0 || c.year == maxYear || !c.exists() {
		return time.Time{}, false
	}
	return c.in(time.UTC, minutes), true
}

func standardZone(zone []byte) (minutes int, known bool) {
	if string(zone) == "Z" || string(zone) == "GMT" {
		return 0, true
	}
	if len(zone) != len("+0100") && (len(zone) != len("+01:00") || zone[3] != ':') || zone[0] != '+' && zone[0] != '-' {
		return 0, false
	}
	hours, minutes := digits(zone[1:3]), digits(zone[len(zone)-2:])
	known = hours >= 0 && 0 <= minutes && minutes < 60
	if minutes += 60 * hours; zone[0] == '-' {
		minutes = -minutes
	}
	return minutes, known && isOffsetOfAPlace(minutes)
}

// digits returns the number that text is, or -1.
func digits(text []byte) int {
	if n, length := chars.LeadingDigits(text); length == len(text) {
		return int(n)
	}
	return -1
}

// indexOfName counts from 1 in a run of three-letter names, and returns 0 for any other.
func indexOfName(names string, name []byte) int {
	if i := strings.Index(names, string(name)); i%3 == 0 {
		return i/3 + 1
	}
	return 0
}
