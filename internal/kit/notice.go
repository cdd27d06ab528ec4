package kit

import (
	"bytes"
	"regexp"
	"slices"
	"strings"

	"github.com/anyfeed-go/anyfeed/internal/damage"
)

// serverNotice is what PHP prints into its output, wherever that has got to, as HTML or as plain text.
var serverNotice = regexp.MustCompile(
	`(?s)\s*(<br ?/?>\s*)?(<b>)?(PHP )?(Warning|Notice|Deprecated|Strict Standards|Fatal error)(</b>)?: .*? on line (<b>)?\d+(</b>)?(<br ?/?>)?\s*`)

// withoutNotice takes a server's notices out of an id or a URL.
func (v Value) withoutNotice(text string) string {
	if !strings.Contains(text, " on line ") {
		return text
	}
	return serverNotice.ReplaceAllStringFunc(text, func(notice string) string {
		v.doc.Damage(damage.ServerNotice, v.doc.offset, []byte(notice))
		return ""
	})
}

// ID returns an id as written, but for any server's notice.
func (v Value) ID() string { return v.withoutNotice(v.Verbatim()) }

// Token is Text for an element that holds an id or a URL, where markup has no place.
func (e Element) Token() Value {
	text := e.Text()
	if !e.HasChildren() {
		return text
	}
	if !bytes.Contains(text.text, []byte(" on line ")) {
		e.doc.Damage(damage.RawHTML, e.node.Offset(), []byte(e.node.Qualified))
		return text
	}
	e.doc.Damage(damage.ServerNotice, e.node.Offset(), text.text)
	before, after := e.doc.xml.Edges(e.node)
	return e.Value(slices.Concat(before, after))
}
