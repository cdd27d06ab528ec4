package write

import (
	"encoding/json"
	"slices"
	"strings"

	"github.com/anyfeed-go/anyfeed"
	"github.com/anyfeed-go/anyfeed/internal/chars"
	"github.com/anyfeed-go/anyfeed/internal/xmlwrite"
)

// isJSONExtension reports whether an element is named as JSON Feed asks of an extension.
func isJSONExtension(x *anyfeed.Element) bool {
	return x.Name.Space == "" && (strings.HasPrefix(x.Name.Local, "_") || x.Name.Local == "user_comment")
}

// extensions writes the members of a JSON feed back, but of any other feed only those that were meant for JSON.
func (j *jsonWriter) extensions(elements anyfeed.Elements, isOwnFormat bool, isTaken func(key string) bool) {
	if len(elements) == 0 {
		return
	}
	j.members(elements, func(x *anyfeed.Element) bool {
		return isJSONExtension(x) || isOwnFormat && x.Name.Space == "" && !isTaken(strings.ToLower(jsonKey(x)))
	})
}

// repeats writes, into an author, the first of each extension that comes twice, and returns the rest. Parse lifts
// an author's extensions out, and Micro.blog gives the author and the item one each, of the same name.
func (j *jsonWriter) repeats(elements anyfeed.Elements) anyfeed.Elements {
	if len(elements) < 2 {
		return elements
	}
	first, repeated := map[string]*anyfeed.Element{}, map[*anyfeed.Element]bool{}
	for _, x := range elements {
		if x == nil || x.InArray || !isJSONExtension(x) {
			continue
		}
		if earlier := first[x.Name.Local]; earlier == nil {
			first[x.Name.Local] = x
		} else if earlier != x {
			repeated[earlier] = true
		}
	}
	isRepeated := func(x *anyfeed.Element) bool { return repeated[x] }
	j.members(elements, isRepeated)
	return slices.DeleteFunc(slices.Clone(elements), isRepeated)
}

// jsonKey is the name as it will be read.
func jsonKey(x *anyfeed.Element) string { return string(chars.CleanText([]byte(x.Name.Local))) }

// members makes an array of the elements that share a name.
func (j *jsonWriter) members(elements anyfeed.Elements, isWanted func(*anyfeed.Element) bool) {
	var keys []string
	values := map[string]anyfeed.Elements{}
	for _, x := range elements {
		if x != nil && isWanted(x) {
			key := jsonKey(x)
			if values[key] == nil {
				keys = append(keys, key)
			}
			values[key] = append(values[key], x)
		}
	}
	for _, key := range keys {
		j.next()
		j.quote(key)
		if j.raw(": "); len(values[key]) == 1 && !values[key][0].InArray {
			j.value(values[key][0])
		} else {
			j.array(values[key])
		}
	}
}

func (j *jsonWriter) array(values anyfeed.Elements) {
	j.open('[')
	for _, x := range values {
		j.next()
		j.value(x)
	}
	j.close(']')
}

func (j *jsonWriter) value(x *anyfeed.Element) {
	isForeign := func(child *anyfeed.Element) bool { return child == nil || !child.InArray || child.Name != x.Name }
	switch {
	case j.err != nil:
	case j.depth >= xmlwrite.MaxDepth:
		j.err = xmlwrite.ErrDepth
	case x.Literal && x.Text == "":
		j.raw("null")
	case x.Literal && isLiteral(x.Text):
		j.raw(x.Text)
	case len(x.Children) == 0:
		j.quote(x.Text)
	case x.InArray && !slices.ContainsFunc(x.Children, isForeign): // Parse names the values of an inner array after the outer one
		j.array(x.Children)
	default:
		j.open('{')
		j.members(x.Children, func(*anyfeed.Element) bool { return true })
		j.close('}')
	}
}

// isLiteral reports whether text is a number or a flag, and so needs no quotes.
func isLiteral(text string) bool {
	return !strings.ContainsAny(text, `{["`) && json.Valid([]byte(text))
}
