package track

import (
	"database/sql/driver"
	"fmt"
)

// Value lets database/sql store the history in a text column.
func (h History) Value() (driver.Value, error) {
	text, err := h.MarshalText()
	return string(text), err
}

// Scan reads what Value has stored. NULL is ErrDamaged, so store the zero History for a new subscription.
func (h *History) Scan(column any) error {
	switch text := column.(type) {
	case string:
		return h.UnmarshalText([]byte(text))
	case []byte:
		return h.UnmarshalText(text)
	}
	return fmt.Errorf("%w: the column holds %T, not text", ErrDamaged, column)
}
