package anyfeed

import (
	"bytes"
	"encoding/xml"
	"strconv"
	"strings"

	"github.com/anyfeed-go/anyfeed/internal/xmlwrite"
)

// Decode fills v from the element as xml.Unmarshal would, innerxml included.
// In the key of a JSON member, a character that no XML name may have becomes "_".
func (e *Element) Decode(v any) error {
	w := xmlWriter{prefixes: map[string]string{nsXML: "xml"}}
	w.collect(e)
	if _, bare := w.prefixes[""]; !bare {
		// The children's namespace becomes the default, so that innerxml has no prefixes.
		inner := e
		if len(e.Children) > 0 {
			inner = e.Children[0]
		}
		w.defaultSpace = inner.Name.Space
	}
	w.write(e, true)
	return xml.Unmarshal(w.Bytes(), v)
}

// xmlWriter writes an Element back as XML, with all namespaces declared on its root.
// xml.Encoder would declare one on every element, and escape line breaks, which spoils innerxml.
type xmlWriter struct {
	bytes.Buffer
	prefixes     map[string]string
	spaces       []string
	defaultSpace string
}

func (w *xmlWriter) collect(e *Element) {
	w.declare(e.Name.Space)
	for _, attr := range e.Attrs {
		if attr.Name.Space != "" {
			w.declare(attr.Name.Space)
		}
	}
	for _, child := range e.Children {
		w.collect(child)
	}
}

func (w *xmlWriter) declare(space string) {
	if _, declared := w.prefixes[space]; !declared {
		w.prefixes[space] = "ns" + strconv.Itoa(len(w.prefixes))
		w.spaces = append(w.spaces, space)
	}
}

func (w *xmlWriter) write(e *Element, root bool) {
	name := w.name(e.Name, w.defaultSpace)
	w.WriteString("<" + name)
	if root {
		w.attr("xmlns", w.defaultSpace)
		for _, space := range w.spaces {
			w.attr("xmlns:"+w.prefixes[space], space)
		}
	}
	for _, attr := range e.Attrs {
		w.attr(w.name(attr.Name, ""), attr.Value)
	}
	if e.Text == "" && len(e.Children) == 0 {
		w.WriteString("/>")
		return
	}
	w.WriteString(">" + xmlText.Replace(e.Text))
	for _, child := range e.Children {
		w.write(child, false)
		w.WriteString(xmlText.Replace(child.Tail))
	}
	w.WriteString("</" + name + ">")
}

var xmlText = strings.NewReplacer("&", "&amp;", "<", "&lt;", ">", "&gt;", "\r", "&#13;", "\uFFFE", "\uFFFD", "\uFFFF", "\uFFFD")

func (w *xmlWriter) attr(name, value string) {
	w.WriteString(" " + name + `="` + strings.ReplaceAll(xmlText.Replace(value), `"`, "&quot;") + `"`)
}

func (w *xmlWriter) name(name xml.Name, unprefixed string) string {
	local := xmlwrite.Name(name.Local)
	if name.Space == unprefixed {
		return local
	}
	return w.prefixes[name.Space] + ":" + local
}
