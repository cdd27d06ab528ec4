package anyfeed_test

import (
	"bytes"
	"encoding/json"
	"encoding/xml"
	"errors"
	"flag"
	"io"
	"maps"
	"math/rand/v2"
	"reflect"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/anyfeed-go/anyfeed"
	"github.com/anyfeed-go/anyfeed/internal/corpus/corpustest"
)

var trials = flag.Int("trials", 1, "how often each damage is done to each recorded XML feed")

// A harm damages the item that stands at text[start:end].
type harm func(random *rand.Rand, text string, start, end int) string

// drop takes out one match of the pattern.
func drop(pattern string) harm {
	re := regexp.MustCompile(pattern)
	return func(random *rand.Rand, text string, start, end int) string {
		found := re.FindAllStringIndex(text[start:end], -1)
		if found == nil {
			return text
		}
		at := found[random.IntN(len(found))]
		return text[:start+at[0]] + text[start+at[1]:]
	}
}

// put adds one of the pieces: at any byte, or next to markup, since most bytes are text.
func put(pieces ...string) harm {
	return func(random *rand.Rand, text string, start, end int) string {
		at := start + random.IntN(end-start)
		if i := strings.IndexAny(text[at:end], `<,}`); i >= 0 && random.IntN(2) == 0 {
			at += i
		}
		return text[:at] + pieces[random.IntN(len(pieces))] + text[at:]
	}
}

func loseBytes(random *rand.Rand, text string, start, end int) string {
	at := start + random.IntN(end-start)
	return text[:at] + text[min(end, at+1+random.IntN(200)):]
}

func wrapInPage(random *rand.Rand, text string, _, _ int) string {
	return "<!DOCTYPE html>\n<html><head><title>Home</title><link rel=icon href=a></head><body><div>\n" + text + []string{"", "</div></body></html>"}[random.IntN(2)]
}

const notice = "<br />\n<b>Warning</b>:  Undefined array key \"a\" in <b>/srv/feed.php</b> on line <b>12</b><br />\n"

