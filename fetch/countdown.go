package fetch

import (
	"context"
	"time"
)

// countdown is a timeout that can stand still, so that a feed is not blamed for the time that it waits for its turn.
type countdown struct {
	timer    *time.Timer
	deadline time.Time
	cancel   context.CancelCauseFunc
}

// startCountdown returns a context whose cause is context.DeadlineExceeded once the time has run out.
func startCountdown(ctx context.Context, timeout time.Duration) (context.Context, *countdown) {
	ctx, cancel := context.WithCancelCause(ctx)
	timer := time.AfterFunc(timeout, func() { cancel(context.DeadlineExceeded) })
	return ctx, &countdown{timer, time.Now().Add(timeout), cancel}
}

// pause stops the countdown until resume is called.
func (c *countdown) pause() (resume func()) {
	left := time.Until(c.deadline)
	c.timer.Stop()
	return func() {
		c.deadline = time.Now().Add(left)
		c.timer.Reset(left)
	}
}

func (c *countdown) end() {
	c.timer.Stop()
	c.cancel(nil)
}
