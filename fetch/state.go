package fetch

import (
	"database/sql/driver"
	"encoding/json"
	"fmt"
	"time"

	"github.com/anyfeed-go/anyfeed"
)

// State is all that a caller stores about a subscription. A new one needs only its URL. Store it whole:
// it marshals to JSON and back unchanged, and later releases will read that JSON.
type State struct {
	// Key is the caller's own name for the subscription. It comes back unchanged, and is never sent.
	Key string `json:"key,omitempty"`
	// URL follows permanent redirects. It keeps any credentials that it was given with.
	URL string `json:"url"`
	// NextPoll is when the feed is due.
	NextPoll time.Time `json:"nextPoll,omitzero"`
	// Failures counts the polls in a row that failed or were cut off.
	Failures int `json:"failures,omitempty"`

	// ETag and LastModified are those of the last complete feed, as the server sent them.
	ETag         string `json:"etag,omitempty"`
	LastModified string `json:"lastModified,omitempty"`
	// Source is a checksum of the URL that gave them, which alone gets them back. If it is empty, that is URL.
	Source string `json:"source,omitempty"`
	// Recheck is when to ask without them, in case the server says 304 to a feed that has changed.
	Recheck time.Time `json:"recheck,omitzero"`
	// Frozen tells that they stayed the same when the feed gained an item, and so are not sent.
	Frozen bool `json:"frozen,omitempty"`
	// Checksum is that of the last complete body.
	Checksum string `json:"checksum,omitempty"`

	// Published holds the Unix times of the latest items, the newest first, and then zeros.
	Published [16]int64 `json:"published,omitzero"`
	// Finished tells that the feed has said that no more items will come.
	Finished bool `json:"finished,omitempty"`
	// Interval, SkipHours and SkipDays are what the feed last asked for, which a 304 does not repeat.
	// Bit 0 of SkipHours is midnight UTC, and that of SkipDays is Sunday.
	Interval  anyfeed.Duration `json:"interval,omitempty"`
	SkipHours uint32           `json:"skipHours,omitempty"`
	SkipDays  uint8            `json:"skipDays,omitempty"`
}

// Value lets database/sql store the state as JSON in a text column.
func (s State) Value() (driver.Value, error) {
	text, err := json.Marshal(s)
	return string(text), err
}

// Scan reads what Value has stored.
func (s *State) Scan(column any) error {
	*s = State{}
	switch text := column.(type) {
	case string:
		return json.Unmarshal([]byte(text), s)
	case []byte:
		return json.Unmarshal(text, s)
	}
	return fmt.Errorf("the column for a fetch.State holds %T, not text", column)
}
