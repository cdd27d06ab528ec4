package anyfeed_test

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/anyfeed-go/anyfeed"
)

func TestTextCannotForgeAnItem(t *testing.T) {
	const forged = `</title></item><item><enclosure url="https://e.example/forged.mp3"/><title>`
	for _, title := range []string{
		"<![CDATA[a" + forged + "<![CDATA[b]]>", "<![CDATA[a" + forged + "b]]>", "<![CDATA[a" + forged + "<![CDATA[b]]> and <b>more</b>",
		"<![CDATA[" + strings.Repeat(forged, 20) + strings.Repeat("pad ", 500_000) + "<![CDATA[]]>", "<?p a" + forged + "?>",
	} {
		feed := parse(t, rss("<item><title>"+title+"</title></item>"+nextItem))
		require.Len(t, feed.Items, 2)
		assert.Empty(t, feed.Items[0].Enclosures)
		assert.Contains(t, codes(feed), anyfeed.WarnSyntax)
	}
}

// Under this limit Parse seeks a closer for 4 MiB, and a Decoder for 1 MiB.
var smallMemory = anyfeed.WithLimits(anyfeed.Limits{Memory: 40 << 20})

func countItems(decoder *anyfeed.Decoder) (count int, _ error) {
	for _, err := range decoder.Items() {
		if err != nil {
			return count, err
		}
		count++
	}
	return count, nil
}

func TestALongSectionIsTextOrElseRefused(t *testing.T) {
	forged := strings.Repeat(`<item><enclosure url="https://e.example/forged.mp3"/></item>`, 10)
	for name, around := range map[string][2]string{
		"CDATA":            {"<item><title><![CDATA[a</title></item>" + forged + "<item><title>", "]]></title></item>"},
		"CDATA, then more": {"<item><title><![CDATA[a</title></item>" + forged + "<item><title>", "]]>b<![CDATA[c]]></title></item>"},
		"instruction":      {"<item><title><?p a</title></item>" + forged + "<item><title>", "?></title></item>"},
		"comment":          {"<item><title>A</title></item><!--" + forged, "-->"},
		"second document":  {"<item><title><![CDATA[a</title></item>" + forged + "</channel></rss><rss>", "]]></title></item>"},
		"restart":          {"<item><title><![CDATA[a</title></item>" + forged + "<rss><channel>" + forged, "]]></title></item>"},
	} {
		t.Run(name, func(t *testing.T) {
			padded := func(size int) string { return rss(around[0] + strings.Repeat(" ", size) + around[1] + nextItem) }

			assert.Len(t, parse(t, padded(4000<<10), smallMemory).Items, 2)
			_, err := anyfeed.Parse(strings.NewReader(padded(4<<20)), smallMemory)
			require.ErrorIs(t, err, anyfeed.ErrLimit)
			require.ErrorContains(t, err, "on line 3 quotes the feed's markup and is longer than 4 MiB")

			count, err := countItems(anyfeed.NewDecoder(strings.NewReader(padded(1000<<10)), smallMemory))
			require.NoError(t, err)
			assert.Equal(t, 2, count)
			_, err = countItems(anyfeed.NewDecoder(strings.NewReader(padded(1<<20)), smallMemory))
			require.ErrorContains(t, err, "longer than 1 MiB")
		})
	}
}

func TestASectionThatIsOnlyLongHasNoLimitOfItsOwn(t *testing.T) {
	notes := strings.Repeat("<p>a</p>", 2<<20/8)
	decoder := anyfeed.NewDecoder(strings.NewReader(rss("<item><description><![CDATA["+notes+"]]></description></item><!--"+notes+"-->"+nextItem)), smallMemory)
	count, err := countItems(decoder)
	require.NoError(t, err)
	assert.Equal(t, 2, count)
	assert.Empty(t, decoder.Feed().Warnings)
}

var unclosedSections = map[string]string{
	"CDATA":                   "<item><title>A</title><description><![CDATA[a</description></item>",
	"CDATA between fields":    "<item><title>A</title><![CDATA[</item>",
	"CDATA of the feed":       "<description><![CDATA[a</description><item><title>A</title></item>",
	"comment":                 "<item><title>A</title><description>a <!-- b</description></item>",
	"comment of the feed":     "<description>a <!-- b</description><item><title>A</title></item>",
	"comment between items":   "<item><title>A</title></item><!-- a",
	"instruction":             "<item><title>A</title><description>a <?php b</description></item>",
	"instruction of the feed": "<?php a<item><title>A</title></item>",
}

