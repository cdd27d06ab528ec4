package bench_test

import (
	"bytes"
	"flag"
	"fmt"
	"io"
	"net/http"
	"slices"
	"strconv"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"github.com/anyfeed-go/anyfeed"
	"github.com/anyfeed-go/anyfeed/fetch"
	"github.com/anyfeed-go/anyfeed/internal/corpus/corpustest"
)

var days = flag.Int("days", 90, "how many days before each feed's last item TestSchedule starts")

// publisher serves a recorded feed's dates as they came, by synctest's clock.
type publisher struct {
	dates      []time.Time   // the oldest first
	interval   time.Duration // that the feed asks for
	validators bool
}

func (p *publisher) published() int {
	n, _ := slices.BinarySearchFunc(p.dates, time.Now(), time.Time.Compare)
	return n
}

func (p *publisher) RoundTrip(r *http.Request) (*http.Response, error) {
	const listed = 30
	n := p.published()
	response := &http.Response{StatusCode: http.StatusNotModified, Header: http.Header{}, Body: http.NoBody}
	if r.Header.Get("If-None-Match") == strconv.Itoa(n) {
		return response, nil
	}
	if p.validators {
		response.Header.Set("ETag", strconv.Itoa(n))
	}
	body := bytes.NewBufferString(fmt.Sprintf("<rss><channel><ttl>%.0f</ttl>", p.interval.Minutes()))
	for i := n - 1; i >= max(n-listed, 0); i-- {
		fmt.Fprintf(body, "<item><guid>%d</guid><pubDate>%s</pubDate></item>", i, p.dates[i].Format(time.RFC1123Z))
	}
	body.WriteString("</channel></rss>")
	response.StatusCode, response.Body = http.StatusOK, io.NopCloser(body)
	return response, nil
}

// tally is what a replay cost, and how late it saw the items.
type tally struct {
	requests, fixedRequests int
	delays, feedMedians     []time.Duration
}

// replay subscribes a while before the feed's last item, and polls whenever the feed is due until it has seen that item.
func (p *publisher) replay(t *testing.T, span time.Duration, sum *tally) {
	const oddMoment = 7 * time.Minute
	last := p.dates[len(p.dates)-1]
	start := last.Add(-min(span, last.Sub(p.dates[0]))).Add(oddMoment)
	time.Sleep(time.Until(start))

	client, state := fetch.Client{AllowPrivate: true, Transport: p}, fetch.State{URL: "http://127.0.0.1/"}
	var delays []time.Duration
	for seen := p.published(); seen < len(p.dates); {
		time.Sleep(time.Until(state.NextPoll))
		result, err := client.Poll(t.Context(), state)
		if err != nil {
			t.Fatal(err)
		}
		state = result.State
		sum.requests++
		for ; result.Feed != nil && seen < p.published(); seen++ {
			delays = append(delays, time.Since(p.dates[seen]))
		}
	}
	if delays != nil {
		sum.fixedRequests += 1 + int(last.Sub(start)/min(max(p.interval, 15*time.Minute), 24*time.Hour))
		sum.delays, sum.feedMedians = append(sum.delays, delays...), append(sum.feedMedians, percentile(delays, 50))
	}
}

func percentile(delays []time.Duration, percent int) time.Duration {
	slices.Sort(delays)
	return delays[len(delays)*percent/100]
}

func newPublisher(data []byte) *publisher {
	feed, err := anyfeed.Parse(bytes.NewReader(data))
	if err != nil {
		return nil
	}
	p := &publisher{interval: feed.Syndication.Interval()}
	if feed.RSS != nil {
		p.interval = max(p.interval, time.Duration(feed.RSS.TTL))
	}
	for _, item := range feed.Items {
		if item.Published.Year() > 2000 && item.Published.Year() < 2027 { // synctest's clock starts in 2000
			p.dates = append(p.dates, item.Published)
		}
	}
	if slices.SortFunc(p.dates, time.Time.Compare); len(p.dates) < 2 {
		return nil
	}
	return p
}

// TestSchedule replays the recorded feeds' dates through Poll on a simulated clock, and prints a table under -v.
// The fixed schedule beside it asks every 15 minutes, or as seldom as the feed's ttl or syndication interval says.
func TestSchedule(t *testing.T) {
	groups := map[string][]*publisher{}
	for name, data := range corpustest.All(t, "..") {
		if p := newPublisher(data); p != nil && strings.HasPrefix(name, "podcast/") {
			groups["Podcasts"] = append(groups["Podcasts"], p)
		} else if p != nil {
			groups["Others"] = append(groups["Others"], p)
		}
	}
	fmt.Println("| Feeds | Validators | Items | Requests | Of a fixed schedule's | Median delay | 90th percentile | The median feed's median |")
	fmt.Println("| --- | --- | --: | --: | --: | --: | --: | --: |")
	for _, group := range []string{"Podcasts", "Others"} {
		for _, validators := range []string{"yes", "no"} {
			var sum tally
			for _, p := range groups[group] {
				p.validators = validators == "yes"
				synctest.Test(t, func(t *testing.T) { p.replay(t, time.Duration(*days)*24*time.Hour, &sum) })
			}
			share, median := float64(sum.requests)/float64(sum.fixedRequests), percentile(sum.delays, 50)
			fmt.Printf("| %s, %d | %s | %d | %d | %.1f%% | %.0f min | %.0f min | %.0f min |\n", group, len(sum.feedMedians), validators,
				len(sum.delays), sum.requests, 100*share, median.Minutes(), percentile(sum.delays, 90).Minutes(), percentile(sum.feedMedians, 50).Minutes())
			if share > 0.1 || median >= time.Hour {
				t.Errorf("%s: the schedule should make at most a tenth of the requests, with a median delay under an hour", group)
			}
		}
	}
}
