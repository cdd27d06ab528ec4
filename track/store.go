package track

import (
	"bytes"
	"compress/flate"
	"encoding/base64"
	"encoding/binary"
	"encoding/json"
	"errors"
	"fmt"
	"hash/crc32"
	"io"
	"math"
	"math/bits"
	"sync"
)

// A stored history is one string: "track1:", and then these bytes in URL-safe base 64.
//
//	uvarint  the number of entries, how many of them are listed, and the peak
//	entries  each a uvarint of flags, 8 bytes of fingerprint, a varint date, the uvarint length of its key,
//	         8 bytes each of ID and digest if the flags say so, and 4 for each fact that it has.
//	         The guid and the instant take none, since they follow from the ID and the date.
//	byte     1 if the keys are deflated, else 0
//	keys     one after another
//	4 bytes  the CRC-32C of all the above
//
// Numbers of fixed size are little-endian. A later release can add to an entry under a new flag.
const (
	formatName = "track"
	header     = formatName + "1:"

	goneFlag   = 1
	idFlag     = 2 // the ID is not the key
	digestFlag = 4
	factShift  = 3 // the flags of the facts follow, in their order
	allFlags   = 1<<(factShift+factCount) - 1

	firstStoredFact = instant + 1

	// budget is the bytes an entry that make 250 characters, less 8 to spare.
	// Deflating is slow, so only keys that would break the budget are deflated.
	budget = 250*3/4 - 8
)

var (
	encoding = base64.RawURLEncoding.Strict()

	// ErrDamaged is wrapped by the error for stored text that is not a whole history.
	ErrDamaged = errors.New("track: damaged history")
)

// MarshalText returns the history as one line of ASCII, which is also its JSON string.
// Every later release can read it.
func (h History) MarshalText() ([]byte, error) {
	keysLen := 0
	for _, e := range h.entries {
		keysLen += len(e.key)
	}
	const mostPerEntry = 48 + 4*int(factCount)
	b := make([]byte, 0, 32+len(h.entries)*mostPerEntry+keysLen)
	for _, n := range [...]int{len(h.entries), h.listed, h.peak} {
		b = binary.AppendUvarint(b, uint64(n))
	}
	r := newReader()
	defer r.release()
	for _, e := range h.entries {
		b = e.append(b, r)
	}
	keysStart := len(b) + 1
	b = append(b, 0)
	for _, e := range h.entries {
		b = append(b, e.key...)
	}
	if keysLen > 0 && len(header)+len(b)+crc32.Size > budget*len(h.entries) {
		packed, err := deflate(b[keysStart:])
		if err != nil {
			return nil, err
		}
		b = append(append(b[:keysStart-1], 1), packed...)
	}
	b = binary.LittleEndian.AppendUint32(b, crc32.Checksum(b, castagnoli))
	return encoding.AppendEncode([]byte(header), b), nil
}

func (e *entry) append(b []byte, r *reader) []byte {
	var flags uint64
	if e.gone {
		flags = goneFlag
	}
	if e.id != r.hashID(e.key) {
		flags |= idFlag
	}
	if e.digest != 0 {
		flags |= digestFlag
	}
	for what, value := range e.value {
		if value != 0 {
			flags |= 1 << (factShift + what)
		}
	}
	b = binary.AppendUvarint(b, flags)
	b = binary.LittleEndian.AppendUint64(b, e.fingerprint)
	b = binary.AppendVarint(b, e.date)
	b = binary.AppendUvarint(b, uint64(len(e.key)))
	if flags&idFlag != 0 {
		b = binary.LittleEndian.AppendUint64(b, e.id)
	}
	if flags&digestFlag != 0 {
		b = binary.LittleEndian.AppendUint64(b, e.digest)
	}
	for _, value := range e.value[firstStoredFact:] {
		if value != 0 {
			b = binary.LittleEndian.AppendUint32(b, value)
		}
	}
	return b
}

var deflaters = sync.Pool{New: func() any {
	w, _ := flate.NewWriter(nil, flate.DefaultCompression) // only a wrong level fails
	return w
}}

func deflate(data []byte) ([]byte, error) {
	w := deflaters.Get().(*flate.Writer)
	defer deflaters.Put(w)
	var packed bytes.Buffer
	w.Reset(&packed)
	_, err := w.Write(data)
	err = errors.Join(err, w.Close())
	return packed.Bytes(), err
}

