package main

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"sync"
	"sync/atomic"
	"time"
)

// stateFile is a state on the disk, which this process alone may change until close.
type stateFile struct {
	path       string
	state      *state
	syncOutput func() error

	close   func() error // saves what has changed and unlocks, once
	closing chan struct{}
	saver   sync.WaitGroup
	saving  sync.Mutex
	failed  bool        // the last save did
	proven  atomic.Bool // a save has succeeded
}

func openStateFile(ctx context.Context, path string, syncOutput func() error) (*stateFile, error) {
	if target, err := filepath.EvalSymlinks(path); err == nil {
		path = target // a rename would replace the link
	}
	if info, err := os.Lstat(path); err == nil && !info.Mode().IsRegular() {
		return nil, fmt.Errorf("%s: the state file is not a regular file", path)
	}
	unlock, err := lock(ctx, path+".lock")
	if err != nil {
		return nil, fmt.Errorf("%s: %w", path, err)
	}
	f := &stateFile{path: path, syncOutput: syncOutput, closing: make(chan struct{})}
	if f.state, err = readState(path); err != nil {
		unlock()
		return nil, err
	}
	_ = os.Remove(f.draft()) // left by a kill, if it is there
	f.close = sync.OnceValue(func() (err error) {
		defer unlock()
		close(f.closing)
		f.saver.Wait()
		if f.isBehind() {
			err = f.save()
		}
		return err
	})
	return f, nil
}

func readState(path string) (*state, error) {
	file, err := os.Open(path)
	if errors.Is(err, fs.ErrNotExist) {
		return newState(), nil
	} else if err != nil {
		return nil, err
	}
	defer file.Close()
	s, err := decodeState(file)
	if err != nil {
		return nil, fmt.Errorf("%s: the state file cannot be used, and was left as it is: %w; restore it, or name a new one to show every item again", path, err)
	}
	return s, nil
}

// draft has a fixed name, so that kills cannot pile up files. The lock makes that safe.
func (f *stateFile) draft() string { return f.path + ".anyfeed-tmp" }

// keepSaved saves each change as soon as it can, so that a kill repeats little, but spends at most a tenth of the time on that.
func (f *stateFile) keepSaved(fail func(error)) {
	f.saver.Go(func() {
		for {
			select {
			case <-f.state.changed:
			case <-f.closing:
				return
			}
			start := time.Now()
			if err := f.save(); err != nil {
				fail(err)
				return
			}
			select {
			case <-time.After(9 * time.Since(start)):
			case <-f.closing:
				return
			}
		}
	})
}

// prove makes sure that a save can succeed, unless one has already.
func (f *stateFile) prove() error {
	if f.proven.Load() {
		return nil
	}
	return f.save()
}

func (f *stateFile) isBehind() bool {
	f.saving.Lock()
	defer f.saving.Unlock()
	return f.failed || len(f.state.changed) > 0
}

// save replaces the file in one step, so that a kill or a full disk leaves either the old state or the new.
func (f *stateFile) save() error {
	f.saving.Lock()
	defer f.saving.Unlock()
	err := f.replace(f.state.snapshot())
	if f.failed = err != nil; f.failed {
		return fmt.Errorf("the state cannot be saved: %w", err)
	}
	f.proven.Store(true)
	return nil
}

func (f *stateFile) replace(s *state) error {
	if f.syncOutput != nil { // or a power cut could keep the record of an item, and lose the item
		if err := f.syncOutput(); err != nil {
			return err
		}
	}
	draft, err := os.OpenFile(f.draft(), os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o600) // private feeds' URLs are secrets
	if err != nil {
		return err
	}
	if err = errors.Join(s.encode(draft), draft.Sync(), draft.Close()); err == nil {
		err = os.Rename(f.draft(), f.path)
	}
	if err != nil {
		_ = os.Remove(f.draft())
	}
	return err
}
