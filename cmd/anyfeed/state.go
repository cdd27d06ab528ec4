package main

import (
	"bufio"
	"encoding/json"
	"errors"
	"io"
	"maps"
	"slices"
	"sync"

	"github.com/anyfeed-go/anyfeed/fetch"
	"github.com/anyfeed-go/anyfeed/track"
)

const stateVersion = 1

// state is what -new remembers. Its JSON is a stored format, which every later release must read: see testdata.
// Only one goroutine changes it, and the mutex lets another write it out meanwhile.
type state struct {
	Version int          `json:"anyfeedState"`
	Rests   *fetch.Rests `json:"rests"`
	// Aliases lead from a feed's former addresses, or other names, towards its key in Feeds.
	Aliases map[string]string `json:"aliases"`
	// Feeds are keyed by their present URL, or by a name that starts with "file:" or "stream:".
	// None is ever dropped, since a feed that has left the list may come back.
	Feeds map[string]subscription `json:"feeds"`

	mutex   sync.Mutex
	changed chan struct{} // holds a token while there is a change that no save has begun to write
}

type subscription struct {
	Poll fetch.State `json:"poll,omitzero"`
	// MovingTo is the feed's last itunes:new-feed-url.
	MovingTo string `json:"movingTo,omitempty"`
	// History is absent until the feed has been read. encode writes it.
	History history `json:"history,omitzero"`
}

func newState() *state {
	return &state{Rests: new(fetch.Rests), Aliases: map[string]string{}, Feeds: map[string]subscription{}, changed: make(chan struct{}, 1)}
}

func (s *state) get(key string) subscription { return s.Feeds[key] }

func (s *state) has(key string) bool {
	_, found := s.Feeds[key]
	return found
}

// find returns the key of the subscription that the first known name leads to, or else the first name.
func (s *state) find(names ...string) string {
	for _, name := range names {
		for steps := 0; name != "" && steps <= len(s.Aliases); name, steps = s.Aliases[name], steps+1 {
			if s.has(name) {
				return name
			}
		}
	}
	return names[0]
}

// put stores a subscription, and makes its other names lead to it.
func (s *state) put(key string, sub subscription, names ...string) {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	for _, name := range names {
		delete(s.Feeds, name)
		s.Aliases[name] = key
	}
	delete(s.Aliases, key)
	s.Feeds[key] = sub
	select {
	case s.changed <- struct{}{}:
	default:
	}
}

// inherit starts each added source with the history of a feed that said it would move there.
func (s *state) inherit(added []source) {
	movers := map[string]string{}
	for key, sub := range s.Feeds {
		movers[sub.MovingTo] = max(movers[sub.MovingTo], key)
	}
	for _, source := range added {
		key := urlKey(source.address)
		if mover, found := movers[key]; found && !s.has(s.find(key)) {
			s.put(key, subscription{History: s.get(mover).History})
		}
	}
}

// snapshot returns a copy that later changes leave alone.
func (s *state) snapshot() *state {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	return &state{Rests: s.Rests, Aliases: maps.Clone(s.Aliases), Feeds: maps.Clone(s.Feeds)}
}

// encode writes a feed to a line, so that the JSON of all of them is never in memory at once.
func (s *state) encode(w io.Writer) (err error) {
	out := bufio.NewWriterSize(w, 256<<10)
	value := func(before string, v any) {
		data, valueErr := json.Marshal(v)
		err = errors.Join(err, valueErr)
		out.WriteString(before)
		out.Write(data)
	}
	value(`{"anyfeedState":`, stateVersion)
	value(",\n\"rests\":", s.Rests)
	value(",\n\"aliases\":", s.Aliases)
	out.WriteString(",\n\"feeds\":{")
	separator := "\n"
	for _, key := range slices.Sorted(maps.Keys(s.Feeds)) {
		value(separator, key)
		sub := s.Feeds[key]
		text := sub.History.text
		sub.History = history{}
		data, subErr := json.Marshal(sub)
		err = errors.Join(err, subErr)
		out.WriteByte(':')
		out.Write(withHistory(data, text))
		separator = ",\n"
	}
	out.WriteString("\n}}\n")
	return errors.Join(err, out.Flush())
}

// withHistory adds a history's text to an object. It needs no escapes, and encoding/json's search for them is most of a save.
func withHistory(object, text []byte) []byte {
	if text == nil {
		return object
	}
	key := `,"history":"`
	if string(object) == "{}" {
		key = key[1:]
	}
	return slices.Concat(object[:len(object)-1], []byte(key), text, []byte(`"}`))
}

// decodeState refuses all but a whole state, since one that was taken as empty would show every item again.
func decodeState(r io.Reader) (*state, error) {
	s := newState()
	s.Feeds = nil
	decoder := json.NewDecoder(r)
	decoder.DisallowUnknownFields()
	err := decoder.Decode(s)
	switch {
	case s.Version > stateVersion:
		return nil, errors.New("it is from a later release")
	case errors.Is(err, io.EOF):
		return nil, errors.New("it is empty")
	case errors.Is(err, io.ErrUnexpectedEOF):
		return nil, errors.New("it is cut off")
	case errors.Is(err, track.ErrDamaged):
		return nil, err
	case err != nil, s.Version != stateVersion, s.Rests == nil, s.Aliases == nil, s.Feeds == nil:
		return nil, errors.New("it is damaged, or is some other file") // encoding/json's errors can quote a private URL
	}
	if _, err := decoder.Token(); !errors.Is(err, io.EOF) {
		return nil, errors.New("it is damaged: there is more after its end")
	}
	return s, nil
}
