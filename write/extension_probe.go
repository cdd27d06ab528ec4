package write

import (
	"bytes"
	"encoding/xml"
	"reflect"
	"slices"
	"strings"

	"github.com/anyfeed-go/anyfeed"
	"github.com/anyfeed-go/anyfeed/internal/xmlwrite"
)

// What readers make of an extension is learned from Parse itself, by a document that holds
// nothing else. A list of names here would fall behind. Each kind of element is tried once.

// probe stands for the elements that Parse treats alike.
type probe struct {
	name                                    xml.Name
	contentType                             string
	inItem, hasChildren, isBare, quotesItem bool
}

// reading is what Parse made of an element.
type reading struct {
	isExtension bool
	fills       []int // the indexes of the fields that it is a last fallback for
}

// canStand reports whether x will be read as an extension, and will not fill a field that was cleared.
func (e *encoder) canStand(x *anyfeed.Element, owner any) bool {
	_, inItem := owner.(*anyfeed.Item)
	key := probe{x.Name, x.Attr("type"), inItem, len(x.Children) > 0, len(x.Attrs) == 0 && strings.TrimSpace(x.Text) == "", quotesItem(x, 0)}
	r, known := e.readings[key]
	if !known {
		if e.readings == nil {
			e.readings = map[probe]reading{}
		}
		r = readAlone(x, inItem, e.plan.format)
		e.readings[key] = r
	}
	return r.isExtension && !slices.ContainsFunc(r.fills, func(i int) bool {
		field := reflect.ValueOf(owner).Elem().Field(i)
		return field.IsZero() || field.Type() == reflect.TypeFor[anyfeed.Image]() && field.Interface().(anyfeed.Image).URL == ""
	})
}

// quotesItem reports whether a tree has an element that a forgiving reader may take for an item. An endless one has.
func quotesItem(x *anyfeed.Element, depth int) bool {
	return x != nil && (depth > xmlwrite.MaxDepth || isStructure(x) || slices.ContainsFunc(x.Children, func(child *anyfeed.Element) bool { return quotesItem(child, depth+1) }))
}

func isStructure(x *anyfeed.Element) bool {
	name := x.Name.Local
	return strings.EqualFold(name, "item") || strings.EqualFold(name, "entry") || strings.EqualFold(name, "channel") || strings.EqualFold(name, "items")
}

func readAlone(x *anyfeed.Element, inItem bool, format anyfeed.Format) reading {
	var document bytes.Buffer
	if xmlwrite.Document(&document, customary, func(w *xmlwrite.Writer) { writeAlone(w, x, inItem, format) }) != nil {
		return reading{}
	}
	feed, err := anyfeed.Parse(&document)
	if err != nil || slices.ContainsFunc(feed.Warnings, isDamage) || len(feed.Items) > 1 || inItem != (len(feed.Items) == 1) {
		return reading{}
	}
	left, rest := feed.Extensions, reflect.ValueOf(feed).Elem()
	feed.Format, feed.Version, feed.Warnings, feed.Extensions = "", "", nil, nil
	if inItem {
		it := feed.Items[0]
		left, rest = it.Extensions, reflect.ValueOf(it).Elem()
		it.ID, it.Extensions = "", nil
	}
	r := reading{isExtension: len(left) == 1 && left[0].Name.Local == xmlwrite.Name(x.Name.Local)}
	for i := range rest.NumField() {
		if !rest.Field(i).IsZero() {
			r.fills = append(r.fills, i)
		}
	}
	return r
}

func isDamage(w anyfeed.Warning) bool { return w.Code == anyfeed.WarnEndTag }

func writeAlone(w *xmlwrite.Writer, x *anyfeed.Element, inItem bool, format anyfeed.Format) {
	space, itemName := core, "item"
	if format == anyfeed.FormatAtom {
		space, itemName = nsAtom, "entry"
		w.StartDefault(nsAtom, "feed")
	} else {
		w.Start(core, "rss")
		defer w.End()
		w.Start(core, "channel")
	}
	defer w.End()
	if inItem {
		w.Start(space, itemName)
		defer w.End()
	}
	writeElement(w, x)
}
