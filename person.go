package anyfeed

import (
	"bytes"
	"cmp"
	"strings"
	"unicode"

	"github.com/anyfeed-go/anyfeed/internal/kit"
)

// Person is an author, contributor or owner. Any field may be empty.
type Person struct {
	Name  string `json:"name,omitempty"`
	Email string `json:"email,omitempty"`
	URL   string `json:"url,omitempty"`
	// Avatar is the URL of a picture, which only JSON Feed gives.
	Avatar string `json:"avatar,omitempty"`
}

// readPerson reads free text, or the child elements of Atom and iTunes, which RSS feeds borrow too.
func readPerson(e element) Person {
	hasParts := e.HasChild("name", "email", "uri", "url", "homepage")
	if !hasParts && !e.HoldsOnlyForeign() {
		return parsePerson(e.Text().Line())
	}
	var p Person
	e.EachAny(func(c element) bool {
		if !e.IsKin(c) && !isAtom(c.Space()) {
			return false
		}
		switch c.Name() {
		case "name":
			return kit.Keep(&p.Name, c.Text().Line())
		case "email":
			return kit.Keep(&p.Email, strings.TrimPrefix(c.Text().Line(), "mailto:"))
		case "uri", "url", "homepage":
			return kit.Keep(&p.URL, c.Token().URL())
		}
		return false
	})
	if own := e.OwnText(); p.Name == "" && bytes.ContainsFunc(own.Bytes(), unicode.IsLetter) {
		beside := parsePerson(own.Line())
		p.Name, p.Email = beside.Name, cmp.Or(p.Email, beside.Email)
	}
	if p != (Person{}) {
		return p
	}
	if name := borrowedName(e); name != "" || hasParts {
		return parsePerson(name)
	}
	return parsePerson(e.Text().Line())
}

const nsFOAF = "http://xmlns.com/foaf/0.1/"

// borrowedName finds the name of a person who is described in FOAF's terms, or in Apple's for an owner.
func borrowedName(e element) string {
	for c := range e.Children() {
		switch {
		case !c.In(nsFOAF) && !c.In("foaf") && !c.In(nsITunes): // an undeclared prefix is its own namespace
		case c.Name() == "name":
			return c.Text().Line()
		default:
			if name := borrowedName(c); name != "" {
				return name
			}
		}
	}
	return ""
}

func addPerson(s *kit.Scope, list *[]Person, p Person) bool {
	return p == Person{} || kit.Add(s, list, p)
}

// parsePerson splits "jo@example.com (Jo)", "Jo <jo@example.com>" and "Jo (jo@example.com)".
func parsePerson(text string) Person {
	start, end, email := findEmail(text)
	if email == "" {
		return Person{Name: text}
	}
	onlyNameFollows := strings.HasPrefix(text[end:], " (") && strings.IndexByte(text, ')') == len(text)-1
	if _, _, other := findEmail(text[end:]); other != "" && !onlyNameFollows && !strings.EqualFold(other, email) {
		return Person{Name: text} // several people, with no telling which words are whose
	}
	before := strings.TrimRight(strings.TrimSuffix(text[:start], "mailto:"), " <([-,:")
	after := strings.TrimLeft(text[end:], " >)]-,")
	if before == "" && strings.HasPrefix(after, "(") && strings.HasSuffix(after, ")") {
		after = after[1 : len(after)-1]
	}
	name := cmp.Or(before, after)
	if before != "" && after != "" {
		name = before + " " + after
	}
	if name = strings.Trim(name, `" `); name == email {
		name = ""
	}
	return Person{Name: name, Email: email}
}

// findEmail returns the address at the first "@", and where it stands with any query. A handle or a URL is none.
func findEmail(text string) (start, end int, email string) {
	at := strings.IndexByte(text, '@')
	if at < 0 {
		return 0, 0, ""
	}
	const delimiters = ` <>()[]",;:`
	start, end = strings.LastIndexAny(text[:at], delimiters)+1, len(text)
	if i := strings.IndexAny(text[at:], delimiters); i >= 0 {
		end = at + i
	}
	email, _, _ = strings.Cut(text[start:end], "?") // as in a mailto: URL
	if start == at || !strings.Contains(text[at:end], ".") || strings.Contains(email, "/") || !strings.Contains(email, "@") {
		return 0, 0, ""
	}
	return start, end, email
}

// mergePeople joins mentions of one person: the same name or address, and nothing that conflicts.
func mergePeople(list []Person) []Person {
	if len(list) < 2 {
		return list
	}
	list = kit.MergeBy(kit.MergeEqual(list), func(p *Person) string { return p.Name }, mergePerson)
	return kit.MergeBy(list, func(p *Person) string { return cmp.Or(p.Email, p.URL) }, mergePerson)
}

func mergePerson(into, from *Person) bool {
	p := *into
	if !kit.Keep(&p.Name, from.Name) || !kit.Keep(&p.Email, from.Email) || !kit.Keep(&p.URL, from.URL) || !kit.Keep(&p.Avatar, from.Avatar) {
		return false
	}
	*into = p
	return true
}
