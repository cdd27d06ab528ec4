package opml_test

import (
	"html"
	"io"
	"net/http"
	"net/http/httptest"
	"net/netip"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/anyfeed-go/anyfeed"
	"github.com/anyfeed-go/anyfeed/fetch"
	"github.com/anyfeed-go/anyfeed/opml"
)

func TestNamesAndFolders(t *testing.T) {
	const url, end = ` xmlUrl="https://e.example/"/>`, "</outline>"
	for outlines, want := range map[string][]string{
		`<outline text="About it" title="Name"` + url:                            {"Name"},
		`<outline text="Name" title=" "` + url:                                   {"Name"},
		`<outline` + url:                                                         {""},
		`<outline text="&amp;quot;A&amp;quot; &amp;amp; B"` + url:                {`"A" & B`},
		`<outline text="&lt;b>A&lt;/b>&#10; Vec&lt;T>"` + url:                    {"A Vec<T>"},
		`<outline text="R&amp;D&#160;R&amp;regular"` + url:                       {"R&D\u00a0R&regular"},
		`<outline type="rss" title="F"><outline text="1"` + url + end:            {"F/1"},
		`<outline><outline text="1"` + url + end:                                 {"1"},
		`<outline text="1" category="news, tech"` + url:                          {"news/1"},
		`<outline text="1" category="tag,/,/A/B,/C"` + url:                       {"A/B/1"},
		`<outline text="F"><outline text="1" category="tag"` + url + end:         {"F/1"},
		`<outline text="feeds"><outline text="1"` + url + end:                    {"1"},
		`<outline text="Feeds"><outline text="1"` + url + end:                    {"Feeds/1"},
		`<outline text="playlists"/><outline text="feeds"><outline` + url:        {""},
		`<outline text="feeds"><outline text="1"` + url + end + "<outline" + url: {"feeds/1", ""},
	} {
		list := parse(t, inBody(outlines))
		assert.Equal(t, want, paths(list), outlines)
		requireRoundTrip(t, list)
	}
}

func TestAddresses(t *testing.T) {
	for written, want := range map[string]string{
		" HTTP://e.example/a b ":                "HTTP://e.example/a b",
		"https://e.example/?a=1&lang=en&copy=2": "https://e.example/?a=1&lang=en&copy=2",
		"https://e.example/?a=1&amp;amp;b=2":    "https://e.example/?a=1&b=2",
		"https://e.example/long\n    /path":     "https://e.example/long/path",
		"https://jo:pw@[2001:db8::1]:8/a|b":     "https://jo:pw@[2001:db8::1]:8/a|b",
		"itpc://e.example/a":                    "itpc://e.example/a",
		"feed:https://e.example/a":              "feed:https://e.example/a",
		"e.example/rss":                         "https://e.example/rss",
		"www.e.example":                         "https://www.e.example",
		"//e.example/rss":                       "https://e.example/rss",
	} {
		list := parse(t, inBody(`<outline xmlUrl="`+written+`"/>`))
		if assert.Len(t, list.Subscriptions(), 1, written) {
			assert.Equal(t, want, list.Subscriptions()[0].URL)
		}
		assert.NotContains(t, codes(list), anyfeed.WarnValue)
	}
}

func TestAddressesThatAreNoSubscription(t *testing.T) {
	for code, addresses := range map[anyfeed.WarningCode][]string{
		anyfeed.WarnUnsafeURL: {"exec:curl https://e.example/", "EXEC:a", " |~/a.py", "filter:a.pl:https://e.example/"},
		anyfeed.WarnValue: {
			"vfolder", "smartfeed:/newitems", `query:Unread:unread = "yes"`, "file:///home/jo/a.xml", "/home/jo/a.xml", "feed.xml", "./a.sh",
			"javascript:alert(1)", "http://", "feed://", "https://a b/", "feed:exec:a", "newsletter:123", "a.sh/b | c", "feed/https://e.example/",
		},
	} {
		for _, address := range addresses {
			list := parse(t, inBody("\n"+`<outline text="Mine" xmlUrl="`+html.EscapeString(address)+`"/>`))
			assert.Empty(t, list.Subscriptions(), address)
			require.Equal(t, []anyfeed.WarningCode{code}, codes(list), address)
			assert.Contains(t, list.Warnings[0].String(), `line 2: the outline "Mine" is no subscription`)
			requireRoundTrip(t, list)
		}
	}
}

