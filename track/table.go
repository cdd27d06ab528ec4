package track

import "math/bits"

// A table maps hashes to indexes. A Go map would take longer than all the rest of a usual poll.
type table []slot

type slot struct {
	hash  uint64
	index int32
	used  bool
}

// newTable has room for so many hashes.
func newTable(size int) table { return make(table, 1<<bits.Len(uint(size+size/2))) }

func (t table) find(hash uint64) *slot {
	at := int((hash * scatter >> 32) * uint64(len(t)) >> 32)
	for t[at].used && t[at].hash != hash {
		at = (at + 1) & (len(t) - 1)
	}
	return &t[at]
}

// get returns the index of a hash, or none.
func (t table) get(hash uint64) int {
	if s := t.find(hash); s.used {
		return int(s.index)
	}
	return none
}

func (t table) put(hash uint64, index int) { *t.find(hash) = slot{hash, int32(index), true} }

// scatter is 2⁶⁴ over the golden ratio. Multiplying by it mixes all of a number into the top bits.
const scatter = 0x9E3779B97F4A7C15