var (
	bothHarms = map[string]harm{
		"quote dropped": drop(`"`), "quote added": put(`"`), "bytes missing": loseBytes, "notice": put(notice), "page": wrapInPage,
		"raw HTML": put(`<p>a<br><img src="b" alt=c><font size=2>`, "<div><a href='a'>b</div>", "<script>if (a<b) c--</script>", strings.Repeat("<font>a", 600)),
	}
	xmlHarms = map[string]harm{
		"tag dropped": drop(`</?[\w:]+[^<>]*>`), "item tag dropped": drop(`</?(item|entry)\b[^<>]*>`), "bracket dropped": drop(`[<>]`),
		"terminator dropped": drop(`\]\]>|-->`), "opener dropped": drop(`<!\[CDATA\[|<!--`),
		"tag added":      put("<title>", "</title>", "<description>", "</description>", "<link>", "<b>", "</p>", "</channel>", "</feed>", "<rss>"),
		"item tag added": put("<item>", "</item>", "<entry>", "</entry>"), "bracket added": put("<", ">"),
		"terminator added": put("]]>", "-->", "?>"), "opener added": put("<![CDATA[", "<!--", "<?php "),
	}
	jsonHarms = map[string]harm{
		"bracket dropped": drop(`[{}\[\]]`), "separator dropped": drop(`[,:]\s`), "bracket added": put("{", "}", "[", "]"), "separator added": put(",", ":", `\`),
	}
)

var xmlItem = regexp.MustCompile(`(?s)<item[\s>].*?</item>|<entry[\s>].*?</entry>`)

// itemSpans finds the items without the parser.
func itemSpans(text string, isJSON bool) (spans [][]int) {
	if !isJSON {
		return xmlItem.FindAllStringIndex(text, -1)
	}
	var feed struct{ Items []json.RawMessage }
	_ = json.Unmarshal([]byte(text), &feed) // no spans, then
	end := 0
	for _, item := range feed.Items {
		start := end + strings.Index(text[end:], string(item))
		end = start + len(item)
		spans = append(spans, []int{start, end})
	}
	return spans
}

// wellFormedItems counts the items as encoding/xml does, and returns -1 if that finds a fault.
func wellFormedItems(text string) (count int) {
	decoder := xml.NewDecoder(bytes.NewReader(bytes.ToValidUTF8([]byte(text), []byte("?"))))
	decoder.CharsetReader = func(_ string, r io.Reader) (io.Reader, error) { return r, nil }
	for decoder.Entity = xml.HTMLEntity; ; {
		token, err := decoder.Token()
		if errors.Is(err, io.EOF) {
			return count
		} else if err != nil {
			return -1
		}
		if start, ok := token.(xml.StartElement); ok && (start.Name.Local == "item" || start.Name.Local == "entry") {
			count++
		}
	}
}

// sparesOthers reports whether the items before and after the one at index are all there, and unchanged.
func sparesOthers(want, got []*anyfeed.Item, index int) bool {
	after := len(want) - index - 1
	return len(got) >= index+after && reflect.DeepEqual(want[:index:index], got[:index:index]) && reflect.DeepEqual(want[index+1:], got[len(got)-after:])
}

func TestDamageToARecordedItemSparesTheOthers(t *testing.T) {
	random := seeded()
	var done, reached, byXML, invented int
	for name, data := range corpustest.All(t, ".") {
		text, isJSON := string(data), strings.HasPrefix(name, "json/")
		spans, harms, repeats := itemSpans(text, isJSON), maps.Clone(xmlHarms), *trials
		if isJSON {
			harms, repeats = maps.Clone(jsonHarms), 10*repeats // there are few such feeds
		}
		maps.Copy(harms, bothHarms)
		const most = 4 // the test stays quick
		if len(spans) > most {
			text, spans = text[:spans[most-1][1]]+text[spans[len(spans)-1][1]:], spans[:most]
		}
		want := parse(t, text)
		if len(spans) < 2 || len(spans) != len(want.Items) {
			continue
		}
		for _, kind := range slices.Repeat(slices.Sorted(maps.Keys(harms)), repeats) {
			index := random.IntN(len(spans))
			damaged := harms[kind](random, text, spans[index][0], spans[index][1])
			if damaged == text {
				continue
			}
			done++
			got, err := anyfeed.Parse(strings.NewReader(damaged))
			require.NoError(t, err, "%s: %s", name, kind)
			if len(got.Items) > len(want.Items) {
				invented++
				t.Logf("%s: %s made an item of a part of item %d: %s", name, kind, index+1, around(text, damaged))
			}
			if len(got.Items) > 0 && sparesOthers(want.Items, got.Items, index) {
				continue
			}
			// A CDATA section that has lost its closer can pair with the next item's. The document is then well-formed,
			// and the very one that a forger would write, so it must have the items that XML gives it.
			if reached++; !isJSON && len(got.Items) < len(want.Items) && len(got.Items) == wellFormedItems(damaged) {
				byXML++
			} else {
				t.Logf("%s: %s in item %d reached another: %s", name, kind, index+1, around(text, damaged))
			}
			assert.NotEqual(t, want.Warnings, got.Warnings, "%s: %s reached another item without a warning: %s", name, kind, around(text, damaged))
		}
	}
	t.Logf("of %d trials, %d reached another item, %d of them as XML demands; %d split an item", done, reached, byXML, invented)
	assert.Greater(t, done, 5000)
	assert.Less(t, float64(reached-byXML)/float64(done), 0.001)
	assert.Less(t, float64(invented)/float64(done), 0.005)
}

// around quotes the place where two texts first differ.
func around(clean, damaged string) string {
	i := 0
	for i < min(len(clean), len(damaged)) && clean[i] == damaged[i] {
		i++
	}
	return strconv.Quote(damaged[max(0, i-50):i] + "▶" + damaged[i:min(len(damaged), i+50)])
}
