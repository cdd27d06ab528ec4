package fetch_test

import (
	"net/http"
	"net/url"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/anyfeed-go/anyfeed/fetch"
)

func TestLoopbackIsRefusedByDefault(t *testing.T) {
	s := newSite(t)
	address := s.set("/feed", reply(200, feed("")))
	_, err := local().Get(t.Context(), address) // leaves a connection in the pool
	require.NoError(t, err)
	s.set("/feed", func(http.ResponseWriter, *http.Request) { t.Error("the server was reached") })

	_, err = fetch.Get(t.Context(), address)
	require.ErrorIs(t, err, fetch.ErrRefusedAddress)
	_, err = new(fetch.Client).Discover(t.Context(), address)
	require.ErrorIs(t, err, fetch.ErrRefusedAddress)
	_, err = (&fetch.Client{Transport: &http.Transport{}}).Get(t.Context(), address)
	require.ErrorIs(t, err, fetch.ErrRefusedAddress)
	_, err = new(fetch.Client).Icon(t.Context(), address)
	require.ErrorIs(t, err, fetch.ErrRefusedAddress)
}

func TestAllow(t *testing.T) {
	s := newSite(t)
	address := s.set("/feed", reply(200, feed("")))
	client := &fetch.Client{Allow: only("127.0.0.1/32"), Proxy: http.ProxyURL(nil)}
	byName := strings.Replace(address, "127.0.0.1", "local.example", 1)
	for _, url := range []string{address, byName} {
		mustPoll(t, client, fetch.State{URL: url}) // leaves a connection in the pool
	}

	client.Allow[0] = only("127.0.0.2/32")[0]
	for _, url := range []string{address, byName} {
		_, err := client.Get(t.Context(), url)
		require.ErrorIs(t, err, fetch.ErrRefusedAddress)
		require.ErrorContains(t, err, "Client.Allow")
	}
	assert.EqualValues(t, 2, s.asked.Load())
}

func TestSecretsStayWithTheirOrigin(t *testing.T) {
	own, other := newSite(t), newSite(t)
	start := own.set("/start", redirect(301, own.URL+"/moved"))
	own.set("/moved", redirect(302, other.URL+"/away"))
	other.set("/away", redirect(302, own.URL+"/back"))
	own.set("/back", reply(200, feed(oneItem)))
	client := local()
	client.Header = func(u *url.URL) http.Header {
		if u.Path != "/start" {
			return nil
		}
		return http.Header{"x-key": {"key"}, "User-Agent": {"mine"}}
	}

	result, err := client.Poll(t.Context(), fetch.State{URL: withUser(start) + "?token=s3cret"})
	require.NoError(t, err)
	assert.Equal(t, withUser(own.URL)+"/moved", result.State.URL)
	assert.Equal(t, own.URL+"/one.mp3", result.Feed.Items[0].Enclosures[0].URL)
	for _, path := range []string{"/start", "/moved", "/back"} {
		assert.Equal(t, "Basic dXNlcjpzM2NyZXQ=", own.header(t, path).Get("Authorization"), path)
		assert.Equal(t, path == "/start", own.header(t, path).Get("X-Key") == "key", path)
		assert.Equal(t, path == "/start", own.header(t, path).Get("User-Agent") == "mine", path)
	}
	for _, name := range []string{"Authorization", "X-Key", "Referer"} {
		assert.Empty(t, other.header(t, "/away").Get(name), name)
	}

	own.set("/start", redirect(301, other.set("/new", reply(200, feed("")))))
	result, err = client.Poll(t.Context(), fetch.State{URL: withUser(start)})
	require.NoError(t, err)
	assert.Equal(t, other.URL+"/new", result.State.URL)
}

func TestPages(t *testing.T) {
	own, other := newSite(t), newSite(t)
	link := func(rel, href string) string { return `<atom:link rel="` + rel + `" href="` + href + `"/>` }
	first := own.set("/1", reply(200, feed(link("next", other.URL+"/2"))))
	other.set("/2", reply(200, feed(link("prev-archive", own.URL+"/3"))))
	own.set("/3", reply(200, `{"version":"https://jsonfeed.org/version/1","next_url":"again","items":[]}`))
	own.set("/again", redirect(302, "/1"))
	walk := func(client *fetch.Client) (pages int, last error) {
		for page, err := range client.Pages(t.Context(), withUser(first)) {
			if last = err; page != nil {
				pages++
			}
		}
		return pages, last
	}

	pages, err := walk(local())
	require.NoError(t, err)
	assert.Equal(t, 3, pages)
	assert.Empty(t, other.header(t, "/2").Get("Authorization"))
	assert.NotEmpty(t, own.header(t, "/3").Get("Authorization"))

	pages, err = walk(&fetch.Client{AllowPrivate: true, MaxPages: 2})
	require.ErrorContains(t, err, "Client.MaxPages")
	assert.Equal(t, 2, pages)
}
