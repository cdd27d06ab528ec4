// Package budget keeps the limits of one parse, and its first error.
//
// The syntax readers reserve their working buffers here. All that goes into the result is charged by package kit.
package budget

import (
	"errors"
	"fmt"
	"math"
)

// ErrLimit is wrapped by every refusal of this package.
var ErrLimit = errors.New("limit exceeded")

// recordShare is the number of parts in the memory limit, of which one record may take one.
// Reading a record, or marshalling it, holds several copies of it at once.
const recordShare = 5

// The default limits of feeds and lists, which anyfeed.Limits explains.
const (
	DefaultBytes  = 128 << 20
	DefaultItems  = 200_000
	DefaultDepth  = 512
	DefaultMemory = 320 << 20
)

// Limits bound one parse.
type Limits struct {
	Bytes, Memory int64
	Depth         int
}

// Budget counts the memory of one parse, and remembers the first error.
type Budget struct {
	limits  Limits
	err     error
	meter   Meter
	claimed int64 // what the meter has allowed

	// There are two limits, one on the record and one on the whole parse. So that a charge is a single
	// subtraction, left starts as the smaller of the two remainders, and granted remembers that start.
	// The totals below catch up in grant.
	left, granted int64
	total         int64 // the result and the working buffers, as of the last grant
	current       int64 // the same for the record being read, or else for everything outside records
	outside       int64 // everything outside records, while one is read
	expanded      int64
}

// Meter is an input whose parse shares memory with others, as in a round of polls.
type Meter interface {
	// Claim waits until the parse may hold n bytes, and returns how many it may hold before it claims again.
	Claim(n int64) (int64, error)
}

// New returns the budget of a parse that has not begun. The meter may be nil.
func New(limits Limits, meter Meter) Budget { return Budget{limits: limits, meter: meter} }

// Err returns the first error.
func (b *Budget) Err() error { return b.err }

// Fail ends the parse, unless an earlier error has.
func (b *Budget) Fail(err error) {
	if b.err == nil {
		b.err, b.left = err, math.MinInt64/2
	}
}

// Charge counts n bytes that the result is about to hold, and reports whether the parse may go on.
func (b *Budget) Charge(n int) bool {
	b.left -= int64(n)
	return b.left >= 0 || b.grant()
}

// Reserve counts a working buffer that now holds n bytes. Its highest count is kept in *peak.
func (b *Budget) Reserve(peak *int, n int) bool {
	if n <= *peak {
		return b.err == nil
	}
	b.total, *peak = b.total+int64(n-*peak), n
	if int64(n) > b.limits.Memory/recordShare {
		b.refuseRecord()
	}
	return b.grant()
}

// grant books the charges since the last call, and works out what is left.
func (b *Budget) grant() bool {
	if b.err != nil {
		return false
	}
	b.total, b.current = b.total+b.granted-b.left, b.current+b.granted-b.left
	b.left = min(b.limits.Memory-b.total, b.limits.Memory/recordShare-b.current)
	if b.granted = b.left; b.total > b.limits.Memory {
		b.refuseMemory("the feed needs", b.limits.Memory)
	} else if b.left < 0 {
		b.refuseRecord()
	} else if b.meter != nil {
		b.claim()
	}
	return b.err == nil
}

// claim makes the meter's allowance a third limit on what is left.
func (b *Budget) claim() {
	if b.total > b.claimed {
		var err error
		if b.claimed, err = b.meter.Claim(b.total); err != nil {
			b.Fail(err)
			return
		}
	}
	b.left = min(b.left, b.claimed-b.total)
	b.granted = b.left
}

// Expand counts n bytes of copying that the input did not pay for with bytes of its own.
// It is never refunded, which bounds the time that a stream of records can take.
func (b *Budget) Expand(n int) bool {
	if b.expanded += int64(n); b.expanded > max(b.limits.Memory, b.limits.Bytes) {
		b.refuseMemory("entities, base URLs or inherited values expand to", b.limits.Memory)
	}
	return b.err == nil
}

// Share counts n bytes that the result shares in memory, but that are written out again when it is stored.
func (b *Budget) Share(n int) bool {
	b.total -= int64(n)
	return b.Charge(n) && b.Expand(n)
}

// CheckStored holds a large record to its limit by its stored size, in which a text that fills several fields counts for each.
func (b *Budget) CheckStored(size func() int) {
	const maxCopies = 4
	if limit := b.limits.Memory / recordShare; b.grant() && b.current > limit/maxCopies && int64(size()) > limit {
		b.refuseRecord()
	}
}

// BeginRecord opens the account of a record.
func (b *Budget) BeginRecord() {
	b.grant()
	b.outside, b.current = b.current, 0
	b.grant()
}

// EndRecord closes the account of a record, and refunds it unless the result keeps the record.
func (b *Budget) EndRecord(kept bool) {
	if b.grant(); !kept {
		b.total -= b.current
	}
	b.current = b.outside
	b.grant()
}

// MaxBuffer returns how many bytes one working buffer may hold.
func (b *Budget) MaxBuffer() int { return int(min(b.limits.Memory/recordShare, math.MaxInt/2)) }

// RefuseSection ends a parse that took a section for unclosed after so many bytes, and has found that it was not.
func (b *Budget) RefuseSection(line, sought int) {
	b.Fail(fmt.Errorf("%w: Limits.Memory: the CDATA section, comment or instruction on line %d quotes the feed's markup and is longer than %s",
		ErrLimit, line, size(int64(sought))))
}

// MaxDepth returns the limit on nesting.
func (b *Budget) MaxDepth() int { return b.limits.Depth }

// Nest reports whether depth is allowed.
func (b *Budget) Nest(depth int) bool {
	if depth > b.limits.Depth {
		b.Fail(fmt.Errorf("%w: Limits.Depth: nesting is more than %d deep", ErrLimit, b.limits.Depth))
	}
	return b.err == nil
}

func (b *Budget) refuseRecord() {
	b.refuseMemory("one item, or the feed's own fields, would need", b.limits.Memory/recordShare)
}

func (b *Budget) refuseMemory(what string, limit int64) {
	if b.err == nil {
		b.Fail(fmt.Errorf("%w: Limits.Memory: %s more than %s of memory", ErrLimit, what, size(limit)))
	}
}

func size(n int64) string {
	if n%(1<<20) == 0 {
		return fmt.Sprintf("%d MiB", n>>20)
	}
	return fmt.Sprintf("%d bytes", n)
}

// CheckSize refuses an input of which so many bytes have been read, if that is too many.
func (l Limits) CheckSize(read int64) error {
	if read > l.Bytes {
		return fmt.Errorf("%w: Limits.Bytes: input size is over %s", ErrLimit, size(l.Bytes))
	}
	return nil
}
