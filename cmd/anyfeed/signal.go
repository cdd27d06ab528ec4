package main

import (
	"fmt"
	"os"
	"os/signal"
	"time"
)

// catchSignals turns a request to end into a call of stop, so that what was printed is recorded first.
// If the run does not then end by itself, because a pipe blocks it, catchSignals calls finish and exits.
func catchSignals(stop func(error), finish func() error) (release func()) {
	const grace = 2 * time.Second
	surviveClosedPipe()
	signals, released := make(chan os.Signal, 1), make(chan struct{})
	for _, s := range endSignals {
		if !signal.Ignored(s) { // as under nohup
			signal.Notify(signals, s)
		}
	}
	go func() {
		select {
		case s := <-signals:
			stop(fmt.Errorf("stopped by a signal: %s", s))
		case <-released:
			return
		}
		select {
		case <-time.After(grace):
			_ = finish() // stderr may be blocked too
			os.Exit(exitRefused)
		case <-released:
		}
	}()
	return func() {
		signal.Stop(signals)
		close(released)
	}
}
