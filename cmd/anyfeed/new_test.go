package main

import (
	"bufio"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net/http"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/anyfeed-go/anyfeed"
)

func TestEachItemOnceAndOnlyWhenDue(t *testing.T) {
	s, d := newSite(t), newDesk(t)
	d.subscribe(s.set("/a", show("a2", "a1")), s.set("/b", show("b1")), s.URL+"/a", s.URL+"/a#again")
	assert.Equal(t, []string{"a1", "a2", "b1"}, d.poll())
	s.set("/a", show("a3", "a2", "a1"))
	assert.Empty(t, d.poll())
	assert.Equal(t, 2, s.requests())

	assert.Equal(t, []string{"a3"}, d.poll("-now"))
	status, stdout, stderr := run(t, "", d.args("-now")...)
	assert.Equal(t, []any{0, "", ""}, []any{status, stdout, stderr}, "cron mails any output")
	assert.Equal(t, []string{"list.opml", "state.json"}, d.files())
}

func TestListShrinksAndGrows(t *testing.T) {
	s, d := newSite(t), newDesk(t)
	a, b := s.set("/a", show("a1")), s.set("/b", show("b1"))
	d.subscribe(a, b)
	d.poll()
	s.set("/b", show("b2", "b1"))
	d.subscribe(a)
	assert.Empty(t, d.poll("-now"))
	d.subscribe(a, b)
	assert.Equal(t, []string{"b2"}, d.poll("-now"))
}

func TestMoves(t *testing.T) {
	start := func(t *testing.T) (*site, *desk) {
		s, d := newSite(t), newDesk(t)
		d.subscribe(s.set("/old", show("e1")))
		d.poll()
		s.set("/old", http.RedirectHandler(s.set("/new", show("e2", "e1")), http.StatusMovedPermanently).ServeHTTP)
		return s, d
	}
	t.Run("the list catches up", func(t *testing.T) {
		s, d := start(t)
		assert.Equal(t, []string{"e2"}, d.poll("-now"))
		s.set("/old", http.NotFound)
		s.set("/new", show("e3", "e2", "e1"))
		assert.Equal(t, []string{"e3"}, d.poll("-now"))
		d.subscribe(s.URL + "/new")
		assert.Empty(t, d.poll("-now"))
	})
	t.Run("the list gains the new address", func(t *testing.T) {
		s, d := start(t)
		d.subscribe(s.URL+"/new", s.URL+"/old")
		assert.Equal(t, []string{"e2"}, d.poll("-now"))
	})
	t.Run("both are listed from the start", func(t *testing.T) {
		s, _ := start(t)
		d := newDesk(t)
		d.subscribe(s.URL+"/new", s.URL+"/old")
		assert.Equal(t, []string{"e1", "e2"}, d.poll())
		s.set("/new", show("e3", "e2", "e1"))
		assert.Equal(t, []string{"e3"}, d.poll("-now"))
	})
	t.Run("the move is undone", func(t *testing.T) {
		s, d := start(t)
		d.poll("-now")
		s.set("/new", http.NotFound)
		s.set("/old", show("e3", "e2", "e1"))
		for range 3 {
			status, _, _ := run(t, "", d.args("-now")...)
			assert.Equal(t, 1, status)
		}
		assert.Equal(t, []string{"e3"}, d.poll("-now"))
		assert.Empty(t, d.poll("-now"))
	})
	t.Run("the feed announces it", func(t *testing.T) {
		s, d := newSite(t), newDesk(t)
		tag := `<itunes:new-feed-url xmlns:itunes="http://www.itunes.com/dtds/podcast-1.0.dtd">` + s.set("/new", show("e2", "e1")) + "</itunes:new-feed-url><item>"
		d.subscribe(s.set("/old", text(strings.Replace(document("e1"), "<item>", tag, 1))))
		_, _, stderr := run(t, "", d.args()...)
		assert.Contains(t, stderr, "has moved to "+s.URL+"/new")
		d.subscribe(s.URL + "/new")
		assert.Equal(t, []string{"e2"}, d.poll())
	})
}

