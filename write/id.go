package write

import (
	"cmp"
	"crypto/sha1"
	"encoding/hex"
	"strings"

	"github.com/anyfeed-go/anyfeed"
	"github.com/anyfeed-go/anyfeed/internal/urlref"
	"github.com/anyfeed-go/anyfeed/internal/xmlwrite"
)

// Subscribers store the ids that are made here, so the recipes must never change.

// Name spaces for version 5 UUIDs: RFC 9562's for URLs, and Podcasting 2.0's.
const (
	urlUUIDs     = "\x6b\xa7\xb8\x11\x9d\xad\x11\xd1\x80\xb4\x00\xc0\x4f\xd4\x30\xc8"
	podcastUUIDs = "\xea\xd4\xc2\x36\xbf\x58\x58\xc6\xa2\xc6\xa6\xb2\x8d\x12\x8c\xb6"
)

const urnUUID = "urn:uuid:"

func isUUID(id string) bool {
	const pattern = "xxxxxxxx-xxxx-xxxx-xxxx-xxxxxxxxxxxx"
	if len(id) != len(pattern) {
		return false
	}
	for i, c := range []byte(id) {
		if isHex := '0' <= c && c <= '9' || 'a' <= c|0x20 && c|0x20 <= 'f'; pattern[i] == 'x' && !isHex || pattern[i] == '-' && c != '-' {
			return false
		}
	}
	return true
}

// uuid returns prefix and the version 5 UUID of the parts of a name.
func uuid(prefix, space string, name ...string) string {
	buf := append(make([]byte, 0, 256), space...)
	for _, part := range name {
		buf = append(buf, part...)
	}
	sum := sha1.Sum(buf)
	sum[6], sum[8] = sum[6]&0x0F|0x50, sum[8]&0x3F|0x80
	buf = hex.AppendEncode(append(buf[:0], prefix...), sum[:4])
	for _, part := range [...][]byte{sum[4:6], sum[6:8], sum[8:10], sum[10:16]} {
		buf = hex.AppendEncode(append(buf, '-'), part)
	}
	return string(buf)
}

// bareAddress drops what changes without a site moving: the scheme and a last slash.
func bareAddress(url string) string {
	if _, rest, found := strings.Cut(url, "://"); found {
		url = rest
	}
	return strings.TrimRight(url, "/")
}

var notInIRI = xmlwrite.SpecialBytes(" \t\n<>\"\\^`{|}")

func isIRI(id string) bool { return urlref.Scheme(id) != "" && notInIRI.PlainLen(id) == len(id) }

// iri returns id as the absolute IRI that Atom requires. A guid such as "42" is made unique by the site's address.
func (p *feedPlan) iri(id string) string {
	switch {
	case isIRI(id):
		return id
	case isUUID(id):
		return urnUUID + id
	}
	return uuid(urnUUID, urlUUIDs, bareAddress(p.given.Link), "#", id)
}

// itemID is the id that an item is written with, for a tombstone to name.
func (p *feedPlan) itemID(id string) string {
	if p.format != anyfeed.FormatAtom || p.isOwnFormat {
		return id
	}
	return p.iri(id)
}

func (p *feedPlan) atomID() string {
	if p.isOwnFormat && p.ID != "" {
		return p.ID
	}
	return p.iri(cmp.Or(p.ID, cmp.Or(p.Podcast, &noPodcastFeed).GUID, p.FeedURL, p.Link, p.Title))
}

// standInID is what podcast apps and readers know an item by if it has no id.
func (it *itemPlan) standInID() string {
	if file := it.lead(); isPlayable(file) {
		return file.URL
	}
	if it.Link != "" {
		return it.Link
	}
	return uuid(urnUUID, urlUUIDs, it.Title, "\n", date(it.Published, rfc3339), "\n", when(it.Title == "", string(cmp.Or(it.Content, it.Summary))))
}
