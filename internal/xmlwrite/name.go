package xmlwrite

import (
	"encoding/xml"
	"slices"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"
)

// Namespace is a URI and its prefix. Namespaces are compared by address.
type Namespace struct{ Prefix, URI string }

// XML is the namespace of xml:lang and xml:base, which is never declared.
var XML = &Namespace{"xml", "http://www.w3.org/XML/1998/namespace"}

var xmlns = &Namespace{"xmlns", "http://www.w3.org/2000/xmlns/"}

func (n *Namespace) uri() string {
	if n == nil {
		return ""
	}
	return n.URI
}

// namespaces is what the survey learns.
type namespaces struct {
	known, used, invented []*Namespace
	rootDefault           *Namespace
	byURI                 map[string]*Namespace
}

func (n *namespaces) use(space *Namespace) {
	if n.isUndeclared(space) {
		n.used = append(n.used, space)
	}
}

func (n *namespaces) isUndeclared(space *Namespace) bool {
	return space != nil && space != XML && !slices.Contains(n.used, space) && n.byURI[space.URI] != space
}

// Declare has the root declare known namespaces even if nothing uses them.
func (w *Writer) Declare(spaces ...*Namespace) {
	for i := 0; i < len(spaces) && w.out == nil; i++ {
		w.use(spaces[i])
	}
}

// Lookup returns the known namespace with this URI, or else one with a prefix such as "ns1".
// It returns nil for no URI, and for the one that XML reserves for declarations.
func (w *Writer) Lookup(uri string) *Namespace {
	// Two URIs must not become one when they are written or read.
	uri = strings.Map(func(char rune) rune {
		if unicode.IsControl(char) || unicode.IsSpace(char) && char != ' ' || char == 0xFFFE || char == 0xFFFF {
			return -1
		}
		return char
	}, uri)
	switch uri = strings.TrimSpace(uri); uri {
	case "", xmlns.URI:
		return nil
	case XML.URI, XML.Prefix:
		return XML
	}
	if i := slices.IndexFunc(w.known, func(n *Namespace) bool { return n.URI == uri }); i >= 0 {
		return w.known[i]
	}
	if w.byURI[uri] == nil {
		if w.byURI == nil {
			w.byURI = map[string]*Namespace{}
		}
		w.byURI[uri] = &Namespace{"ns" + strconv.Itoa(len(w.invented)+1), uri}
		w.invented = append(w.invented, w.byURI[uri])
	}
	return w.byURI[uri]
}

// Attrs adds attributes that a stranger has named. It mends their names, and leaves
// out namespace declarations and each attribute whose name an earlier one of the list has.
func (w *Writer) Attrs(attrs []xml.Attr) {
	type name struct {
		space *Namespace
		local string
	}
	seen := map[name]bool{}
	for _, attr := range attrs {
		if attr.Name.Space == xmlns.Prefix || attr.Name.Space == xmlns.URI {
			continue
		}
		n := name{w.Lookup(attr.Name.Space), Name(attr.Name.Local)}
		if n.local != xmlns.Prefix && !seen[n] {
			seen[n] = true
			w.AttrIn(n.space, n.local, attr.Value)
		}
	}
}

// Name returns local with "_" for each character that a name cannot have, a colon included.
func Name(local string) string {
	local = strings.Map(func(char rune) rune {
		if !isNameChar(char) {
			return '_'
		}
		return char
	}, local)
	if first, _ := utf8.DecodeRuneInString(local); local == "" || !isNameStart(first) {
		return "_" + local
	}
	return local
}

func isNameStart(char rune) bool {
	if char >= utf8.RuneSelf {
		return isName(string(char))
	}
	return 'a' <= char && char <= 'z' || 'A' <= char && char <= 'Z' || char == '_'
}

func isNameChar(char rune) bool {
	if char >= utf8.RuneSelf {
		return isName("_" + string(char))
	}
	return isNameStart(char) || '0' <= char && char <= '9' || char == '-' || char == '.'
}

// isName asks encoding/xml, whose tables of letters are the strictest in use.
func isName(name string) bool {
	_, err := xml.NewDecoder(strings.NewReader("<" + name + "/>")).RawToken()
	return err == nil
}

func appendName(dst []byte, space *Namespace, local string) []byte {
	if space != nil {
		dst = append(append(dst, space.Prefix...), ':')
	}
	return append(dst, local...)
}
