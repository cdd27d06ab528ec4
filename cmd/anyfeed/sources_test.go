package main

import (
	"net/http"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
)

func TestOPML(t *testing.T) {
	s := newSite(t)
	a, b := s.set("/a", show("a1")), s.set("/b", show("b1"))
	list := `<opml><body><outline text="Q&A" xmlUrl="` + b + `"/><outline xmlUrl="` + a + `"/><outline xmlUrl="` + b + `"/>`

	status, stdout, stderr := run(t, list+"</body></opml>", "-list", "-opml", "-")
	assert.Equal(t, []any{0, ""}, []any{status, stderr})
	assert.Regexp(t, `^[^#]*#[^#]*b1.mp3\n#[^#]*a1.mp3\n$`, stdout)

	status, stdout, stderr = run(t, list+`<outline text="Local" xmlUrl="`+samples+`twit.xml"/><outl`, "-list", "-opml", "-")
	assert.Equal(t, []any{1, 2}, []any{status, strings.Count(stdout, "PLAY URL")}, "a list cannot name a file")
	assert.Regexp(t, `"Local" is no subscription.*\n.*the list is cut off`, stderr)

	status, _, stderr = run(t, document("e1"), "-opml", "-")
	assert.Equal(t, 1, status)
	assert.Contains(t, stderr, "standard input: not an OPML list")
}

func TestAListReachesLoopbackOnlyInPlainSight(t *testing.T) {
	own := newSite(t)
	internet.set("/lure", http.RedirectHandler(own.set("/a", show("a1")), http.StatusFound).ServeHTTP)
	internet.set("/intranet", show("i1"))
	hidden := []string{"http://stranger.example/lure", "http://wiki/intranet"}
	d := newDesk(t)
	d.subscribe(append(hidden, newSite(t).set("/b", show("b1")))...)
	for _, args := range [][]string{d.args(), {"-list", "-opml", d.list}} {
		status, stdout, stderr := run(t, "", args...)
		assert.Equal(t, []any{1, []string{"b1"}, 2}, []any{status, titles(stdout), strings.Count(stderr, "-private allows it")}, stderr)
	}
	assert.Zero(t, own.requests())

	assert.Equal(t, []string{"a1", "i1"}, d.poll("-now", "-private"))
	_, stdout, _ := run(t, "", append(hidden, "-list")...)
	assert.Equal(t, []string{"a1", "i1"}, titles(stdout), "the user typed them")
}
