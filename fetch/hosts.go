package fetch

import (
	"context"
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

// turn is one poll's part in what the polls of a PollAll share.
type turn struct {
	gates    *gates
	rests    *Rests
	memory   share
	failures int
}

// enter waits until x may ask its present host.
func (t *turn) enter(ctx context.Context, x *exchange) (leave func(), err error) {
	host := hostAndPort(x.final)
	if leave, err = t.gates.enter(ctx, host, x.clock); err != nil {
		return nil, err
	}
	if hold, held := t.rests.find(host, t.failures); held {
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
		t.rests.add(hostAndPort(x.final), hold{now.Add(rest), t.failures})
	}
}
