package opml_test

import (
	"errors"
	"fmt"
	"log"
	"os"
	"strings"

	"github.com/anyfeed-go/anyfeed/opml"
)

func ExampleParse() {
	file := strings.NewReader(`<opml version="1.0"><body>
		<outline text="Science">
			<outline text="Stars & Stones" xmlUrl="https://stars.example/feed?user=7&token=s3cret"/>
		</outline>
		<outline text="My script" xmlUrl="exec:~/bin/news.sh"/>
	</body></opml>`)

	list, err := opml.Parse(file)
	if err != nil {
		log.Fatal(err)
	}
	for _, s := range list.Subscriptions() {
		fmt.Println(s.Folders, s.Title, s.URL)
	}
	for _, warning := range list.Warnings {
		fmt.Println(warning)
	}
	// Output:
	// [Science] Stars & Stones https://stars.example/feed?user=7&token=s3cret
	// line 3: a bare & was read as text (unescaped)
	// line 5: the outline "My script" is no subscription: its address is a shell command (unsafe-url)
}

func ExampleParse_notAList() {
	_, err := opml.Parse(strings.NewReader(`<rss version="2.0"><channel><title>A show</title></channel></rss>`))
	fmt.Println(errors.Is(err, opml.ErrNotOPML), err)
	// Output: true not an OPML list: the input is an RSS feed
}

func ExampleWrite() {
	list := &opml.List{Title: "My shows"}
	list.Add(
		opml.Subscription{URL: "https://stars.example/feed", Title: "Stars & Stones", Folders: []string{"Science"}},
		opml.Subscription{URL: "https://news.example/rss", Title: "News"},
	)
	if err := opml.Write(os.Stdout, list); err != nil {
		log.Fatal(err)
	}
	// Output:
	// <?xml version="1.0" encoding="UTF-8"?>
	// <opml version="2.0">
	//   <head>
	//     <title>My shows</title>
	//   </head>
	//   <body>
	//     <outline text="Science" title="Science">
	//       <outline text="Stars &amp; Stones" title="Stars &amp; Stones" type="rss" xmlUrl="https://stars.example/feed"/>
	//     </outline>
	//     <outline text="News" title="News" type="rss" xmlUrl="https://news.example/rss"/>
	//   </body>
	// </opml>
}

// A feed has moved. All else in the list stays as its app wrote it.
func ExampleList_Subscriptions_edit() {
	list, err := opml.Parse(strings.NewReader(`<opml xmlns:app="https://app.example/opml"><body>
		<outline text="News" xmlUrl="http://old.example/rss" app:notify="true"/>
	</body></opml>`))
	if err != nil {
		log.Fatal(err)
	}
	for _, s := range list.Subscriptions() {
		if s.URL == "http://old.example/rss" {
			s.Outline.FeedURL = "https://new.example/rss"
		}
	}
	if err := opml.Write(os.Stdout, list); err != nil {
		log.Fatal(err)
	}
	// Output:
	// <?xml version="1.0" encoding="UTF-8"?>
	// <opml xmlns:app="https://app.example/opml" version="2.0">
	//   <head/>
	//   <body>
	//     <outline text="News" title="News" type="rss" xmlUrl="https://new.example/rss" app:notify="true"/>
	//   </body>
	// </opml>
}
