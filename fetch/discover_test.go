package fetch_test

import (
	"fmt"
	"net/http"
	"strings"
	"testing"
	"testing/synctest"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/anyfeed-go/anyfeed"
	"github.com/anyfeed-go/anyfeed/fetch"
)

func TestDiscover(t *testing.T) {
	s := newSite(t)
	page := s.set("/old", redirect(302, "/blog/"))
	s.set("/blog/", reply(200, "<html><head>"+strings.Repeat("<meta>", 5000)+`
		<LINK REL="Alternate home" TYPE="application/rss+xml; charset=utf-8" title="Caf`+"\xe9\x1b"+`" href="feed?a=1&amp;copy=2">
		<link rel=alternate type=application/rss+xml href="feed?a=1&copy=2">
		<link rel=alternate type=application/json href=/wp-json/>
		<link rel=alternate type=application/atom+xml href="javascript:x">
		<link rel=alternate hreflang=de href=/de>
		<!-- <link rel=alternate type=application/rss+xml href=/old-feed> -->
		<base href=/sub/></head><body><link rel=alternate type=application/feed+json href=/feed.json>`, "Content-Type", "text/html; charset=latin1"))

	links, err := local().Discover(t.Context(), withUser(page))
	require.NoError(t, err)
	require.Len(t, links, 2)
	assert.Equal(t, []string{s.URL + "/sub/feed?a=1&copy=2", "Café", "application/rss+xml", s.URL + "/feed.json"},
		[]string{links[0].URL, links[0].Title, links[0].Type, links[1].URL})

	s.set("/blog/", reply(200, feed(oneItem)))
	links, err = local().Discover(t.Context(), withUser(page))
	require.NoError(t, err)
	require.Len(t, links, 1)
	assert.Equal(t, withUser(page), links[0].URL)

	links, err = local().Discover(t.Context(), s.set("/bare", reply(200, "<html></html>")))
	require.NoError(t, err)
	assert.Empty(t, links)
}

func urls(links []anyfeed.Link) (list []string) {
	for _, link := range links {
		list = append(list, link.URL)
	}
	return list
}

func discover(t *testing.T, client *fetch.Client, address string) []string {
	t.Helper()
	links, err := client.Discover(t.Context(), address)
	require.NoError(t, err)
	return urls(links)
}

func TestDiscoverWithoutAScheme(t *testing.T) {
	secure, transport := newTLSSite(t)
	client := &fetch.Client{AllowPrivate: true, Transport: transport}
	for _, s := range []*site{secure, newSite(t)} {
		s.set("/", reply(200, "<html>", "Link", `</feed>; rel=alternate; type="application/atom+xml"`))
		want := []string{s.set("/feed", reply(200, feed("")))}
		host := s.Listener.Addr().String()
		for _, address := range []string{host, " " + host + "/ ", "//" + host, host + "/feed"} {
			assert.Equal(t, want, discover(t, client, address), address)
		}
		assert.EqualValues(t, 4, s.asked.Load(), "a declared feed is not fetched")
	}
	host := secure.Listener.Addr().String()
	for _, address := range []string{"", "/feed", "mailto:joe@" + host, "user:s3cret@" + host, "two words", "ftp://" + host} {
		_, err := client.Discover(t.Context(), address)
		require.ErrorIs(t, err, fetch.ErrBadURL, address)
	}
}

func TestDiscoverFallsBackOnAnchors(t *testing.T) {
	s, other := newSite(t), newSite(t)
	want := []string{
		s.set("/show.rss", reply(200, feed(oneItem))), s.set("/by-text", reply(200, feed(""))),
		s.set("/by-picture", reply(200, feed(""))), other.set("/feed/", reply(200, feed(""))),
	}
	s.set("/again.xml", redirect(301, "/show.rss"))
	s.set("/sitemap.xml", reply(200, "<urlset/>"))
	s.set("/feed", reply(200, feed("")))
	page := s.set("/", reply(200, `<a href="`+other.URL+`/feed/">A friend</a> <a href="/feedback">Feedback</a> RSS <a href=#rss>RSS</a>
		<a href="show.rss">Subscribe</a> <a href=again.xml></a> <a href=sitemap.xml></a> <a href=missing.xml></a>
		<a href=by-text><b>Our RSS feed</b></a> <a href=by-picture><img alt=Atom></a>`))

	links, err := local().Discover(t.Context(), withUser(page))
	require.NoError(t, err)
	assert.Equal(t, want, urls(links))
	assert.Equal(t, anyfeed.Link{URL: want[0], Rel: "alternate", Type: "application/rss+xml", Title: "Show"}, links[0])
	assert.NotEmpty(t, s.header(t, "/show.rss").Get("Authorization"))
	assert.Empty(t, other.header(t, "/feed/").Get("Authorization"))
	assert.EqualValues(t, 8, s.asked.Load(), "the page, six anchors and a redirect")
}

