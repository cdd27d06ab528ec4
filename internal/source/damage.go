package source

// Damage is a kind of fault that reading repaired or passed over.
type Damage uint8

// The kinds of damage. The comments say what the detail of a report holds.
const (
	InvalidBytes     Damage = iota // the encoding's name
	ControlCharacter               // its code point
	UnknownEncoding                // the label
	LabelsDisagree                 // both labels
	TextBeforeRoot                 // the text
	StrayText                      // the text
	BareAmpersand                  // the text from there on
	BareLessThan                   // the text from there on
	HTMLEntity                     // the reference
	UnknownEntity                  // the reference
	MalformedTag                   // the tag
	UndeclaredPrefix               // the prefix
	MissingEndTag                  // the element's name
	StrayEndTag                    // the element's name
	BrokenSection                  // the start of the CDATA section or comment
	MalformedJSON                  // the text from there on
)
