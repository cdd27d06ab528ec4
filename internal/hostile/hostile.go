// Package hostile writes documents that are meant to cost a parser too much, for tests and benchmarks.
package hostile

import (
	"bufio"
	"io"
	"strconv"
	"strings"
)

// Document is a start, a part that repeats up to any size, and an end. In the part, "#" is a running number.
type Document struct {
	Name, Start, Part, End string
}

// Write writes the document at about this size.
func (d Document) Write(w io.Writer, size int) error {
	out := bufio.NewWriter(w)
	out.WriteString(d.Start)
	pieces := strings.Split(d.Part, "#")
	for n, written := 0, len(d.Start)+len(d.End); written < size; n++ {
		part := d.Part
		if len(pieces) > 1 {
			part = strings.Join(pieces, strconv.Itoa(n))
		}
		out.WriteString(part)
		written += len(part)
	}
	out.WriteString(d.End)
	return out.Flush()
}

const (
	channel = `<rss xmlns:media="http://search.yahoo.com/mrss/"><channel>`
	item    = channel + "<item>"
	text    = item + "<description>"
	atom    = `<feed xmlns="http://www.w3.org/2005/Atom"`
	json    = `{"version":"https://jsonfeed.org/version/1",`

	endChannel = "</channel></rss>"
	endItem    = "</item>" + endChannel
	endText    = "</description>" + endItem
)

var long = strings.Repeat("x", 50_000)

