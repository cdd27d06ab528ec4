package safehtml_test

import (
	"fmt"
	"net/url"

	"github.com/anyfeed-go/anyfeed"
	"github.com/anyfeed-go/anyfeed/safehtml"
)

func ExampleNotes() {
	item := &anyfeed.Item{
		Content: `<p onclick="steal()">Hello<script>steal()</script> <img src="cover.jpg">`,
		BaseURL: "https://example.com/show/",
	}
	fmt.Println(safehtml.Notes(item))
	// Output: <p>Hello <img src="https://example.com/show/cover.jpg"></p>
}

func ExampleClean() {
	feed := &anyfeed.Feed{Description: `A <b style="color:red">weekly</b> show`, Link: "https://example.com/"}
	fmt.Println(safehtml.Clean(feed.Description, feed.Link))
	// Output: A <b>weekly</b> show
}

func ExampleOptions() {
	item := &anyfeed.Item{Content: `<img src="https://example.com/cover.jpg"> More at https://example.com.`}
	options := safehtml.Options{
		EmbedHosts: []string{"youtube.com", "player.vimeo.com"},
		ImageURL:   func(image string) string { return "/proxy?url=" + url.QueryEscape(image) },
		NewTab:     true,
	}
	fmt.Println(options.Notes(item))
	// Output: <img src="/proxy?url=https%3A%2F%2Fexample.com%2Fcover.jpg"> More at <a href="https://example.com" rel="nofollow noreferrer" target="_blank">https://example.com</a>.
}
