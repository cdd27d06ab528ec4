package anyfeed

import (
	"fmt"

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
	WarnTruncated        WarningCode = damage.CodeTruncated        // the document was cut off
	WarnEncoding         WarningCode = damage.CodeEncoding         // an unknown label, labels that disagree, or invalid bytes
	WarnControlCharacter WarningCode = damage.CodeControlCharacter // one was removed
	WarnStrayText        WarningCode = damage.CodeStrayText        // before or after the root, between items, or a server's notice in an id or URL
	WarnUnescaped        WarningCode = damage.CodeUnescaped        // a bare & or <, or raw HTML where text belongs
	WarnEntity           WarningCode = damage.CodeEntity           // one that XML does not define
	WarnSyntax           WarningCode = damage.CodeSyntax           // a malformed tag, CDATA section, comment or piece of JSON
	WarnEndTag           WarningCode = damage.CodeEndTag           // a missing or stray one, or an item's start tag
	WarnNamespace        WarningCode = damage.CodeNamespace        // an undeclared prefix
	WarnDate             WarningCode = damage.CodeDate             // unreadable, impossible or ambiguous, and so absent
	WarnZone             WarningCode = damage.CodeZone             // unknown, ambiguous or impossible, and so taken as UTC
	WarnValue            WarningCode = damage.CodeValue            // an unreadable number, duration, flag or URL, and so absent
	WarnUnsafeURL        WarningCode = damage.CodeUnsafeURL        // a javascript:, vbscript: or data: URL was dropped
	WarnRepeatedID       WarningCode = damage.CodeRepeatedID       // an earlier item has the same id
	WarnMore             WarningCode = damage.CodeMore             // says how many warnings of a code were left out
)

// listWarnings returns the warnings of a feed with so many items.
func listWarnings(log *damage.Log, items int) (list []Warning) {
	for _, w := range log.List() {
		if w.Record > items {
			w.Record = 0 // it was cut off
		}
		list = append(list, Warning{Code: WarningCode(w.Code), Message: w.Message, Line: w.Line, Item: w.Record})
	}
	return list
}