func TestSiteIsAWebURL(t *testing.T) {
	for site, want := range map[string]string{"https://e.example/": "https://e.example/", "www.e.example": "https://www.e.example", "javascript:alert(1)": "", "null": ""} {
		assert.Equal(t, want, parse(t, inBody(`<outline xmlUrl="https://e.example/" htmlUrl="`+site+`"/>`)).Subscriptions()[0].Site)
	}
}

func TestFeedsInTheAttributeURL(t *testing.T) {
	link := func(name string) string {
		return `<outline type="link" text="` + name + `" url="https://e.example/` + name + `"/>`
	}
	for outlines, want := range map[string][]string{
		`<outline type="rss" text="1" url="https://e.example/"/>`:     {"1"},
		link("rss") + link("a.xml") + link("show") + link("a.opml"):   {"rss", "a.xml", "show"},
		link("rss") + link("about"):                                   nil,
		link("rss") + feeds.Replace("[1]"):                            {"1"},
		`<outline type="include" url="https://e.example/feeds.xml"/>`: nil,
	} {
		list := parse(t, inBody(outlines))
		assert.Equal(t, want, paths(list), outlines)
		requireRoundTrip(t, list)
	}
}

func TestFetchTakesEverySubscription(t *testing.T) {
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) {
		_, _ = io.WriteString(w, "<rss><channel><title>Served</title></channel></rss>")
	}))
	defer server.Close()
	list := new(opml.List)
	starts := []string{"http://", "HTTP://", "feed://", "feed:http://", "itpc://", "itms://", "pcast://", "podcast://", "rss://"}
	for _, start := range starts {
		list.Add(opml.Subscription{URL: start + strings.TrimPrefix(server.URL, "http://") + "/a b%"})
	}
	subscriptions := parse(t, write(t, list)).Subscriptions()
	require.Len(t, subscriptions, len(starts))
	client := &fetch.Client{Allow: []netip.Prefix{netip.MustParsePrefix("127.0.0.0/8"), netip.MustParsePrefix("::1/128")}}
	for _, s := range subscriptions {
		result, err := client.Poll(t.Context(), fetch.State{URL: s.URL})
		require.NoError(t, err, s.URL)
		assert.Equal(t, "Served", result.Feed.Title)
	}
}

func TestAdd(t *testing.T) {
	const url = "https://e.example/"
	list := new(opml.List)
	list.Add(opml.Subscription{URL: url, Title: "1", Folders: []string{"feeds"}})
	assert.Equal(t, []string{"feeds/1"}, paths(parse(t, write(t, list))))
	list.Add(opml.Subscription{URL: url, Title: "2", Folders: []string{"A &amp; B", "C"}}, opml.Subscription{URL: url, Title: "3"})
	list.Add(opml.Subscription{URL: url, Title: "<b>4</b> &lt;", Folders: []string{"A &amp; B"}})
	assert.Equal(t, []string{"feeds/1", "A &amp; B/C/2", "A &amp; B/<b>4</b> &lt;", "3"}, paths(parse(t, write(t, list))))
	assert.Len(t, list.Outlines, 3)

	wrapped := parse(t, feeds.Replace(inBody(`<outline text="feeds">[1]</outline>`)))
	wrapped.Add(parse(t, withEverything).Subscriptions()...)
	assert.Equal(t, []string{"1", "Folder/Name"}, paths(wrapped))
	assert.Equal(t, "a.png", wrapped.Subscriptions()[1].Outline.Attr("", "imageURL"))
}
