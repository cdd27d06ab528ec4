package dates

import (
	"bytes"
	"slices"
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
		180: "eest msk мск eat trt idt", 210: "irst", 240: "msd", 300: "pkt", 330: "india", 345: "npt", 420: "wib ict",
		480: "hkt sgt pht myt awst wita 北京时间 中国标准时间", 540: "jst kst wit", 570: "acst", 600: "aest", 630: "acdt",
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
			if p.peek(1).number == 0 {
				p.takeAfter(':') // its seconds
			}
		} else if next, ok := p.takeAfter('.'); ok { // GMT+5.5 and GMT+5.30 are both India's
			switch minutes = next.number; minutes {
			case 5:
				minutes = 30
			case 75:
				minutes = 45
			}
		}
	}
	offset := int(hours*60 + min(minutes, 60))
	if token.mark == '-' {
		offset = -offset
	}
	if p.zone = (zone{minutes: offset, numeric: true}); token.digits > 4 || uint64(minutes) > 59 || !isOffsetOfAPlace(offset) {
		p.zone = zone{numeric: true, unknown: true}
	}
	return true
}

// isOffsetOfAPlace reports whether any place has been so many minutes ahead of UTC since there were feeds.
func isOffsetOfAPlace(minutes int) bool {
	switch minutes {
	case -570, -270, -210, -150, 210, 270, 330, 345, 390, 510, 525, 570, 585, 630, 690, 765, 825:
		return true
	}
	return minutes%60 == 0 && -12*60 <= minutes && minutes <= 14*60
}

// readZone reads a word after the clock, in lower case, if it is a zone's name.
func (p *parser) readZone(token *dateToken, word []byte) bool {
	minutes, fixed := zoneOffsets[string(word)]
	named := zone{minutes: minutes, named: true}
	switch {
	case fixed && p.peek(1).digits == 1 && p.peek(1).mark == 0 && !p.peek(1).spaced && !p.peek(2).spaced && len(p.word(p.peek(2))) == len("EDT"):
		named = zone{named: true, place: strings.ToUpper(string(p.text[token.start:p.peek(2).end]))} // as in EST5EDT
		p.at += 2
	case fixed:
		if next := p.word(p.peek(1)); isSummerWord(next) && slices.Contains(winterZones, string(word)) { // "CET DST", or Windows' "GMT Daylight Time"
			named.minutes += 60
		}
	case p.zone.isEasternOrCentral() && slices.Contains(australianWords, string(word)):
		p.zone = zone{named: true, unknown: true} // it has an Eastern and a Central time too
	case bytes.IndexByte(word, '/') >= 0:
		named.place = string(p.word(token))
	case zonePlaces[string(word)] != "":
		named.place = zonePlaces[string(word)]
	default:
		return p.readZoneName(token, word)
	}
	if !p.zone.numeric && !p.zone.named {
		p.zone = named
	}
	return true
}

var (
	winterZones     = []string{"gmt", "wet", "cet", "met", "eet", "est", "cst", "mst", "pst"}
	australianWords = []string{"australia", "queensland", "victoria", "tasmania", "wales", "territory"}
)

func (z *zone) isEasternOrCentral() bool {
	return z.named && !z.numeric && (zoneOffsets["cst"] <= z.minutes && z.minutes <= zoneOffsets["edt"] || z.place == zonePlaces["et"] || z.place == zonePlaces["ct"])
}

func isSummerWord(word []byte) bool {
	return bytes.EqualFold(word, []byte("dst")) || bytes.EqualFold(word, []byte("daylight")) || bytes.EqualFold(word, []byte("summer"))
}

// saysTime reports whether a word in Chinese, Japanese or Korean ends as the names of zones do.
func saysTime(word []byte) bool {
	return slices.ContainsFunc([]string{"时间", "時間", "标准时", "標準時", "시간", "표준시"}, func(end string) bool { return bytes.HasSuffix(word, []byte(end)) })
}

