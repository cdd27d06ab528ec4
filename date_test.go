package anyfeed_test

import (
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"

	"github.com/anyfeed-go/anyfeed"
)

func readDate(t *testing.T, text string) (time.Time, []anyfeed.WarningCode) {
	t.Helper()
	item, warnings := parseItem(t, "<pubDate><![CDATA["+text+"]]></pubDate>")
	return item.Published, warnings
}

func TestDatesThatReadOneWay(t *testing.T) {
	for want, spellings := range map[string][]string{
		"2024-03-05T14:30:00Z": {
			`"Tue, 05 Mar 2024 14:30:00 GMT"`, "Tue , 05 Mar 2024, 14:30", "Tue,05Mar2024 14:30:00GMT", "<b>5 March 2024</b> 14:30",
			"Published on March 5th, 2024 at 2:30 p.m.", "5th of March 2024 – 14:30", "14:30, 5 March 2024", "2:30pm 5 Mar 2024",
			"14:30 - 05.03.2024", "05.03.2024 14.30", "am 5. März 2024 um 14:30 Uhr", "mardi 5 mars 2024 à 14h30", "5 Mar 2024 1430 GMT",
			"mar, 05.03.2024 14:30", "Selasa, 5 Maret 2024 21:30 WIB", "5 MART 2024 SALI 14:30", "5 martie 2024, ora 14:30",
			"5. března 2024 14:30", "2024. március 5. 14:30", "5. maaliskuuta 2024 klo 14.30", "5 Μαρτίου 2024 14:30", "5 березня 2024 14:30",
			"20240305T143000Z", "20240305143000", "2024-03-05t14:30:00z", "2024-Mar-05 14:30", "2024-03-05T07:30:00-07:00Z",
			"２０２４年３月５日　１４：３０", "2024年3月5日星期二下午2:30", "2024年3月5日 午後2時30分", "2024. 3. 5. 오후 2:30", "周二, 05 三月 2024 14:30",
			"Tue, 05 Mar 2024 07:30:00 -700", "Tue, 05 Mar 2024 07:30:00 --0700", "Tue, 05 Mar 2024 16:30:00 0200", "Tue, 05 Mar 2024 09:30:00 −0500",
			"Tue, 05 Mar 2024 06:30:00 Pacific Standard Time", "5 March 2024 9:30 AM Eastern", "5 March 2024 9:30 am ET",
			"5 March 2024 15:30 Central European Time", "5 Mar 2024 15:30 EUROPE/BERLIN", "5 Mar 2024 14:30 Etc/GMT",
			"2024-03-05T15:30:00+01:00[Europe/Paris]", "Tue,&nbsp;05&nbsp;Mar&nbsp;2024 14:30", "Tue, 05 Mar 2024 14:30:00 +0000 (UTC)",
			"Tue, 05 Mar 124 14:30:00 GMT", "5 Mar '24 14:30", "Tue, 05 Mar 2024 14.30.00 +0000", "March 5, 2024 14:30 PM", "5 Mar 2024 14:30 Tuesday",
			"Tue, 05 Mar 2024 14:30:00:000 GMT", "Tue, 05 Mar 2024 09:30:00 est", "2024-03-0514:30:00",
			"05/Mar/2024:15:30:00 +0100", "6 Mar 2024 00:30 Australian Eastern Standard Time", "5 марта 2024 17:30 МСК", "March 5, 2024 2:30p",
			"14:30, 5-Mar-2024", "2024-03-05T15:30:00 01:00", "5 Mar 2024 14:30.00", "5 mrt 2024 14u30", "5. März 2024, 14 Uhr 30", "Tue Mar 05 11:30:00 -0300 2024",
			"14:30 - 05 Mar 2024", "14:30 UTC - 5 Mar 2024", "5 Mar 2024 9:30 a.m. E.S.T.", `<time class=x datetime="2024-03-05T14:30:00Z">today</time>`,
			"Tue, 5 Mar 2024 3/5/2024 2:30 PM", "3/5/2024 Tue, 5 Mar 2024 14:30", "2024-03-05 2024-03-05T14:30:00Z", "5 March 2024 05.03.2024 14:30",
			"Tue, 05 Mar 202414:30:00 GMT", "Tue, 05 Mar 2024 14;30;00 GMT", "Tue, 05 Mar 2024 09:30:00 E.S.T.",
		},
		"2024-03-05T00:00:00Z":     {"20240305", "2024-065", "5-Mar-24", "Mar.5,2024", "[2024/03/05]", "5 mars 2024"},
		"2024-03-04T23:00:00Z":     {"2024-03-05+01:00", "5 Mar 2024 CET", "5 Mar 2024 +0100"},
		"2000-02-29T00:00:00Z":     {"29 Feb 2000"},
		"2024-02-29T00:00:00Z":     {"29 Feb 2024"},
		"1999-03-05T00:00:00Z":     {"99 Mar 5"},
		"2024-03-01T00:00:00Z":     {"2024-03"},
		"2024-03-25T00:00:00Z":     {"03.25.2024", "3/25/24", "25-03-2024"},
		"2024-03-05T21:00:00Z":     {"March 5, 2024 9pm", "9 PM, March 5 2024"},
		"2024-07-05T13:30:00Z":     {"5 July 2024 9:30 ET"},
		"2024-08-17T00:00:00Z":     {"17 Agustus 2024", "17 Agt 2024", "17 AĞUSTOS 2024", "17 aout 2024"},
		"2024-01-07T00:00:00Z":     {"Paz, 07 Oca 2024", "7 Ocak 2024 Paz"},
		"2024-03-05T14:30:00.125Z": {"2024-03-05T14:30:00.125Z", "2024-03-05 14:30:00,125"},
	} {
		for _, text := range spellings {
			got, warnings := readDate(t, text)
			assert.Equal(t, at(want), got, text)
			assert.Empty(t, warnings, text)
		}
	}
}

