package track_test

import (
	"bytes"
	"os"
	"path"
	"strconv"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/anyfeed-go/anyfeed"
	"github.com/anyfeed-go/anyfeed/internal/corpus"
	"github.com/anyfeed-go/anyfeed/internal/corpus/corpustest"
	"github.com/anyfeed-go/anyfeed/track"
)

// A label is "new", "unsure", or the file and position of an earlier sighting.
type label struct {
	word     string
	position int
}

func readLabels(t *testing.T) map[string][]label {
	t.Helper()
	data, err := os.ReadFile("testdata/labels.txt")
	require.NoError(t, err)
	number := func(s string, absent int) int {
		if s == "" {
			return absent
		}
		n, err := strconv.Atoi(s)
		require.NoError(t, err)
		return n
	}
	labels := map[string][]label{}
	for line := range strings.Lines(string(data)) {
		words := strings.Fields(line)
		if len(words) == 0 || words[0] == "#" {
			continue
		}
		labels[words[0]] = nil
		for _, word := range words[1:] {
			word, run, _ := strings.Cut(word, "*")
			word, position, _ := strings.Cut(word, ":")
			for k := range number(run, 1) {
				labels[words[0]] = append(labels[words[0]], label{word, number(position, 0) + k})
			}
		}
	}
	return labels
}

// A tally counts the answers, and the wrong ones.
type tally struct {
	fresh, missed          int
	old, repeated, swapped int // a swapped item has the key of another old one
}

// add takes the key that the item had, or "" if it is new. It reports whether the change is right.
func (s *tally) add(change track.Change, key string) bool {
	if key == "" {
		s.fresh++
	} else {
		s.old++
	}
	switch {
	case key == "" && change.Kind != track.New:
		s.missed++
	case key != "" && change.Kind == track.New:
		s.repeated++
	case key != "" && change.Key != key:
		s.swapped++
	default:
		return true
	}
	return false
}

func TestRecordedHistories(t *testing.T) {
	labels, keys := readLabels(t), map[string][]string{}
	histories := map[string]track.History{}
	var score tally
	for file, data := range corpustest.Files(t, "..", corpus.Histories) {
		feed, err := anyfeed.Parse(bytes.NewReader(data))
		want, isLabelled := labels[file.Name]
		if err != nil {
			require.Empty(t, want, file.Name)
			continue
		}
		name := path.Dir(file.Name)
		history := histories[name]
		changes := update(t, &history, feed)[:len(feed.Items)]
		histories[name] = history
		if isLabelled {
			require.Len(t, changes, len(want), file.Name)
		}
		for i, change := range changes {
			keys[file.Name] = append(keys[file.Name], change.Key)
			if !isLabelled || want[i].word == "unsure" {
				continue
			}
			key := ""
			if want[i].word != "new" {
				key = keys[path.Join(name, want[i].word)][want[i].position]
			}
			if !score.add(change, key) {
				t.Logf("%s: item %d is %v, and labelled %v", file.Name, i, change.Kind, want[i])
			}
		}
	}
	t.Logf("%+v", score)
	assert.Equal(t, []int{467, 2935}, []int{score.fresh, score.old})
	assert.LessOrEqual(t, score.missed, 1)
	assert.LessOrEqual(t, score.repeated+score.swapped, 3)
}
