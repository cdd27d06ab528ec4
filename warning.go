package anyfeed

import (
	"bytes"
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/anyfeed-go/anyfeed/internal/damage"
)

// Warning tells of damage that was repaired, or of a value that could not be read.
type Warning struct {
	Code    WarningCode `json:"code"`
	Message string      `json:"message"`
	// Line counts from 1.
	Line int `json:"line,omitempty"`
	// Item counts from 1, so it concerns Items[Item-1]. It is 0 for the feed itself.
	Item int `json:"item,omitempty"`
}

// String returns the warning as one line, with the feed's own text quoted.
func (w Warning) String() string {
	if w.Item > 0 {
		return fmt.Sprintf("line %d, item %d: %s (%s)", w.Line, w.Item, w.Message, w.Code)
	}
	return fmt.Sprintf("line %d: %s (%s)", w.Line, w.Message, w.Code)
}

// WarningCode is the kind of a warning. Codes are stable; messages are not.
type WarningCode string

// The warning codes.
const (
	WarnTruncated        WarningCode = "truncated"         // the document was cut off
	WarnEncoding         WarningCode = "encoding"          // an unknown label, labels that disagree, or invalid bytes
	WarnControlCharacter WarningCode = "control-character" // one was removed
	WarnStrayText        WarningCode = "stray-text"        // before or after the root element, or between items
	WarnUnescaped        WarningCode = "unescaped"         // a bare & or <, or raw HTML where text belongs
	WarnEntity           WarningCode = "entity"            // one that XML does not define
	WarnSyntax           WarningCode = "syntax"            // a malformed tag, CDATA section, comment or piece of JSON
	WarnEndTag           WarningCode = "end-tag"           // a missing or stray one
	WarnNamespace        WarningCode = "namespace"         // an undeclared prefix
	WarnDate             WarningCode = "date"              // unreadable, impossible or ambiguous, and so absent
	WarnZone             WarningCode = "zone"              // unknown or ambiguous, and so taken as UTC; or an offset that no place has
	WarnValue            WarningCode = "value"             // an unreadable number, duration or flag, and so absent
	WarnUnsafeURL        WarningCode = "unsafe-url"        // a javascript:, vbscript: or data: URL was dropped
	WarnRepeatedID       WarningCode = "repeated-id"       // an earlier item has the same id
	WarnMore             WarningCode = "more"              // says how many warnings of a code were left out
)

// maxWarnings is per code, so that a flood of one kind never hides another.
const maxWarnings = 20

var damageWarnings = [...]struct {
	code   WarningCode
	format string
}{
	damage.InvalidBytes:     {WarnEncoding, "bytes that are invalid in the encoding %s became U+FFFD"},
	damage.UnknownEncoding:  {WarnEncoding, "the unknown encoding %s was passed over"},
	damage.LabelsDisagree:   {WarnEncoding, "the first of two encoding labels that disagree was used: %s"},
	damage.ControlCharacter: {WarnControlCharacter, "the control character %s was removed"},
	damage.TextBeforeRoot:   {WarnStrayText, "text before the feed was skipped: %s"},
	damage.StrayText:        {WarnStrayText, "text outside the feed's fields was skipped: %s"},
	damage.BareAmpersand:    {WarnUnescaped, "a bare & was read as text: %s"},
	damage.BareLessThan:     {WarnUnescaped, "a bare < was read as text: %s"},
	damage.HTMLEntity:       {WarnEntity, "%s is not defined in XML, and was read as in HTML"},
	damage.UnknownEntity:    {WarnEntity, "the entity %s was not expanded"},
	damage.MalformedTag:     {WarnSyntax, "a malformed tag was repaired: %s"},
	damage.BrokenSection:    {WarnSyntax, "a CDATA section or comment is nested or not closed: %s"},
	damage.MalformedJSON:    {WarnSyntax, "malformed JSON was repaired at %s"},
	damage.UndeclaredPrefix: {WarnNamespace, "the prefix %s is not declared"},
	damage.MissingEndTag:    {WarnEndTag, "the element %s has no end tag"},
	damage.StrayEndTag:      {WarnEndTag, "the end tag %s closes nothing"},
}

type warningLog struct {
	warnings []Warning
	counts   []warningCount
	// reported has a bit for each kind of damage in the record reportedIn. One warning of a kind is enough there.
	reported   uint32
	reportedIn int
}

type warningCount struct {
	code        WarningCode
	count, line int
}

// damage receives the reports of the syntax readers.
func (d *document) damage(kind damage.Kind, offset int, detail []byte) {
	log := &d.warnings
	if record := d.record(); record == 0 || record != log.reportedIn {
		log.reported, log.reportedIn = 0, record
	}
	if log.reported&(1<<kind) != 0 {
		return
	}
	log.reported |= 1 << kind
	d.warn(damageWarnings[kind].code, offset, func() string {
		if kind == damage.LabelsDisagree {
			return fmt.Sprintf(damageWarnings[kind].format, detail) // known labels, not the feed's own text
		}
		return fmt.Sprintf(damageWarnings[kind].format, quote(detail))
	})
}

// record is the number of the item being read. The encoding is chosen before there is an input to ask.
func (d *document) record() int {
	if d.in == nil {
		return 0
	}
	return d.in.Record
}

// warn records a warning. Its message and line are worked out only while under the cap.
func (d *document) warn(code WarningCode, offset int, message func() string) {
	log := &d.warnings
	i := slices.IndexFunc(log.counts, func(c warningCount) bool { return c.code == code })
	if i < 0 {
		i, log.counts = len(log.counts), append(log.counts, warningCount{code: code})
	}
	count := &log.counts[i]
	if count.count++; count.count > maxWarnings+1 {
		return
	}
	if count.line = 1; d.in != nil {
		count.line = d.in.Line(offset)
	}
	if count.count <= maxWarnings {
		log.warnings = append(log.warnings, Warning{code, message(), count.line, d.record()})
		d.feedChanged = true
	}
}

// list returns the warnings of a feed with so many items.
func (log *warningLog) list(items int) []Warning {
	list := slices.Clone(log.warnings)
	for _, c := range log.counts {
		if c.count > maxWarnings {
			message := fmt.Sprintf("warnings with the code %q that were left out from here on: %d", c.code, c.count-maxWarnings)
			list = append(list, Warning{Code: WarnMore, Message: message, Line: c.line})
		}
	}
	for i := range list {
		if list[i].Item > items {
			list[i].Item = 0 // it was cut off
		}
	}
	slices.SortStableFunc(list, func(a, b Warning) int { return cmp.Compare(a.Line, b.Line) })
	return slices.Compact(list)
}

// quote makes a short excerpt of feed text that is safe to print.
func quote(text []byte) string {
	const maxLength = 60
	if len(text) <= maxLength {
		return strconv.Quote(string(bytes.TrimSpace(text)))
	}
	return strconv.Quote(strings.ToValidUTF8(string(text[:maxLength]), "") + "…")
}
