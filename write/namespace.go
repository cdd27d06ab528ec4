package write

import (
	"github.com/anyfeed-go/anyfeed/internal/htmlspec"
	"github.com/anyfeed-go/anyfeed/internal/xmlwrite"
)

type namespace = xmlwrite.Namespace

// core is where RSS has its own elements: in no namespace.
var core *namespace

// The namespaces of the typed fields.
var (
	nsAtom            = &namespace{Prefix: "atom", URI: "http://www.w3.org/2005/Atom"}
	nsContent         = &namespace{Prefix: "content", URI: "http://purl.org/rss/1.0/modules/content/"}
	nsDC              = &namespace{Prefix: "dc", URI: "http://purl.org/dc/elements/1.1/"}
	nsDCTerms         = &namespace{Prefix: "dcterms", URI: "http://purl.org/dc/terms/"}
	nsITunes          = &namespace{Prefix: "itunes", URI: "http://www.itunes.com/dtds/podcast-1.0.dtd"}
	nsGooglePlay      = &namespace{Prefix: "googleplay", URI: "http://www.google.com/schemas/play-podcasts/1.0"}
	nsMedia           = &namespace{Prefix: "media", URI: "http://search.yahoo.com/mrss/"}
	nsPodcast         = &namespace{Prefix: "podcast", URI: "https://podcastindex.org/namespace/1.0"}
	nsChapters        = &namespace{Prefix: "psc", URI: "http://podlove.org/simple-chapters"}
	nsSyndication     = &namespace{Prefix: "sy", URI: "http://purl.org/rss/1.0/modules/syndication/"}
	nsSlash           = &namespace{Prefix: "slash", URI: "http://purl.org/rss/1.0/modules/slash/"}
	nsCommentAPI      = &namespace{Prefix: "wfw", URI: "http://wellformedweb.org/CommentAPI/"}
	nsThread          = &namespace{Prefix: "thr", URI: "http://purl.org/syndication/thread/1.0"}
	nsFeedBurner      = &namespace{Prefix: "feedburner", URI: "http://rssnamespace.org/feedburner/ext/1.0"}
	nsYouTube         = &namespace{Prefix: "yt", URI: "http://www.youtube.com/xml/schemas/2015"}
	nsCreativeCommons = &namespace{Prefix: "creativeCommons", URI: "http://backend.userland.com/creativeCommonsRssModule"}
	nsGeoRSS          = &namespace{Prefix: "georss", URI: "http://www.georss.org/georss"}
	nsGeo             = &namespace{Prefix: "geo", URI: "http://www.w3.org/2003/01/geo/wgs84_pos#"}
	nsGML             = &namespace{Prefix: "gml", URI: "http://www.opengis.net/gml"}
	nsRawVoice        = &namespace{Prefix: "rawvoice", URI: "http://www.rawvoice.com/rawvoiceRssModule/"}
	nsSpotify         = &namespace{Prefix: "spotify", URI: "http://www.spotify.com/ns/rss"}
	nsHistory         = &namespace{Prefix: "fh", URI: "http://purl.org/syndication/history/1.0"}
	nsTombstones      = &namespace{Prefix: "at", URI: "http://purl.org/atompub/tombstones/1.0"}
	nsAnyfeed         = &namespace{Prefix: "anyfeed", URI: "https://github.com/anyfeed-go/anyfeed"}
)

// customary has the common namespaces of Extensions too, since many readers know an element only by its prefix.
var customary = []*namespace{
	nsAtom, nsContent, nsDC, nsDCTerms, nsITunes, nsGooglePlay, nsMedia, nsPodcast, nsChapters, nsSyndication, nsSlash,
	nsCommentAPI, nsThread, nsFeedBurner, nsYouTube, nsCreativeCommons, nsGeoRSS, nsGeo, nsGML, nsRawVoice, nsSpotify,
	nsHistory, nsTombstones, nsAnyfeed,
	{Prefix: "acast", URI: "https://schema.acast.com/1.0/"},
	{Prefix: "admin", URI: "http://webns.net/mvcb/"},
	{Prefix: "app", URI: "http://www.w3.org/2007/app"},
	{Prefix: "cc", URI: "http://web.resource.org/cc/"},
	{Prefix: "feedpress", URI: "https://feed.press/xmlns"},
	{Prefix: "fyyd", URI: "https://fyyd.de/fyyd-ns/"},
	{Prefix: "gd", URI: "http://schemas.google.com/g/2005"},
	{Prefix: "omny", URI: "https://omny.fm/rss-extensions"},
	{Prefix: "openSearch", URI: "http://a9.com/-/spec/opensearchrss/1.0/"},
	{Prefix: "opensearch", URI: "http://a9.com/-/spec/opensearch/1.1/"},
	{Prefix: "prism", URI: "http://prismstandard.org/namespaces/basic/2.0/"},
	{Prefix: "rdf", URI: "http://www.w3.org/1999/02/22-rdf-syntax-ns#"},
	{Prefix: "torznab", URI: "http://torznab.com/schemas/2015/feed"},
	{Prefix: "sparkle", URI: "http://www.andymatuschak.org/xml-namespaces/sparkle"},
	{Prefix: "webfeeds", URI: "http://webfeeds.org/rss/1.0"},
	{Prefix: "xhtml", URI: htmlspec.Namespace},
	{Prefix: "yandex", URI: "http://news.yandex.ru"},
}