// Documents are all the kinds.
var Documents = []Document{
	{"empty items", channel, "<item/>", endChannel},
	{"empty elements", channel, "<a/>", endChannel},
	{"empty elements in one item", item, "<a/>", endItem},
	{"empty elements in many items", channel, "<item>" + strings.Repeat("<a/>", 1000) + "</item>", endChannel},
	{"deep elements in many items", channel, "<item>" + strings.Repeat("<a>", 500) + strings.Repeat("</a>", 500) + "</item>", endChannel},
	{"deep nesting", item, "<a>", ""},
	{"unclosed paragraphs", text, "<p>word<br>", endText},
	{"huge text", text, "word ", endText},
	{"huge text of quotes", text, `"`, endText},
	{"huge extension of quotes", item + "<a>", `"`, "</a>" + endItem},
	{"huge title of tags", item + "<title><![CDATA[", "<b>x</b> &amp; ", "]]></title>" + endItem},
	{"huge plain text that escapes", item + "<itunes:summary><![CDATA[", "&", "]]></itunes:summary>" + endItem},
	{"huge attribute", item + `<enclosure url="`, "a/../", `"/>` + endItem},
	{"huge link that fills three fields", item + "<link>http://a/", `"`, ".mp3</link>" + endItem},
	{"huge legacy text", `<?xml version="1.0" encoding="windows-1252"?>` + text, "\x80", endText},
	{"huge name", item + "<a", "a", "/>" + endItem},
	{"many keywords", item + "<itunes:keywords>", "a,", "</itunes:keywords>" + endItem},
	{"many attributes", item + "<a", ` a#=""`, "/>" + endItem},
	{"many broken attributes", item + "<a", ` a# = `, "/>" + endItem},
	{"many stray quotes", item + `<a b="`, `x "`, "/>" + endItem},
	{"many distinct tags", channel, "<item><a#/></item>", endChannel},
	{"many namespaces", "<rss", ` xmlns:a#="urn:#"`, "><channel>" + endChannel},
	{"many namespaces in turn", channel, `<item xmlns:a="urn:#"><a:b/></item>`, endChannel},
	{"long namespace", `<rss xmlns:a="` + long + `"><channel>`, "<a:b/>", endChannel},
	{"many enclosures", item, `<enclosure url="https://e.example/#.mp3"/>`, endItem},
	{"many contents", item, `<media:content url="/#.mp3"/><enclosure url="/#.mp3"/>`, endItem},
	{"many authors", item, "<author>a#@e.example (Name #)</author>", endItem},
	{"many categories", item, "<category>#</category>", endItem},
	{"many zones", channel, "<item><pubDate>1 Jan 2024 10:00 Area/Place#</pubDate></item>", endChannel},
	{"unterminated CDATA", channel, "<item><title><![CDATA[a</title></item>", endChannel},
	{"unterminated CDATA in lower case", channel, "<item><title><![cdata[a</title></item>", "<![CDATA[]]>" + endChannel},
	{"items without tags", channel + "<item/>", `<title>#</title><guid>#</guid><enclosure url="#"/>`, endChannel},
	{"notices in an id", item + "<guid>", "Warning: Liquid error: a\nb", "</guid>" + endItem},
	{"misspelt start tags", channel, "<itme><title>a</title></item>", endChannel},
	{"CDATA openers", text, "<![CDATA[", "]]>" + endText},
	{"nested CDATA", text, "<![CDATA[<![CDATA[]]><b/>", endText},
	{"unterminated comments", channel, "<item><title><!--</title></item>", endChannel},
	{"unterminated quotes", channel, `<item><a b="c</item>`, endChannel},
	{"unterminated tags", text, `<a b="<a b='<?`, endText},
	{"unterminated instructions", channel, "<item><title><?a <b></title></item>", "?>" + endChannel},
	{"unterminated comments between items", channel, "<!--<item/>", endChannel},
	{"items without start tags", channel, "<guid>#</guid></item>", endChannel},
	{"items without end tags", channel, "<item><guid>#</guid><description>", endChannel},
	{"stray end tags of an item", item, "</item><a/>", endItem},
	{"stray start tags of an item", item + "<title>a</title>", "<item><a/>", endItem},
	{"repeated roots", item, "<rss/>", endItem},
	{"unclosed fonts", text, "<font>a", endText},
	{"many relative URLs", channel, `<item><link>#</link><enclosure url="#.mp3"/></item>`, "<link>https://e.example/" + long[:500] + "/</link>" + endChannel},
	{"many ambiguous dates", channel, "<item><pubDate>3/4/2024</pubDate></item>", endChannel},
	{"many live items", channel, "<podcast:liveItem/>", endChannel},
	{"many sources", channel, "<item><atom:source/></item>", endChannel},
	{"many notices", item + "<guid>", "Warning: a on line 1 <div>", "</guid>" + endItem},
	{"unclosed fields", channel, "<item><a#>", endChannel},
	{"stray end tags at depth", item + strings.Repeat("<a>", 500), "</b>", endItem},
	{"stray end tags between items", channel, "</b>", endChannel},
	{"invalid bytes", text, "\xff\x01", endText},
	{"bare ampersands", text, "&a&#", endText},
	{"unknown entities", text, "&a;", endText},
	{"entity bomb", `<!DOCTYPE rss [<!ENTITY a "` + long + `">]>` + text, "&a;", endText},
	{"entity bomb in many items", `<!DOCTYPE rss [<!ENTITY a "` + long + `">]>` + channel, "<item><pubDate>&a;</pubDate></item>", endChannel},
	{"many entities", "<!DOCTYPE rss [", `<!ENTITY a# "b">`, "]>" + channel + endChannel},
	{"long base", atom + ` xml:base="https://e.example/` + long + `/">`, `<entry><link href="a"/></entry>`, "</feed>"},
	{"long base and short results", atom + ` xml:base="https://e.example/` + long + `/">`, `<entry><link href="/a"/></entry>`, "</feed>"},
	{"inherited authors", atom + ">" + strings.Repeat("<author><name>a</name></author>", 1000), "<entry/>", "</feed>"},
	{"inherited long authors", atom + ">" + strings.Repeat("<author><name>"+long+"</name></author>", 4), "<entry/>", "</feed>"},
	{"inherited rights", atom + "><rights>" + long + "</rights>", "<entry/>", "</feed>"},
	{"inherited details", item + "<media:description>" + long + "</media:description>", "<media:content/>", endItem},
	{"white space", channel, " ", endChannel},
	{"text before the root", "", "<b>Warning</b> ", channel + endChannel},
	{"text after the root", channel + endChannel, "<b>x</b>", ""},
	{"deep JSON", json + `"_a":`, "[", ""},
	{"empty JSON items", json + `"items":[`, "{},", "{}]}"},
	{"JSON items before the version", `{"items":[`, "{},", "{}]}"},
	{"JSON members", json, `"_a":0,`, `"items":[]}`},
	{"JSON array under a long key", json + `"_` + long + `":[`, "0,", "0]}"},
	{"huge JSON string", json + `"items":[{"content_text":"`, `\n<`, `"}]}`},
	{"damaged JSON items", json + `"items":[`, `{"id":"#,"tags":[{"id":`, "]}"},
	{"damaged JSON members", json, `"a":[},`, `"items":[]}`},
	{"JSON notices", json + `"items":[{`, "Notice: a on line 1 ", `}]}`},
	{"JSON notices without a number", json + `"items":[{"title":"`, `a"Notice: a on line x`, `"}]}`},
	{"JSON stray braces", json + `"items":[{`, `{"a#":0,`, `}]}`},
	{"JSON keys in a string", json + `"items":[{"title":"`, `{"a":"", "b":`, `"}]}`},
	{"JSON stray quotes", json + `"items":[{"title":"`, `a" `, `"}]}`},
}
