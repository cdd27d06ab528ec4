package anyfeed

import "time"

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
	if e.Lower != "deleted-entry" || e.attr("ref").is("") {
		return false
	}
	t := Tombstone{ID: e.attr("ref").string(), When: e.attr("when").date()}
	e.each(func(c element) bool {
		switch c.Lower {
		case "by":
			return keep(&t.By, c.person())
		case "comment":
			return keep(&t.Comment, c.atomLine())
		case "link":
			return addLink(c.document, &t.Links, new(c.atomLink()))
		}
		return false
	})
	return add(e.document, &f.Deleted, t)
}

// readHistoryFeed reads RFC 5005's two marks, which are empty elements.
func readHistoryFeed(f *feedDraft, e element) bool {
	switch e.Lower {
	case "complete":
		return keep(&f.Complete, true)
	case "archive":
		return keep(&f.Archive, true)
	}
	return false
}
