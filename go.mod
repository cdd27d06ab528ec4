module github.com/anyfeed-go/anyfeed

go 1.26.0

require (
	golang.org/x/net v0.64.0
	golang.org/x/text v0.44.0
)
