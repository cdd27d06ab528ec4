package fetch

import (
	"cmp"
	"context"
	"errors"
	"io"
	"slices"
	"strings"

	"github.com/anyfeed-go/anyfeed"
	"github.com/anyfeed-go/anyfeed/episode"
)

// maxTranscripts is how many of an item's transcripts are tried.
const maxTranscripts = 4

// Chapters returns an item's chapters from the first source that has any: its chapters file, the feed's own
// Item.Chapters, or timestamps in its notes. A file that cannot be read is an error only if the others have none.
// An item without chapters gives nil and no error.
func (c *Client) Chapters(ctx context.Context, item *anyfeed.Item) ([]anyfeed.Chapter, error) {
	var chapters []anyfeed.Chapter
	var err error
	if item.Podcast != nil && item.Podcast.Chapters.URL != "" {
		chapters, err = fetchFile(ctx, c, item.Podcast.Chapters.URL, episode.Origin.Chapters)
	}
	if len(chapters) > 0 || isCallersError(ctx, err) {
		return chapters, err
	}
	if len(item.Chapters) > 0 {
		return slices.Clone(item.Chapters), nil
	}
	if chapters = episode.ChaptersInNotes(item); len(chapters) > 0 {
		return chapters, nil
	}
	return nil, err
}

// Transcript returns the cues of an item's best transcript that can be read: one in the language
// that is listed first, and in a format with times. An item without one gives nil and no error.
func (c *Client) Transcript(ctx context.Context, item *anyfeed.Item) ([]episode.Cue, error) {
	var failure error
	for _, url := range bestTranscripts(item.Transcripts()) {
		cues, err := fetchFile(ctx, c, url, episode.Origin.Transcript)
		if len(cues) > 0 || isCallersError(ctx, err) {
			return cues, err
		}
		failure = cmp.Or(failure, err)
	}
	return nil, failure
}

// isCallersError tells the errors that another source must not cover up.
func isCallersError(ctx context.Context, err error) bool {
	return err != nil && ctx.Err() != nil || errors.Is(err, ErrBadSetting)
}

// transcriptFormats are parts of the types that feeds declare, the best first. HTML has no end times, and often no times at all.
var transcriptFormats = []string{"vtt", "srt", "subrip", "json", "html"}

func bestTranscripts(listed []anyfeed.Transcript) (urls []string) {
	rank := func(t anyfeed.Transcript) int {
		rank := slices.IndexFunc(transcriptFormats, func(format string) bool { return strings.Contains(t.Type, format) })
		if rank < 0 {
			rank = len(transcriptFormats)
		}
		if !strings.EqualFold(t.Language, listed[0].Language) {
			rank += len(transcriptFormats) + 1
		}
		return rank
	}
	for _, t := range slices.SortedStableFunc(slices.Values(listed), func(a, b anyfeed.Transcript) int { return rank(a) - rank(b) }) {
		if len(urls) < maxTranscripts && !slices.Contains(urls, t.URL) {
			urls = append(urls, t.URL)
		}
	}
	return urls
}

func fetchFile[T any](ctx context.Context, c *Client, url string, read func(episode.Origin, io.Reader) ([]T, error)) (entries []T, err error) {
	x := exchange{accept: acceptAnything}
	if x.start, err = parseURL(url); err != nil {
		return nil, err
	}
	err = c.run(ctx, &x, func(_ context.Context, body io.Reader) (err error) {
		entries, err = read(episode.Origin{URL: x.final.String(), ContentType: x.header.Get("Content-Type")}, body)
		return err
	})
	return entries, err
}
