package anyfeed

import (
	"bytes"
	"cmp"
	"encoding/base64"
	"strings"
	"time"

	"github.com/anyfeed-go/anyfeed/internal/chars"
	"github.com/anyfeed-go/anyfeed/internal/kit"
)

const (
	nsAtom   = "http://www.w3.org/2005/Atom"
	nsAtom03 = "http://purl.org/atom/ns#"
)

func isAtom(uri string) bool { return uri == nsAtom || uri == nsAtom03 }

// atomFields are kept apart until the end, since RSS's own elements outrank them.
type atomFields struct {
	ID, Title, Rights  standIn[string]
	Summary, Content   standIn[HTML]
	Published, Updated standIn[time.Time]
	Created            time.Time
}

// read takes the names of Atom 1.0 and 0.3 alike. See standIn.keep for spares.
func (a *atomFields) read(e element, spares *Elements) bool {
	switch e.Name() {
	case "id":
		return a.ID.keep(spares, e.Token().ID())
	case "title":
		return a.Title.keep(spares, atomLine(e))
	case "rights", "copyright":
		return a.Rights.keep(spares, atomLine(e))
	case "published", "issued":
		return a.Published.keep(spares, dateOf(e))
	case "updated", "modified":
		return a.Updated.keep(spares, dateOf(e))
	case "created":
		kit.Keep(&a.Created, dateOf(e)) // only a fallback, so it stays in Extensions too
	}
	return false
}

func readAtomFeed(f *feedDraft, e element) bool {
	switch e.Name() {
	case "subtitle", "tagline":
		return f.Atom.Summary.keep(&f.Extensions, atomHTML(e))
	case "link":
		return f.addLink(e.Scope, new(readAtomLink(e)))
	case "author":
		return addPerson(e.Scope, &f.Authors, readPerson(e))
	case "contributor":
		return addPerson(e.Scope, &f.Contributors, readPerson(e))
	case "category":
		return addCategory(e, &f.Categories)
	case "generator":
		kit.Keep(&f.GeneratorURL, e.Attr("uri").Or(e.Attr("url")).URL())
		kit.Keep(&f.GeneratorVersion, e.Attr("version").Line())
		return kit.Keep(&f.Generator, e.Text().Line())
	case "icon":
		return kit.Keep(&f.Icon, e.Token().URL())
	case "logo":
		return f.Logo.keep(&f.Extensions, e.Token().URL())
	}
	return f.Atom.read(e, &f.Extensions)
}

func readAtomItem(it *itemDraft, e element) bool {
	switch e.Name() {
	case "summary":
		return it.Atom.Summary.keep(it.spares(), it.noteSummary(atomBody(e), atomHTML(e)))
	case "content":
		return it.readAtomContent(e)
	case "link":
		link := readAtomLink(e)
		it.noteReplies(e, link)
		return it.addAtomLink(e.Scope, &link)
	case "author":
		return addPerson(e.Scope, &it.Authors, readPerson(e))
	case "contributor":
		return addPerson(e.Scope, &it.Contributors, readPerson(e))
	case "category":
		return addCategory(e, &it.Categories)
	case "source":
		return it.readAtomSource(e)
	}
	return it.Atom.read(e, it.spares())
}

// addAtomLink puts a declared enclosure before the src of the content, which may be only a clip.
func (it *itemDraft) addAtomLink(s *kit.Scope, link *Link) bool {
	addLink(s, &it.Links, link)
	if it.contentLink > 0 && link.Rel == relEnclosure && link.URL != "" {
		content, added := &it.Links[it.contentLink-1], &it.Links[len(it.Links)-1]
		*content, *added, it.contentLink = *added, *content, len(it.Links)
	}
	return true
}

func (it *itemDraft) readAtomSource(e element) bool {
	if it.Source != nil || it.SourceDraft != nil {
		return false
	}
	draft := kit.Ensure(e.Scope, &it.SourceDraft)
	draft.isSource, draft.isAtom = true, it.isAtom
	defer e.Redirect(e.Redirect((*leftovers)(&draft.Extensions)))
	return e.EachAny(draft.read)
}

