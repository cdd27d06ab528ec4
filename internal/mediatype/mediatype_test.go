package mediatype_test

import (
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/anyfeed-go/anyfeed/internal/mediatype"
)

func TestByExtension(t *testing.T) {
	for url, want := range map[string]string{
		"a.MP3?b.pdf#c.png": "audio/mpeg", "a.mp3;jsessionid=1": "audio/mpeg", "a.mp3;b.png": "image/png", "a.torrent": "application/x-bittorrent",
		"https://films.mov": "", "https://e.example/a.mov": "video/quicktime", "a.mp3/b": "", "mp3": "", "": "",
	} {
		assert.Equal(t, want, mediatype.ByExtension(url), url)
	}
}

func TestClassify(t *testing.T) {
	for _, c := range []struct {
		url, declared string
		stated        mediatype.Medium
		wantType      string
		want          mediatype.Medium
	}{
		{"a", " Audio/MPEG; rate=1", "", "audio/mpeg", mediatype.Audio},
		{"a.mp3", "application/octet-stream", "", "audio/mpeg", mediatype.Audio},
		{"a", "application/octet-stream", "", "application/octet-stream", ""},
		{"a", "video", "", "", mediatype.Video},
		{"a", "application/ogg", "", "application/ogg", mediatype.Audio},
		{"a", "application/mp4", "", "application/mp4", mediatype.Video},
		{"a.mpd", "", "", "application/dash+xml", mediatype.Video},
		{"a.ogg", "video/ogg", "", "video/ogg", mediatype.Video},
		{"a.m4a", "video/mp4", "", "video/mp4", mediatype.Audio},
		{"a.webm", "video/webm", mediatype.Audio, "video/webm", mediatype.Audio},
		{"a.mp3", "application/zip", "", "application/zip", mediatype.Audio},
		{"a", "", mediatype.Document, "", mediatype.Document},
		{"a", "application/msword", "", "application/msword", mediatype.Document},
		{"a.html", "audio/mpeg", "", "audio/mpeg", ""},
		{"a.html", "image/png", "", "image/png", mediatype.Image},
		{"a", "application/xhtml+xml", mediatype.Video, "application/xhtml+xml", ""},
		{"ipfs://a/b.mp3", "", "", "audio/mpeg", ""},
		{"https://vimeo.com/a.mp4", "", "", "video/mp4", mediatype.Video},
	} {
		mimeType, medium := mediatype.Classify(c.url, c.declared, c.stated)
		assert.Equal(t, []any{c.wantType, c.want}, []any{mimeType, medium}, c)
	}
}
