package fetch

import (
	"context"
	"fmt"
	"maps"
	"net/http"
	"sync"
	"time"
)

// gates bound the requests under way to each host, wherever their redirects began.
type gates struct {
	perHost int
	mutex   sync.Mutex
	hosts   map[string]*gate // those that a request is at or waits for
}

type gate struct {
	places chan struct{}
	users  int
}

// enter waits for a place, with the clock stopped.
func (g *gates) enter(ctx context.Context, host string, clock *countdown) (leave func(), err error) {
	entrance := g.count(host, 1)
	defer clock.pause()()
	select {
	case entrance.places <- struct{}{}:
		return func() {
			<-entrance.places
			g.count(host, -1)
		}, nil
	case <-ctx.Done():
		g.count(host, -1)
		return nil, ctx.Err()
	}
}

func (g *gates) count(host string, users int) *gate {
	g.mutex.Lock()
	defer g.mutex.Unlock()
	entrance := g.hosts[host]
	if entrance == nil {
		entrance = &gate{places: make(chan struct{}, g.perHost)}
		g.hosts[host] = entrance
	}
	if entrance.users += users; entrance.users == 0 {
		delete(g.hosts, host)
	}
	return entrance
}

// hold is a rest that a host has asked for.
type hold struct {
	until time.Time
	// failures is how often the refused feed had failed before. Feeds with a better record are still asked,
	// or else one feed that always gets a 503 would keep all the others on its host from ever being polled.
	failures int
}

// release is when a deferred feed is due. The host's feeds are spread over a quarter of the rest, or over floor.
func (h hold) release(s State, floor time.Duration, now time.Time) time.Time {
	window := max(floor, h.until.Sub(now)/4)
	return h.until.Add(time.Duration(s.spread() * float64(window))).UTC()
}

// holds last from one PollAll to the next.
type holds struct {
	mutex sync.Mutex
	hosts map[string]hold
}

func (h *holds) add(host string, asked hold) {
	h.mutex.Lock()
	defer h.mutex.Unlock()
	if h.hosts == nil {
		h.hosts = map[string]hold{}
	}
	old := h.hosts[host]
	if !old.until.After(time.Now()) || asked.failures < old.failures || asked.failures == old.failures && asked.until.After(old.until) {
		h.hosts[host] = asked
	}
}

func (h *holds) find(host string, failures int) (hold, bool) {
	h.mutex.Lock()
	defer h.mutex.Unlock()
	found, ok := h.hosts[host]
	return found, ok && failures >= found.failures && found.until.After(time.Now())
}

func (h *holds) forgetPast() {
	h.mutex.Lock()
	defer h.mutex.Unlock()
	now := time.Now()
	maps.DeleteFunc(h.hosts, func(_ string, old hold) bool { return !old.until.After(now) })
}

// busyError is ErrDeferred, with the hold that caused it.
type busyError struct{ hold hold }

func (e *busyError) Error() string {
	return fmt.Sprintf("%v: the host has asked for a rest until %s", ErrDeferred, e.hold.until.UTC().Format(time.RFC3339))
}

func (e *busyError) Unwrap() error { return ErrDeferred }

// turn is one poll's part in what the polls of a PollAll share.
type turn struct {
	gates    *gates
	holds    *holds
	memory   share
	failures int
}

// enter waits until x may ask its present host.
func (t *turn) enter(ctx context.Context, x *exchange) (leave func(), err error) {
	host := hostAndPort(x.final)
	if leave, err = t.gates.enter(ctx, host, x.clock); err != nil {
		return nil, err
	}
	if hold, held := t.holds.find(host, t.failures); held {
		leave()
		return nil, &busyError{hold}
	}
	return leave, nil
}

// noteAnswer holds back the host's other feeds if it has asked for a rest.
func (t *turn) noteAnswer(x *exchange) {
	if !isBusy(x.status) {
		return
	}
	now := time.Now()
	rest := retryAfter(x.header, now)
	if x.status == http.StatusTooManyRequests && x.header.Get("Retry-After") == "" {
		rest = time.Minute
	}
	if rest > 0 {
		t.holds.add(hostAndPort(x.final), hold{now.Add(rest), t.failures})
	}
}