// UnmarshalJSON is UnmarshalText for a JSON string. Any other value is an error, even null,
// since a history that was silently emptied would announce every item again.
func (h *History) UnmarshalJSON(data []byte) error {
	if last := len(data) - 1; last > 0 && data[0] == '"' && data[last] == '"' && bytes.IndexByte(data, '\\') < 0 {
		return h.UnmarshalText(data[1:last])
	}
	var text *string
	if json.Unmarshal(data, &text) != nil || text == nil {
		return fmt.Errorf("%w: it is not a JSON string", ErrDamaged)
	}
	return h.UnmarshalText([]byte(*text))
}

// UnmarshalText replaces the history with a stored one. After an error it is as it was.
func (h *History) UnmarshalText(text []byte) error {
	encoded, ok := bytes.CutPrefix(text, []byte(header))
	if !ok {
		return fmt.Errorf("%w, or one from a later release: it does not start with %q", ErrDamaged, header)
	}
	b, err := encoding.AppendDecode(nil, encoded)
	end := len(b) - crc32.Size
	if err != nil || end < 0 || binary.LittleEndian.Uint32(b[end:]) != crc32.Checksum(b[:end], castagnoli) {
		return fmt.Errorf("%w: it was cut off or altered", ErrDamaged)
	}
	d := decoder{rest: b[:end]}
	stored := d.history()
	if d.failed {
		return fmt.Errorf("%w, or one from a later release: its content makes no sense", ErrDamaged)
	}
	*h = stored
	return nil
}

// A decoder reads zeros once it has failed.
type decoder struct {
	rest   []byte
	failed bool
}

func (d *decoder) history() History {
	const leastPerEntry, mostItems = 11, 1 << 29
	entries := make([]entry, d.number(len(d.rest)/leastPerEntry))
	h := History{entries: make([]*entry, len(entries)), listed: d.number(len(entries)), peak: d.number(mostItems)}
	pending := make([]struct{ flags, keyLen int }, len(entries))
	keysLen := 0
	for j := range entries {
		h.entries[j] = &entries[j]
		pending[j].flags, pending[j].keyLen = d.entry(&entries[j], math.MaxInt32-keysLen)
		keysLen += pending[j].keyLen
	}
	keys := d.keys(keysLen)
	text := string(keys)
	for j, start := 0, 0; j < len(entries) && !d.failed; j++ {
		e, flags, end := &entries[j], pending[j].flags, start+pending[j].keyLen
		if flags&idFlag == 0 {
			e.id = hash64(keys[start:end])
		}
		if flags&(1<<(factShift+guid)) != 0 {
			e.value[guid] = guidOf(e.id)
		}
		e.key, start = text[start:end], end
		d.failed = e.gone && j < h.listed
	}
	return h
}

// entry reads all that does not depend on the key.
func (d *decoder) entry(e *entry, maxKeyLen int) (flags, keyLen int) {
	flags = d.number(allFlags)
	e.gone = flags&goneFlag != 0
	e.fingerprint = binary.LittleEndian.Uint64(d.bytes(8))
	date, n := binary.Varint(d.rest)
	e.date, e.value[instant], d.failed = date, uint32(date), d.failed || n <= 0
	d.rest = d.rest[max(n, 0):]
	keyLen = d.number(maxKeyLen)
	if flags&idFlag != 0 {
		e.id = binary.LittleEndian.Uint64(d.bytes(8))
	}
	if flags&digestFlag != 0 {
		e.digest = binary.LittleEndian.Uint64(d.bytes(8))
	}
	has := uint(flags) >> (factShift + firstStoredFact)
	for values := d.bytes(4 * bits.OnesCount(has)); has != 0; has, values = has&(has-1), values[4:] {
		e.value[firstStoredFact:][bits.TrailingZeros(has)] = binary.LittleEndian.Uint32(values)
	}
	return flags, keyLen
}

func (d *decoder) keys(size int) []byte {
	if isDeflated := d.number(1) == 1; isDeflated && !d.failed {
		var err error
		d.rest, err = io.ReadAll(io.LimitReader(flate.NewReader(bytes.NewReader(d.rest)), int64(size)+1))
		d.failed = err != nil
	}
	d.failed = d.failed || len(d.rest) != size
	return d.rest
}

func (d *decoder) number(most int) int {
	value, n := binary.Uvarint(d.rest)
	if n <= 0 || value > uint64(most) {
		d.rest, d.failed = nil, true
		return 0
	}
	d.rest = d.rest[n:]
	return int(value)
}

func (d *decoder) bytes(n int) []byte {
	if n > len(d.rest) {
		d.rest, d.failed = nil, true
		return make([]byte, n)
	}
	b := d.rest[:n]
	d.rest = d.rest[n:]
	return b
}
