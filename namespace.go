package anyfeed

import (
	"cmp"
	"strings"
	"sync"

	"github.com/anyfeed-go/anyfeed/internal/chars"
	"github.com/anyfeed-go/anyfeed/internal/htmlspec"
	"github.com/anyfeed-go/anyfeed/internal/kit"
	"github.com/anyfeed-go/anyfeed/internal/xmlread"
)

// What readers are written in.
type (
	element = kit.Element
	member  = kit.Member
	value   = kit.Value
)

// namespace is a vocabulary and the readers of its elements. A reader reports
// whether it has dealt with an element; if not, the element goes to Extensions.
type namespace struct {
	uri     string
	prefix  string // the customary one, which counts even where it was never declared
	feed    func(*feedDraft, element) bool
	item    func(*itemDraft, element) bool
	aliases []string // misspellings other than letter case, https, www and a last slash
}

const (
	nsXML   = "http://www.w3.org/XML/1998/namespace"
	nsXHTML = htmlspec.Namespace
	nsRDF   = "http://www.w3.org/1999/02/22-rdf-syntax-ns#"
)

// A namespace's ID is its index in namespaces. Two IDs stand for many URIs.
const (
	coreID    = kit.CoreID // the document's own format
	unknownID = 1
)

var namespaces []namespace

// The table is set here because it refers to itself: a podcast:liveItem holds any namespace.
func init() {
	namespaces = []namespace{
		coreID:    {"", "", readCoreFeed, readCoreItem, nil},
		unknownID: {},
		{nsAtom, "atom", readAtomFeed, readAtomItem, nil},
		{nsAtom03, "", readAtomFeed, readAtomItem, nil},
		{nsContent, "content", readContentFeed, readContentItem, nil},
		{nsEnclosure, "enc", nil, readEnclosureItem, nil},
		{nsXHTML, "xhtml", nil, readXHTMLItem, nil},
		{nsDC, "dc", readDublinCoreFeed, readDublinCoreItem, dcAliases},
		{nsDCTerms, "dcterms", readDublinCoreFeed, readDublinCoreItem, dcTermsAliases},
		{nsITunes, "itunes", readITunesFeed, readITunesItem, iTunesAliases},
		{nsGooglePlay, "googleplay", readGooglePlayFeed, readGooglePlayItem, googlePlayAliases},
		{nsMedia, "media", readMediaFeed, readMediaItem, mediaAliases},
		{nsPodcast, "podcast", readPodcastFeed, readPodcastItem, podcastAliases},
		{nsChapters, "psc", nil, readChaptersItem, nil},
		{nsSyndication, "sy", readSyndicationFeed, nil, syndicationAliases},
		{nsSlash, "slash", nil, readSlashItem, nil},
		{nsCommentAPI, "wfw", nil, readCommentAPIItem, nil},
		{nsThread, "thr", nil, readThreadItem, nil},
		{nsFeedBurner, "feedburner", nil, readFeedBurnerItem, nil},
		{nsYouTube, "yt", readYouTubeFeed, readYouTubeItem, nil},
		{nsCreativeCommons, "creativecommons", readLicenseFeed, readLicenseItem, creativeCommonsAliases},
		{nsCC, "cc", readLicenseFeed, readLicenseItem, ccAliases},
		{nsGeoRSS, "georss", readGeoFeed, readGeoItem, nil},
		{nsGeo, "geo", readGeoFeed, readGeoItem, nil},
		{nsRawVoice, "rawvoice", readRawVoiceFeed, readRawVoiceItem, rawVoiceAliases},
		{nsSpotify, "spotify", readSpotifyFeed, readSpotifyItem, nil},
		{nsHistory, "fh", readHistoryFeed, nil, nil},
		{nsTombstones, "at", readTombstonesFeed, nil, nil},
		{nsAside, "", readAsideFeed, readAsideItem, nil},
		{nsRDF, "rdf", readRDFFeed, nil, nil},
		{nsXML, "xml", nil, nil, nil},
	}
}

type namespaceIndex struct{ byURI, byPrefix map[string]xmlread.Namespace }

