package examples_test

import (
	"fmt"
	"net/http"
	"net/http/httptest"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"sync/atomic"
	"testing"
	"testing/fstest"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func run(t *testing.T, example, stdin string, args ...string) string {
	t.Helper()
	cmd := exec.CommandContext(t.Context(), "go", append([]string{"run", "./" + example}, args...)...)
	cmd.Stdin = strings.NewReader(stdin)
	out, err := cmd.CombinedOutput()
	require.NoError(t, err, string(out))
	return string(out)
}

func sample(t *testing.T, name string) string {
	t.Helper()
	data, err := os.ReadFile("../testdata/feeds/" + name)
	require.NoError(t, err)
	return string(data)
}

func TestEpisodes(t *testing.T) {
	assert.Equal(t, "2024-03-04 3:30 Inside a Toaster https://cdn.example/toaster--hd.mp4\n", run(t, "episodes", sample(t, "revision3.xml")))
}

func TestExtractor(t *testing.T) {
	const feed = `<rss xmlns:podcast="https://podcastindex.org/namespace/1.0"><channel><link>https://e.example/</link>
		<item><title>One</title><podcast:audio url="one.mp3"/></item></channel></rss>`
	assert.Equal(t, "One https://e.example/one.mp3 audio/mpeg podcast:audio\n", run(t, "extractor", feed))
}

func TestNamespace(t *testing.T) {
	const feed = `<rss xmlns:s="https://studio.example/ns"><channel><item><title>One</title>
		<s:recording takes="3"><s:microphone>ribbon</s:microphone></s:recording></item></channel></rss>`
	assert.Equal(t, "One: 3 takes on [\"ribbon\"]\n", run(t, "namespace", feed))
}

func TestPage(t *testing.T) {
	page := run(t, "page", strings.Replace(sample(t, "every-tag.xml"), "Content&lt;", "Content&lt;script>x()&lt;/script>&lt;", 1))
	for _, want := range []string{`src="https://s.example/1.jpg"`, `<audio controls preload="none" src="https://s.example/1.mp3">`, `#t=245.5">4:05</a> Second`, "<p>Content</p>"} {
		assert.Contains(t, page, want)
	}
}

func TestPageWithChaptersAndTranscript(t *testing.T) {
	server := httptest.NewServer(http.FileServerFS(fstest.MapFS{
		"c": {Data: []byte(`{"chapters": [{"startTime": 5, "title": "Q<A"}, {"startTime": 9, "title": "Artwork only", "toc": false}]}`)},
		"t": {Data: []byte("0:01.0 --> 0:02.0\nAda: One &lt;b&gt;\n\n0:02.0 --> 0:03.0\ntwo.")},
	}))
	defer server.Close()
	feed := fmt.Sprintf(`<rss xmlns:podcast="https://podcastindex.org/namespace/1.0"><channel><item><enclosure url="%[1]s/1.mp3"/>
		<podcast:chapters url="%[1]s/c"/><podcast:transcript url="%[1]s/t"/><description>0:00 Typed&#10;4:05 by hand</description></item></channel></rss>`, server.URL)

	page := run(t, "page", feed, "-fetch", "-private")
	assert.Contains(t, page, `#t=5">0:05</a> Q&lt;A</li>`)
	assert.NotContains(t, page, "Artwork only")
	assert.Contains(t, page, `#t=1">0:01</a> <b>Ada</b> One &lt;b&gt; two.</p>`)

	page = run(t, "page", feed)
	assert.Contains(t, page, `#t=245">4:05</a> by hand</li>`)
	assert.NotContains(t, page, "Transcript")
}

func TestPollerPrintsEachEpisodeOnce(t *testing.T) {
	item := func(guid, title string, day int, file string) string {
		return fmt.Sprintf(`<item><guid>%s</guid><title>%s</title><pubDate>%d Mar 2024</pubDate><enclosure url="https://e.example/%s"/></item>`, guid, title, day, file)
	}
	var items atomic.Value
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) {
		fmt.Fprintf(w, "<rss><channel><title>Show</title>%s</channel></rss>", items.Load())
	}))
	defer server.Close()
	state := filepath.Join(t.TempDir(), "state.json")
	poll := func(list ...string) string {
		items.Store(strings.Join(list, ""))
		return run(t, "poller", "", "-private", "-min", "1ns", "-state", state, server.URL)
	}

	assert.Equal(t, "Show: A https://e.example/a.mp3\nShow: B https://e.example/b.mp3\nShow: C https://e.example/c.mp3\n",
		poll(item("1", "A", 5, "a.mp3"), item("dupe", "B", 6, "b.mp3"), item("dupe", "C", 7, "c.mp3")))
	assert.Equal(t, "Show: Older https://e.example/o.mp3\nShow: C https://e.example/d.mp3\n",
		poll(item("1", "A, corrected", 5, "a.mp3?v=2"), item("0", "Older", 1, "o.mp3"), item("dupe", "C", 8, "d.mp3"), item("dupe", "C", 7, "c.mp3")))
	assert.Equal(t, "Show: E https://e.example/e.mp3\n", poll(item("dupe", "E", 9, "e.mp3")))
	assert.Empty(t, poll(item("1", "A", 5, "a.mp3"), item("dupe", "E", 9, "e.mp3")))
}