func TestOneFailureAmongManyShowsNoSecret(t *testing.T) {
	s, d := newSite(t), newDesk(t)
	secret := strings.Replace(s.URL, "//", "//jo:s3cret@", 1) + "/x7Kqs3cretLwR4tYb8NcV/%s?auth=s3cret"
	s.set("/x7Kqs3cretLwR4tYb8NcV/warns", text(strings.Replace(document("w1"), "</item>", "<pubDate>soon</pubDate></item>", 1)))
	d.subscribe(fmt.Sprintf(secret, "fails"), fmt.Sprintf(secret, "warns"), s.set("/a", show("a1")))
	for _, args := range [][]string{d.args(), {"-list", "-opml", d.list}} {
		status, stdout, stderr := run(t, "", args...)
		assert.Equal(t, []any{1, []string{"a1", "w1"}}, []any{status, titles(stdout)})
		assert.Contains(t, stderr, "/x7Kq…/fails: HTTP 404")
		assert.Contains(t, stderr, "/x7Kq…/warns: warning")
		assert.NotContains(t, stdout+stderr, "s3cret")
	}
	assert.Empty(t, d.poll(), "the failed feed backs off")
}

func TestARestOutlastsTheRun(t *testing.T) {
	s, d := newSite(t), newDesk(t)
	busy := s.set("/busy", func(w http.ResponseWriter, _ *http.Request) {
		w.Header().Set("Retry-After", "3600")
		w.WriteHeader(http.StatusTooManyRequests)
	})
	d.subscribe(busy)
	run(t, "", d.args()...)
	d.subscribe(busy, s.set("/a", show("a1")), newSite(t).set("/b", show("b1")))
	assert.Equal(t, []string{"b1"}, d.poll("-now"))
	assert.Equal(t, 1, s.requests())
}

func TestFilesAndStandardInput(t *testing.T) {
	d := newDesk(t)
	t.Chdir(d.dir)
	poll := func(stdin string, sources ...string) []string {
		status, stdout, stderr := run(t, stdin, append([]string{"-list", "-new", d.state}, sources...)...)
		require.Zero(t, status, stderr)
		return titles(stdout)
	}
	path := d.write("feed.xml", document("f1"))
	assert.Equal(t, []string{"f1"}, poll("", path, path))
	d.write("feed.xml", document("f2", "f1"))
	assert.Equal(t, []string{"f2"}, poll("", "feed.xml"))

	named := func(title string, items ...string) string {
		return strings.Replace(document(items...), "Show", title, 1)
	}
	assert.Equal(t, []string{"s1"}, poll(named("One", "s1"), "-", "-"))
	assert.Equal(t, []string{"s1"}, poll(named("Two", "s1"), "-"), "another feed with the same guids")
	assert.Equal(t, []string{"s2"}, poll(named("One", "s2", "s1"), "-"))
}

func TestNewAsJSON(t *testing.T) {
	d := newDesk(t)
	undated := func(items ...string) string {
		return strings.ReplaceAll(document(items...), "</title><enc", "</title><pubDate>soon</pubDate><enc")
	}
	run(t, "", "-new", d.state, d.write("feed.xml", undated("e1", "e2")))
	_, stdout, _ := run(t, "", "-new", d.state, d.write("feed.xml", strings.Replace(undated("e1", "e2", "e3"), "<title>e2", "<title>Edited e2", 1)))
	var feed anyfeed.Feed
	require.NoError(t, json.Unmarshal([]byte(stdout), &feed))
	require.Len(t, feed.Items, 1)
	require.Len(t, feed.Warnings, 1)
	assert.Equal(t, []any{"Show", "e3", 1, 0}, []any{feed.Title, feed.Items[0].Title, feed.Warnings[0].Item, len(feed.Digests)})
}

func TestAPreviewHidesNothing(t *testing.T) {
	s, d := newSite(t), newDesk(t)
	d.subscribe(s.set("/a", show("a2", "a1")))
	assert.Equal(t, []string{"a2"}, d.poll("-n", "1"))
	assert.Equal(t, []string{"a1"}, d.poll("-now"))
}

// fullDisk takes one write.
type fullDisk struct{ strings.Builder }

func (f *fullDisk) Write(p []byte) (int, error) {
	if f.Len() > 0 {
		return 0, errors.New("no space left")
	}
	return f.Builder.Write(p)
}

