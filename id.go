package anyfeed

import (
	"bytes"
	"crypto/sha256"
	"encoding/binary"
	"encoding/hex"
	"hash/maphash"
)

// identity holds the facts from which an id is derived, each as the feed wrote it,
// so that no base URL, extractor or better parser ever changes an id.
// Users store these ids: the recipe, and the choice of sources below, must never change.
type identity struct {
	link, title, date, media, description []byte
}

func (id identity) derive() string {
	if len(id.link) > 0 || len(id.title) > 0 {
		// Hosts rotate the query of a media URL, and editors touch up descriptions.
		id.media, _, _ = bytes.Cut(id.media, []byte("?"))
		id.description = nil
	}
	facts := make([]byte, 0, 512)
	for _, fact := range [...][]byte{id.link, id.title, id.date, id.media, id.description} {
		facts = append(binary.BigEndian.AppendUint64(facts, uint64(len(fact))), fact...)
	}
	sum := sha256.Sum256(facts)
	return string(hex.AppendEncode(append(facts[:0], "anyfeed:"...), sum[:16]))
}

func first(field *[]byte, v value) {
	if len(*field) == 0 {
		*field = v.text
	}
}

// xmlIdentity collects the first of each fact, in document order.
func xmlIdentity(item element) identity {
	var id identity
	var updated []byte
	for e := range item.children() {
		switch name, core := e.Lower, isCore(e); {
		case core && name == "title":
			first(&id.title, e.text())
		case core && name == "link" && (e.attr("rel").is("") || e.attr("rel").is(relAlternate)):
			first(&id.link, e.attr("href").or(e.text()))
		case core && (name == "pubdate" || name == "published" || name == "issued"), name == "date" && e.in(nsDC):
			first(&id.date, e.text())
		case core && (name == "updated" || name == "modified"):
			first(&updated, e.text())
		default:
			firstMediaURL(&id.media, e)
		}
	}
	first(&id.date, value{text: updated})
	if len(id.link) == 0 && len(id.title) == 0 {
		id.description = firstDescription(item)
	}
	return id
}

func isCore(e element) bool { return e.Space.ID == coreID || isAtom(e.Space) }

func firstDescription(item element) (summary []byte) {
	var content []byte
	for e := range item.children() {
		switch name := e.Lower; {
		case isCore(e) && (name == "description" || name == "summary"):
			first(&summary, e.text())
		case isCore(e) && name == "content", e.in(nsContent) && name == "encoded":
			first(&content, e.text())
		}
	}
	first(&summary, value{text: content})
	return summary
}

func firstMediaURL(url *[]byte, e element) {
	switch name := e.Lower; {
	case name == "enclosure" && e.Space.ID == coreID, name == "content" && e.in(nsMedia):
		first(url, e.attr("url"))
	case name == "link" && e.attr("rel").is(relEnclosure):
		first(url, e.attr("href"))
	case name == "source" && e.in(nsPodcast):
		first(url, e.attr("uri"))
	case name == "group" && e.in(nsMedia), name == "alternateenclosure" && e.in(nsPodcast):
		for child := range e.children() {
			firstMediaURL(url, child)
		}
	}
}

func jsonIdentity(item member) identity {
	id := identity{
		link:        item.get("url").text,
		title:       item.get("title").text,
		date:        item.get("date_published").or(item.get("date_modified")).text,
		description: item.get("summary").or(item.get("content_html")).or(item.get("content_text")).text,
	}
	for m := range item.members() {
		if m.key == "attachments" {
			for attachment := range m.list() {
				first(&id.media, attachment.get("url"))
			}
		}
	}
	return id
}

var idSeed = maphash.MakeSeed()

// checkRepeatedID keeps hashes rather than ids, so that a Decoder stays small on a huge feed.
func (d *document) checkRepeatedID(id string, offset int) {
	if d.seenIDs == nil {
		d.seenIDs = map[uint64]struct{}{}
	}
	before := len(d.seenIDs)
	if d.seenIDs[maphash.String(idSeed, id)] = struct{}{}; len(d.seenIDs) == before {
		d.warn(WarnRepeatedID, offset, func() string {
			return "an earlier item has the id " + quote([]byte(id)) + " too; package track tells them apart"
		})
	}
}
