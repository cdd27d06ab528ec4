package opml_test

import (
	"errors"
	"strings"
	"testing"
	"testing/iotest"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/anyfeed-go/anyfeed"
	"github.com/anyfeed-go/anyfeed/opml"
)

func TestLimits(t *testing.T) {
	limits := anyfeed.Limits{Bytes: 1 << 20, Items: 1000, Depth: 20, Memory: 2 << 20}
	feed, long := feeds.Replace("[1]"), strings.Repeat("a", 10_000)
	for name, c := range map[string]struct {
		start, part string
		fits, over  int
		limit       string
	}{
		"comments":        {"", "<!--  -->", 100_000, 120_000, "Limits.Bytes"},
		"feeds":           {"", feed, 1000, 1001, "Limits.Items"},
		"folders":         {"", "<outline>", 18, 19, "Limits.Depth"},
		"outlines":        {"", "<outline/>", 4000, 20_000, "Limits.Memory"},
		"kept elements":   {"", "<a/>", 1000, 20_000, "Limits.Memory"},
		"a folder's name": {`<outline text="` + long + `">`, feed, 100, 1000, "Limits.Memory"},
		"a namespace":     {`<outline xmlns:x="` + long + `">`, `<outline x:a=""/>`, 100, 1000, "Limits.Memory"},
		"a path":          {"", `<outline xmlUrl="a" category="` + strings.Repeat("/a", 5000) + `"/>`, 5, 50, "Limits.Memory"},
	} {
		_, err := opml.ParseWithLimits(strings.NewReader(inBody(c.start+strings.Repeat(c.part, c.fits))), limits)
		require.NoError(t, err, name)
		list, err := opml.ParseWithLimits(strings.NewReader(inBody(c.start+strings.Repeat(c.part, c.over))), limits)
		require.ErrorIs(t, err, anyfeed.ErrLimit, name)
		require.ErrorContains(t, err, c.limit, name)
		assert.Nil(t, list)
	}
}

func TestTheDeepestListCanBeWritten(t *testing.T) {
	requireRoundTrip(t, parse(t, inBody(strings.Repeat("<outline>", 510))))
	for _, deeper := range []string{strings.Repeat("<outline>", 511), strings.Repeat("<a>", 512) + strings.Repeat("</a>", 512)} {
		_, err := opml.Parse(strings.NewReader("<opml>" + deeper))
		require.ErrorIs(t, err, anyfeed.ErrLimit)
	}
}

// FuzzParse expects the same list however the input arrives, and the same subscriptions once it is written.
func FuzzParse(f *testing.F) {
	f.Add(withEverything)
	f.Add(feeds.Replace(inBody(`<outline text="feeds">[1>>[a & "b"]</outline><g>[2]</g><!-- [3]`)))
	f.Add(inBody(`<outline text='a's' description="<a href="x">y</a>" xmlUrl=e.example/a category="/a,b"><outline type="link" url="feed://e/rss"/>`))
	f.Add(`<!DOCTYPE opml [<!ENTITY a "b">]><o:opml xmlns:o="u"><title>&a;<o:outline xmlUrl="|a"/><dateCreated>1/2/2024</dateCreated>`)
	f.Fuzz(func(t *testing.T, document string) {
		list, err := opml.Parse(strings.NewReader(document))
		if err != nil {
			require.True(t, errors.Is(err, opml.ErrNotOPML) || errors.Is(err, anyfeed.ErrLimit), err)
			return
		}
		piecemeal, err := opml.Parse(iotest.OneByteReader(strings.NewReader(document)))
		require.NoError(t, err)
		require.Equal(t, list.Outlines, piecemeal.Outlines)

		before, after := list.Subscriptions(), parse(t, write(t, list)).Subscriptions()
		require.Len(t, after, len(before))
		for i := range before {
			before[i].Outline = after[i].Outline // XML does not allow all the attribute names that are read
		}
		require.Equal(t, before, after)
	})
}
