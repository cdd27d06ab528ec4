package anyfeed

import (
	"bytes"
	"cmp"
	"encoding/base64"
	"strings"
	"time"

	"github.com/anyfeed-go/anyfeed/internal/chars"
	"github.com/anyfeed-go/anyfeed/internal/xmlread"
)

const (
	nsAtom   = "http://www.w3.org/2005/Atom"
	nsAtom03 = "http://purl.org/atom/ns#"
)

func isAtom(space *xmlread.Namespace) bool { return space.URI == nsAtom || space.URI == nsAtom03 }

// atomFields are kept apart until the end, since in an RSS document RSS's own elements outrank them.
type atomFields struct {
	id, title, rights           string
	summary, content            HTML
	published, updated, created time.Time
}

// read takes the names of Atom 1.0 and 0.3 alike.
func (a *atomFields) read(e element) bool {
	switch e.Lower {
	case "id":
		return keep(&a.id, e.text().string())
	case "title":
		return keep(&a.title, e.atomLine())
	case "rights", "copyright":
		return keep(&a.rights, e.atomLine())
	case "published", "issued":
		return keep(&a.published, e.text().date())
	case "updated", "modified":
		return keep(&a.updated, e.text().date())
	case "created":
		keep(&a.created, e.text().date()) // only a fallback, so it stays in Extensions too
	}
	return false
}

func readAtomFeed(f *feedDraft, e element) bool {
	switch e.Lower {
	case "subtitle", "tagline":
		return keep(&f.atom.summary, e.atomHTML())
	case "link":
		return f.addLink(e.document, new(e.atomLink()))
	case "author":
		return addPerson(e.document, &f.Authors, e.person())
	case "contributor":
		return addPerson(e.document, &f.Contributors, e.person())
	case "category":
		return e.addCategory(&f.Categories)
	case "generator":
		keep(&f.GeneratorURL, e.attr("uri").or(e.attr("url")).url())
		keep(&f.GeneratorVersion, e.attr("version").line())
		return keep(&f.Generator, e.text().line())
	case "icon":
		return keep(&f.Icon, e.text().url())
	case "logo":
		return keep(&f.logo, e.text().url())
	}
	return f.atom.read(e)
}

func readAtomItem(it *itemDraft, e element) bool {
	switch e.Lower {
	case "summary":
		return it.keepSummary(e, &it.atom.summary, e.atomHTML())
	case "content":
		return it.readAtomContent(e)
	case "link":
		link := e.atomLink()
		it.noteReplies(e, link)
		return addLink(e.document, &it.Links, &link)
	case "author":
		return addPerson(e.document, &it.Authors, e.person())
	case "contributor":
		return addPerson(e.document, &it.Contributors, e.person())
	case "category":
		return e.addCategory(&it.Categories)
	case "source":
		return keepOne(e, &it.Source, element.atomSource)
	}
	return it.atom.read(e)
}

func (e element) atomSource() Feed {
	var draft feedDraft
	outer := e.document.extensions
	e.document.extensions = &draft.Extensions
	e.each(func(c element) bool { return c.Lower != "liveitem" && draft.read(c) })
	e.document.extensions = outer
	return *draft.finish()
}

func (e element) atomLink() Link {
	rel := strings.TrimPrefix(e.attr("rel").keyword(), "http://www.iana.org/assignments/relation/")
	href := e.attr("href")
	if href.is("") {
		href = e.text() // in the manner of RSS
	}
	return Link{
		URL: href.url(), Rel: cmp.Or(rel, relAlternate), Type: e.attr("type").keyword(), Atom: true,
		Title: e.attr("title").line(), Language: e.attr("hreflang").string(), Length: e.attr("length").size(),
	}
}

// readAtomContent leaves inline XML and binary content to Extensions.
func (it *itemDraft) readAtomContent(e element) bool {
	if src := e.attr("src"); !src.is("") {
		addLink(e.document, &it.Links, &Link{URL: src.url(), Rel: relEnclosure, Type: e.attr("type").keyword(), Atom: true})
		if e.text().is("") {
			return true
		}
	}
	if e.attr("type").is("multipart/alternative") { // Atom 0.3
		return e.eachNamed("content", it.readAtomContent)
	}
	return e.textType() != otherText && it.keepContent(e, &it.atom.content, e.atomHTML())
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

func (e element) textType() textType {
	var buf [32]byte
	declared, _, _ := bytes.Cut(e.attr("type").text, []byte(";"))
	switch name := chars.AppendLower(buf[:0], declared); string(name) {
	case "":
		return untypedText
	case "html", "text/html":
		return htmlText
	case "xhtml", "application/xhtml+xml":
		if e.document.xml.HasChildren(e.Node) {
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
func (e element) atomText() value {
	v := e.text()
	if !e.attr("mode").is("base64") {
		return v
	}
	decoded, err := base64.StdEncoding.AppendDecode(nil, bytes.ReplaceAll(bytes.ReplaceAll(v.text, []byte(" "), nil), []byte("\t"), nil))
	if err != nil {
		v.warn(WarnValue, "is not Base64")
		return v
	}
	return e.value(chars.CleanText(decoded))
}

func (e element) atomLine() string {
	if kind := e.textType(); kind == plainText || kind == xhtmlText {
		return e.atomText().literalLine()
	}
	return e.atomText().line()
}

// atomHTML reads a text construct. Media RSS types its text the same way.
func (e element) atomHTML() HTML {
	switch kind := e.textType(); {
	case kind == xhtmlText:
		return e.xhtml()
	case e.hasMarkup():
		return e.html()
	case kind == htmlText:
		return HTML(e.atomText().string())
	case kind == plainText:
		return e.atomText().plainHTML()
	}
	return e.atomText().guessHTML()
}
