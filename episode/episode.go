// Package episode reads an episode's chapters and transcript.
//
// A file's format is known by its content, since feeds and servers often declare the wrong type.
// Damage costs only the chapter or cue that it is in, and a file that is cut off gives what it has.
// Package fetch downloads these files.
package episode

import (
	"errors"
	"fmt"
	"io"

	"github.com/anyfeed-go/anyfeed"
	"github.com/anyfeed-go/anyfeed/internal/budget"
	"github.com/anyfeed-go/anyfeed/internal/damage"
	"github.com/anyfeed-go/anyfeed/internal/sniff"
	"github.com/anyfeed-go/anyfeed/internal/source"
)

// MaxBytes is the size of the largest file that is read: some forty hours of speech, timed word by word.
// A larger one gets an error that wraps [anyfeed.ErrLimit].
const MaxBytes = 32 << 20

// maxEntries bounds the memory of a file of tiny entries. MaxBytes of real ones are fewer.
const maxEntries = 1_000_000

var (
	// ErrNotChapters is wrapped by the error for a file that holds no chapters. The message says what it is.
	ErrNotChapters = errors.New("not a chapters file")
	// ErrNotTranscript is wrapped by the error for a file that is no transcript. The message says what it is.
	ErrNotTranscript = errors.New("not a transcript")
)

// Chapters reads a Podcasting 2.0 JSON chapters file, and returns its chapters in order
// of time. Those that it keeps out of the table of contents are marked Hidden.
func Chapters(r io.Reader) ([]anyfeed.Chapter, error) { return Origin{}.Chapters(r) }

// Transcript reads a transcript in SRT, WebVTT, or Podcasting 2.0's JSON or HTML, and returns its cues in
// the file's order. A transcript that is timed word by word is joined into phrases. Empty cues are left out.
func Transcript(r io.Reader) ([]Cue, error) { return Origin{}.Transcript(r) }

// Origin is what a download tells about a file. Both fields are optional.
type Origin struct {
	// URL is what a chapter's relative link and image are resolved against.
	URL string
	// ContentType gives the charset, and nothing else. Without one or a byte order mark, a file is UTF-8.
	ContentType string
}

// open reads all of r as text. The caller closes the result, and checks its Err.
func (o Origin) open(r io.Reader) *source.Input {
	limits := budget.Limits{Bytes: MaxBytes, Memory: 8 * MaxBytes, Depth: 64}
	in := source.Open(r, o.ContentType, limits, func(damage.Kind, int, []byte) {})
	for in.Fill() {
		continue
	}
	return in
}

// hasRoom fails the input once it has given too many entries.
func hasRoom(in *source.Input, entries int) bool {
	if entries >= maxEntries {
		in.Fail(fmt.Errorf("%w: the file has more entries than %d", anyfeed.ErrLimit, maxEntries))
	}
	return entries < maxEntries
}

// refusal returns the input's own error if it has one, else that it is the wrong kind of thing.
func refusal(in *source.Input, kind error, what string) error {
	if in.Err() != nil {
		return in.Err()
	}
	return &sniff.Refusal{Kind: kind, Input: sniff.Description{What: what}}
}

// describe says what an input is that is neither JSON nor a transcript.
func describe(in *source.Input) string { return sniff.Input(in, anyfeed.Detect).String() }
