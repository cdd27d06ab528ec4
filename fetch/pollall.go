package fetch

import (
	"context"
	"iter"
	"time"

	"github.com/anyfeed-go/anyfeed"
)

// lookAhead is how many states may wait for a busy host while later ones go first.
const lookAhead = 4096

// PollAll polls the feeds that are due, and yields each result as it comes.
// A feed that is not due is passed over without a result.
//
// It draws from states in the caller's goroutine, between results, so the loop's body needs no lock
// against it; while states blocks, results wait. If ctx ends, the feeds drawn so far yield its
// error and no more are drawn. Breaking out of the loop cancels the polls under way, and waits for them.
func (c *Client) PollAll(ctx context.Context, states iter.Seq[State], opts ...anyfeed.Option) iter.Seq2[Result, error] {
	return func(yield func(Result, error) bool) {
		ctx, cancel := context.WithCancel(ctx)
		p := pool{
			limit: orDefault(c.Concurrency, 32), perHost: orDefault(c.PerHost, 4), hosts: map[string]*host{},
			poll: func(s State) (Result, error) { return c.Poll(ctx, s, opts...) }, done: make(chan outcome),
		}
		defer p.abandon(cancel)

		for s := range states {
			if s.NextPoll.After(time.Now()) {
				continue
			}
			p.add(s)
			if ctx.Err() != nil {
				break
			}
			for p.active == p.limit || p.waiting == lookAhead {
				if !yield(p.next()) {
					return
				}
			}
		}
		for p.active > 0 && yield(p.next()) {
			continue
		}
	}
}

// pool is the bookkeeping of one PollAll. Only the caller's goroutine touches it.
type pool struct {
	limit, perHost  int
	active, waiting int
	hosts           map[string]*host // those with a poll under way
	poll            func(State) (Result, error)
	done            chan outcome
}

type host struct {
	name    string
	active  int
	waiting []State
}

type outcome struct {
	host   *host
	result Result
	err    error
}

// add needs a free place in the pool.
func (p *pool) add(s State) {
	name := ""
	if u, err := parseURL(s.URL); err == nil {
		name = hostAndPort(u)
	}
	h := p.hosts[name]
	if h == nil {
		h = &host{name: name}
		p.hosts[name] = h
	}
	if h.active < p.perHost {
		p.start(h, s)
		return
	}
	h.waiting = append(h.waiting, s)
	p.waiting++
}

func (p *pool) start(h *host, s State) {
	p.active++
	h.active++
	go func() {
		result, err := p.poll(s)
		p.done <- outcome{h, result, err}
	}()
}

// next waits for a poll to end, and gives its place to the next feed of the same host.
func (p *pool) next() (Result, error) {
	o := <-p.done
	h := o.host
	p.active--
	h.active--
	if len(h.waiting) > 0 {
		p.start(h, h.waiting[0])
		h.waiting = h.waiting[1:]
		p.waiting--
	} else if h.active == 0 {
		delete(p.hosts, h.name)
	}
	return o.result, o.err
}

func (p *pool) abandon(cancel context.CancelFunc) {
	cancel()
	for ; p.active > 0; p.active-- {
		<-p.done
	}
}
