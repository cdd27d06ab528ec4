// Package mediatype works out what a file is from its MIME type and its URL.
package mediatype

import (
	"strings"

	"github.com/anyfeed-go/anyfeed/internal/chars"
	"github.com/anyfeed-go/anyfeed/internal/urlref"
)

// Medium is the kind of a file, or "" if it is none of these.
type Medium string

// The media.
const (
	Audio    Medium = "audio"
	Video    Medium = "video"
	Image    Medium = "image"
	Document Medium = "document"
)

// Playable reports whether m is audio or video.
func (m Medium) Playable() bool { return m == Audio || m == Video }

// Page is the type of a web page.
const Page = "text/html"

const (
	typeHLS     = "application/vnd.apple.mpegurl"
	typeTorrent = "application/x-bittorrent"
	typeFlash   = "application/x-shockwave-flash"
	typeTS      = "video/mp2t"
)

// typesByExtension is fixed, as package mime's answers depend on the machine.
var typesByExtension = map[string]string{
	"mp3": "audio/mpeg", "mp2": "audio/mpeg", "m4a": "audio/mp4", "m4b": "audio/mp4", "aac": "audio/aac",
	"ogg": "audio/ogg", "oga": "audio/ogg", "spx": "audio/ogg", "opus": "audio/ogg", "flac": "audio/flac",
	"wav": "audio/wav", "aif": "audio/x-aiff", "aiff": "audio/x-aiff", "wma": "audio/x-ms-wma",
	"weba": "audio/webm", "mka": "audio/matroska",

	"mp4": "video/mp4", "m4v": "video/x-m4v", "mov": "video/quicktime", "qt": "video/quicktime",
	"webm": "video/webm", "ogv": "video/ogg", "mkv": "video/matroska", "avi": "video/x-msvideo",
	"wmv": "video/x-ms-wmv", "flv": "video/x-flv", "mpg": "video/mpeg", "mpeg": "video/mpeg", "3gp": "video/3gpp",
	"ts": typeTS, "m3u8": typeHLS, "mpd": "application/dash+xml",

	"jpg": "image/jpeg", "jpeg": "image/jpeg", "png": "image/png", "gif": "image/gif", "webp": "image/webp",
	"avif": "image/avif", "svg": "image/svg+xml",

	"pdf": "application/pdf", "epub": "application/epub+zip", "vtt": "text/vtt", "srt": "application/x-subrip",
	"torrent": typeTorrent, "swf": typeFlash, "html": Page, "htm": Page,
}

// ByExtension returns the type that the end of the URL's path suggests, or "".
func ByExtension(url string) string {
	url = urlref.WithoutQuery(url)
	if i := strings.IndexByte(url, ';'); i >= 0 && strings.HasPrefix(url[i:], ";jsessionid=") {
		url = url[:i]
	}
	var lower [len("torrent")]byte
	end := url[max(0, len(url)-len(lower)-1):]
	dot := strings.LastIndexByte(end, '.')
	if dot < 0 {
		return ""
	}
	mimeType := typesByExtension[string(chars.AppendLower(lower[:0], end[dot+1:]))]
	if slash := strings.LastIndexByte(url, '/'); mimeType != "" && mimeType != Page && slash > 0 && url[slash-1] == '/' && strings.Count(url, "/") == 2 {
		return "" // .mov is a domain too
	}
	return mimeType
}

// Bare drops the parameters of a MIME type, and any second type.
func Bare(declared string) string {
	for i := range len(declared) {
		if c := declared[i]; c < 'a' && c != '/' && c != '-' && !chars.IsDigit(c) {
			declared, _, _ = strings.Cut(strings.Replace(declared, ",", ";", 1), ";")
			return strings.ToLower(strings.TrimSpace(declared))
		}
	}
	return declared
}

// splitType returns the parts of "audio/mpeg".
func splitType(mimeType string) (kind, subtype string) {
	for i := range len(mimeType) {
		if mimeType[i] == '/' {
			return mimeType[:i], mimeType[i+1:]
		}
	}
	return mimeType, ""
}

