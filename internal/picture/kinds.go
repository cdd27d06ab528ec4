package picture

import (
	"path"
	"slices"
	"strings"
	"unicode"

	"golang.org/x/net/html"

	"github.com/anyfeed-go/anyfeed/internal/urlref"
)

// counters are the addresses of trackers that often come without a size. Each
// is a domain, which covers its subdomains, and what the path starts with.
var counters = [][2]string{
	{"feedburner.com", "/~r/"}, {"feedproxy.google.com", "/~r/"}, {"feedsportal.com", "/r/"}, {"feedblitz.com", "/~/i/"},
	{"pheedo.com", "/img.phdo"}, {"pixel.wp.com"}, {"stats.wp.com"}, {"stats.wordpress.com"}, {"medium.com", "/_/stat"},
	{"blogger.googleusercontent.com", "/tracker/"}, {"google-analytics.com"}, {"doubleclick.net"}, {"facebook.com", "/tr/"},
	{"facebook.com", "/tr?"}, {"quantserve.com"}, {"scorecardresearch.com"}, {"bluekai.com"}, {"adsrvr.org"}, {"met.vgwort.de"},
	{"assoc-amazon.com", "/e/ir"}, {"amazon-adsystem.com", "/e/ir"}, {"counter.theconversation.com"}, {"statcounter.com"},
	{"track.hubspot.com"}, {"list-manage.com", "/track/open"}, {"paypal.com", "/en_us/i/scr/pixel"},
}

// counterMarks show a tracker on any host: FeedBurner's and Matomo's paths, and files named for their job.
var counterMarks = []string{"/~4/", "?idsite=", "&idsite=", "/pixel.gif", "rss-pixel", "tracking-pixel", "tracking_pixel", "/__ptq.gif"}

// placeholders are the files, less their extension, that stand in for a lazy image or only take up room.
var placeholders = []string{
	"1x1", "1x1.trans", "1px", "blank", "spacer", "transparent", "trans", "clear", "empty", "grey", "gray",
	"lazy", "lazyload", "lazy_placeholder", "lazy-placeholder", "placeholder", "loading", "loader", "spinner",
}

// isPlaceholder asks for more than the name, since a post about spinners may well show spinner.gif.
func isPlaceholder(src string, attrs []html.Attribute) bool {
	file := strings.ToLower(path.Base(urlref.WithoutQuery(src)))
	return slices.Contains(placeholders, strings.TrimSuffix(file, path.Ext(file))) &&
		(Attr(attrs, "alt") == "" || Attr(attrs, "srcset") != "" || strings.Contains(Attr(attrs, "class"), "lazy"))
}

// IsSpeck reports whether an element is given a size at which nobody can see it.
func IsSpeck(attrs []html.Attribute) bool {
	width, height := pixels(attrs, "width"), pixels(attrs, "height")
	return width == 0 || height == 0 || 0 < max(width, height) && max(width, height) <= 2
}

// isPixel reports whether an image is there to count its readers.
func isPixel(url string, attrs []html.Attribute) bool {
	hidden := style(attrs, "display") == "none" || style(attrs, "visibility") == "hidden"
	// One that is hidden but described is a picture that a script was to reveal.
	if IsSpeck(attrs) || hidden && Attr(attrs, "alt") == "" && Attr(attrs, "title") == "" {
		return true
	}
	origin, rest := urlref.Split(strings.ToLower(url))
	for _, counter := range counters {
		if before, ok := strings.CutSuffix(origin, counter[0]); ok && strings.HasPrefix(rest, counter[1]) &&
			(strings.HasSuffix(before, ".") || strings.HasSuffix(before, "/")) {
			return true
		}
	}
	return containsAny(rest, counterMarks)
}

// IsEmoji reports whether an img stands for a character.
func IsEmoji(url string, attrs []html.Attribute) bool {
	return hasWord(Attr(attrs, "class"), emojiWords) || containsAny(url, emojiPaths)
}

var (
	emojiWords = []string{"emoji", "emojione", "emoticon", "smiley", "smilie", "twemoji"}
	emojiPaths = []string{"/core/emoji/", "/images/emoji/", "/twemoji/", "/smilies/", "/wpcom-smileys/", "/emoticons/"}

	ornamentClasses = []string{"avatar", "gravatar", "icon", "favicon", "button", "badge", "share", "latex"}
	ornamentPaths   = []string{
		"gravatar.com/", "/avatar/", "/avatars/", "favicon", "/icons/", "/icon/", "_icon_", "/buttons/", "/badges/", "/button/",
		"/wp-content/plugins/", "/wp-content/themes/", "/wp-includes/", "/~ff/", "/~f/", "/~a/", "feeds.wordpress.com/",
		"pheedo.com/", "feedsportal.com/", "feedblitz.com/", "addtoany.com/", "addthis.com/", "sharethis.com/", "shields.io/",
		"flattr", "paypal.com/", "paypalobjects.com/", "patron_button", "ko-fi.com/", "buymeacoffee.com/", "creativecommons.org/",
		"licensebuttons.net/", "/latex.php",
	}
	ornamentLabels = []string{"share on ", "share via ", "share this", "post to ", "add to ", "tweet this", "subscribe ", "listen on "}
)

// isOrnament reports whether an image is part of a site's furniture, and so says nothing of the post.
func isOrnament(image Image, attrs []html.Attribute) bool {
	const minWidth, minHeight = 65, 33 // above the usual sizes of icons and of buttons
	alt := strings.ToLower(image.Alt)
	return 0 < image.Width && image.Width < minWidth || 0 < image.Height && image.Height < minHeight ||
		IsEmoji(image.URL, attrs) || hasWord(Attr(attrs, "class"), ornamentClasses) ||
		containsAny(strings.ToLower(image.URL), ornamentPaths) || alt == "avatar" ||
		slices.ContainsFunc(ornamentLabels, func(label string) bool { return strings.HasPrefix(alt, label) })
}

func containsAny(s string, parts []string) bool {
	return slices.ContainsFunc(parts, func(part string) bool { return strings.Contains(s, part) })
}

func hasWord(class string, words []string) bool {
	for word := range strings.FieldsFuncSeq(strings.ToLower(class), func(r rune) bool { return !unicode.IsLetter(r) }) {
		if slices.Contains(words, word) {
			return true
		}
	}
	return false
}
