package write

import "github.com/anyfeed-go/anyfeed"

func (e *encoder) history(f *anyfeed.Feed) {
	if f.Complete {
		e.element(nsHistory, "complete", "", nil)
	}
	if f.Archive {
		e.element(nsHistory, "archive", "", nil)
	}
	for _, t := range f.Deleted {
		if t.ID == "" {
			continue
		}
		e.start(nsTombstones, "deleted-entry", attrs{"ref", e.plan.itemID(t.ID), "when", date(t.When, rfc3339)})
		e.atomPerson(nsTombstones, "by", t.By)
		e.plainLine(nsTombstones, "comment", "text", t.Comment)
		e.atomLists(t.Links, nil, nil, nil)
		e.End()
	}
}
