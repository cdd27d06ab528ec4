// Package opml reads and writes the lists of subscriptions that podcast apps and feed readers export.
//
// [Parse] repairs a list as anyfeed repairs a feed, and [List.Subscriptions] gives its feeds, ready for package fetch.
// What the package does not understand is kept, and [Write] puts it back.
package opml

import (
	"cmp"
	"strings"
	"time"

	"github.com/anyfeed-go/anyfeed"
)

// List is an OPML document. The zero value is an empty list.
type List struct {
	Title      string    `json:"title,omitempty"`
	Created    time.Time `json:"created,omitzero"`
	Modified   time.Time `json:"modified,omitzero"`
	OwnerName  string    `json:"ownerName,omitempty"`
	OwnerEmail string    `json:"ownerEmail,omitempty"`

	Outlines []*Outline `json:"outlines,omitempty"`

	// Root, Head and Body hold what else the elements opml, head and body have.
	Root Extra `json:"root,omitzero"`
	Head Extra `json:"head,omitzero"`
	Body Extra `json:"body,omitzero"`
	// Prefixes gives the prefix for a namespace's URI, since apps look for their own attributes by prefix.
	Prefixes map[string]string `json:"prefixes,omitempty"`

	// Truncated tells that the document was cut off, so that feeds may be missing.
	Truncated bool `json:"truncated,omitempty"`
	// Warnings tell of repairs, and of addresses that are no subscription. They never quote an address.
	Warnings []anyfeed.Warning `json:"warnings,omitempty"`
}

// Outline is an entry of a list: a feed if it has a FeedURL, else a folder or something of an app's own.
// Its strings are as the file has them, unchecked. A [Subscription] has them fit to show and to fetch.
type Outline struct {
	// Title is the name, and Text mostly repeats it. Either may hold HTML. Parse and Write fill an empty one from the other.
	Title string `json:"title,omitempty"`
	Text  string `json:"text,omitempty"`
	// Type is "rss" for a feed of any format, unless the file says otherwise.
	Type        string `json:"type,omitempty"`
	FeedURL     string `json:"feedUrl,omitempty"` // xmlUrl
	SiteURL     string `json:"siteUrl,omitempty"` // htmlUrl
	Description string `json:"description,omitempty"`
	// Category has tags, or paths such as "/Tech/Go", with commas between them.
	Category string `json:"category,omitempty"`
	Extra

	Outlines []*Outline `json:"outlines,omitempty"`
}

// Extra holds the attributes and child elements that have no field.
type Extra struct {
	Attrs    []Attr           `json:"attrs,omitempty"`
	Elements anyfeed.Elements `json:"elements,omitempty"`
}

// Attr is an attribute. Space is its namespace's URI, or its prefix if that was not declared.
type Attr struct {
	Space string `json:"space,omitempty"`
	Name  string `json:"name"`
	Value string `json:"value,omitempty"`
}

// Attr returns the value of the attribute with this namespace and name, in any letter case, or "".
// Most attributes, such as "imageUrl", have the namespace "".
func (e *Extra) Attr(space, name string) string {
	for _, attr := range e.Attrs {
		if attr.Space == space && strings.EqualFold(attr.Name, name) {
			return attr.Value
		}
	}
	return ""
}

// field returns the field for an attribute's lower-case name, or nil.
func (o *Outline) field(name string) *string {
	switch name {
	case "title":
		return &o.Title
	case "text":
		return &o.Text
	case "type":
		return &o.Type
	case "xmlurl":
		return &o.FeedURL
	case "htmlurl":
		return &o.SiteURL
	case "description":
		return &o.Description
	case "category":
		return &o.Category
	}
	return nil
}

// complete gives an outline the attributes that strict importers insist on.
func (o *Outline) complete() {
	if !o.isNamedAsWrapper() {
		o.Title, o.Text = cmp.Or(o.Title, o.Text), cmp.Or(o.Text, o.Title)
	}
	switch {
	case o.FeedURL != "":
		o.Type = cmp.Or(o.Type, "rss")
	case len(o.Outlines) > 0 && strings.EqualFold(o.Type, "rss"):
		o.Type = "" // Flym marks its folders so, and importers then take them for feeds
	}
}

// isNamedAsWrapper reports whether o is spelled like the outline that Pocket Casts,
// Google Podcasts and Overcast put around all their feeds.
func (o *Outline) isNamedAsWrapper() bool {
	return o != nil && o.Text == "feeds" && o.Title == "" && o.FeedURL == ""
}

// wrapper returns that outline if the list has it, and else nil. Overcast's playlists stand before it.
func (l *List) wrapper() *Outline {
	top := l.Outlines
	if len(top) == 2 && top[0] != nil && top[0].Text == "playlists" {
		top = top[1:]
	}
	if len(top) == 1 && top[0].isNamedAsWrapper() {
		return top[0]
	}
	return nil
}
