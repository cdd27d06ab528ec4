package examples_test

import (
	"fmt"
	"log"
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

// released holds the examples of the first release, unchanged. They must go on working.
const released = "testdata/released/"

var programs string // the folder that they are built into

func TestMain(m *testing.M) {
	var err error
	if programs, err = os.MkdirTemp("", "examples"); err != nil {
		log.Panic(err)
	}
	defer os.RemoveAll(programs)
	for _, folder := range []string{"", released} {
		args := []string{"build", "-buildvcs=false", "-o", filepath.Join(programs, folder) + string(filepath.Separator)}
		for _, name := range []string{"episodes", "extractor", "namespace", "page", "poller"} {
			args = append(args, "./"+folder+name)
		}
		if out, err := exec.Command("go", args...).CombinedOutput(); err != nil {
			log.Panic(err, string(out))
		}
	}
	m.Run()
}

func run(t *testing.T, example, stdin string, args ...string) string {
	t.Helper()
	cmd := exec.CommandContext(t.Context(), filepath.Join(programs, example), args...)
	cmd.Stdin = strings.NewReader(stdin)
	out, err := cmd.CombinedOutput()
	require.NoError(t, err, string(out))
	return string(out)
}

// bothVersions runs a test on today's example and on the released one.
func bothVersions(t *testing.T, example string, test func(t *testing.T, example string)) {
	t.Run("today", func(t *testing.T) { test(t, example) })
	t.Run("released", func(t *testing.T) { test(t, released+example) })
}

func sample(t *testing.T, name string) string {
	t.Helper()
	data, err := os.ReadFile("../testdata/feeds/" + name)
	require.NoError(t, err)
	return string(data)
}

func TestEpisodes(t *testing.T) {
	bothVersions(t, "episodes", func(t *testing.T, example string) {
		assert.Equal(t, "2024-03-04 3:30 Inside a Toaster https://cdn.example/toaster--hd.mp4\n", run(t, example, sample(t, "revision3.xml")))
	})
}

func TestExtractor(t *testing.T) {
	bothVersions(t, "extractor", func(t *testing.T, example string) {
		const feed = `<rss xmlns:podcast="https://podcastindex.org/namespace/1.0"><channel><link>https://e.example/</link>
		<item><title>One</title><podcast:audio url="one.mp3"/></item></channel></rss>`
		assert.Equal(t, "One https://e.example/one.mp3 audio/mpeg podcast:audio\n", run(t, example, feed))
	})
}

func TestNamespace(t *testing.T) {
	bothVersions(t, "namespace", func(t *testing.T, example string) {
		const feed = `<rss xmlns:s="https://studio.example/ns"><channel><item><title>One</title>
		<s:recording takes="3"><s:microphone>ribbon</s:microphone></s:recording></item></channel></rss>`
		assert.Equal(t, "One: 3 takes on [\"ribbon\"]\n", run(t, example, feed))
	})
}

func TestPage(t *testing.T) {
	bothVersions(t, "page", func(t *testing.T, example string) {
		page := run(t, example, strings.Replace(sample(t, "every-tag.xml"), "Content&lt;", "Content&lt;script>x()&lt;/script>&lt;", 1))
		for _, want := range []string{`src="https://s.example/1.jpg"`, `<audio controls preload="none" src="https://s.example/1.mp3">`, `#t=245.5">4:05</a> Second`, "<p>Content</p>"} {
			assert.Contains(t, page, want)
		}
	})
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
	bothVersions(t, "poller", func(t *testing.T, example string) {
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
			return run(t, example, "", "-private", "-min", "1ns", "-state", state, server.URL)
		}

		assert.Equal(t, "Show: A https://e.example/a.mp3\nShow: B https://e.example/b.mp3\nShow: C https://e.example/c.mp3\n",
			poll(item("1", "A", 5, "a.mp3"), item("dupe", "B", 6, "b.mp3"), item("dupe", "C", 7, "c.mp3")))
		assert.Equal(t, "Show: Older https://e.example/o.mp3\nShow: C https://e.example/d.mp3\n",
			poll(item("1", "A, corrected", 5, "a.mp3?v=2"), item("0", "Older", 1, "o.mp3"), item("dupe", "C", 8, "d.mp3"), item("dupe", "C", 7, "c.mp3")))
		assert.Equal(t, "Show: E https://e.example/e.mp3\n", poll(item("dupe", "E", 9, "e.mp3")))
		assert.Empty(t, poll(item("1", "A", 5, "a.mp3"), item("dupe", "E", 9, "e.mp3")))
	})
}

func TestPageOfABlog(t *testing.T) {
	page := run(t, "page", `<rss><channel><managingEditor>a@e.example (Ada)</managingEditor><item><link>https://e.example/1</link>
		<description>No title here &lt;img src="/cat.jpg"&gt;</description></item></channel></rss>`)
	for _, want := range []string{`<a href="https://e.example/1">No title here</a></h2>`, `class="artwork" src="https://e.example/cat.jpg"`, "· Ada"} {
		assert.Contains(t, page, want)
	}
}

func TestPollerReadsAListOfBlogs(t *testing.T) {
	dir := t.TempDir()
	server := httptest.NewServer(http.FileServerFS(os.DirFS(dir)))
	defer server.Close()
	list := filepath.Join(dir, "list.opml")
	poll := func(blog string, listed int) string {
		require.NoError(t, os.WriteFile(filepath.Join(dir, "blog"), []byte("<rss><channel><title>Blog</title>"+blog+"</channel></rss>"), 0o600))
		require.NoError(t, os.WriteFile(list, []byte("<opml><body>"+strings.Repeat(`<outline xmlUrl="`+server.URL+`/blog"/>`, listed)+"</body></opml>"), 0o600))
		return run(t, "poller", "", "-private", "-min", "1ns", "-state", filepath.Join(dir, "state.json"), "-opml", list)
	}
	const post = "<item><description>Hello</description><link>https://e.example/1</link></item>"
	assert.Empty(t, poll(post, 0))
	assert.Equal(t, "Blog: Hello https://e.example/1\n", poll(post, 2))
	assert.Empty(t, poll(post, 1))
}

func TestPollerGoesOnFromTheReleasedState(t *testing.T) {
	feeds, err := filepath.Glob("../testdata/feeds/*.xml")
	require.NoError(t, err)
	var addition atomic.Value
	addition.Store("")
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		fmt.Fprint(w, strings.Replace(sample(t, r.URL.Path), "</channel>", addition.Load().(string)+"</channel>", 1))
	}))
	defer server.Close()
	args := []string{"-private", "-min", "1ns", "-state", filepath.Join(t.TempDir(), "state.json")}
	var urls []string
	for _, feed := range feeds {
		urls = append(urls, server.URL+"/"+filepath.Base(feed))
	}
	before := run(t, released+"poller", "", append(args, urls...)...)
	require.Contains(t, before, "Night Shift: ")

	addition.Store(`<item><title>Fresh</title><enclosure url="https://e.example/fresh.mp3"/></item>`)
	after := run(t, "poller", "", args...)
	assert.Contains(t, after, "Night Shift: Fresh https://e.example/fresh.mp3\n")
	for line := range strings.Lines(before) {
		assert.NotContains(t, after, line)
	}
	assert.Empty(t, run(t, "poller", "", args...))
}
