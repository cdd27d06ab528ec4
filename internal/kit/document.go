// Package kit is what the readers of namespaces are written in: an [Element] or JSON [Member],
// a [Value] that warns when it cannot be read, and helpers such as [Keep] and [Add] that store one.
//
// All that goes into a result passes through here, so this package alone charges it to the
// memory budget. A reader reaches neither the budget nor the syntax. The package knows nothing of the model.
package kit

import (
	"io"
	"reflect"
	"strings"

	"github.com/anyfeed-go/anyfeed/internal/budget"
	"github.com/anyfeed-go/anyfeed/internal/damage"
	"github.com/anyfeed-go/anyfeed/internal/dates"
	"github.com/anyfeed-go/anyfeed/internal/jsonread"
	"github.com/anyfeed-go/anyfeed/internal/source"
	"github.com/anyfeed-go/anyfeed/internal/urlref"
	"github.com/anyfeed-go/anyfeed/internal/xmlread"
)

// Leftovers takes the elements and members that no reader wants.
type Leftovers interface {
	AddElement(Element)
	AddMember(Member)
}

// Document is the state of one parse. Only the code that walks a document has one; readers do not.
type Document struct {
	Input *source.Input
	xml   *xmlread.Reader  // nil for JSON
	json  *jsonread.Reader // nil for XML

	warnings damage.Log
	root     Scope
	bases    bases
	late     late
	copied   int64 // the work that snapshots have taken

	searchedForNotices int // bytes of ids and URLs

	offset    int   // of the element or member being read, which a warning blames
	resumed   Place // if set, it is blamed instead
	leftovers Leftovers

	// Feeds repeat themselves, so what one item took work to make may serve the next.
	places dates.Places
	recent [32]string

	buf         []byte // for text that is being rewritten
	reservedBuf int
}

// Open starts on a document that came from baseURL, which may be empty.
func (d *Document) Open(r io.Reader, baseURL, contentType string, limits budget.Limits, leftovers Leftovers) {
	d.root.doc, d.leftovers = d, leftovers
	d.offerBase(&d.bases.document, asBase(urlref.Clean(strings.ToValidUTF8(baseURL, ""))))
	d.Input = source.Open(r, contentType, limits, d.Damage)
}

// Close recycles the buffers, and leaves d ready to be opened again.
func (d *Document) Close() {
	if d.CloseXML(); d.json != nil {
		d.json.Close()
	}
	d.Input.Close()
	const maxKept = 256 << 10
	buf := d.buf
	if *d = (Document{}); cap(buf) <= maxKept {
		d.buf = buf
	}
}

// ReadXML returns a reader of the document as XML.
func (d *Document) ReadXML(grammar xmlread.Grammar) *xmlread.Reader {
	d.xml = xmlread.NewReader(d.Input, grammar)
	return d.xml
}

// CloseXML gives that reader up.
func (d *Document) CloseXML() {
	if d.xml != nil {
		d.xml.Close()
		d.xml = nil
	}
}

// ReadJSON returns a reader of the document as JSON. See jsonread.NewReader.
func (d *Document) ReadJSON(offset int, listKey string) *jsonread.Reader {
	d.json = jsonread.NewReader(d.Input, offset, listKey)
	return d.json
}

// Root returns the scope outside all elements.
func (d *Document) Root() *Scope { return &d.root }

// Record works on one item, on an account of its own, which is refunded unless the result keeps the item.
func Record[T any](d *Document, kept bool, build func() *T) *T {
	d.late.entangled = false
	d.Input.BeginRecord()
	record := build()
	CheckStored(d, record)
	d.Input.EndRecord(kept)
	return record
}

// Place is where something stands in the document. Unlike an offset, it stays valid.
type Place struct{ line, record int }

// Place returns the place of an offset in the current item or field.
func (d *Document) Place(offset int) Place {
	if d.resumed != (Place{}) {
		return d.resumed
	}
	if d.Input == nil { // the encoding is being chosen
		return Place{line: 1}
	}
	return Place{d.Input.Line(offset), d.Input.Record}
}

// Resume does work that was left over from an earlier place, which its warnings blame.
func (d *Document) Resume(place Place, work func()) {
	d.resumed = place
	work()
	d.resumed = Place{}
}

// CheckStored refuses an item or feed that would be too large once it is written out.
func CheckStored[T any](d *Document, record *T) {
	d.Input.CheckStored(func() int { return storedSize(reflect.ValueOf(record)) })
}

// Damage records a fault in the syntax.
func (d *Document) Damage(kind damage.Kind, offset int, detail []byte) {
	if d.warnings.IsNews(kind, d.record()) {
		d.Warn(kind.Code(), offset, func() string { return kind.Describe(detail) })
	}
}

// Warn records a warning. Its message and line are worked out only if it is not left out as one too many.
func (d *Document) Warn(code damage.Code, offset int, message func() string) {
	d.warnings.Add(code, func() damage.Warning { return d.Place(offset).warning(message()) })
}

func (d *Document) warnAt(code damage.Code, place Place, message func() string) {
	d.warnings.Add(code, func() damage.Warning { return place.warning(message()) })
}

func (p Place) warning(message string) damage.Warning {
	return damage.Warning{Message: message, Line: p.line, Record: p.record}
}

// Warnings returns the log.
func (d *Document) Warnings() *damage.Log { return &d.warnings }

// record is the number of the item being read. While the encoding is being chosen, there is no Input to ask yet.
func (d *Document) record() int {
	if d.Input == nil {
		return 0
	}
	return d.Input.Record
}
