package chars

import (
	"unicode/utf8"
	"unsafe"
)

// IsClean reports whether s is UTF-8 with no control character other than a tab or a line feed.
func IsClean(s string) bool {
	return CleanLen(unsafe.Slice(unsafe.StringData(s), len(s))) == len(s) //nolint:gosec // CleanLen only reads
}

// CleanLen returns the length of the prefix of b that needs no repair.
//
// Every byte of a document passes through here. utf8.Valid would neither find control characters nor tell where to
// repair, and a loop over runes makes a whole parse 6% slower. So ASCII is passed over in blocks, and other
// text goes through the automaton below, which checks for a fault only once in each block.
func CleanLen(b []byte) int {
	const block = 32
	i, state := 0, uint64(between)
	for ; i+block <= len(b); i += block {
		if state == between {
			if i += plainLen(b[i:]); i+block > len(b) {
				break
			}
		}
		next := (*[block]byte)(b[i:])
		for j := 0; j < block; j += 4 {
			state = transitions[next[j]] >> (state & stateMask)
			state = transitions[next[j+1]] >> (state & stateMask)
			state = transitions[next[j+2]] >> (state & stateMask)
			state = transitions[next[j+3]] >> (state & stateMask)
		}
		if state &= stateMask; state == broken {
			break
		}
	}
	// Go over the last block again, from the start of the character that straddles into it.
	for i > 0 && b[i-1] >= utf8.RuneSelf {
		if i--; utf8.RuneStart(b[i]) {
			break
		}
	}
	clean := i
	for state = between; i < len(b) && state != broken; i++ {
		if state = transitions[b[i]] >> state & stateMask; state == between {
			clean = i + 1
		}
	}
	return clean
}

// The states of an automaton that accepts UTF-8 without control characters. A state is the position
// of its six bits in a byte's transitions, so that a step is one shift and no branch.
const (
	broken = iota * 6
	between
	oneLeft
	twoLeft
	threeLeft
	afterC2
	afterE0
	afterED
	afterF0
	afterF4

	stateMask = 63
)

var transitions = func() (table [256]uint64) {
	for _, rule := range []struct{ from, first, last, to uint64 }{
		{between, '\t', '\n', between}, {between, ' ', '~', between},
		{between, 0xC2, 0xC2, afterC2}, {between, 0xC3, 0xDF, oneLeft},
		{between, 0xE0, 0xE0, afterE0}, {between, 0xE1, 0xEC, twoLeft}, {between, 0xED, 0xED, afterED}, {between, 0xEE, 0xEF, twoLeft},
		{between, 0xF0, 0xF0, afterF0}, {between, 0xF1, 0xF3, threeLeft}, {between, 0xF4, 0xF4, afterF4},
		{oneLeft, 0x80, 0xBF, between}, {twoLeft, 0x80, 0xBF, oneLeft}, {threeLeft, 0x80, 0xBF, twoLeft},
		{afterC2, 0xA0, 0xBF, between}, // below are the C1 controls
		{afterE0, 0xA0, 0xBF, oneLeft}, {afterED, 0x80, 0x9F, oneLeft},
		{afterF0, 0x90, 0xBF, twoLeft}, {afterF4, 0x80, 0x8F, twoLeft},
	} {
		for b := rule.first; b <= rule.last; b++ {
			table[b] |= rule.to << rule.from
		}
	}
	return table
}()
