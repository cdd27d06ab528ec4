package episode

import (
	"bytes"
	"fmt"
	"iter"
	"strconv"
	"strings"

	"github.com/anyfeed-go/anyfeed"
	"github.com/anyfeed-go/anyfeed/internal/chars"
	"github.com/anyfeed-go/anyfeed/internal/jsonread"
	"github.com/anyfeed-go/anyfeed/internal/number"
	"github.com/anyfeed-go/anyfeed/internal/source"
)

func isJSON(in *source.Input) bool { return in.HasPrefixFold(jsonStart(in), "{") }

// jsonStart passes over the comments at the top of a file that was written by hand.
func jsonStart(in *source.Input) int {
	start := in.SkipSpace(0)
	for in.HasPrefixFold(start, "//") {
		start = in.SkipSpace(in.IndexByte(start, '\n'))
	}
	return start
}

// fields yields the members of an entry that are not null, with their names in lower case. Both hold until the next.
type fields = iter.Seq2[[]byte, []byte]

// readList passes each entry of a JSON object's list to read, which reports whether it could
// use it. Unless it could use one, or the list is there and empty, readList says what the input is.
func readList(in *source.Input, list string, read func(fields) bool) (instead string) {
	r := jsonread.NewReader(in, jsonStart(in), list)
	var entry *jsonread.Value
	var name []byte
	members := func(yield func(name, text []byte) bool) {
		for member := range r.Children(entry) {
			if name = chars.AppendLower(name[:0], r.Key(member)); member.Kind != jsonread.Null && !yield(name, r.Text(member)) {
				return
			}
		}
	}
	instead = fmt.Sprintf("JSON with no list of %q", list)
	entries, used := 0, false
	for entry = r.Next(); entry != nil && hasRoom(in, entries); entry = r.Next() {
		if entry.Record {
			entries++
			used = read(members) || used
		} else if other, ok := otherLists[strings.ToLower(string(r.Key(entry)))]; ok && entry.Kind == jsonread.Array {
			instead = other
		}
	}
	switch {
	case used, entries == 0 && r.ListEnded():
		return ""
	case entries > 0:
		return fmt.Sprintf("JSON in which none of the %q has a start time that can be read", list)
	case !r.Ended():
		return fmt.Sprintf("JSON that ends before the first of its %q", list)
	}
	return instead
}

var otherLists = map[string]string{"chapters": "a JSON chapters file", "segments": "a JSON transcript", "items": "a JSON feed, or a list like one"}

// readTime reads seconds, or a clock such as "11:20".
func readTime(text []byte) (anyfeed.Duration, bool) {
	text = bytes.TrimSpace(text)
	if d, ok := number.Duration(text); ok {
		return anyfeed.Duration(d), true
	}
	// Programs print small numbers as 1e-05, and the times of trimmed audio a little below zero.
	seconds, err := strconv.ParseFloat(string(text), 64)
	if err != nil || !(-1 < seconds && seconds < 1e9) {
		return 0, false
	}
	return anyfeed.Duration(number.Seconds(max(seconds, 0))), true
}
