package fetch

// A few kilobytes of a hostile feed can fill the parser's whole memory limit, so the polls of a PollAll cannot
// each have that limit to themselves. A parse has a little of its own, then borrows from a common store, and when
// that is empty waits until it is the only one to go further. That one never waits for memory, so nothing deadlocks.

import (
	"context"
	"io"

	"github.com/anyfeed-go/anyfeed/internal/budget"
)

const (
	ownMemory    = 128 << 20 // divided among the polls
	commonMemory = 128 << 20
	loanSize     = 2 << 20
)

// memory is shared by the polls of one PollAll.
type memory struct {
	own     int64
	loans   chan struct{} // holds a token for each loanSize that is lent
	largest chan struct{} // holds a token while one parse has only its own limits
}

func newMemory(polls int) *memory {
	return &memory{int64(ownMemory / polls), make(chan struct{}, commonMemory/loanSize), make(chan struct{}, 1)}
}

// share is what one poll holds, from its parse until the caller has had the result.
type share struct {
	*memory
	borrowed  int64
	isLargest bool
}

// meteredBody is a budget.Meter, by which the parser tells of its needs.
type meteredBody struct {
	io.Reader
	ctx   context.Context
	share *share
	clock *countdown
}

var _ budget.Meter = (*meteredBody)(nil)

func (s *share) meter(ctx context.Context, body io.Reader, clock *countdown) *meteredBody {
	return &meteredBody{body, ctx, s, clock}
}

// Claim waits, with the clock stopped, until the parse may hold n bytes. It returns how many it may hold.
func (b *meteredBody) Claim(n int64) (int64, error) {
	s := b.share
	if n > s.allowed() {
		defer b.clock.pause()()
	}
	for n > s.allowed() {
		select {
		case s.loans <- struct{}{}:
			s.borrowed++
			continue
		default:
		}
		select {
		case s.loans <- struct{}{}:
			s.borrowed++
		case s.largest <- struct{}{}:
			s.release()
			s.isLargest = true
		case <-b.ctx.Done():
			return 0, b.ctx.Err()
		}
	}
	return s.allowed(), nil
}

func (s *share) allowed() int64 {
	if s.isLargest {
		return 1 << 62
	}
	return s.own + s.borrowed*loanSize
}

func (s *share) release() {
	for ; s.borrowed > 0; s.borrowed-- {
		<-s.loans
	}
	if s.isLargest {
		s.isLargest = false
		<-s.largest
	}
}
