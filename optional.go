package anyfeed

import "encoding/json"

// Optional is a value for which "no" or 0 is not the same as silence.
// In JSON it is the bare value, or is left out.
type Optional[T bool | int | float64] struct {
	Value T
	// Set tells that the feed gave the value.
	Set bool
}

// MarshalJSON writes the value, or null if it is not set.
func (o Optional[T]) MarshalJSON() ([]byte, error) {
	if !o.Set {
		return []byte("null"), nil
	}
	return json.Marshal(o.Value)
}

// UnmarshalJSON reads what MarshalJSON writes.
func (o *Optional[T]) UnmarshalJSON(data []byte) error {
	*o = Optional[T]{Set: string(data) != "null"}
	return json.Unmarshal(data, &o.Value)
}
