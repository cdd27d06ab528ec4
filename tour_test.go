package anyfeed_test

import (
	"context"
	"fmt"
	"log"
	"net/http"
	"net/http/httptest"
	"strings"

	"github.com/anyfeed-go/anyfeed/fetch"
	"github.com/anyfeed-go/anyfeed/opml"
	"github.com/anyfeed-go/anyfeed/safehtml"
	"github.com/anyfeed-go/anyfeed/track"
)

// The packages in a row: from a list of feeds to what is new in each, ready for a page.
func Example() {
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) {
		fmt.Fprint(w, `<rss><channel><item><description>Rye &amp; &lt;b onclick="x()">spelt&lt;/b></description></item></channel></rss>`)
	}))
	defer server.Close()
	list, err := opml.Parse(strings.NewReader(`<opml><body><outline text="Night Shift" xmlUrl="` + server.URL + `"/></body></opml>`))
	if err != nil {
		log.Print(err)
		return
	}
	ctx, client := context.Background(), &fetch.Client{AllowPrivate: true}
	state, history := fetch.State{URL: list.Subscriptions()[0].URL}, track.History{}

	for range 2 {
		result, err := client.Poll(ctx, state, history.SkipUnchanged())
		state = result.State // store it with the history: both are JSON
		if err != nil || result.NotModified {
			continue
		}
		for _, change := range history.Update(result.Feed) {
			if change.Kind == track.New {
				fmt.Println(change.Item.DisplayTitle(), safehtml.Notes(change.Item))
			}
		}
	}
	// Output: Rye & spelt Rye &amp; <b>spelt</b>
}
