package bench_test

import (
	"bytes"
	"encoding/json"
	"fmt"
	"testing"
	"time"

	"github.com/anyfeed-go/anyfeed"
	"github.com/anyfeed-go/anyfeed/internal/corpus/corpustest"
	"github.com/anyfeed-go/anyfeed/track"
)

// A trackedFeed is a recorded feed with the histories that it might meet.
type trackedFeed struct {
	data           []byte
	feed           *anyfeed.Feed
	current, stale track.History // the second lacks the first item
	stored         []byte
}

// BenchmarkTrack takes each recorded feed in turn, and has the parse for comparison.
func BenchmarkTrack(b *testing.B) {
	var all, small []*trackedFeed
	for _, data := range corpustest.All(b, "..") {
		feed, err := anyfeed.Parse(bytes.NewReader(data))
		if err != nil || len(feed.Items) == 0 {
			continue
		}
		f := &trackedFeed{data: data, feed: feed}
		f.current.Update(feed)
		f.stale.Update(&anyfeed.Feed{Items: feed.Items[1:]})
		if f.stored, err = json.Marshal(f.current); err != nil {
			b.Fatal(err)
		}
		if all = append(all, f); len(data) < 16<<10 {
			small = append(small, f)
		}
	}
	update := func(h track.History, feed *anyfeed.Feed) error { h.Update(feed); return nil } // on a copy
	for _, job := range []struct {
		name string
		run  func(*trackedFeed) error
	}{
		{"parse", func(f *trackedFeed) error { _, err := anyfeed.Parse(bytes.NewReader(f.data)); return err }},
		{"unchanged", func(f *trackedFeed) error { return update(f.current, f.feed) }},
		{"one-new", func(f *trackedFeed) error { return update(f.stale, f.feed) }},
		{"first", func(f *trackedFeed) error { return update(track.History{}, f.feed) }},
		{"marshal", func(f *trackedFeed) error { _, err := json.Marshal(f.current); return err }},
		{"unmarshal", func(f *trackedFeed) error { return json.Unmarshal(f.stored, new(track.History)) }},
	} {
		for i, feeds := range [][]*trackedFeed{all, small} {
			b.Run(job.name+"/"+[]string{"all", "small"}[i], func(b *testing.B) {
				items := 0
				for b.Loop() {
					for _, f := range feeds {
						if err := job.run(f); err != nil {
							b.Fatal(err)
						}
						items += len(f.feed.Items)
					}
				}
				b.ReportMetric(float64(b.Elapsed())/float64(items), "ns/item")
			})
		}
	}
}

// BenchmarkTrackWorst gives Update polls in which every item has changed. The time for an item should not grow with their number.
func BenchmarkTrackWorst(b *testing.B) {
	for _, c := range []struct {
		name string
		item func(poll, i int) anyfeed.Item
	}{
		{"copies", func(poll, _ int) anyfeed.Item {
			return anyfeed.Item{ID: "id", Title: "News", Link: "https://a.example/", Summary: anyfeed.HTML(fmt.Sprint(poll))}
		}},
		{"one-title", func(poll, i int) anyfeed.Item {
			return anyfeed.Item{ID: fmt.Sprint(poll, i), Title: "News", Published: time.Unix(int64(1e9+i*3600+poll), 0)}
		}},
		{"moved", func(poll, i int) anyfeed.Item {
			link := fmt.Sprintf("https://host%d.example/%d-%d", poll, poll, i)
			return anyfeed.Item{ID: link, Link: link, Title: fmt.Sprint("Part ", i), Published: time.Unix(int64(1e9+i*3600+poll*3600), 0)}
		}},
	} {
		for _, size := range []int{10_000, 100_000} {
			b.Run(fmt.Sprint(c.name, "/", size), func(b *testing.B) {
				var polls [2]anyfeed.Feed
				for poll := range polls {
					for i := range size {
						polls[poll].Items = append(polls[poll].Items, new(c.item(poll, i)))
					}
				}
				var before track.History
				before.Update(&polls[0])
				for b.Loop() {
					h := before
					h.Update(&polls[1])
				}
				b.ReportMetric(float64(b.Elapsed())/float64(b.N*size), "ns/item")
			})
		}
	}
}
