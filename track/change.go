package track

import (
	"fmt"
	"strings"

	"github.com/anyfeed-go/anyfeed"
)

// Change is what a poll says about one item.
type Change struct {
	Kind Kind
	// Key is unique in the history, and fixed for life. It is the ID that the item
	// first had, unless another item had that too.
	Key string
	// Item is nil if the item is Gone.
	Item *anyfeed.Item
	// Fields are those that the edit touched. There are some just when Kind is Edited.
	Fields Fields
	// Back tells that the item had been reported as Gone. It is Same or Edited.
	Back bool
}

// Kind is a kind of change.
type Kind uint8

// The kinds of change.
const (
	New    Kind = iota + 1 // not seen before
	Same                   // seen before, though its ID, its markup or the trimmings of its URLs may differ
	Edited                 // seen before, with other Fields
	Gone                   // taken down by the publisher, which is more than having aged out of the feed
)

// String returns "new", "same", "edited" or "gone".
func (k Kind) String() string {
	if k < New || k > Gone {
		return fmt.Sprintf("Kind(%d)", k)
	}
	return [...]string{New: "new", Same: "same", Edited: "edited", Gone: "gone"}[k]
}

// Fields is a set of the things that an edit can touch.
type Fields uint8

// The members of Fields. An edit never has both Media and MediaMoved.
const (
	Title      Fields = 1 << iota
	Notes             // the text of the notes
	Date              // the instant of Published
	Link              // the item's page
	Media             // the file was replaced, added or removed, so that a download of it is out of date
	MediaMoved        // the same file has another address
)

// Has reports whether f has any of the fields.
func (f Fields) Has(fields Fields) bool { return f&fields != 0 }

// String returns the fields' names, as in "title, notes".
func (f Fields) String() string {
	var names []string
	for i, name := range [...]string{"title", "notes", "date", "link", "media", "media moved"} {
		if f.Has(1 << i) {
			names = append(names, name)
		}
	}
	return strings.Join(names, ", ")
}

// edits compares two sightings of an item. A media URL's query counts only if
// it is what names the file, which shows in other items' having the same path.
func edits(old, now *facts, queryNamesFile bool) (fields Fields) {
	changed := func(f fact) bool { return old.value[f] != now.value[f] }
	if changed(exactTitle) {
		fields |= Title
	}
	if changed(notes) {
		fields |= Notes
	}
	if old.date != now.date {
		fields |= Date
	}
	if changed(linkAddress) {
		fields |= Link
	}
	moved := changed(mediaHost) || changed(mediaPath) || queryNamesFile && changed(mediaAddress)
	switch {
	case old.has(mediaAddress) != now.has(mediaAddress), old.differsInSize(now):
		fields |= Media
	case !moved:
	case old.shares(length, now), old.shares(duration, now), old.shares(mediaName, now):
		fields |= MediaMoved
	default:
		fields |= Media // nothing shows that it is the same file
	}
	return fields
}
