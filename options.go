package anyfeed

import (
	"cmp"
	"errors"
	"slices"

	"github.com/anyfeed-go/anyfeed/internal/budget"
)

var (
	// ErrNotFeed is wrapped by the error for input that is no feed. The message says what it is instead.
	ErrNotFeed = errors.New("not a feed")
	// ErrLimit is wrapped by the error for input past one of the Limits. The message names the limit.
	ErrLimit = budget.ErrLimit
)

// Limits bound the time and memory that a document can take.
// Under the defaults, no input needs 1 GiB of memory.
type Limits struct {
	// Bytes is the size of the input. The default is 128 MiB.
	Bytes int64
	// Items is the number of items. The default is 200,000.
	Items int
	// Depth is how deep elements or JSON values may nest. The default is 512.
	Depth int
	// Memory is the bytes that the result and the parser's buffers may hold. Any one item
	// may take a fifth of it, and so may the feed's own fields. The default is 320 MiB.
	// An item that a Decoder has yielded no longer counts.
	Memory int64
}

// Option changes how a document is read.
type Option func(*options)

type options struct {
	baseURL, contentType string
	extractors           []Extractor
	customExtractors     bool
	limits               Limits
	known                func(digest uint64) bool
	stopAfter            int // negative for never
}

var (
	defaultLimits     = Limits{Bytes: budget.DefaultBytes, Items: budget.DefaultItems, Depth: budget.DefaultDepth, Memory: budget.DefaultMemory}
	defaultExtractors = DefaultExtractors()
)

// WithBaseURL gives the URL that the document came from, to resolve relative URLs against.
// Its user name, password and query are never copied into the result.
func WithBaseURL(url string) Option {
	return func(o *options) { o.baseURL = url }
}

// WithContentType gives the document's HTTP Content-Type. Only its charset counts.
func WithContentType(header string) Option {
	return func(o *options) { o.contentType = header }
}

// WithExtractors replaces DefaultExtractors. They run in the order given.
func WithExtractors(extractors ...Extractor) Option {
	return func(o *options) {
		o.extractors = slices.DeleteFunc(slices.Clone(extractors), func(e Extractor) bool { return e == nil })
		o.customExtractors = true
	}
}

// WithLimits changes the limits. A zero or negative field keeps its default.
func WithLimits(l Limits) Option {
	return func(o *options) {
		o.limits = Limits{
			Bytes:  cmp.Or(max(l.Bytes, 0), o.limits.Bytes),
			Items:  cmp.Or(max(l.Items, 0), o.limits.Items),
			Depth:  cmp.Or(max(l.Depth, 0), o.limits.Depth),
			Memory: cmp.Or(max(l.Memory, 0), o.limits.Memory),
		}
	}
}

// StopAfter reads the first n items, and then sets Feed.Stopped. The rest of the
// document is never read, and that includes any of the feed's own fields that come later.
func StopAfter(n int) Option {
	return func(o *options) { o.stopAfter = max(n, 0) }
}