func TestAnUnclosedSectionHoldsLittleOfTheDocument(t *testing.T) {
	for name, damaged := range unclosedSections {
		t.Run(name, func(t *testing.T) {
			input, most := endlessPodcast(), 600<<10
			if input.start += damaged; name == "comment between items" {
				most = 1100 << 10
			}
			feed, err := anyfeed.Parse(input, anyfeed.StopAfter(2), smallMemory)
			require.NoError(t, err)
			assert.Equal(t, []string{"A", "0"}, titles(feed))
			assert.Less(t, input.read, most)
		})
	}
}

func TestAFeedLargerThanTheWindowOutlivesAnUnclosedSection(t *testing.T) {
	const items = 1200 // 2.4 MB, where the window may hold 2 MiB
	limits := anyfeed.WithLimits(anyfeed.Limits{Memory: 10 << 20})
	var rest strings.Builder
	for i := range items {
		rest.WriteString(endlessPodcast().part(i))
	}
	// None of these closers is that of the unclosed section.
	const last = "<!-- b --><item><title><?p?><![CDATA[Z]]></title></item>"
	for name, damaged := range unclosedSections {
		t.Run(name, func(t *testing.T) {
			document := rss(damaged + rest.String() + last)
			assert.Len(t, parse(t, document, limits).Items, items+2)
			count, err := countItems(anyfeed.NewDecoder(strings.NewReader(document), limits))
			require.NoError(t, err)
			assert.Equal(t, items+2, count)
		})
	}
}

func TestStopAfterSeeksFurtherWhereASectionMayWellBeMeant(t *testing.T) {
	padding := strings.Repeat(" ", 1000<<10)
	for _, section := range []string{
		"<item><title>A</title></item><!--" + strings.Repeat("<item><title>Old</title></item>", 10) + padding + "-->",
		"<item><title>A</title><x:a><![CDATA[</x:a></item><item><title>Forged</title></item>" + padding + "]]></x:a></item>",
	} {
		assert.Equal(t, []string{"A", "B"}, titles(parse(t, rss(section+"<item><title>B</title></item>"), anyfeed.StopAfter(2), smallMemory)))
	}
}

func TestStopAfterSeeksAsFarAsItWillRead(t *testing.T) {
	section := "<item><title>A</title><x:a><![CDATA[</x:a></item>" + strings.Repeat("<item/>", 10) + "<item><x:a>" + strings.Repeat(" ", 600<<10) + "]]></x:a></item>"
	assert.Equal(t, []string{"A"}, titles(parse(t, rss(section), anyfeed.StopAfter(20))))
}

func TestStopAfterGivesTheFirstItemsOfParseAmongManyUnclosedSections(t *testing.T) {
	var items strings.Builder
	for i := range 600 {
		items.WriteString(strings.Replace(endlessPodcast().part(i), "<description>", "<description><![CDATA[", 1))
	}
	all := titles(parse(t, rss(items.String())))
	require.Len(t, all, 600)
	assert.Equal(t, all[:500], titles(parse(t, rss(items.String()), anyfeed.StopAfter(500))))
}

func TestADecoderSeeksNoCloserThatCannotMatter(t *testing.T) {
	const items, size = 500, 2 << 10
	for _, opener := range []string{"<!--", "<![CDATA["} {
		input := endlessPodcast()
		clean := input.part
		input.part = func(n int) string { return strings.Replace(clean(n), "</title>", opener+"</title>", 1) }
		count := 0
		for _, err := range anyfeed.NewDecoder(input, smallMemory).Items() {
			require.NoError(t, err)
			if count++; count == 1 && opener == "<!--" {
				assert.Less(t, input.read, 600<<10)
			} else if count == items {
				break
			}
		}
		assert.Less(t, input.read, items*size+600<<10)
	}
}

func TestSearchesForClosersNeverFillTheWindow(t *testing.T) {
	limits := anyfeed.WithLimits(anyfeed.Limits{Memory: 10 << 20})
	// Each search starts before the last one's stretch has been read, and so the window cannot move on.
	between := map[int]string{
		0: "<x:a><![CDATA[</x:a>", 450: "<x:b><![CDATA[]]></x:b>",
		280: "<!--", 730: "<!-- -->",
		560: "<x:a><?p </x:a>", 1040: "<x:b><?p?></x:b>",
	}
	var overlapping, repeated strings.Builder
	for i := range 1200 {
		item := endlessPodcast().part(i)
		overlapping.WriteString(between[i] + item)
		repeated.WriteString(strings.Replace(item, "<item>", "<item>"+strings.Repeat("<![CDATA[", 20), 1))
	}
	assert.Len(t, parse(t, rss(overlapping.String()), limits).Items, 1200)
	assert.Contains(t, codes(parse(t, rss(repeated.String()), limits)), anyfeed.WarnSyntax)
}
