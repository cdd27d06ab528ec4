//go:build unix

package main

import (
	"os"
	"os/signal"
	"syscall"
)

var endSignals = []os.Signal{os.Interrupt, syscall.SIGTERM, syscall.SIGHUP}

// surviveClosedPipe makes a write to one an error, where it would end the process on the spot.
func surviveClosedPipe() { signal.Ignore(syscall.SIGPIPE) }
