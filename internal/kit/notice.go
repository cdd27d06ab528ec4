package kit

import (
	"regexp"
	"slices"
	"strings"

	"github.com/anyfeed-go/anyfeed/internal/damage"
)

// serverNotice is what PHP prints into its output, wherever that has got to: the box of a
// debugger or framework, which runs from its first tag to its last, or PHP's own sentence.
var serverNotice = regexp.MustCompile(`(?s)\s*(<br ?/?>\s*)?(` +
	`<(font|table|div)\b.*(Warning|Notice|Deprecated|[Ee]rror).*</(font|table|div)>|` +
	`(<b>)?(PHP )?(Warning|Notice|Deprecated|Strict Standards|Fatal error|Parse error)(</b>)?: .*? on line (<b>)?\d+(</b>)?(<br ?/?>)?)\s*`)

// noticeWords tell a notice once its tags are gone.
var noticeWords = regexp.MustCompile(` on line |PHP Error`)

// withoutNotice takes a server's notices out of an id or a URL.
func (v Value) withoutNotice(text string) string {
	if strings.IndexByte(text, ' ') < 0 || !strings.Contains(text, " on line ") && !strings.Contains(text, "</") {
		return text
	}
	return serverNotice.ReplaceAllStringFunc(text, func(notice string) string {
		v.doc.Damage(damage.ServerNotice, v.doc.offset, []byte(notice))
		return ""
	})
}

// HasNotice reports whether an element's text has a server's notice in it.
func (e Element) HasNotice() bool { return noticeWords.Match(e.Text().text) }

// ID returns an id as written, but for any server's notice.
func (v Value) ID() string { return v.withoutNotice(v.Verbatim()) }

// Token is Text for an element that holds an id or a URL, where markup has no place.
func (e Element) Token() Value {
	text := e.Text()
	if !e.HasChildren() {
		return text
	}
	if !noticeWords.Match(text.text) {
		e.doc.Damage(damage.RawHTML, e.node.Offset(), []byte(e.node.Qualified))
		return text
	}
	e.doc.Damage(damage.ServerNotice, e.node.Offset(), text.text)
	before, after := e.doc.xml.Edges(e.node)
	return e.Value(slices.Concat(before, after))
}
