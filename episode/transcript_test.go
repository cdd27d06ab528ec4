package episode_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"golang.org/x/text/encoding/unicode"

	"github.com/anyfeed-go/anyfeed/episode"
)

const srt = `1
00:00:01,000 --> 00:00:02,500
Ada Lee: Café &amp;
<i>tea</i>.

2
00:00:02,500 --> 00:01:04,000
If x < y, that is.

3
00:01:04,000 --> 00:01:05,000
Bo: Quite so.
`

// sameTalk is one conversation, in every form.
var sameTalk = map[string]string{
	"SRT":                srt,
	"CRLF and a mark":    "\uFEFF" + strings.ReplaceAll(srt, "\n", "\r\n"),
	"CR":                 strings.ReplaceAll(srt, "\n", "\r"),
	"double spaced":      strings.ReplaceAll(srt, "\n", "\r\r\n"),
	"no blank lines":     strings.ReplaceAll(srt, "\n\n", "\n"),
	"a dash for --":      strings.ReplaceAll(srt, " --> ", "–>"),
	"a colon for commas": strings.NewReplacer(",0", ":0", ",5", ":5").Replace(srt),
	"no-break spaces":    strings.ReplaceAll(srt, " ", "\u00a0"),
	"a title":            "Episode 1\n\n" + srt,
	"WebVTT": "WEBVTT - A talk\nKind: captions\n\nSTYLE\n::cue { color: red }\n\nfirst\n1.000 --> 2.500 align:start\n<v.loud Ada Lee>Café &amp; <c.x>tea</c>.</v>\n\n" +
		"NOTE a remark\nof two lines\n\nsecond\n00:02.500 --> 1:04.000\n{\\an8}If x &lt; y, <00:03.000>that is.\n\n1:04.000 --> 1:04.000\n \n\n" +
		"0:01:04.000 --> 0:01:05.000\n<v Bo>Quite so.",
	"JSON": `{"segments": [{"speaker": "Ada Lee", "startTime": 1, "body": "Café &amp; tea."},
		{"startTime": "2.5", "endTime": 64, "body": "If x < y, that is."}, {"speaker": "Bo", "startTime": 64, "endTime": 65, "body": "Quite so."},]}`,
	"JSON words": segments("1 1.2 Ada_Lee Café", "1.2 1.4 - &", "1.4 2.5 - tea.", "2.5 3 - If", "3 3.2 - x", "3.2 3.4 - <", "3.4 3.6 - y", "3.6 3.6 - ,",
		"3.6 4 - that", "4 64 - is.", "64 64.5 Bo Quite", "64.5 65 Bo so."),
	"JSON tokens": segments("1 1.1 Ada_Lee Caf", "1.1 1.2 - é", "1.2 1.2 - _", "1.2 1.4 - &_", "1.4 2.5 - tea", "2.5 2.5 - .", "2.5 3 - _If", "3 3.2 - _x_<_y,",
		"3.6 4 - _that", "4 64 - _is.", "64 64.5 Bo Quite", "64.5 65 Bo _so."),
	"HTML": `<cite>Ada Lee:</cite><time>0:01</time><p>Café &amp; <cite>tea</cite>.</p><p></p>
		<time datetime="PT2.5S">soon</time><p>If x < y,<p>that is.<p><cite>Bo</cite>: <time>[00:01:04]</time> Quite so.`,
	"HTML page": `<html><title>Talk</title><body><p>Menu</p><p>Ada Lee  0:01</p><p>Café &amp; tea.</p><script>x()</script>
		<p>[0:02.5] If x &lt; y, that is.</p><p>Bo (01:04):<br>Quite so.</p><footer>Imprint</footer></body></html>`,
}

// segments makes JSON of "start end speaker body", where "_" is a space and the speaker "-" is none.
func segments(rows ...string) string {
	for i, row := range rows {
		f := strings.Fields(row)
		rows[i] = fmt.Sprintf(`{"startTime":%s,"endTime":%s,"speaker":%q,"body":%q}`, f[0], f[1], strings.Trim(f[2], "-"), f[3])
	}
	return strings.ReplaceAll(`{"segments":[`+strings.Join(rows, ",")+`]}`, "_", " ")
}

func transcript(t *testing.T, file string) []episode.Cue {
	t.Helper()
	cues, err := episode.Transcript(strings.NewReader(file))
	require.NoError(t, err, file)
	return cues
}

func TestEveryFormGivesTheSameCues(t *testing.T) {
	for name, file := range sameTalk {
		want := []episode.Cue{
			{Start: seconds(1), End: seconds(2.5), Speaker: "Ada Lee", Text: "Café & tea."},
			{Start: seconds(2.5), End: seconds(64), Speaker: "Ada Lee", Text: "If x < y, that is."},
			{Start: seconds(64), End: seconds(65), Speaker: "Bo", Text: "Quite so."},
		}
		if strings.HasPrefix(name, "HTML") {
			want[2].End = 0
		}
		assert.Equal(t, want, transcript(t, file), name)
	}
}

