package damage

import (
	"cmp"
	"fmt"
	"slices"
)

// Code is the stable name of a kind of warning.
type Code string

// The codes. The root package publishes and explains them.
const (
	CodeTruncated        = "truncated"
	CodeEncoding         = "encoding"
	CodeControlCharacter = "control-character"
	CodeStrayText        = "stray-text"
	CodeUnescaped        = "unescaped"
	CodeEntity           = "entity"
	CodeSyntax           = "syntax"
	CodeEndTag           = "end-tag"
	CodeNamespace        = "namespace"
	CodeDate             = "date"
	CodeZone             = "zone"
	CodeValue            = "value"
	CodeUnsafeURL        = "unsafe-url"
	CodeRepeatedID       = "repeated-id"
	CodeMore             = "more"
)

// maxWarnings is per code, so that a flood of one kind never hides another.
const maxWarnings = 20

// Warning is an entry of a Log. Record counts from 1, and is 0 outside records.
type Warning struct {
	Code         Code
	Message      string
	Line, Record int
}

// Log holds the warnings about one document. The zero value is empty.
type Log struct {
	warnings []Warning
	counts   []count
	// These have a bit for each kind of damage that was reported: outside records, and in the latest record.
	outside, inside uint32
	record          int
}

type count struct {
	code  Code
	count int
	line  int // of the first warning that was left out
}

// IsNews reports whether this kind of damage is the first of its kind in the record, and notes it.
// All that stands outside records counts as one, but each stretch of stray text there is news.
func (log *Log) IsNews(kind Kind, record int) bool {
	reported := &log.outside
	if record != 0 {
		if reported = &log.inside; record != log.record {
			log.inside, log.record = 0, record
		}
	}
	before := *reported
	*reported |= 1 << kind
	return *reported != before || kind == StrayText
}

// Add counts a warning, and asks for the rest of it unless there are too many with this code.
func (log *Log) Add(code Code, describe func() Warning) {
	i := slices.IndexFunc(log.counts, func(c count) bool { return c.code == code })
	if i < 0 {
		i, log.counts = len(log.counts), append(log.counts, count{code: code})
	}
	if log.counts[i].count++; log.counts[i].count > maxWarnings+1 {
		return
	}
	warning := describe()
	if warning.Code = code; log.counts[i].count <= maxWarnings {
		log.warnings = append(log.warnings, warning)
	}
	log.counts[i].line = warning.Line
}

// Len returns the number of warnings that were kept.
func (log *Log) Len() int { return len(log.warnings) }

// List returns the warnings in the order of their lines, with one for each code that had too many.
func (log *Log) List() []Warning {
	list := slices.Clone(log.warnings)
	for _, c := range log.counts {
		if c.count > maxWarnings {
			message := fmt.Sprintf("warnings with the code %q that were left out from here on: %d", c.code, c.count-maxWarnings)
			list = append(list, Warning{Code: CodeMore, Message: message, Line: c.line})
		}
	}
	slices.SortStableFunc(list, func(a, b Warning) int { return cmp.Compare(a.Line, b.Line) })
	return slices.Compact(list)
}
