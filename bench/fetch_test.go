package bench_test

import (
	"strings"
	"testing"

	"github.com/anyfeed-go/anyfeed/fetch"
)

func BenchmarkDiscoverIn(b *testing.B) {
	const (
		head = `<html><head><link rel="alternate" type="application/rss+xml" href="/feed"></head><body>`
		post = `<article class="post"><a href="https://blog.example/2024/03/a-night-at-the-bakery/" title="Read on">A night at the bakery</a>` +
			`<img src="/bread.jpg" alt="Loaves"><p>The ovens are lit at three, and the first loaves are out by five.</p></article>`
	)
	for name, posts := range map[string]int{"25KB": 100, "7MB": 30_000} {
		page := head + strings.Repeat(post, posts)
		b.Run(name, func(b *testing.B) {
			b.SetBytes(int64(len(page)))
			for b.Loop() {
				if links, err := new(fetch.Client).DiscoverIn(b.Context(), "http://127.0.0.1/", strings.NewReader(page)); len(links) != 1 {
					b.Fatal(links, err)
				}
			}
		})
	}
}
