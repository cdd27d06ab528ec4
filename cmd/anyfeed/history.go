package main

import (
	"bytes"

	"github.com/anyfeed-go/anyfeed"
	"github.com/anyfeed-go/anyfeed/track"
)

// history is a track.History kept as its text, since most don't change in a run, and each save writes them all.
// The zero value has seen nothing.
type history struct{ text []byte }

// UnmarshalJSON checks the text at once, so that a damaged state is never saved over.
func (h *history) UnmarshalJSON(data []byte) error {
	var checked track.History
	err := checked.UnmarshalJSON(data)
	if err == nil && bytes.IndexByte(data, '\\') < 0 {
		h.text = bytes.Clone(data[1 : len(data)-1])
	} else if err == nil { // another program has rewritten the string with escapes
		h.text, err = checked.MarshalText()
	}
	return err
}

func (h history) open() (opened track.History) {
	_ = opened.UnmarshalText(h.text) // it has been checked, and no text leaves the zero History
	return opened
}

func (h history) skipUnchanged() anyfeed.Option {
	opened := h.open()
	return opened.SkipUnchanged()
}

// update records a poll, and returns the items that are new in it.
func (h *history) update(feed *anyfeed.Feed) (items map[*anyfeed.Item]bool, err error) {
	opened, items := h.open(), map[*anyfeed.Item]bool{}
	for _, change := range opened.Update(feed) {
		if change.Kind == track.New {
			items[change.Item] = true
		}
	}
	h.text, err = opened.MarshalText()
	return items, err
}
