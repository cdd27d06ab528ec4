package fetch

import (
	"encoding/json"
	"fmt"
	"maps"
	"sync"
	"time"
)

// hold is a rest that a host has asked for.
type hold struct {
	Until time.Time `json:"until"`
	// Failures is how often the refused feed had failed before. Feeds with a better record are still asked,
	// or else one feed that always gets a 503 would keep all the others on its host from ever being polled.
	Failures int `json:"failures,omitempty"`
}

// release is when a deferred feed is due. The host's feeds are spread over a quarter of the rest, or over floor.
func (h hold) release(s State, floor time.Duration, now time.Time) time.Time {
	window := max(floor, h.Until.Sub(now)/4)
	return h.Until.Add(time.Duration(s.spread() * float64(window))).UTC()
}

// Rests are the hosts that have asked to be left alone, and until when. The zero value works, and it
// is safe for concurrent use. A program that ends between polls stores it as JSON, which later releases will read.
type Rests struct {
	mutex sync.Mutex
	hosts map[string]hold
}

func (r *Rests) add(host string, asked hold) {
	r.mutex.Lock()
	defer r.mutex.Unlock()
	if r.hosts == nil {
		r.hosts = map[string]hold{}
	}
	old := r.hosts[host]
	if !old.Until.After(time.Now()) || asked.Failures < old.Failures || asked.Failures == old.Failures && asked.Until.After(old.Until) {
		r.hosts[host] = asked
	}
}

func (r *Rests) find(host string, failures int) (hold, bool) {
	r.mutex.Lock()
	defer r.mutex.Unlock()
	found, ok := r.hosts[host]
	return found, ok && failures >= found.Failures && found.Until.After(time.Now())
}

func (r *Rests) forgetPast() {
	r.mutex.Lock()
	defer r.mutex.Unlock()
	now := time.Now()
	maps.DeleteFunc(r.hosts, func(_ string, old hold) bool { return !old.Until.After(now) })
}

// MarshalJSON writes an object with a member for each host that is still resting.
func (r *Rests) MarshalJSON() ([]byte, error) {
	r.forgetPast()
	r.mutex.Lock()
	defer r.mutex.Unlock()
	if r.hosts == nil {
		return []byte("{}"), nil
	}
	return json.Marshal(r.hosts)
}

// UnmarshalJSON adds the rests that MarshalJSON wrote.
func (r *Rests) UnmarshalJSON(data []byte) error {
	r.mutex.Lock()
	defer r.mutex.Unlock()
	return json.Unmarshal(data, &r.hosts)
}

// busyError is ErrDeferred, with the hold that caused it.
type busyError struct{ hold hold }

func (e *busyError) Error() string {
	return fmt.Sprintf("%v: the host has asked for a rest until %s", ErrDeferred, e.hold.Until.UTC().Format(time.RFC3339))
}

func (e *busyError) Unwrap() error { return ErrDeferred }
