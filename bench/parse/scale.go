package main

import (
	"fmt"
	"io"
	"runtime"
	"slices"
	"strings"
	"sync"
	"time"

	"github.com/anyfeed-go/anyfeed"
)

// printScaling compares two goroutines on two cores with one on one. Each goroutine parses every XML feed.
func printScaling(files []*file) {
	feeds := slices.DeleteFunc(slices.Clone(files), (*file).isJSON)
	rate := func(cores int) float64 {
		defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(cores))
		var workers sync.WaitGroup
		start := time.Now()
		for range cores {
			workers.Go(func() {
				for _, f := range slices.Repeat(feeds, 5) {
					check(parseOurs(f, f.data))
				}
			})
		}
		workers.Wait()
		return float64(cores) / time.Since(start).Seconds()
	}
	ratios := make([]float64, 9)
	for i := range ratios {
		ratios[i] = rate(2) / rate(1)
	}
	slices.Sort(ratios)
	fmt.Printf("Two goroutines on two cores, against one on one: %.2f× (median of %d)\n", ratios[len(ratios)/2], len(ratios))
}

// hugeFeed writes 50,000 items of 2 KB as they are read.
type hugeFeed struct {
	pending     strings.Reader
	items, read int
}

func (h *hugeFeed) Read(p []byte) (int, error) {
	const items = 50_000
	if h.pending.Len() == 0 {
		switch h.items++; {
		case h.items == 1:
			h.pending.Reset(`<rss version="2.0"><channel><title>Huge</title>`)
		case h.items <= items+1:
			h.pending.Reset(fmt.Sprintf(`<item><title>Episode %[1]d</title><guid>%[1]d</guid><description>%s</description>`+
				`<enclosure url="https://example.com/%[1]d.mp3" type="audio/mpeg"/></item>`, h.items, strings.Repeat("Some words. ", 154)))
		case h.items == items+2:
			h.pending.Reset(`</channel></rss>`)
		default:
			return 0, io.EOF
		}
	}
	n, _ := h.pending.Read(p)
	if n < len(p) { // fill the buffer, as a file would
		more, _ := h.Read(p[n:])
		h.read += n
		return n + more, nil
	}
	h.read += n
	return n, nil
}

func printStreaming() {
	var start, whole hugeFeed
	_, err := anyfeed.Parse(&start, anyfeed.StopAfter(10))
	check(err)

	var peak uint64
	count := 0
	for _, err := range anyfeed.NewDecoder(&whole).Items() {
		check(err)
		if count++; count%1000 == 0 {
			var stats runtime.MemStats
			runtime.GC()
			runtime.ReadMemStats(&stats)
			peak = max(peak, stats.HeapAlloc)
		}
	}
	fmt.Printf("StopAfter(10) on a %d MB feed: %d KiB read\n", whole.read/1e6, start.read>>10)
	fmt.Printf("Decoder.Items through its %d items: at most %.1f MiB of live heap\n", count, float64(peak)/(1<<20))
}