// IsGeneric reports whether a type is missing, or says only that the file is a file.
func IsGeneric(mimeType string) bool {
	kind, subtype := splitType(mimeType)
	switch subtype {
	case "", "*", "octet-stream", "x-octet-stream", "octetstream", "unknown", "binary", "download", "x-download", "force-download":
		return true
	}
	return kind == ""
}

// MediumOf returns the medium of a bare type.
func MediumOf(mimeType string) Medium {
	switch kind, subtype := splitType(mimeType); {
	case kind == "":
	case kind == "audio", subtype == "ogg" && kind == "application":
		return Audio
	case kind == "video", kind == "application" && (subtype == "mp4" || subtype == "vnd.ms-asf"), isStreamType(mimeType):
		return Video
	case kind == "image":
		return Image
	case subtype == "pdf", subtype == "epub+zip", subtype == "msword", strings.Contains(subtype, "document"):
		return Document
	}
	return ""
}

// isStreamType reports a playlist, whose type does not tell audio from video.
func isStreamType(mimeType string) bool {
	return strings.HasSuffix(mimeType, "mpegurl") || mimeType == "application/dash+xml"
}

func isPageType(mimeType string) bool {
	return mimeType == Page || mimeType == "application/xhtml+xml" || mimeType == typeFlash || mimeType == typeTorrent
}

// webPlayers are pages that feeds label as video, with no type or a made-up one.
var webPlayers = [...]string{
	"youtube.com/watch", "youtube.com/embed/", "youtube.com/v/", "youtube.com/shorts/", "youtube-nocookie.com/", "youtu.be/",
	"m.youtube.com/", "vimeo.com/", "player.vimeo.com/video/", "dailymotion.com/embed/", "w.soundcloud.com/player",
}

// canBePlayed rules out web players, and the schemes that a player cannot open, such as magnet and ipfs.
func canBePlayed(url string, isFile bool) bool {
	scheme := urlref.Scheme(url)
	switch scheme {
	case "https", "http", "", "ftp", "rtsp", "rtmp", "mms":
	default:
		return false
	}
	if isFile {
		return true
	}
	url = strings.TrimPrefix(strings.TrimLeft(url[len(scheme):], ":/"), "www.")
	for _, player := range &webPlayers {
		if strings.HasPrefix(url, player) {
			return false
		}
	}
	return true
}

// IsMediaLink reports whether a link that claims nothing about its file leads to audio or video.
func IsMediaLink(url string) bool {
	mimeType := ByExtension(url)
	return MediumOf(mimeType).Playable() && mimeType != typeTS // a link to a .ts file is mostly TypeScript
}

// Classify settles the type and medium of a file from the declared ones and the extension together.
func Classify(url, mimeType string, stated Medium) (string, Medium) {
	declared, byExtension := Bare(mimeType), ByExtension(url)
	mimeType = declared
	if IsGeneric(declared) && (byExtension != "" || !strings.Contains(declared, "/")) {
		mimeType = byExtension
	}
	medium, extensionMedium := MediumOf(mimeType), MediumOf(byExtension)
	switch {
	case isPageType(mimeType), isPageType(byExtension) && medium != Image:
		medium = ""
	case medium.Playable() && extensionMedium != "" && !extensionMedium.Playable():
		mimeType, medium = byExtension, extensionMedium // a cover that a template typed as the audio
	case medium == Video && (stated == Audio || extensionMedium == Audio && byExtension != "audio/ogg"):
		medium = Audio // most containers can hold either, and .ogg once stood for both
	case medium == "" && (stated.Playable() || stated == Image || stated == Document):
		medium = stated
	case medium == "" && IsGeneric(declared):
		medium = MediumOf(declared) // type="audio"
	case medium == "":
		medium = extensionMedium
	}
	if medium.Playable() && !canBePlayed(url, extensionMedium.Playable()) {
		medium = ""
	}
	return mimeType, medium
}

// IsLossless reports whether audio of this type is many times the size of an MP3 file.
func IsLossless(mimeType string) bool {
	return strings.Contains(mimeType, "wav") || strings.Contains(mimeType, "flac") || strings.Contains(mimeType, "aiff")
}