func TestEncodings(t *testing.T) {
	wide, err := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(srt)
	require.NoError(t, err)
	assert.Equal(t, transcript(t, srt), transcript(t, wide))

	cues, err := episode.Origin{ContentType: "text/plain; charset=koi8-r"}.Transcript(strings.NewReader("0:01.0 --> 0:02.0\n\xC4\xC1"))
	require.NoError(t, err)
	assert.Equal(t, "да", cues[0].Text)
}

func TestDamageCostsOnlyItsCue(t *testing.T) {
	whole := transcript(t, srt)
	for _, timing := range []string{"00:0x:02,500 --> 00:01:04,000", "00:00:02,500 00:01:04,000", "-->", "garbage"} {
		assert.Equal(t, []episode.Cue{whole[0], whole[2]}, transcript(t, strings.Replace(srt, "00:00:02,500 --> 00:01:04,000", timing, 1)), timing)
	}
	assert.Equal(t, whole, transcript(t, strings.Replace(srt, "--> 00:01:04,000", "--> ?", 1)), "an end is not needed")
	cutOff, _, _ := strings.Cut(srt, "04,000 -->")
	assert.Equal(t, whole[:2], transcript(t, cutOff))
	assert.Equal(t, []episode.Cue{whole[0], whole[2]}, transcript(t, strings.NewReplacer(`"2.5"`, `"?"`, `1, "body"`, `1, "endTime": 2.5, "body"`).Replace(sameTalk["JSON"])))
}

func TestDamagedJSONCostsOnlyItsCue(t *testing.T) {
	const entry = `{"startTime": "5", "speaker": "Bo", "body": "b \"b\" \\"}`
	for i := len(`{"startTime":`); i < len(entry); i++ {
		for _, damaged := range []string{entry[:i] + entry[i+1:], entry[:i] + "]" + entry[i:], entry[:i]} {
			file := `{"segments": [{"startTime": 1, "body": "a a"}, ` + damaged + `, {"startTime": 9, "speaker": "Cy", "body": "c c"}]}`
			cues := transcript(t, file)
			assert.Equal(t, "a a", cues[0].Text, file)
			assert.Equal(t, episode.Cue{Start: seconds(9), Speaker: "Cy", Text: "c c"}, cues[len(cues)-1], file)
		}
	}
}

// spoken returns who says what in an SRT file with these texts.
func spoken(t *testing.T, step float64, texts ...string) string {
	t.Helper()
	var file strings.Builder
	for i, text := range texts {
		fmt.Fprintf(&file, "%d\n%.3f --> %.3f\n%s\n\n", i+1, float64(i)*step, float64(i+1)*step, text)
	}
	var said []string
	for _, cue := range transcript(t, file.String()) {
		said = append(said, cue.Speaker+"|"+cue.Text)
	}
	return strings.Join(said, " ")
}

func TestSpeakers(t *testing.T) {
	assert.Equal(t, "Jo van Dam (host)|a Jo van Dam (host)|And here's the thing: b Jo van Dam (host)|Note: c SPEAKER_2|d",
		spoken(t, 2, "Jo van Dam (host): a", "And here's the thing: b", "Note: c", ">> [SPEAKER_2]: d"))
	assert.Equal(t, "|a |Star Wars: b", spoken(t, 2, "a", "Star Wars: b"))
	assert.NotContains(t, spoken(t, 2, append(slices.Repeat([]string{"a"}, 600), "Star Wars: b", "Alien: c")...), "Alien|")
	assert.Equal(t, "Ada|a Bo|b c", spoken(t, 2, "- Ada: a\n- Bo: b\nc"))
	assert.Equal(t, "Ada|a Bo|Cy: b", spoken(t, 2, "<v Ada>a</v> <v Bo>Cy: b"))
	assert.Equal(t, "田中|はい", spoken(t, 2, "田中：はい"))
}

func TestSpeechThatLooksLikeSyntax(t *testing.T) {
	assert.Equal(t, "|42 |so a --> b |2 -> 3 |at 10:30 <laughs> |東京", spoken(t, 2, "42", "so\na --> b", "2 -> 3", "at 10:30 <laughs>", "<ruby>東京<rt>とうきょう</rt></ruby>"))
}

func TestCaptionsTimedByTheWord(t *testing.T) {
	words := strings.Fields(strings.Repeat("Six words make up this sentence. ", 4))
	assert.Equal(t, strings.TrimSpace(strings.Repeat("|Six words make up this sentence. ", 4)), spoken(t, 0.3, words...))
	assert.Equal(t, len(words), strings.Count(spoken(t, 2, words...), "|"), "slow cues are phrases, though they have no space")
	assert.Equal(t, "|"+strings.Repeat("你好", 10), spoken(t, 0.3, strings.Split(strings.Repeat("你好", 10), "")...))
	for _, phrase := range strings.Split(spoken(t, 0.3, strings.Fields(strings.Repeat("on and ", 200))...), "|") {
		assert.Less(t, len(phrase), 170)
	}
}
