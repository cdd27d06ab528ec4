package main

import (
	"context"
	"errors"
	"fmt"
	"os"
	"time"

	"github.com/gofrs/flock"
)

// lockWait is short, so that cron's runs cannot pile up behind one that hangs.
const lockWait = 30 * time.Second

// lock waits until no other process holds the file at path. The system lifts the lock of a process that is killed.
func lock(ctx context.Context, path string) (unlock func(), err error) {
	ctx, cancel := context.WithTimeout(ctx, lockWait)
	defer cancel()
	for {
		file := flock.New(path)
		if _, err := file.TryLockContext(ctx, 20*time.Millisecond); errors.Is(err, context.DeadlineExceeded) {
			return nil, errors.New("another run is using the state file")
		} else if err != nil {
			return nil, fmt.Errorf("the state file cannot be locked: %w", err)
		}
		// The last holder removes the file, and may have done so between our opening it and locking it.
		held, heldErr := file.Stat()
		if named, err := os.Stat(path); err == nil && heldErr == nil && os.SameFile(held, named) {
			return func() { removeAndUnlock(file) }, nil
		}
		_ = file.Unlock()
	}
}

func removeAndUnlock(file *flock.Flock) {
	err := os.Remove(file.Path())
	_ = file.Unlock()
	if err != nil {
		_ = os.Remove(file.Path()) // Windows removes only a file that nobody has open
	}
}
