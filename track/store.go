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
//	entries  each a uvarint of flags, 8 bytes of fingerprint, 8 of ID, a varint date, the uvarint length
//	         of its key, 8 bytes of digest if it has one, and 4 bytes for each fact that it has
//	byte     1 if the keys are deflated, else 0
//	keys     one after another
//	4 bytes  the CRC-32C of all the above
//
// Numbers of fixed size are little-endian. A later release can add to an entry under a new flag.
const (
	formatName = "track"
	header     = formatName + "1:"

	goneFlag   = 1
	digestFlag = 2
	factShift  = 2 // the flags of the facts follow, in their order
	allFlags   = 1<<(factShift+factCount) - 1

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
	for _, e := range h.entries {
		b = e.append(b)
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

func (e *entry) append(b []byte) []byte {
	var flags uint64
	if e.gone {
		flags = goneFlag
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
	b = binary.LittleEndian.AppendUint64(b, e.id)
	b = binary.AppendVarint(b, e.date)
	b = binary.AppendUvarint(b, uint64(len(e.key)))
	if e.digest != 0 {
		b = binary.LittleEndian.AppendUint64(b, e.digest)
	}
	for _, value := range e.value {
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
	const leastPerEntry, mostItems = 19, 1 << 29
	entries := make([]entry, d.number(len(d.rest)/leastPerEntry))
	h := History{entries: make([]*entry, len(entries)), listed: d.number(len(entries)), peak: d.number(mostItems)}
	keyEnds, keysLen := make([]int, len(entries)), 0
	for j := range entries {
		h.entries[j] = &entries[j]
		keysLen += d.entry(&entries[j], math.MaxInt32-keysLen)
		keyEnds[j] = keysLen
	}
	keys := d.keys(keysLen)
	for j, start := 0, 0; j < len(entries) && !d.failed; j++ {
		entries[j].key, start = keys[start:keyEnds[j]], keyEnds[j]
	}
	return h
}

// entry returns the length of the key.
func (d *decoder) entry(e *entry, maxKeyLen int) int {
	flags := uint(d.number(allFlags))
	e.gone = flags&goneFlag != 0
	e.fingerprint, e.id = binary.LittleEndian.Uint64(d.bytes(8)), binary.LittleEndian.Uint64(d.bytes(8))
	date, n := binary.Varint(d.rest)
	e.date, d.failed = date, d.failed || n <= 0
	d.rest = d.rest[max(n, 0):]
	keyLen := d.number(maxKeyLen)
	if flags&digestFlag != 0 {
		e.digest = binary.LittleEndian.Uint64(d.bytes(8))
	}
	flags >>= factShift
	for values := d.bytes(4 * bits.OnesCount(flags)); flags != 0; flags, values = flags&(flags-1), values[4:] {
		e.value[bits.TrailingZeros(flags)] = binary.LittleEndian.Uint32(values)
	}
	return keyLen
}

func (d *decoder) keys(size int) string {
	if isDeflated := d.number(1) == 1; isDeflated && !d.failed {
		var err error
		d.rest, err = io.ReadAll(io.LimitReader(flate.NewReader(bytes.NewReader(d.rest)), int64(size)+1))
		d.failed = err != nil
	}
	d.failed = d.failed || len(d.rest) != size
	return string(d.rest)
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
