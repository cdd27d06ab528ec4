package track

import (
	"fmt"
	"strings"
)

// keys hands out the keys of a poll's new items.
type keys struct {
	taken   map[string]bool // of the keys that these items might get
	inUse   map[uint64]bool // of their IDs, by hash
	repeats map[uint64]int  // how many keys have been tried for a fingerprint
}

const madeKeyPrefix = "track:"

func (p *poll) newKeys(changes []Change) *keys {
	if p.unmatched == 0 {
		return nil
	}
	k := &keys{taken: make(map[string]bool, p.unmatched), repeats: map[uint64]int{}}
	if len(p.entries) == 0 {
		return k
	}
	k.inUse = make(map[uint64]bool, p.unmatched)
	for i, item := range p.items {
		if p.entryOf[i] == none {
			k.taken[changes[p.sightings[i].built].Item.ID], k.inUse[item.id] = false, false
		}
	}
	for _, e := range p.entries {
		if _, wanted := k.taken[e.key]; wanted || strings.HasPrefix(e.key, madeKeyPrefix) {
			k.taken[e.key] = true
		}
		// Where one guid serves for all, the item that has it as its key is forgotten in time, but is still in the user's store.
		if _, wanted := k.inUse[e.id]; wanted {
			k.inUse[e.id] = true
		}
	}
	return k
}

// take returns the ID if it is free, and else makes a key from the item's fingerprint.
func (k *keys) take(id string, item *facts) string {
	key := id
	for free := id != "" && !k.inUse[item.id] && !k.taken[id]; !free; free = !k.taken[key] {
		key = fmt.Sprintf("%s%016x", madeKeyPrefix, item.fingerprint)
		if k.repeats[item.fingerprint]++; k.repeats[item.fingerprint] > 1 {
			key += fmt.Sprint("-", k.repeats[item.fingerprint])
		}
	}
	k.taken[key] = true
	return key
}
