// Package damage names the faults that reading repairs, and keeps the warnings about them.
package damage

import (
	"bytes"
	"fmt"
	"strconv"
	"strings"
)

// Kind is a kind of fault that reading repaired or passed over.
type Kind uint8

// The kinds of damage. The comments say what the detail of a report holds.
const (
	InvalidBytes      Kind = iota // the encoding's name
	ControlCharacter              // its code point
	UnknownEncoding               // the label
	LabelsDisagree                // both labels
	TextBeforeRoot                // the text
	StrayText                     // the text
	BareAmpersand                 // the text from there on
	BareLessThan                  // the text from there on
	HTMLEntity                    // the reference
	UnknownEntity                 // the reference
	MalformedTag                  // the tag
	UndeclaredPrefix              // the prefix
	MissingEndTag                 // the element's name
	StrayEndTag                   // the element's name
	BrokenSection                 // the start of the CDATA section or comment
	SectionOverRecord             // the start of the section
	MissingStartTag               // the element's name
	StrayStartTag                 // the tag
	TwoRecords                    // the second id
	RawHTML                       // the element's name
	ServerNotice                  // the text
	MalformedJSON                 // the text from there on
)

// Report receives a piece of damage at an offset in the input's window. The detail is valid during the call only.
type Report func(kind Kind, offset int, detail []byte)

var descriptions = [...]struct {
	code   Code
	format string
}{
	InvalidBytes:      {CodeEncoding, "bytes that are invalid in the encoding %s became U+FFFD"},
	UnknownEncoding:   {CodeEncoding, "the unknown encoding %s was passed over"},
	LabelsDisagree:    {CodeEncoding, "the first of two encoding labels that disagree was used: %s"},
	ControlCharacter:  {CodeControlCharacter, "the control character %s was removed"},
	TextBeforeRoot:    {CodeStrayText, "text before the feed was skipped: %s"},
	StrayText:         {CodeStrayText, "text outside the feed's fields was skipped: %s"},
	BareAmpersand:     {CodeUnescaped, "a bare & was read as text: %s"},
	BareLessThan:      {CodeUnescaped, "a bare < was read as text: %s"},
	HTMLEntity:        {CodeEntity, "%s is not defined in XML, and was read as in HTML"},
	UnknownEntity:     {CodeEntity, "the entity %s was not expanded"},
	MalformedTag:      {CodeSyntax, "a malformed tag was repaired: %s"},
	BrokenSection:     {CodeSyntax, "a CDATA section or comment is nested or not closed: %s"},
	MalformedJSON:     {CodeSyntax, "malformed JSON was repaired at %s"},
	SectionOverRecord: {CodeSyntax, "a CDATA section or comment runs over the end of its field or item, so items may be hidden in it: %s"},
	MissingStartTag:   {CodeEndTag, "an element %s has no start tag"},
	StrayStartTag:     {CodeEndTag, "the tag %s in the middle of an item starts nothing"},
	TwoRecords:        {CodeSyntax, "an item has a second title and the second id %s, so two items may have run together"},
	RawHTML:           {CodeUnescaped, "the element %s holds HTML that is not escaped"},
	ServerNotice:      {CodeStrayText, "a server's notice inside a value was skipped: %s"},
	UndeclaredPrefix:  {CodeNamespace, "the prefix %s is not declared"},
	MissingEndTag:     {CodeEndTag, "the element %s has no end tag"},
	StrayEndTag:       {CodeEndTag, "the end tag %s closes nothing"},
}

// Code returns the code of the warning about k.
func (k Kind) Code() Code { return descriptions[k].code }

// Describe returns the message of the warning about k.
func (k Kind) Describe(detail []byte) string {
	if k == LabelsDisagree {
		return fmt.Sprintf(descriptions[k].format, detail) // known labels, not the feed's own text
	}
	return fmt.Sprintf(descriptions[k].format, Quote(detail))
}

// Quote makes a short excerpt of feed text that is safe to print.
func Quote(text []byte) string {
	const maxLength = 60
	if len(text) <= maxLength {
		return strconv.Quote(string(bytes.TrimSpace(text)))
	}
	return strconv.Quote(strings.ToValidUTF8(string(text[:maxLength]), "") + "…")
}