func TestDatesThatAreAbsent(t *testing.T) {
	for _, text := range []string{
		"March 5", "March 2024", "14:30", "5-6 March 2024", "5 March 2024 - 6 April 2024", "04/05/24", "24-03-05", "5 jui 2024",
		"31 June 2024", "5 Mar 2024 14:61", "2023-366", "9999-12-31T23:00:00-05:00", "12345", "Episode 2024", "5 Mar 20245",
		"mar, 05 xyz 2024", "2024-W10-2", "123 pm 5 Mar 2024", "5 Mar 2024 3 May 2024 14:30", "5 Mar 2024 3/6/2024 14:30", "5 Mar 2024 5 Mar 2023 14:30", "29 Feb 1900", "29 Feb 2100", "29 Feb 2023",
	} {
		got, warnings := readDate(t, text)
		assert.Zero(t, got, text)
		assert.Equal(t, []anyfeed.WarningCode{anyfeed.WarnDate}, warnings, text)
	}
}

func TestDoubtfulZonesAreUTC(t *testing.T) {
	for _, zone := range []string{
		"IST", "A", "+0199", "-3000", "-1215", "+1415", "+0517", "GMT+15", "Harbour", "harbour side", "Central America Standard Time", "Eastern Island Time", "Mars/Base",
		"+0115", "+0160", "-1145", "+0130", "Eastern Standard Time (Australia)", "Central Time Australia", "東部時間", "EST4EDT",
	} {
		got, warnings := readDate(t, "5 Mar 2024 14:30 "+zone)
		assert.Equal(t, at("2024-03-05T14:30:00Z"), got, zone)
		assert.Equal(t, []anyfeed.WarningCode{anyfeed.WarnZone}, warnings, zone)
	}
}

