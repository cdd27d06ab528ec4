package fetch

import (
	"context"
	"iter"
	"runtime"
	"time"

	"github.com/anyfeed-go/anyfeed"
)

// lookAhead is how many states may wait for a busy host while later ones go first.
const lookAhead = 4096

// PollAll polls the feeds that are due, and yields each result as it comes. A feed that is not due is
// passed over without a result. Once a host asks for a rest, its other feeds yield ErrDeferred.
//
// It draws from states in the caller's goroutine, between results, so the loop's body needs no lock
// against it; while states blocks, results wait. If ctx ends, the feeds drawn so far yield its
// error and no more are drawn. Breaking out of the loop cancels the polls under way, and waits for them.
// So does a panic in an extractor, which then goes on in the caller's goroutine.
func (c *Client) PollAll(ctx context.Context, states iter.Seq[State], opts ...anyfeed.Option) iter.Seq2[Result, error] {
	return func(yield func(Result, error) bool) {
		ctx, cancel := context.WithCancel(ctx)
		p := c.newPool(ctx, opts)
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
				if !p.yieldNext(yield) {
					return
				}
			}
		}
		for p.active > 0 && p.yieldNext(yield) {
			continue
		}
	}
}

// pool is the bookkeeping of one PollAll. Only the caller's goroutine changes it.
type pool struct {
	client *Client
	ctx    context.Context
	opts   []anyfeed.Option
	gates  *gates
	memory *memory

	limit           int
	active, waiting int
	queues          map[string]*queue // of the hosts with a poll under way
	done            chan *job
}

// queue keeps the feeds whose URLs name one host from taking all the places in the pool.
type queue struct {
	host    string
	active  int
	waiting []State
}

// job is one poll, and how it ended.
type job struct {
	queue *queue
	turn  turn

	result   Result
	err      error
	returned bool
	panicked any
}

func (c *Client) newPool(ctx context.Context, opts []anyfeed.Option) *pool {
	c.rests().forgetPast()
	limit := orDefault(c.Concurrency, 32)
	return &pool{
		client: c, ctx: ctx, opts: opts, limit: limit, queues: map[string]*queue{}, done: make(chan *job),
		gates: &gates{perHost: orDefault(c.PerHost, 4), hosts: map[string]*gate{}}, memory: newMemory(limit),
	}
}

// add needs a free place in the pool.
func (p *pool) add(s State) {
	host := ""
	if u, err := parseURL(s.URL); err == nil {
		host = hostAndPort(u)
	}
	q := p.queues[host]
	if q == nil {
		q = &queue{host: host}
		p.queues[host] = q
	}
	if q.active < p.gates.perHost {
		p.start(q, s)
		return
	}
	q.waiting = append(q.waiting, s)
	p.waiting++
}

func (p *pool) start(q *queue, s State) {
	opts := p.client.optionsFor(s, p.opts)
	j := &job{queue: q, turn: turn{gates: p.gates, rests: p.client.rests(), memory: share{memory: p.memory}, failures: s.Failures}}
	p.active++
	q.active++
	go func() {
		defer func() {
			if j.panicked = recover(); j.result.Feed == nil {
				j.turn.memory.release()
			}
			p.done <- j
		}()
		j.result, j.err = p.client.poll(p.ctx, s, opts, &j.turn)
		j.returned = true
	}()
}

// yieldNext waits for a poll to end, and gives its place to the next feed of the same host.
func (p *pool) yieldNext(yield func(Result, error) bool) bool {
	j := <-p.done
	defer j.turn.memory.release()
	q := j.queue
	p.active--
	q.active--
	j.passOnPanic()
	if len(q.waiting) > 0 {
		p.start(q, q.waiting[0])
		q.waiting = q.waiting[1:]
		p.waiting--
	} else if q.active == 0 {
		delete(p.queues, q.host)
	}
	return yield(j.result, j.err)
}

// passOnPanic ends the caller's goroutine in the way that the poll's did.
func (j *job) passOnPanic() {
	if j.panicked != nil {
		panic(j.panicked)
	} else if !j.returned {
		runtime.Goexit()
	}
}

func (p *pool) abandon(cancel context.CancelFunc) {
	cancel()
	last := &job{returned: true}
	for ; p.active > 0; p.active-- {
		if j := <-p.done; !j.returned {
			last = j
		}
	}
	last.passOnPanic()
}
