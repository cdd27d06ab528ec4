package main

import (
	"bufio"
	"fmt"
	"io"
	"net/http"
	"os"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/require"
)

// podcast has so many episodes, of about 1 KB each.
func podcast(episodes int) string {
	var items strings.Builder
	notes := strings.Repeat("<p>What we talked about, with <a href='https://e.example/'>a link</a>.</p>", 10)
	for n := episodes; n > 0; n-- {
		fmt.Fprintf(&items, `<item><guid>3f2b8c1e-77aa-4c1d-9e0f-%012[1]d</guid><title>Episode %[1]d</title><pubDate>%s</pubDate>
			<description><![CDATA[%s]]></description><enclosure url="https://cdn.example/%[1]d.mp3" length="%[1]d000"/></item>`,
			n, time.Unix(15e8+int64(n)*3600, 0).UTC().Format(time.RFC1123Z), notes)
	}
	return "<rss><channel><title>Show</title>" + items.String() + "</channel></rss>"
}

func runQuietly(b *testing.B, args ...string) {
	c := command{stdout: bufio.NewWriterSize(io.Discard, 64<<10), stderr: os.Stderr}
	require.Zero(b, c.run(b.Context(), args))
}

func BenchmarkOutput(b *testing.B) {
	for _, episodes := range []int{10, 3000, 30000} {
		document := podcast(episodes)
		path := newDesk(b).write("feed.xml", document)
		for _, flag := range []string{"-n=0", "-list", "-to=rss", "-to=atom", "-to=json"} {
			b.Run(fmt.Sprint(episodes, "/", flag), func(b *testing.B) {
				b.SetBytes(int64(len(document)))
				for b.Loop() {
					runQuietly(b, flag, path)
				}
			})
		}
	}
}

// BenchmarkNew polls feeds of 50 episodes. The servers' time is included.
func BenchmarkNew(b *testing.B) {
	for _, feeds := range []int{1000, 10000} {
		d, versions := newDesk(b), [][]byte{[]byte(podcast(50)), []byte(podcast(51))}
		serve := func(sites []*site, version int) (urls []string) {
			for n := range feeds {
				urls = append(urls, sites[n%len(sites)].set("/"+strconv.Itoa(n), func(w http.ResponseWriter, r *http.Request) {
					etag := strconv.Quote(strconv.Itoa(version))
					if w.Header().Set("ETag", etag); r.Header.Get("If-None-Match") == etag {
						w.WriteHeader(http.StatusNotModified)
						return
					}
					_, _ = w.Write(versions[version])
				}))
			}
			return urls
		}
		sites := []*site{newSite(b), newSite(b), newSite(b), newSite(b)}
		d.subscribe(serve(sites, 0)...)
		runQuietly(b, d.args()...)
		stored := d.read("state.json")
		measure := func(name string, prepare func(), flags ...string) {
			b.Run(fmt.Sprint(feeds, "/", name), func(b *testing.B) {
				for b.Loop() {
					b.StopTimer()
					prepare()
					b.StartTimer()
					runQuietly(b, d.args(flags...)...)
				}
				b.ReportMetric(float64(len(stored))/1e6, "state-MB")
			})
		}
		restore := func() { d.write("state.json", stored) }
		measure("first", func() { require.NoError(b, os.Remove(d.state)) })
		measure("none-due", restore)
		measure("all-304", restore, "-now")
		serve(sites, 1)
		measure("one-new-each", restore, "-now")
	}
}
