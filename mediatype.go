package anyfeed

import (
	"strings"

	"github.com/anyfeed-go/anyfeed/internal/source"
	"github.com/anyfeed-go/anyfeed/internal/urlref"
)

// Medium is the kind of an enclosure. It is empty for a web player, a torrent, an archive or an unknown file.
type Medium string

// The media. Audio and video are the playable ones.
const (
	MediumAudio    Medium = "audio"
	MediumVideo    Medium = "video"
	MediumImage    Medium = "image"
	MediumDocument Medium = "document"
)

func (m Medium) playable() bool { return m == MediumAudio || m == MediumVideo }

const (
	typeHLS     = "application/vnd.apple.mpegurl"
	typeTorrent = "application/x-bittorrent"
	typeFlash   = "application/x-shockwave-flash"
	typeTS      = "video/mp2t"
	typePage    = "text/html"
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
	"torrent": typeTorrent, "swf": typeFlash, "html": typePage, "htm": typePage,
}

// typeByExtension looks at the end of the URL's path only.
func typeByExtension(url string) string {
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
	mimeType := typesByExtension[string(source.AppendLower(lower[:0], end[dot+1:]))]
	if mimeType != "" && mimeType != typePage && strings.Count(url, "/") == 2 && strings.Contains(url, "//") {
		return "" // .mov is a domain too
	}
	return mimeType
}

// bareType drops the parameters of a MIME type, and any second type.
func bareType(declared string) string {
	for i := range len(declared) {
		if c := declared[i]; c < 'a' && c != '/' && c != '-' && !source.IsDigit(c) {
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

func isGenericType(mimeType string) bool {
	kind, subtype := splitType(mimeType)
	switch subtype {
	case "", "*", "octet-stream", "x-octet-stream", "octetstream", "unknown", "binary", "download", "x-download", "force-download":
		return true
	}
	return kind == ""
}

func mediumOfType(mimeType string) Medium {
	switch kind, subtype := splitType(mimeType); {
	case kind == "":
	case kind == "audio", subtype == "ogg" && kind == "application":
		return MediumAudio
	case kind == "video", kind == "application" && (subtype == "mp4" || subtype == "vnd.ms-asf"), isStreamType(mimeType):
		return MediumVideo
	case kind == "image":
		return MediumImage
	case subtype == "pdf", subtype == "epub+zip", subtype == "msword", strings.Contains(subtype, "document"):
		return MediumDocument
	}
	return ""
}

// isStreamType reports a playlist, whose type does not tell audio from video.
func isStreamType(mimeType string) bool {
	return strings.HasSuffix(mimeType, "mpegurl") || mimeType == "application/dash+xml"
}

func isPageType(mimeType string) bool {
	return mimeType == typePage || mimeType == "application/xhtml+xml" || mimeType == typeFlash || mimeType == typeTorrent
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

// classify settles the type and medium from the declared ones and the extension together.
func (e *Enclosure) classify() {
	declared, byExtension := bareType(e.Type), typeByExtension(e.URL)
	e.Type = declared
	if isGenericType(declared) && (byExtension != "" || !strings.Contains(declared, "/")) {
		e.Type = byExtension
	}
	medium, extensionMedium := mediumOfType(e.Type), mediumOfType(byExtension)
	switch stated := e.Medium; {
	case isPageType(e.Type), isPageType(byExtension) && medium != MediumImage:
		medium = ""
	case medium.playable() && extensionMedium != "" && !extensionMedium.playable():
		e.Type, medium = byExtension, extensionMedium // a cover that a template typed as the audio
	case medium == MediumVideo && byExtension == "audio/mpeg":
		medium = MediumAudio
	case stated == MediumAudio && medium == MediumVideo && (e.Type != declared || isStreamType(e.Type)):
		medium = MediumAudio // an .mp4 or a playlist may be either
	case medium == "" && (stated.playable() || stated == MediumImage || stated == MediumDocument):
		medium = stated
	case medium == "" && isGenericType(declared):
		medium = mediumOfType(declared) // type="audio"
	case medium == "":
		medium = extensionMedium
	}
	if medium.playable() && !canBePlayed(e.URL, extensionMedium.playable()) {
		medium = ""
	}
	e.Medium = medium
}