func TestOnlyWhatWasWrittenOutIsRecorded(t *testing.T) {
	s, d := newSite(t), newDesk(t)
	d.subscribe(s.set("/a", show("a1")), s.set("/b", show("b1")), s.set("/c", show("c1")))
	var out fullDisk
	c := command{stdout: bufio.NewWriter(&out), stderr: io.Discard}
	assert.Equal(t, 1, c.run(t.Context(), d.args()))
	require.Len(t, titles(out.String()), 1)
	assert.ElementsMatch(t, []string{"a1", "b1", "c1"}, append(d.poll(), titles(out.String())...))
}

func TestNothingIsPrintedIfTheStateCannotBeSaved(t *testing.T) {
	s, d := newSite(t), newDesk(t)
	d.subscribe(s.set("/a", show("a1")))
	require.NoError(t, os.MkdirAll(d.state+".anyfeed-tmp/in-the-way", 0o700))
	status, stdout, stderr := run(t, "", d.args()...)
	assert.Equal(t, []any{1, "", 1}, []any{status, stdout, strings.Count(stderr, "the state cannot be saved")})
}

func TestADamagedStateIsLeftAlone(t *testing.T) {
	s, d := newSite(t), newDesk(t)
	d.subscribe(s.set("/a", show("a1")) + "?s3cret")
	d.poll()
	good := d.read("state.json")
	damaged := []string{
		"", "\n", "null", "{}", "[]", "\x00\x00", document("e1"), good + good,
		`{"https://e.example/?s3cret":{"State":{"url":"https://e.example/"},"Seen":{}}}`,
		strings.Replace(good, `"anyfeedState":1`, `"anyfeedState":2`, 1),
		strings.Replace(good, `"history"`, `"histnry"`, 1),
		strings.Replace(good, "track1:", "track1:A", 1),
		regexp.MustCompile(`"track1:.*"`).ReplaceAllString(good, "null"),
	}
	for n := 1; n < len(good)-1; n += 7 {
		damaged = append(damaged, good[:n])
	}
	for _, content := range damaged {
		d.write("state.json", content)
		status, stdout, stderr := run(t, "", d.args("-now")...)
		assert.Equal(t, []any{1, "", content}, []any{status, stdout, d.read("state.json")})
		assert.Contains(t, stderr, "state.json: the state file cannot be used")
		assert.NotContains(t, stderr, "s3cret")
	}
	assert.Equal(t, []string{"list.opml", "state.json"}, d.files())
}

func TestCopiesTakeTurns(t *testing.T) {
	s, d := newSite(t), newDesk(t)
	d.subscribe(s.set("/a", show("a1")), s.set("/b", show("b1")))
	var copies sync.WaitGroup
	outputs := make([]string, 8)
	for i := range outputs {
		copies.Go(func() {
			status, stdout, stderr := run(t, "", d.args("-now")...)
			assert.Zero(t, status, stderr)
			outputs[i] = stdout
		})
	}
	copies.Wait()
	assert.Equal(t, []string{"a1", "b1"}, titles(strings.Join(outputs, "")))
	assert.Equal(t, []string{"list.opml", "state.json"}, d.files())

	unlock, err := lock(t.Context(), d.state+".lock")
	require.NoError(t, err)
	defer unlock()
	ctx, cancel := context.WithTimeout(t.Context(), 50*time.Millisecond)
	defer cancel()
	_, err = openStateFile(ctx, d.state, nil)
	assert.ErrorContains(t, err, "another run is using")
}

// The sample is as the first release with -new wrote it, but for a rest that does not end. Never change it: add another.
func TestStoredState(t *testing.T) {
	stored, err := os.ReadFile(filepath.Join("testdata", "state-1.json"))
	require.NoError(t, err)
	d := newDesk(t)
	d.write("state.json", string(stored))
	d.subscribe("http://show.example/old", "http://resting.example/feed")
	internet.set("/new", show("e3", "e2", "e1"))
	internet.set("/feed", show("r1"))
	assert.Equal(t, []string{"e3"}, d.poll("-now"))
	_, stdout, _ := run(t, document("s2", "s1"), "-list", "-new", d.state, "-")
	assert.Equal(t, []string{"s2"}, titles(stdout))
}
