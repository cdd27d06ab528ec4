package anyfeed

import (
	"time"

	"github.com/anyfeed-go/anyfeed/internal/kit"
)

const (
	nsHistory    = "http://purl.org/syndication/history/1.0"
	nsTombstones = "http://purl.org/atompub/tombstones/1.0"
)

// Tombstone is the publisher's word that an item was taken down: RFC 6721's at:deleted-entry.
type Tombstone struct {
	// ID is the one that the item had.
	ID      string    `json:"id,omitempty"`
	When    time.Time `json:"when,omitzero"`
	By      Person    `json:"by,omitzero"`
	Comment string    `json:"comment,omitempty"`
	Links   []Link    `json:"links,omitempty"`
}

func readTombstonesFeed(f *feedDraft, e element) bool {
	if e.Name() != "deleted-entry" || e.Attr("ref").Empty() {
		return false
	}
	t := Tombstone{ID: e.AttrText("ref"), When: date(e.Attr("when"))}
	e.EachAny(func(c element) bool {
		switch name := c.Name(); {
		case name == "by" && e.IsKin(c):
			return kit.Keep(&t.By, readPerson(c))
		case name == "comment" && e.IsKin(c):
			return kit.Keep(&t.Comment, atomLine(c))
		case name == "link" && isCore(c):
			return addLink(c.Scope, &t.Links, new(readAtomLink(c)))
		}
		return false
	})
	return kit.Add(e.Scope, &f.Deleted, t)
}

// readHistoryFeed reads RFC 5005's two marks, which are empty elements.
func readHistoryFeed(f *feedDraft, e element) bool {
	switch e.Name() {
	case "complete":
		return kit.Keep(&f.Complete, true)
	case "archive":
		return kit.Keep(&f.Archive, true)
	}
	return false
}