func TestDiscoverFallsBackOnCustomaryPaths(t *testing.T) {
	s := newSite(t)
	s.set("/blog/feed", reply(200, "<html>Every path gives this page</html>"))
	page := s.set("/blog", reply(200, "<html></html>"))
	assert.Equal(t, []string{s.set("/index.xml", reply(200, feed("")))}, discover(t, local(), page))
	assert.Equal(t, []string{s.set("/blog/atom.xml", reply(200, feed("")))}, discover(t, local(), page))

	s.set("/blog/feed", reply(429, ""))
	s.asked.Store(0)
	_, err := local().Discover(t.Context(), page)
	require.ErrorContains(t, err, "429")
	assert.EqualValues(t, 2, s.asked.Load())
}

func TestDiscoverOutlastsADeadAnchor(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		s := new(site)
		s.set("/dead.rss", func(_ http.ResponseWriter, r *http.Request) { <-r.Context().Done() })
		want := s.set("/feed", reply(200, feed("")))
		assert.Equal(t, []string{want}, discover(t, inMemory(t, s), s.set("/", reply(200, "<a href=dead.rss>"))))
	})
}

func TestDiscoverMakesFewGuesses(t *testing.T) {
	s := newSite(t)
	var page strings.Builder
	for i := range 1000 {
		fmt.Fprintf(&page, "<a href=/%d.xml>RSS</a>", i)
	}
	assert.Empty(t, discover(t, local(), s.set("/", reply(200, page.String()))))
	assert.EqualValues(t, 1+8+7, s.asked.Load())
}

func TestDiscoverInAPageInHand(t *testing.T) {
	s := newSite(t)
	links, err := new(fetch.Client).DiscoverIn(t.Context(), s.URL+"/blog/", strings.NewReader(`<link rel=alternate type=application/rss+xml href=rss>`))
	require.NoError(t, err)
	assert.Equal(t, []string{s.URL + "/blog/rss"}, urls(links))
	assert.Zero(t, s.asked.Load())

	want := s.set("/blog/all.atom", reply(200, feed("")))
	links, err = local().DiscoverIn(t.Context(), s.URL+"/blog/", strings.NewReader(`<a href=all.atom>`))
	require.NoError(t, err)
	assert.Equal(t, []string{want}, urls(links))
	assert.EqualValues(t, 1, s.asked.Load())
}

const png, ico = "\x89PNG\r\n\x1a\n", "\x00\x00\x01\x00"

func TestIcon(t *testing.T) {
	s := newSite(t)
	page := s.set("/", reply(200, `<link rel="shortcut icon" href=small><link rel=apple-touch-icon href=large><link rel=icon href="data:,">
		<link rel=icon sizes="16x16 96X96" href=good><link rel=icon sizes=64x64 href=script>`))
	s.set("/script", reply(200, `<svg xmlns="http://www.w3.org/2000/svg"><script/></svg>`, "Content-Type", "image/png"))
	s.set("/favicon.ico", reply(200, "<html>Not found</html>"))
	icon, err := local().Icon(t.Context(), page)
	require.NoError(t, err)
	assert.Zero(t, icon)

	for _, path := range []string{"/favicon.ico", "/small", "/large", "/good"} { // each is better than the last
		want := fetch.Icon{URL: s.set(path, reply(200, png+path, "Content-Type", "text/html")), Type: "image/png", Data: []byte(png + path)}
		icon, err = local().Icon(t.Context(), page)
		require.NoError(t, err)
		assert.Equal(t, want, icon)
	}
}

func TestIconOfASiteThatFails(t *testing.T) {
	s := newSite(t)
	page := s.set("/", reply(http.StatusForbidden, ""))
	s.set("/favicon.ico", reply(200, ico))
	icon, err := local().Icon(t.Context(), page)
	require.NoError(t, err)
	assert.Equal(t, "image/x-icon", icon.Type)

	s.set("/", reply(200, ""))
	s.set("/favicon.ico", reply(200, ico+strings.Repeat("x", 1<<20)))
	_, err = local().Icon(t.Context(), page)
	require.ErrorIs(t, err, anyfeed.ErrLimit)
	s.set("/favicon.ico", reply(500, ""))
	_, err = local().Icon(t.Context(), page)
	require.ErrorContains(t, err, "500")
}
