package main

import (
	"bufio"
	"encoding/json"
	"fmt"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/anyfeed-go/anyfeed"
)

const samples = "../../testdata/feeds/"

func run(t testing.TB, stdin string, args ...string) (status int, stdout, stderr string) {
	t.Helper()
	var out, errs strings.Builder
	c := command{stdin: strings.NewReader(stdin), stdout: bufio.NewWriter(&out), stderr: &errs}
	status = c.run(t.Context(), args)
	return status, out.String(), errs.String()
}

func TestJSONIsThatOfTheLibrary(t *testing.T) {
	goldens, err := filepath.Glob(samples + "*.golden.json")
	require.NoError(t, err)
	require.NotEmpty(t, goldens)
	for _, golden := range goldens {
		inputs, _ := filepath.Glob(strings.TrimSuffix(golden, "golden.json") + "[xf]*")
		want, err := os.ReadFile(golden)
		require.NoError(t, err)
		status, stdout, stderr := run(t, "", inputs...)
		assert.Equal(t, []any{0, string(want), ""}, []any{status, stdout, stderr})
	}
}

func TestFlags(t *testing.T) {
	document := "<rss><channel><item><title>Caf\xe9 \\\"</title><link>a</link></item><item/></channel></rss>"
	_, stdout, _ := run(t, document, "-base", "https://e.example/", "-content-type", "text/xml; charset=latin1", "-", "-n", "1")
	var feed anyfeed.Feed
	require.NoError(t, json.Unmarshal([]byte(stdout), &feed))
	require.Len(t, feed.Items, 1)
	assert.Equal(t, []string{`Café \"`, "https://e.example/a"}, []string{feed.Items[0].Title, feed.Items[0].Link})

	for args, want := range map[string]int{
		"": 2, "-nope -": 2, "-n -1 -": 2, "-list -discover -": 2, "-base x -": 2, "-h": 0, "-version": 0, "-": 1, "missing.xml": 1,
		"-to xml -": 2, "-to rss - -": 2, "-to rss -list -": 2, "-to rss -opml x": 2, "-discover -opml x": 2, "-now -": 2, "-new s": 2, "-new - -": 2, "-opml missing.opml": 1,
	} {
		status, stdout, stderr := run(t, "", strings.Fields(args)...)
		assert.Equal(t, want, status, args)
		assert.Equal(t, []bool{want == 0, want != 0}, []bool{stdout != "", stderr != ""}, args)
	}
}

func TestList(t *testing.T) {
	_, stdout, _ := run(t, "", "-list", samples+"twit.xml")
	assert.Equal(t, `# Lock Talk (MP3)
DATE        DURATION  TITLE                   PLAY URL
2024-03-06   1:40:47  LT 42: Keys Under Mats  https://stats.example/redirect.mp3/cdn.example/lt0042.mp3
2024-02-28     57:34  LT 41: No Enclosure     https://stats.example/redirect.mp3/cdn.example/lt0041.mp3
`, stdout)
}

func TestTo(t *testing.T) {
	_, table, _ := run(t, "", "-list", samples+"twit.xml")
	for name, format := range map[string]anyfeed.Format{"rss": anyfeed.FormatRSS, "atom": anyfeed.FormatAtom, "json": anyfeed.FormatJSON} {
		status, converted, stderr := run(t, "", "-to", name, samples+"twit.xml")
		require.Zero(t, status, stderr)
		got, err := anyfeed.Detect([]byte(converted))
		require.NoError(t, err)
		_, stdout, _ := run(t, converted, "-list", "-")
		assert.Equal(t, []any{format, table}, []any{got, stdout})
	}
}

func TestFeedTextCannotDriveTheTerminal(t *testing.T) {
	const evil = "\x1b[2J&#27;]0;x&#7;\u009b&#13;&amp;#27;"
	for _, document := range []string{
		"<rss><channel><title>" + evil + "</title><item><title>" + evil + "</title><pubDate>" + evil + `</pubDate><enclosure url="` + evil + `.mp3"/></item>`,
		`{"version":"https://jsonfeed.org/version/1","items":[{"title":"\u001b[2J\u009b\r"}]}`,
		evil,
	} {
		for _, args := range [][]string{{"-"}, {"-list", "-"}, {"-to", "rss", "-"}, {"-to", "atom", "-"}, {"-to", "json", "-"}} {
			_, stdout, stderr := run(t, document, args...)
			assert.NotRegexp(t, `[\x00-\x09\x0b-\x1f\x7f-\x9f]`, stdout+stderr)
		}
	}
	_, stdout, _ := run(t, "<rss><item><title>a\u202eb</title></item></rss>", "-list", "-")
	assert.Contains(t, stdout, "a b")
}

func TestURLs(t *testing.T) {
	secondAsked := make(chan struct{})
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		switch r.URL.Path {
		case "/page":
			fmt.Fprint(w, `<html><link rel=alternate type=application/rss+xml title=Episodes href=/second>`)
			return
		case "/first":
			<-secondAsked // only a concurrent fetch gets past this
		case "/second":
			close(secondAsked)
		}
		fmt.Fprintf(w, "<rss><channel><title>%s</title></channel></rss>", r.URL.Path)
	}))
	defer server.Close()
	offer := server.URL + "/second  application/rss+xml  Episodes\n"

	status, stdout, stderr := run(t, "", "-list", server.URL+"/first", server.URL+"/page?token=s3cret", server.URL+"/second")
	assert.Equal(t, 1, status)
	assert.Regexp(t, `(?s)^# /first\n.*# /second\n`, stdout)
	assert.Equal(t, "anyfeed: "+server.URL+"/page: not a feed: the input is an HTML page\nThe page offers these feeds:\n  "+offer, stderr)

	var out, progress strings.Builder
	c := command{stdout: bufio.NewWriter(&out), stderr: &progress, onTerminal: true}
	assert.Zero(t, c.run(t.Context(), []string{"-discover", server.URL + "/page"}))
	assert.Equal(t, offer, out.String())
	assert.Contains(t, progress.String(), "1 of 1")
}