// zoneNames are the full names, without "time", and a key of zoneOffsets or zonePlaces for each. Initials would
// mislead: Central European Standard Time is not CEST, and China Standard Time is not Chicago's.
var zoneNames = func() map[string]string {
	table := map[string]string{}
	for entry := range strings.SplitSeq(`eastern=et, eastern standard=est, eastern daylight=edt, central=ct, central standard=cst,
		central daylight=cdt, mountain=mt, mountain standard=mst, mountain daylight=mdt, pacific=pt, pacific standard=pst, pacific daylight=pdt,
		alaska standard=akst, alaska daylight=akdt, hawaii standard=hst, atlantic standard=vet, atlantic daylight=adt,
		newfoundland standard=nst, newfoundland daylight=ndt, brasilia=brt, brasilia standard=brt, argentina=art, argentina standard=art,
		greenwich mean=utc, coordinated universal=utc, universal=utc, zulu=utc, british summer=bst, irish standard=bst,
		western european=wet, western european standard=wet, western european summer=west,
		central european=cet, central european standard=cet, central european summer=cest, central european daylight=cest,
		eastern european=eet, eastern european standard=eet, eastern european summer=eest, eastern european daylight=eest,
		moscow=msk, moscow standard=msk, west africa=wat, central africa=cat, east africa=eat, south africa standard=sast,
		pakistan standard=pkt, india standard=india, indian standard=india, china standard=hkt, hong kong=hkt, hong kong standard=hkt,
		singapore=sgt, singapore standard=sgt, japan=jst, japan standard=jst, korea standard=kst, korean standard=kst,
		australian western standard=awst, australian central standard=acst, australian central daylight=acdt,
		australian eastern standard=aest, australian eastern daylight=aedt, new zealand standard=nzst, new zealand daylight=nzdt`, ",") {
		name, abbreviation, _ := strings.Cut(strings.TrimSpace(entry), "=")
		table[name] = abbreviation
	}
	return table
}()

// readZoneName reads the words up to "Time", or a name such as "Pacific" that stands alone.
func (p *parser) readZoneName(token *dateToken, word []byte) bool {
	name, words := bytes.Clone(word), 1
	for ; len(p.word(p.peek(words))) > 0; words++ {
		next := p.word(p.peek(words))
		if bytes.EqualFold(next, []byte("time")) {
			if p.at += words; zoneNames[string(name)] != "" {
				return p.readZone(token, []byte(zoneNames[string(name)]))
			}
			p.zone.unknown = p.zone.unknown || !p.zone.named && !p.zone.numeric
			return true
		}
		if !bytes.HasPrefix(chars.AppendLower(nil, next), []byte("saving")) {
			name = chars.AppendLower(append(name, ' '), next)
		}
	}
	abbreviation := zoneNames[string(name)]
	if abbreviation != "" {
		p.at += words - 1
	}
	return abbreviation != "" && p.readZone(token, []byte(abbreviation))
}

// noteUnknownZone marks a word in the place of the zone, unless it is a weekday or goes with the clock, as "Uhr" does.
func (p *parser) noteUnknownZone(token *dateToken, word []byte) {
	abbreviation := len(word) <= 5 && (word[len(word)-1] == 't' && len(word) > 2 || isUpper(p.word(token)))
	endsDate := p.dateIsComplete() && !p.dateAfterClock && p.peek(1).digits == 0
	if (chars.IsLetter(word[0]) && (abbreviation || endsDate) || saysTime(word)) && !isHourWord(word) && !besideClock[string(word)] && !p.zone.named && !p.zone.numeric {
		p.zone.unknown = true
	}
}

var besideClock = func() map[string]bool {
	table := map[string]bool{}
	for word := range strings.FieldsSeq(`monday tuesday wednesday thursday friday saturday sunday mon tue wed thu fri sat sun
		montag dienstag mittwoch donnerstag freitag samstag sonntag lundi mardi mercredi jeudi vendredi samedi dimanche
		lunes martes miercoles jueves viernes sabado domingo pazartesi sali carsamba persembe cuma cumartesi pazar
		hr hour hours hora horas heure heures ore min o clock noon midnight on at`) {
		table[word] = true
	}
	return table
}()

func (z *zone) location(places *Places) (*time.Location, Problem) {
	location := time.UTC
	if z.place != "" {
		location = places.load(z.place)
	}
	if location == nil || z.unknown {
		return time.UTC, UnknownZone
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
