package main

import (
	"context"
	"errors"
	"fmt"
	"html"
	"log"
	"net"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"sync"
	"testing"

	"github.com/stretchr/testify/require"
)

// internet is the environment's proxy, and so answers for every host but loopback.
var internet = &site{}

// asCommand is set for a copy of the test program that is to be the command.
const asCommand = "ANYFEED_TEST_AS_COMMAND"

// TestMain keeps the tests on this machine.
func TestMain(m *testing.M) {
	if os.Getenv(asCommand) != "" {
		main()
	}
	net.DefaultResolver = &net.Resolver{PreferGo: true, Dial: func(context.Context, string, string) (net.Conn, error) {
		return nil, errors.New("the tests have no DNS")
	}}
	internet.Server = httptest.NewServer(internet)
	defer internet.Close()
	for name, value := range map[string]string{"HTTP_PROXY": internet.URL, "HTTPS_PROXY": internet.URL, "NO_PROXY": ""} {
		if os.Setenv(name, value) != nil || os.Setenv(strings.ToLower(name), value) != nil {
			log.Panic("cannot set ", name)
		}
	}
	m.Run()
}

// site is a server whose pages can be changed.
type site struct {
	*httptest.Server
	mutex sync.Mutex
	pages map[string]http.HandlerFunc
	asked int
}

func newSite(t testing.TB) *site {
	s := &site{}
	s.Server = httptest.NewServer(s)
	t.Cleanup(s.Close)
	return s
}

func (s *site) set(path string, page http.HandlerFunc) (url string) {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	if s.pages == nil {
		s.pages = map[string]http.HandlerFunc{}
	}
	s.pages[path] = page
	return s.URL + path
}

func (s *site) requests() int {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	return s.asked
}

func (s *site) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	s.mutex.Lock()
	page := s.pages[r.URL.Path]
	s.asked++
	s.mutex.Unlock()
	if page == nil {
		page = http.NotFound
	}
	page(w, r)
}

func document(titles ...string) string {
	var items strings.Builder
	for _, title := range titles {
		fmt.Fprintf(&items, `<item><guid>%[1]s</guid><title>%[1]s</title><enclosure url="https://cdn.example/%[1]s.mp3"/></item>`, title)
	}
	return "<rss><channel><title>Show</title>" + items.String() + "</channel></rss>"
}

func text(body string) http.HandlerFunc {
	return func(w http.ResponseWriter, _ *http.Request) { fmt.Fprint(w, body) }
}

func show(titles ...string) http.HandlerFunc { return text(document(titles...)) }

var playURL = regexp.MustCompile(`https://cdn.example/(\w+).mp3\n`)

// titles returns those in the output of -list, sorted.
func titles(table string) (titles []string) {
	for _, match := range playURL.FindAllStringSubmatch(table, -1) {
		titles = append(titles, match[1])
	}
	slices.Sort(titles)
	return titles
}

// desk is a user's folder, with a list and a state file.
type desk struct {
	t                testing.TB
	dir, list, state string
}

func newDesk(t testing.TB) *desk {
	dir := t.TempDir()
	return &desk{t, dir, filepath.Join(dir, "list.opml"), filepath.Join(dir, "state.json")}
}

func (d *desk) write(name, content string) (path string) {
	path = filepath.Join(d.dir, name)
	require.NoError(d.t, os.WriteFile(path, []byte(content), 0o644))
	return path
}

func (d *desk) read(name string) string {
	data, err := os.ReadFile(filepath.Join(d.dir, name))
	require.NoError(d.t, err)
	return string(data)
}

func (d *desk) files() (names []string) {
	entries, err := os.ReadDir(d.dir)
	require.NoError(d.t, err)
	for _, entry := range entries {
		names = append(names, entry.Name())
	}
	return names
}

func (d *desk) subscribe(urls ...string) {
	var outlines strings.Builder
	for _, url := range urls {
		fmt.Fprintf(&outlines, `<outline text="A show" xmlUrl="%s"/>`, html.EscapeString(url))
	}
	d.write("list.opml", "<opml><body>"+outlines.String()+"</body></opml>")
}

func (d *desk) args(more ...string) []string {
	return append([]string{"-list", "-new", d.state, "-opml", d.list}, more...)
}

// poll runs the poller, which must succeed, and returns the titles that it printed.
func (d *desk) poll(more ...string) []string {
	d.t.Helper()
	status, stdout, stderr := run(d.t, "", d.args(more...)...)
	require.Zero(d.t, status, stderr)
	return titles(stdout)
}
