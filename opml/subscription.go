package opml

import (
	"cmp"
	"html"
	"slices"
	"strings"

	"github.com/anyfeed-go/anyfeed/internal/chars"
	"github.com/anyfeed-go/anyfeed/internal/htmltext"
)

// Subscription is a feed of a list.
type Subscription struct {
	// URL is one that package fetch takes. It may hold a subscriber's token.
	URL string `json:"url"`
	// Title is one line of plain text. It is empty if the list gives no name.
	Title string `json:"title,omitempty"`
	// Site is an http or https URL, or empty.
	Site string `json:"site,omitempty"`
	// Folders is the path to the feed, the outermost folder first.
	Folders []string `json:"folders,omitempty"`
	// Outline is the entry in the list, with its other attributes. Edit it to change the list.
	Outline *Outline `json:"-"`
}

// Subscriptions returns the feeds in the list's order, repeats included. It leaves out
// those marked isComment, and addresses that cannot be fetched, such as shell commands.
func (l *List) Subscriptions() []Subscription {
	var all []Subscription
	l.eachFeed(func(o *Outline, folders []string) {
		url := feedAddress(o.FeedURL)
		if url == "" {
			return
		}
		if folders = slices.Clone(folders); len(folders) == 0 {
			folders = categoryPath(o.Category)
		}
		all = append(all, Subscription{URL: url, Title: o.name(), Site: siteAddress(o.SiteURL), Folders: folders, Outline: o})
	})
	return all
}

// eachFeed visits the outlines that have an address and are no comment. The folders hold during the call only.
func (l *List) eachFeed(visit func(o *Outline, folders []string)) {
	wrapper := l.wrapper()
	var folders []string
	var walk func([]*Outline)
	walk = func(outlines []*Outline) {
		for _, o := range outlines {
			if o == nil || o.isComment() {
				continue
			}
			depth := len(folders)
			if o.FeedURL != "" {
				visit(o, folders)
			} else if len(o.Outlines) > 0 && o != wrapper {
				if name := o.name(); name != "" {
					folders = append(folders, name)
				}
			}
			walk(o.Outlines)
			folders = folders[:depth]
		}
	}
	walk(l.Outlines)
}

// categoryPath returns the folders of apps that do not nest, such as Newsboat: the first path, or else the first tag.
func categoryPath(categories string) (folders []string) {
	first := ""
	for category := range strings.SplitSeq(categories, ",") {
		category = strings.TrimSpace(category)
		if path, isPath := strings.CutPrefix(category, "/"); isPath && path != "" {
			for name := range strings.SplitSeq(path, "/") {
				folders = appendName(folders, name)
			}
			return folders
		} else if !isPath {
			first = cmp.Or(first, category)
		}
	}
	return appendName(nil, first)
}

func appendName(names []string, name string) []string {
	if name = plainLine(name); name == "" {
		return names
	}
	return append(names, name)
}

// name prefers the title, since gPodder puts a description in the text.
func (o *Outline) name() string {
	if title := plainLine(o.Title); title != "" {
		return title
	}
	return plainLine(o.Text)
}

// plainLine reads a name as a feed's title is read: real markup removed, references decoded once, white space folded.
func plainLine(name string) string {
	found := chars.ScanLine([]byte(name))
	if found.Markup {
		if line := htmltext.Line([]byte(name)); string(line) != name {
			name, found = string(line), chars.ScanLine(line)
		}
	}
	if found.Loose || found.NonASCII && strings.ContainsFunc(name, isLineSeparator) {
		name = strings.Join(strings.FieldsFunc(name, func(char rune) bool { return char <= ' ' || isLineSeparator(char) }), " ")
	}
	return strings.TrimSpace(name)
}

func isLineSeparator(char rune) bool { return char == '\u2028' || char == '\u2029' }

// escapeName returns what plainLine reads as this text. Most text needs no escaping, and some apps would show it.
func escapeName(text string) string {
	if strings.ContainsAny(text, "<&") && string(htmltext.Line([]byte(text))) != text {
		return html.EscapeString(text)
	}
	return text
}

// Add appends feeds to the list, each in its Folders, which are made as needed.
// A subscription from another list brings the other attributes and the children of its Outline, which the lists then share.
func (l *List) Add(subscriptions ...Subscription) {
	top := &l.Outlines
	if wrapper := l.wrapper(); wrapper != nil {
		top = &wrapper.Outlines
	}
	index := folderIndex{}
	for _, s := range subscriptions {
		siblings := top
		for _, name := range s.Folders {
			siblings = &index.folder(siblings, name).Outlines
		}
		*siblings = append(*siblings, s.outline())
	}
}

func (s Subscription) outline() *Outline {
	var o Outline
	if s.Outline != nil {
		o = *s.Outline
		o.Attrs, o.Elements, o.Outlines = slices.Clip(o.Attrs), slices.Clip(o.Elements), slices.Clip(o.Outlines)
	}
	o.Title, o.Text, o.FeedURL, o.SiteURL = escapeName(s.Title), "", s.URL, s.Site
	o.complete()
	return &o
}

// folderIndex has the folders by name, for each list of siblings that Add has looked into.
type folderIndex map[*[]*Outline]map[string]*Outline

// folder finds or makes a folder.
func (index folderIndex) folder(siblings *[]*Outline, name string) *Outline {
	byName := index[siblings]
	if byName == nil {
		byName = map[string]*Outline{}
		for _, o := range slices.Backward(*siblings) {
			if o != nil && o.FeedURL == "" && !o.isComment() {
				byName[o.name()] = o
			}
		}
		index[siblings] = byName
	}
	name = escapeName(name)
	key := plainLine(name)
	if byName[key] == nil {
		byName[key] = &Outline{Title: name, Text: name}
		*siblings = append(*siblings, byName[key])
	}
	return byName[key]
}

func (o *Outline) isComment() bool { return strings.EqualFold(o.Attr("", "isComment"), "true") }
