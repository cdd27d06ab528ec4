package write

import (
	"github.com/anyfeed-go/anyfeed"
	"github.com/anyfeed-go/anyfeed/internal/xmlwrite"
)

// extensions writes each element in place, unless readers would take it for a field. Such a one is a repeat,
// or lost to a better source, or was lifted out of another element. In place it would make the feed
// invalid or undo an edit, so it goes inside anyfeed:aside, from where Parse returns it to Extensions.
// The owner is the *Feed or *Item that was given.
func (e *encoder) extensions(elements anyfeed.Elements, owner any) {
	var content *anyfeed.Element
	if it, ok := owner.(*anyfeed.Item); ok {
		content = inlineContent(it)
	}
	for _, x := range elements {
		switch {
		case x == nil || e.Err() != nil:
		case x.Name.Space == "" && (e.plan.given.Format == anyfeed.FormatJSON || e.plan.given.Format == "" && isJSONExtension(x)):
		case (x == content || !e.isReserved(x)) && e.canStand(x, owner):
			writeElement(e.Writer, x)
		default:
			e.Start(nsAnyfeed, "aside")
			writeElement(e.Writer, x)
			e.End()
		}
	}
}

// isReserved reports an element that Parse leaves to Extensions, but whose name the format has its own use for.
func (e *encoder) isReserved(x *anyfeed.Element) bool {
	isCore := x.Name.Space == "" || x.Name.Space == nsAtom.URI
	return isCore && (isStructure(x) || x.Name.Local == "content" && e.plan.format == anyfeed.FormatAtom)
}

func writeElement(w *xmlwrite.Writer, x *anyfeed.Element) {
	w.Start(w.Lookup(x.Name.Space), xmlwrite.Name(x.Name.Local))
	w.Attrs(x.Attrs)
	w.Verbatim()
	w.Text(x.Text)
	for _, child := range x.Children {
		if child != nil && w.Err() == nil {
			writeElement(w, child)
			w.Text(child.Tail)
		}
	}
	w.End()
}
