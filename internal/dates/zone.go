package dates

import (
	"bytes"
	"strings"
	"time"
	_ "time/tzdata" // so that place names work on a machine without a zone database

	"github.com/anyfeed-go/anyfeed/internal/chars"
)

// zone is what a date says about its time zone. A numeric offset outranks any name.
type zone struct {
	minutes        int
	place          string
	named, numeric bool
	unknown        bool
}

// zoneOffsets are in minutes. Where a name has several meanings, RFC 822's comes first, and BST is British.
var zoneOffsets = func() map[string]int {
	table := map[string]int{}
	for minutes, names := range map[int]string{
		-600: "hst", -540: "akst", -480: "pst akdt", -420: "mst pdt", -360: "cst mdt", -300: "est cdt cot pet",
		-240: "edt vet", -210: "nst", -180: "adt brt art uyt", -150: "ndt", -120: "brst",
		0: "ut utc gmt z wet", 60: "cet met mez bst west wat", 120: "cest cedt mest mesz eet sast cat",
		180: "eest msk мск eat trt idt", 210: "irst", 240: "msd", 300: "pkt", 345: "npt", 420: "wib ict",
		480: "hkt sgt pht myt awst wita", 540: "jst kst wit", 570: "acst", 600: "aest", 630: "acdt",
		660: "aedt", 720: "nzst", 780: "nzdt",
	} {
		for name := range strings.FieldsSeq(names) {
			table[name] = minutes
		}
	}
	return table
}()

// zonePlaces are the names that leave daylight saving to the reader.
var zonePlaces = map[string]string{
	"et": "America/New_York", "ct": "America/Chicago", "mt": "America/Denver", "pt": "America/Los_Angeles",
}

// readOffset reads "+0200", "-07:00", "GMT+2" and their like.
func (p *parser) readOffset(token *dateToken) bool {
	complete, withMinutes := p.dateIsComplete(), token.digits == 4 || token.digits == 2 && p.peek(1).mark == ':'
	switch {
	case p.zone.numeric:
		return false
	case token.mark == '+':
	case token.mark == '-' && complete && (withMinutes || !token.spaced):
	case token.mark == '-' && !p.dateAfterClock && !token.spaced && (withMinutes || p.zone.named): // the year is still to come
	case token.mark == 0 && complete && withMinutes && token.number <= 1400: // URL decoding has eaten the plus
	default:
		return false
	}
	hours, minutes := token.number/100, token.number%100
	if token.digits <= 2 {
		hours, minutes = token.number, 0
		if next, ok := p.takeAfter(':'); ok {
			minutes = next.number
		}
	}
	if token.digits > 4 || uint64(minutes) > 59 {
		p.zone = zone{numeric: true, unknown: true}
		return true
	}
	if p.zone = (zone{minutes: int(hours*60 + minutes), numeric: true}); token.mark == '-' {
		p.zone.minutes = -p.zone.minutes
	}
	return true
}

// readZone reads a word after the clock, in lower case, if it is a zone's name.
func (p *parser) readZone(token *dateToken, word []byte) bool {
	minutes, fixed := zoneOffsets[string(word)]
	named := zone{minutes: minutes, named: true}
	switch {
	case fixed:
	case bytes.IndexByte(word, '/') >= 0:
		named.place = string(p.word(token))
	case zonePlaces[string(word)] != "":
		named.place = zonePlaces[string(word)]
	default:
		initials := p.zoneInitials(word)
		return initials != nil && p.readZone(token, initials)
	}
	if !p.zone.numeric && !p.zone.named {
		p.zone = named
	}
	return true
}

// zoneInitials turns "Pacific Standard Time" into "pst". China's and India's initials would mislead.
func (p *parser) zoneInitials(word []byte) []byte {
	switch string(word) {
	case "australian", "eastern", "central", "mountain", "pacific", "greenwich", "british":
	default:
		return nil
	}
	initials := []byte{word[0]}
	for ahead := 1; len(p.word(p.peek(ahead))) > 0; ahead++ {
		next := p.word(p.peek(ahead))
		if initials = append(initials, chars.Lower(next[0])); bytes.EqualFold(next, []byte("time")) {
			p.at += ahead
			return initials
		}
	}
	if len(initials) == 1 {
		return append(initials, 't')
	}
	return nil
}

// noteUnknownZone marks a word after the clock that looks like a zone, as opposed to a weekday or "Uhr".
func (p *parser) noteUnknownZone(token *dateToken, word []byte) {
	abbreviation := len(word) <= 5 && !isHourWord(word) && chars.IsLetter(word[0]) &&
		(word[len(word)-1] == 't' && len(word) > 2 || isUpper(p.word(token)))
	switch string(word) {
	case "sat", "mon", "tue", "wed", "thu", "fri", "sun":
	default:
		p.zone.unknown = p.zone.unknown || (abbreviation || string(word) == "time") && !p.zone.named && !p.zone.numeric
	}
}

func (z *zone) location(places *Places) (*time.Location, Problem) {
	location := time.UTC
	if z.place != "" {
		location = places.load(z.place)
	}
	switch {
	case location == nil || z.unknown:
		return time.UTC, UnknownZone
	case z.minutes < -12*60 || z.minutes > 14*60:
		return location, UnlikelyZone // RFC 2822 allows up to 99 hours
	}
	return location, ""
}

// Places holds the zones that one document has named, since loading one reads a file.
type Places struct {
	byName  map[string]*time.Location
	unknown int
}

// load returns nil for a name that is unknown. Those take longest to look for, so only so many are.
func (p *Places) load(name string) *time.Location {
	const maxUnknown, maxNames = 16, 600 // about as many as exist
	location, seen := p.byName[name]
	if seen || p.unknown == maxUnknown || len(p.byName) == maxNames {
		return location
	}
	location, err := time.LoadLocation(name)
	if err != nil {
		p.unknown++
		location, _ = time.LoadLocation(placeCase(name))
	}
	if p.byName == nil {
		p.byName = map[string]*time.Location{}
	}
	p.byName[name] = location
	return location
}

// placeCase turns EUROPE/BERLIN into Europe/Berlin.
func placeCase(name string) string {
	cased := chars.AppendLower(nil, name)
	for i, c := range cased {
		if chars.IsLetter(c) && (i == 0 || !chars.IsLetter(cased[i-1])) {
			cased[i] = c &^ 0x20
		}
	}
	return string(cased)
}
