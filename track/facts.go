package track

import (
	"encoding/binary"
	"hash/crc32"
	"math"
	"sync"
	"time"

	"github.com/anyfeed-go/anyfeed"
)

// facts are all that is kept of an item. They depend on that item alone, never on the rest of its poll.
// Users store them, so neither their recipes nor their order may change.
type facts struct {
	fingerprint uint64 // of all that the rest is made from, as written
	id          uint64 // of Item.ID
	date        int64  // in Unix seconds, or 0
	value       [factCount]uint32
}

// A fact names a hash or number in facts.value, where 0 means that the item lacks it.
type fact uint8

const (
	guid    fact = iota // an ID that the publisher gave
	instant             // the date
	title               // its letters and digits
	notes               // their text
	opening             // the first letters and digits of the notes, which outlast a new footer or a shorter excerpt
	linkAddress
	linkPath
	mediaAddress
	mediaPath
	mediaName
	length   // of the media, in bytes
	duration // in seconds
	episode  // with the season

	// The rest only describe an item, and are not looked up.
	exactTitle
	linkHost
	mediaHost
	factCount

	indexedFacts = exactTitle
)

func (f *facts) has(what fact) bool { return f.value[what] != 0 }

func (f *facts) shares(what fact, other *facts) bool {
	return f.has(what) && f.value[what] == other.value[what]
}

// differs reports whether both items have the fact, with different values.
func (f *facts) differs(what fact, other *facts) bool {
	a, b := f.value[what], other.value[what]
	if what == duration && max(a, b)-min(a, b) == 1 {
		return false // one program rounds where another cuts off
	}
	return a != 0 && b != 0 && a != b
}

func (f *facts) differsInSize(other *facts) bool {
	return f.differs(length, other) || f.differs(duration, other)
}

// A reader reduces items to their facts.
type reader struct {
	buffer, text []byte
}

var readers = sync.Pool{New: func() any { return new(reader) }}

func newReader() *reader { return readers.Get().(*reader) }

func (r *reader) release() {
	const maxKept = 1 << 20
	if cap(r.buffer)+cap(r.text) <= maxKept {
		readers.Put(r)
	}
}

// fingerprint hashes all that read looks at. It runs at the speed of memory,
// and spares an item that is as it was the far greater cost of being read.
func (r *reader) fingerprint(item *anyfeed.Item) uint64 {
	file := mediaOf(item)
	texts := [...]string{item.ID, item.Title, item.Link, file.URL, string(item.Summary), string(item.Content)}
	b := r.buffer[:0]
	for _, n := range [...]int64{unix(item.Published), file.Length, int64(item.Duration), int64(item.Season), int64(item.Episode)} {
		b = binary.LittleEndian.AppendUint64(b, uint64(n))
	}
	for _, text := range texts {
		b = append(binary.LittleEndian.AppendUint32(b, uint32(len(text))), text...)
	}
	r.buffer = b
	return hash64(b)
}

func (r *reader) read(item *anyfeed.Item, fingerprint uint64) *facts {
	f := &facts{fingerprint: fingerprint, id: r.hashID(item.ID), date: unix(item.Published)}
	v := &f.value
	if item.ID != "" && !item.HasDerivedID() { // a derived ID only repeats the other facts
		v[guid] = guidOf(f.id)
	}
	v[instant] = uint32(f.date)
	v[exactTitle] = r.hash(item.Title)
	if v[title] = r.hashLetters(r.buffer, math.MaxInt); v[title] == 0 {
		v[title] = v[exactTitle]
	}
	if v[notes], v[opening] = r.hashNotes(item.Content); v[notes] == 0 {
		v[notes], v[opening] = r.hashNotes(item.Summary)
	}
	link := r.hashURL(item.Link)
	v[linkAddress], v[linkHost], v[linkPath] = link.address, link.host, link.path
	if file := mediaOf(item); file.URL != "" {
		media := r.hashURL(file.URL)
		v[mediaAddress], v[mediaHost], v[mediaPath], v[mediaName] = media.address, media.host, media.path, media.name
		if file.Length > 1 { // a feed that must give a length and knows none says 0 or 1
			v[length] = uint32(file.Length)
		}
		v[duration] = uint32(time.Duration(item.Duration) / time.Second)
	}
	if item.Episode > 0 {
		v[episode] = uint32(item.Season)<<20 + uint32(item.Episode)
	}
	return f
}

func guidOf(id uint64) uint32 { return max(uint32(id), 1) }

var noMedia anyfeed.Enclosure

// mediaOf returns the item's best file. Pictures only decorate an item.
func mediaOf(item *anyfeed.Item) *anyfeed.Enclosure {
	for i := range item.Enclosures {
		if file := &item.Enclosures[i]; file.Medium != anyfeed.MediumImage {
			return file
		}
	}
	return &noMedia
}

func unix(t time.Time) int64 {
	if t.IsZero() {
		return 0
	}
	return t.Unix()
}

// The hashes are CRCs, which are the same everywhere and for ever, and which processors compute themselves.
var castagnoli = crc32.MakeTable(crc32.Castagnoli)

func hash64(b []byte) uint64 {
	return uint64(crc32.ChecksumIEEE(b))<<32 | uint64(crc32.Checksum(b, castagnoli))
}

// hash32 is 0 just for no bytes.
func hash32(b []byte) uint32 {
	if len(b) == 0 {
		return 0
	}
	return max(crc32.Checksum(b, castagnoli), 1)
}

// hash leaves s in r.buffer.
func (r *reader) hash(s string) uint32 {
	r.buffer = append(r.buffer[:0], s...)
	return hash32(r.buffer)
}

func (r *reader) hashID(id string) uint64 {
	r.buffer = append(r.buffer[:0], id...)
	return hash64(r.buffer)
}
