package opml

import (
	"bytes"
	"strings"

	"github.com/anyfeed-go/anyfeed/internal/damage"
)

// A feed's warnings quote the damaged text. In a list that is often the middle of a
// private feed's URL, as after a bare "&", so these say only what happened and on which line.
var repairs = map[damage.Kind]string{
	damage.TextBeforeRoot:   "text before the list was skipped",
	damage.StrayText:        "text between the list's elements was skipped",
	damage.BareAmpersand:    "a bare & was read as text",
	damage.BareLessThan:     "a < starts no tag, so what follows it was read as text",
	damage.HTMLEntity:       "an entity that XML does not define was read as in HTML",
	damage.UnknownEntity:    "an unknown entity was not expanded",
	damage.MalformedTag:     "a malformed tag was repaired",
	damage.BrokenSection:    "a CDATA section or comment is nested or not closed",
	damage.UndeclaredPrefix: "a prefix is not declared",
	damage.MissingEndTag:    "an element has no end tag",
	damage.StrayEndTag:      "an end tag closes nothing",
}

// report warns of each kind of damage once for each outline.
func (p *parser) report(kind damage.Kind, offset int, detail []byte) {
	if kind == damage.MissingEndTag && bytes.EqualFold(detail, []byte("outline")) {
		p.missingEnds++
	}
	if !p.Warnings().IsNews(kind, len(p.entries)+1) {
		return
	}
	p.Warn(kind.Code(), offset, func() string {
		if message, found := repairs[kind]; found {
			return message
		}
		if kind != damage.InvalidBytes && kind != damage.ControlCharacter {
			detail = []byte("…")
		}
		return kind.Describe(detail)
	})
}

func (p *parser) warn(code damage.Code, offset int, message string) {
	p.Warn(code, offset, func() string { return message })
}

func (p *parser) warnAt(code damage.Code, line int, message func() string) {
	p.Warnings().Add(code, func() damage.Warning { return damage.Warning{Message: message(), Line: line} })
}

// checkAddress warns of a feed that Subscriptions leaves out, or that its app ran through a command.
func (p *parser) checkAddress(e entry) {
	o := e.outline
	warn := func(code damage.Code, problem string) {
		p.warnAt(code, e.line, func() string { return "the outline" + quote(o.name()) + " " + problem })
	}
	switch {
	case feedAddress(o.FeedURL) != "":
		if o.Attr("", "filtercmd") != "" {
			warn(damage.CodeUnsafeURL, "has a shell command as a filter, which is not run")
		}
	case command.MatchString(o.FeedURL):
		warn(damage.CodeUnsafeURL, "is no subscription: its address is a shell command")
	default:
		warn(damage.CodeValue, "is no subscription: its address is an app's own, or no web URL")
	}
}

// quote returns a space and the quoted text, or nothing if the text could hold a URL or a password. Apps name a nameless feed by its address.
func quote(text string) string {
	if text == "" || strings.ContainsAny(text, "?=@:/&") {
		return ""
	}
	return " " + damage.Quote([]byte(text))
}
