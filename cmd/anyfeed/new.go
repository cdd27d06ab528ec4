package main

import (
	"cmp"
	"context"
	"errors"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/anyfeed-go/anyfeed"
)

// poller is a run with -new. It records an item only after writing it out, so a crash can repeat one but never lose one.
type poller struct {
	*command
	state *state
	// canSave is asked before any output. If the state cannot be saved, every run would print the same items.
	canSave func() error
}

func (c *command) printNew(ctx context.Context, sources []source) error {
	ctx, cancel := context.WithCancelCause(ctx)
	defer cancel(nil)
	file, err := openStateFile(ctx, c.statePath, c.syncOutput)
	if err != nil {
		return err
	}
	defer catchSignals(cancel, file.close)()
	file.keepSaved(cancel)

	p := poller{command: c, state: file.state, canSave: file.prove}
	err = p.readFiles(ctx, sources)
	if err == nil {
		err = p.pollURLs(ctx, sources)
	}
	closeErr := file.close()
	if err != nil && closeErr != nil && err.Error() != closeErr.Error() {
		c.report(loaded{err: err})
	}
	return cmp.Or(closeErr, err)
}

func (p *poller) readFiles(ctx context.Context, sources []source) error {
	streamsRead := map[string]bool{}
	for _, s := range sources {
		if s.isURL || streamsRead[s.address] {
			continue
		}
		var result loaded
		var names []string
		if key, isFile := fileKey(s.address); isFile {
			result, names = p.loadFile(s.address, p.state.get(key).History.skipUnchanged()), []string{key}
		} else if result, streamsRead[s.address] = p.loadFile(s.address), true; result.err == nil {
			names = streamNames(result.feed, p.base)
		}
		if result.err != nil {
			p.report(result)
			continue
		}
		key := p.state.find(names...)
		sub := p.state.get(key)
		items, err := sub.History.update(result.feed)
		if err == nil {
			err = p.show(ctx, result, items)
		}
		if err != nil {
			return err
		}
		p.state.put(key, sub, slices.DeleteFunc(names, p.state.has)...)
	}
	return context.Cause(ctx)
}

// fileKey names a regular file in the same way from any working directory.
func fileKey(path string) (key string, isFile bool) {
	info, err := os.Stat(path)
	absolute, absErr := filepath.Abs(path)
	isFile = path != "-" && errors.Join(err, absErr) == nil && info.Mode().IsRegular()
	return "file:" + strings.ToValidUTF8(absolute, "\ufffd"), isFile // JSON would alter other bytes
}

// streamNames are what the feed in a pipe is known by, since one pipe may bring another feed each time.
func streamNames(feed *anyfeed.Feed, base string) (names []string) {
	if base != "" {
		return []string{"stream:" + urlKey(base)}
	}
	for _, name := range []string{feed.FeedURL, feed.ID, feed.Title, feed.Link} {
		if name != "" {
			names = append(names, "stream:"+name)
		}
	}
	if names == nil {
		return []string{"stream:"}
	}
	return names
}

// show prints a feed with only these of its items. With none it prints nothing, since cron mails any output.
func (p *poller) show(ctx context.Context, result loaded, items map[*anyfeed.Item]bool) error {
	if len(items) == 0 {
		return nil
	}
	if err := cmp.Or(context.Cause(ctx), p.canSave()); err != nil {
		return err
	}
	result.feed = withOnly(*result.feed, items)
	return p.print(result)
}

// withOnly keeps some of a feed's items, with their warnings and the feed's own.
func withOnly(feed anyfeed.Feed, keep map[*anyfeed.Item]bool) *anyfeed.Feed {
	all, warnings := feed.Items, feed.Warnings
	feed.Items, feed.Warnings, feed.Digests = nil, nil, nil
	numbers := map[int]int{0: 0} // from a warning's Item to what it is now
	for i, item := range all {
		if keep[item] {
			feed.Items = append(feed.Items, item)
			numbers[i+1] = len(feed.Items)
		}
	}
	for _, warning := range warnings {
		if number, kept := numbers[warning.Item]; kept {
			warning.Item = number
			feed.Warnings = append(feed.Warnings, warning)
		}
	}
	return &feed
}
