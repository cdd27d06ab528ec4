module github.com/anyfeed-go/anyfeed/bench

go 1.26.0

require (
	github.com/anyfeed-go/anyfeed v0.0.0
	github.com/mmcdole/gofeed v1.4.2
)

require (
	github.com/mmcdole/goxpp/v2 v2.0.0 // indirect
	golang.org/x/net v0.64.0 // indirect
	golang.org/x/text v0.44.0 // indirect
)

replace github.com/anyfeed-go/anyfeed => ../