func TestZonesInFull(t *testing.T) {
	for zone, minutes := range map[string]time.Duration{
		"India Standard Time": 330, "China Standard Time": 480, "Eastern European Standard Time": 120, "Central Africa Time": 120, "Japan": 540,
		"Eastern Daylight Saving Time": -240, "(Coordinated Universal Time)": 0, "Central European": 60, "Pacific": -480, "-1200": -720, "+1400": 840,
		"GMT+0100 (Some Other Time)": 60, "GMT Daylight Time": 60, "CET DST": 120, "CEST DST": 120, "北京时间": 480, "EST5EDT": -300, "GMT+5.5": 330,
		"GMT+5.75": 345, "PST Victoria BC": -480, "GMT+5.45": 345, "+02:00:00": 120, "+0545": 345, "Australian Eastern Standard Time (Australia)": 600, "Eastern Time (US & Canada)": -300,
	} {
		got, warnings := readDate(t, "5 Mar 2024 14:30 "+zone)
		assert.Equal(t, at("2024-03-05T14:30:00Z").Add(-minutes*time.Minute), got, zone)
		assert.Empty(t, warnings, zone)
	}
}

func TestOtherDatesShowTheOrderOfDayAndMonth(t *testing.T) {
	const absent = "0001-01-01"
	for others, want := range map[string]string{
		"3/27/2022": "2022-03-08", "27/3/2022": "2022-08-03", "3/27/2022,27/3/2022": absent, "4/4/2022": absent, "27.3.2022": absent,
		"27-3-2022": absent, "27/3/22": absent, "2022/03/27": absent, "31/2/2022": absent, "1/2/2022,3/27/2022,4/28/2022": "2022-03-08",
	} {
		var items string
		for other := range strings.SplitSeq(others, ",") {
			items += "<item><pubDate>" + other + "</pubDate></item>"
		}
		const doubtful = "<item><pubDate>3/8/2022</pubDate></item>"
		first, last := parse(t, rss("<pubDate>3/8/2022</pubDate>"+doubtful+items)), parse(t, rss(items+doubtful))
		for _, got := range []time.Time{first.Published, first.Items[0].Published, last.Items[len(last.Items)-1].Published} {
			assert.Equal(t, want, got.Format(time.DateOnly), others)
		}
		assert.Equal(t, want == absent, slices.ContainsFunc(first.Warnings, func(w anyfeed.Warning) bool { return w.Item == 1 }), others)
	}
	item, _ := parseItem(t, "<pubDate>3/8/2022</pubDate><atom:updated>2022-01-01</atom:updated>")
	assert.Equal(t, at("2022-01-01T00:00:00Z"), item.Published, "a date that stays ambiguous gives way to the next source")
}

func TestDurations(t *testing.T) {
	for text, want := range map[string]float64{
		"1h30": 5400, "1 hr. 2 min.": 3720, "1 hour and 5 minutes": 3900, "1,5 Std": 5400, "45:00 min": 2700, "1:30 h": 5400,
		"P1DT2H": 93600, "pt90.5s": 90.5, "1500 ms": 1.5, "1: 02: 03": 3723, "02:03,5": 123.5, `"3600"`: 3600, "0.0004": 0,
	} {
		item, warnings := parseItem(t, "<itunes:duration>"+text+"</itunes:duration>")
		assert.Equal(t, secs(want), item.Duration, text)
		assert.Empty(t, warnings, text)
	}
	for _, text := range []string{"1:2:3:4", "1,234", "3 stories", "5 min 1 h", "10 20", "99999999999999", "1e9", "PT", "12:"} {
		item, warnings := parseItem(t, "<itunes:duration>"+text+"</itunes:duration>")
		assert.Zero(t, item.Duration, text)
		assert.Equal(t, []anyfeed.WarningCode{anyfeed.WarnValue}, warnings, text)
	}
	assert.Equal(t, "4:05", secs(245.9).String())
	assert.Equal(t, "26:02:03", secs(93723).String())
}
