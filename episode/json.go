package episode

import (
	"bytes"
	"encoding/json"
	"fmt"
	"io"
	"iter"
	"regexp"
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
func readList(in *source.Input, name string, read func(fields) bool) (instead string) {
	l := list{name: name, read: read, instead: fmt.Sprintf("JSON with no list of %q", name)}
	if json.Valid(in.Buf) {
		l.readFrom(in)
	} else {
		for part := range splitEntries(in.Buf, name) {
			alone := Origin{ContentType: "application/json; charset=utf-8"}.open(part)
			l.readFrom(alone)
			if alone.Err() != nil {
				in.Fail(alone.Err())
			}
			if alone.Close(); in.Err() != nil {
				break
			}
		}
	}
	if l.used {
		return ""
	}
	return l.instead
}

type list struct {
	name    string
	read    func(fields) bool
	entries int
	used    bool
	instead string
}

func (l *list) readFrom(in *source.Input) {
	r := jsonread.NewReader(in, jsonStart(in), l.name)
	var entry *jsonread.Value
	var name []byte
	members := func(yield func(name, text []byte) bool) {
		for member := range r.Children(entry) {
			if name = chars.AppendLower(name[:0], r.Key(member)); member.Kind != jsonread.Null && !yield(name, r.Text(member)) {
				return
			}
		}
	}
	for entry = r.Next(); entry != nil && hasRoom(in, l.entries); entry = r.Next() {
		if entry.Record {
			l.entries++
			l.used = l.read(members) || l.used
		} else if other, ok := otherLists[strings.ToLower(string(r.Key(entry)))]; ok && entry.Kind == jsonread.Array {
			l.instead = other
		}
	}
	switch {
	case l.entries > 0:
		l.instead = fmt.Sprintf("JSON in which none of the %q has a start time that can be read", l.name)
	case r.ListEnded():
		l.instead = ""
	case !r.Ended():
		l.instead = fmt.Sprintf("JSON that ends before the first of its %q", l.name)
	}
}

// splitEntries makes a document of each entry of damaged JSON. Read as one, an entry that lacks a quote or has a
// bracket too many would take the next ones with it. An entry is known by starting with the same key as the first.
func splitEntries(text []byte, list string) iter.Seq[io.Reader] {
	return func(yield func(io.Reader) bool) {
		first := regexp.MustCompile(`"` + list + `"\s*:\s*\[\s*\{\s*"?(\w{1,20})`).FindSubmatchIndex(text)
		if first == nil {
			yield(bytes.NewReader(text))
			return
		}
		key := string(text[first[2]:first[3]])
		opening := regexp.MustCompile(`[,}]\s*(\{)\s*"` + key + `"\s*:`)
		for rest := text[bytes.LastIndexByte(text[:first[2]], '{'):]; len(rest) > 0; {
			end := len(rest)
			if next := opening.FindSubmatchIndex(rest); next != nil {
				end = next[2]
			}
			if !yield(io.MultiReader(strings.NewReader(`{"`+list+`":[`), bytes.NewReader(rest[:end]))) {
				return
			}
			rest = rest[end:]
		}
	}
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
