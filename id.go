package anyfeed

import (
	"bytes"
	"crypto/sha256"
	"encoding/binary"
	"encoding/hex"
	"hash/maphash"

	"github.com/anyfeed-go/anyfeed/internal/damage"
)

const derivedPrefix = "anyfeed:"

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
	return string(hex.AppendEncode(append(facts[:0], derivedPrefix...), sum[:16]))
}

func first(field *[]byte, v value) {
	if len(*field) == 0 {
		*field = v.Bytes()
	}
}

// xmlIdentity collects the first of each fact, in document order.
func xmlIdentity(item element) identity {
	var id identity
	var updated []byte
	for e := range item.Children() {
		switch name, core := e.Name(), isCore(e); {
		case core && name == "title":
			first(&id.title, e.TextForID())
		case core && name == "link" && (e.Attr("rel").Empty() || e.Attr("rel").Is(relAlternate)):
			first(&id.link, e.Attr("href").Or(e.TextForID()))
		case core && (name == "pubdate" || name == "published" || name == "issued"), name == "date" && e.In(nsDC):
			first(&id.date, e.TextForID())
		case core && (name == "updated" || name == "modified"):
			first(&updated, e.TextForID())
		default:
			firstMediaURL(&id.media, e)
		}
	}
	first(&id.date, item.Value(updated))
	if len(id.link) == 0 && len(id.title) == 0 {
		id.description = firstDescription(item)
	}
	return id
}

func isCore(e element) bool { return e.SpaceID() == coreID || isAtom(e.Space()) }

func firstDescription(item element) (summary []byte) {
	var content []byte
	for e := range item.Children() {
		switch name := e.Name(); {
		case isCore(e) && (name == "description" || name == "summary"):
			first(&summary, e.TextForID())
		case isCore(e) && name == "content", e.In(nsContent) && name == "encoded":
			first(&content, e.TextForID())
		}
	}
	first(&summary, item.Value(content))
	return summary
}

func firstMediaURL(url *[]byte, e element) {
	switch name := e.Name(); {
	case name == "enclosure" && e.SpaceID() == coreID, name == "content" && e.In(nsMedia):
		first(url, e.Attr("url"))
	case name == "link" && e.Attr("rel").Is(relEnclosure):
		first(url, e.Attr("href"))
	case name == "source" && e.In(nsPodcast):
		first(url, e.Attr("uri"))
	case name == "group" && e.In(nsMedia), name == "alternateenclosure" && e.In(nsPodcast):
		for child := range e.Children() {
			firstMediaURL(url, child)
		}
	}
}

func jsonIdentity(item member) identity {
	id := identity{
		link:        item.Get("url").Bytes(),
		title:       item.Get("title").Bytes(),
		date:        item.Get("date_published").Or(item.Get("date_modified")).Bytes(),
		description: item.Get("summary").Or(item.Get("content_html")).Or(item.Get("content_text")).Bytes(),
	}
	for m := range item.Members() {
		if m.Key() == "attachments" {
			for attachment := range m.List() {
				first(&id.media, attachment.Get("url"))
			}
		}
	}
	return id
}

var idSeed = maphash.MakeSeed()

// hashSet holds hashes rather than ids, so that a Decoder stays small on a huge feed.
type hashSet map[uint64]struct{}

// add reports whether the hash is new.
func (s *hashSet) add(hash uint64) bool {
	if *s == nil {
		*s = hashSet{}
	}
	before := len(*s)
	(*s)[hash] = struct{}{}
	return len(*s) > before
}

func (d *document) checkRepeatedID(id string, offset int) {
	if !d.seen.add(maphash.String(idSeed, id)) {
		d.Warn(damage.CodeRepeatedID, offset, func() string {
			return "an earlier item has the id " + damage.Quote([]byte(id)) + " too; package track tells them apart"
		})
	}
}

// checkSecondID warns of the trace that is left when the tags between two items are lost. What remains is well-formed, and so is one item.
func (it *itemDraft) checkSecondID() {
	var id, title *Element
	for _, e := range it.Extensions {
		switch e.Name.Local {
		case "guid", "id":
			id = e
		case "title":
			title = e
		}
	}
	if id != nil && title != nil && id.Name.Space == title.Name.Space && (id.Name.Space == "" || it.isAtom && isAtom(id.Name.Space)) {
		it.scope.Damage(damage.TwoRecords, []byte(id.Text))
	}
}