func readAtomLink(e element) Link {
	link := Link{
		Rel: atomRel(e), Type: e.Attr("type").Keyword(), Atom: true,
		Title: e.Attr("title").Line(), Language: e.AttrText("hreflang"), Length: e.Attr("length").Size(),
	}
	switch href := e.Attr("href"); {
	case !href.Empty():
		link.URL = href.URL()
	case e.HasAttr("href") && e.Text().Empty() && link.Rel != relEnclosure:
		link.URL = e.Base()
	default:
		link.URL = e.Token().URL() // in the manner of RSS
	}
	return link
}

// atomRel returns a registered name in lower case, and any other IRI as written.
func atomRel(e element) string {
	rel := strings.TrimPrefix(e.Attr("rel").Keyword(), "http://www.iana.org/assignments/relation/")
	if strings.IndexByte(rel, ':') >= 0 {
		return e.AttrText("rel")
	}
	return cmp.Or(rel, relAlternate)
}

// readAtomContent leaves inline XML and binary content to Extensions.
func (it *itemDraft) readAtomContent(e element) bool {
	if src := e.Attr("src"); !src.Empty() {
		link := Link{URL: src.URL(), Rel: relEnclosure, Type: e.Attr("type").Keyword(), Atom: true}
		if addLink(e.Scope, &it.Links, &link); link.URL != "" {
			it.contentLink = len(it.Links)
		}
		if e.Text().Empty() {
			return true
		}
	}
	if e.Attr("type").Is("multipart/alternative") { // Atom 0.3
		return e.EachNamed("content", it.readAtomContent)
	}
	return textTypeOf(e) != otherText && it.Atom.Content.keep(it.spares(), it.noteContent(atomBody(e), atomHTML(e)))
}

// textType is what a text construct says it holds.
type textType uint8

const (
	untypedText textType = iota
	plainText
	htmlText
	xhtmlText
	otherText
)

func textTypeOf(e element) textType {
	var buf [32]byte
	declared, _, _ := bytes.Cut(e.Attr("type").Bytes(), []byte(";"))
	switch name := chars.AppendLower(buf[:0], declared); string(name) {
	case "":
		return untypedText
	case "html", "text/html":
		return htmlText
	case "xhtml", "application/xhtml+xml":
		if e.HasChildren() {
			return xhtmlText
		}
		return untypedText // it may be escaped after all
	case "text", "plain":
		return plainText
	default:
		if !bytes.Contains(name, []byte("/")) {
			return untypedText
		}
		if bytes.HasPrefix(name, []byte("text/")) && !bytes.HasSuffix(name, []byte("xml")) {
			return plainText
		}
		return otherText
	}
}

// atomText is the text of a construct, which Atom 0.3 may have in Base64.
func atomText(e element) value {
	v := e.Text()
	if !e.Attr("mode").Is("base64") {
		return v
	}
	decoded, err := base64.StdEncoding.AppendDecode(nil, bytes.ReplaceAll(bytes.ReplaceAll(v.Bytes(), []byte(" "), nil), []byte("\t"), nil))
	if err != nil {
		v.Warn("is not Base64")
		return v
	}
	return e.Value(chars.CleanText(decoded))
}

func atomLine(e element) string {
	if kind := textTypeOf(e); kind == plainText || kind == xhtmlText {
		return atomText(e).LiteralLine()
	}
	return atomText(e).Line()
}

// atomHTML reads a text construct. Media RSS types its text the same way.
func atomHTML(e element) HTML {
	switch kind := textTypeOf(e); {
	case kind == xhtmlText:
		return HTML(e.XHTML())
	case e.HasMarkup():
		return HTML(e.HTML())
	case kind == htmlText:
		return HTML(atomText(e).Verbatim())
	case kind == plainText:
		return HTML(atomText(e).PlainHTML())
	}
	return HTML(atomText(e).GuessHTML())
}

// atomBody returns the element that holds a construct's text. The div around XHTML may have an xml:base of its own.
func atomBody(e element) element {
	if e.HasChildren() && textTypeOf(e) == xhtmlText {
		return e.Unwrapped()
	}
	return e
}