var knownNamespaces = sync.OnceValue(func() namespaceIndex {
	index := namespaceIndex{map[string]xmlread.Namespace{}, map[string]xmlread.Namespace{}}
	register := func(spelling string, space xmlread.Namespace) {
		index.byURI[spelling], index.byURI[string(foldURI(nil, spelling))] = space, space
	}
	for id, ns := range namespaces {
		if ns.uri == "" {
			continue
		}
		space := xmlread.Namespace{URI: ns.uri, ID: id}
		for _, spelling := range append([]string{ns.uri}, ns.aliases...) {
			register(spelling, space)
		}
		if ns.prefix != "" {
			index.byPrefix[ns.prefix] = space
		}
	}
	for _, uri := range rssNamespaces {
		register(uri, xmlread.Namespace{URI: uri, ID: coreID})
	}
	return index
})

// foldURI appends the part of a URI that its common misspellings share.
func foldURI(dst []byte, uri string) []byte {
	if _, rest, found := strings.Cut(uri, "://"); found {
		uri = rest
	}
	if len(uri) > len("www.") && strings.EqualFold(uri[:len("www.")], "www.") {
		uri = uri[len("www."):]
	}
	return chars.AppendLower(dst, strings.TrimRight(uri, "/#"))
}

// lookupURI returns a known namespace under its correct URI, and any other as it is.
func lookupURI(uri string) xmlread.Namespace {
	var folded [128]byte
	if space, known := knownNamespaces().byURI[string(foldURI(folded[:0], uri))]; known {
		return space
	}
	return xmlread.Namespace{URI: uri, ID: unknownID}
}

// lookupNamespace interprets the declaration of a prefix. The URI is empty if there is none.
func lookupNamespace(prefix string, uri []byte) xmlread.Namespace {
	index := knownNamespaces()
	if space, known := index.byURI[string(uri)]; known {
		return space
	}
	if len(uri) == 0 && prefix == "" {
		return xmlread.Namespace{ID: coreID}
	}
	space := lookupURI(string(uri))
	if len(uri) > 0 && (space.ID != unknownID || prefix != "itunes") {
		return space
	}
	if customary, known := index.byPrefix[prefix]; known {
		return customary
	}
	return xmlread.Namespace{URI: prefix, ID: unknownID} // as encoding/xml does
}

func (f *feedDraft) read(e element) bool {
	read := namespaces[e.SpaceID()].feed
	return read != nil && read(f, e)
}

// readXML fills it from the children of an item, entry or podcast:liveItem.
func (it *itemDraft) readXML(e element) {
	it.hasRivals = !it.isAtom || e.HasChild("guid", "description", "pubdate", "encoded")
	outer := e.Redirect((*leftovers)(&it.Extensions))
	e.EachAny(func(child element) bool {
		read := namespaces[child.SpaceID()].item
		return read != nil && read(it, child)
	})
	e.Redirect(outer)
	if it.ID = cmp.Or(it.ID, it.Atom.ID.Value); it.ID == "" {
		it.ID = e.AttrIn(nsRDF, "about").Or(e.Attr("about")).ID()
	}
	if it.ID == "" {
		it.ID = xmlIdentity(e).derive()
	}
	it.readSubtitleIfNeeded()
}

// Generators mix up the two formats' elements, so each format's core falls back on the other's.
func readCoreFeed(f *feedDraft, e element) bool {
	if f.isAtom {
		return readAtomFeed(f, e) || !isSharedName(e.Name()) && readRSSFeed(f, e)
	}
	return readRSSFeed(f, e) || !isSharedName(e.Name()) && readAtomFeed(f, e)
}

func readCoreItem(it *itemDraft, e element) bool {
	if it.isAtom {
		return readAtomItem(it, e) || !isSharedName(e.Name()) && readRSSItem(it, e)
	}
	return readRSSItem(it, e) || !isSharedName(e.Name()) && readAtomItem(it, e)
}

// isSharedName reports whether both formats define an element, so that the other has nothing to add.
func isSharedName(name string) bool {
	return name == "title" || name == "link" || name == "source" || name == "copyright" || name == "generator"
}
