// Package damage names the faults that reading repairs, and keeps the warnings about them.
package damage

// Kind is a kind of fault that reading repaired or passed over.
type Kind uint8

// The kinds of damage. The comments say what the detail of a report holds.
const (
	InvalidBytes     Kind = iota // the encoding's name
	ControlCharacter             // its code point
	UnknownEncoding              // the label
	LabelsDisagree               // both labels
	TextBeforeRoot               // the text
	StrayText                    // the text
	BareAmpersand                // the text from there on
	BareLessThan                 // the text from there on
	HTMLEntity                   // the reference
	UnknownEntity                // the reference
	MalformedTag                 // the tag
	UndeclaredPrefix             // the prefix
	MissingEndTag                // the element's name
	StrayEndTag                  // the element's name
	BrokenSection                // the start of the CDATA section or comment
	MalformedJSON                // the text from there on
)

// Report receives a piece of damage at an offset in the input's window. The detail is valid during the call only.
type Report func(kind Kind, offset int, detail []byte)
