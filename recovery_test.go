package anyfeed_test

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/anyfeed-go/anyfeed"
)

const (
	enclosure = `<enclosure url="https://e.example/a.mp3" length="5" type="audio/mpeg"/>`
	nextItem  = `<item><title><![CDATA[B]]></title><description><![CDATA[<p>b</p>]]></description><!-- note --></item>`
)

// Each damaged item must give the title A, its summary and its media, warn about itself, and leave the next item alone.
func TestDamageInsideAnItem(t *testing.T) {
	for name, c := range map[string]struct {
		item    string
		summary anyfeed.HTML
		code    anyfeed.WarningCode
	}{
		"unclosed title":             {`<title>A<description>a</description>` + enclosure, "a", anyfeed.WarnEndTag},
		"start tag for end tag":      {`<title>A<title><description>a</description>` + enclosure, "a", anyfeed.WarnEndTag},
		"unclosed description":       {`<description>a <b>b</b>` + enclosure + `<title>A</title>`, "a <b>b</b>", anyfeed.WarnEndTag},
		"end tag without >":          {"<title>A</title\n" + enclosure, "", anyfeed.WarnSyntax},
		"tag without >":              {"<enclosure url=\"https://e.example/a.mp3\"\n<title>A</title>", "", anyfeed.WarnSyntax},
		"no closing quote":           {`<enclosure url="https://e.example/a.mp3 length="5"/><title>A</title>`, "", anyfeed.WarnSyntax},
		"no last quote":              {`<enclosure length="5" url="https://e.example/a.mp3/><title>A</title>`, "", anyfeed.WarnSyntax},
		"mixed quotes":               {`<enclosure url="https://e.example/a.mp3'/><title>A</title>`, "", anyfeed.WarnSyntax},
		"curly quotes":               {`<enclosure url=“https://e.example/a.mp3” type=”audio/mpeg”/><title>A</title>`, "", anyfeed.WarnSyntax},
		"quotes in a value":          {`<enclosure x="say "hi" now" url="https://e.example/a.mp3"/><title>A</title>`, "", anyfeed.WarnSyntax},
		"markup in a value":          {`<enclosure x="a <b>c</b>" url="https://e.example/a.mp3"/><title>A</title>`, "", anyfeed.WarnSyntax},
		"no-break spaces in a tag":   {"<enclosure\u00a0length=\"5\"\u00a0url=\"https://e.example/a.mp3\"\u00a0/><title>A</title>", "", anyfeed.WarnSyntax},
		"commas":                     {`<enclosure length="5", url="https://e.example/a.mp3"/><title>A</title>`, "", anyfeed.WarnSyntax},
		"unterminated CDATA":         {`<description><![CDATA[<p>a</p></description><title>A</title>` + enclosure, "<p>a</p>", anyfeed.WarnSyntax},
		"doubled CDATA":              {`<title><![CDATA[<![CDATA[A]]>]]></title>` + enclosure, "", anyfeed.WarnSyntax},
		"unterminated comment":       {`<description>a<!--</description><title>A</title>` + enclosure, "a", anyfeed.WarnSyntax},
		"item end tag in text":       {`<description>a</item>b</description><title>A</title>` + enclosure, "ab", anyfeed.WarnEndTag},
		"root end tag in text":       {`<description>a</rss>b</description><title>A</title>` + enclosure, "ab", anyfeed.WarnEndTag},
		"item in text":               {`<description><item>a</item></description><title>A</title>` + enclosure, "<item>a</item>", anyfeed.WarnUnescaped},
		"type parameter":             {`<description>Vec<T> &amp; co</description><title>A</title>` + enclosure, "Vec&lt;T&gt; &amp; co", anyfeed.WarnEndTag},
		"crossed tags":               {`<description><b><i>a</b></i></description><title>A</title>` + enclosure, "<b><i>a</i></b>", anyfeed.WarnEndTag},
		"half escaped":               {`<description>&lt;p&gt;a&lt;/p&gt;<br/></description><title>A</title>` + enclosure, "<p>a</p><br>", anyfeed.WarnUnescaped},
		"space after the slash":      {`<enclosure url="https://e.example/a.mp3"/ ><title>A</title>`, "", anyfeed.WarnSyntax},
		"comma after the URL":        {`<enclosure url="https://e.example/a.mp3", length="5"/><title>A</title>`, "", anyfeed.WarnSyntax},
		"doubled quotes":             {`<enclosure url=""https://e.example/a.mp3""/><title>A</title>`, "", anyfeed.WarnSyntax},
		"no value":                   {`<enclosure length= url="https://e.example/a.mp3"/><title>A</title>`, "", anyfeed.WarnSyntax},
		"unclosed with a namespace":  {`<image href="i.jpg" xmlns="http://www.itunes.com/dtds/podcast-1.0.dtd"><title>A</title>` + enclosure, "", anyfeed.WarnEndTag},
		"escaped around a raw tag":   {`<description>&lt;p&gt;a<br>b&lt;/p&gt;</description><title>A</title>` + enclosure, "<p>a<br>b</p>", anyfeed.WarnUnescaped},
		"tag named in plain text":    {`<itunes:summary>the <select> tag</itunes:summary><title>A</title>` + enclosure, "the &lt;select&gt; tag", anyfeed.WarnEndTag},
		"no-break space in brackets": {"<description>a <\u00a0> c</description><title>A</title>" + enclosure, "a <\u00a0> c", anyfeed.WarnUnescaped},
		"exclamation":                {`<description>a <!!! b > c</description><title>A</title>` + enclosure, "a <!!! b > c", anyfeed.WarnUnescaped},
		"control reference":          {`<title>A&#27;</title>` + enclosure, "", anyfeed.WarnControlCharacter},
		"C1 control":                 {"<title>A\u009b</title>" + enclosure, "", anyfeed.WarnControlCharacter},
	} {
		t.Run(name, func(t *testing.T) {
			feed := parse(t, rss("<item>"+c.item+"</item>"+nextItem))
			require.Equal(t, []string{"A", "B"}, titles(feed))
			media, _ := feed.Items[0].Playable()
			assert.Equal(t, "https://e.example/a.mp3", media.URL)
			assert.Equal(t, c.summary, feed.Items[0].Summary)
			assert.Equal(t, parse(t, rss(nextItem)).Items[0], feed.Items[1])
			assert.False(t, feed.Truncated)
			assert.Contains(t, codes(feed), c.code)
			for _, w := range feed.Warnings {
				assert.Equal(t, 1, w.Item, w)
			}
		})
	}
}

func TestNoItemIsLostOrInvented(t *testing.T) {
	const a, b = "<item><title>A</title></item>", "<item><title>B</title></item>"
	for name, document := range map[string]string{
		"empty item inside an item":              rss("<item><item/><title>A</title></item>" + b),
		"start tag for end tag":                  rss("<item><title>A</title><item>\n" + b),
		"two end tags missing":                   rss("<item><title>A</title><description>a" + b),
		"items in a wrapper":                     rss("<episodes>" + a + b + "</episodes>"),
		"foreign list of items":                  rss("<x:related><item><title>C</title></item></x:related>" + a + b),
		"items in a known element":               rss(`<itunes:category text="Arts">` + a + b + "</itunes:category>"),
		"list of words":                          rss("<topics><item>News</item></topics>" + a + b),
		"entry as a field":                       rss("<item><entry>x</entry><title>A</title></item>" + b),
		"start tag without >":                    rss(a + "<item <title>B</title></item>"),
		"unclosed XHTML":                         atomStart + `<entry><title>A</title><content type="xhtml"><div xmlns="http://www.w3.org/1999/xhtml">a<entry><title>B</title></entry></feed>`,
		"feed quoted in CDATA":                   rss("<item><description><![CDATA[</item><item><![CDATA[x]]]]><![CDATA[>]]></description><title>A</title></item>" + b),
		"bare feed after text":                   "Warning\n<feed><entry><title>A</title></entry><entry><title>B</title></entry></feed>",
		"JSON items as an object":                jsonStart + `"items":{"0":{"title":"A","url":false},"2":{"title":"B"}}}`,
		"unclosed live item":                     rss("<podcast:liveItem><title>Live</title>" + a + b),
		"commented out":                          rss(a + "<!-- <item><title>C</title></item> -->" + b),
		"after the root":                         rss(a) + b,
		"no channel":                             "<rss>" + a + b + "</rss>",
		"no rss element":                         "<channel>" + a + b + "</channel>",
		"two channels":                           "<rss><channel>" + a + "</channel><channel>" + b + "</channel></rss>",
		"sent twice":                             rss(a+b) + rss(a+b),
		"undeclared prefix":                      "<rss><r:channel><r:item><r:title>A</r:title></r:item><r:item><r:title>B</r:title></r:item></r:channel></rss>",
		"error page first":                       "<html><body>Deprecated</body></html>" + rss(a+b),
		"RSS 1.1":                                `<Channel xmlns="http://purl.org/net/rss1.1#"><items>` + a + b + `</items></Channel>`,
		"no start tag":                           rss(a + "<title>B</title></item>"),
		"no first start tag":                     rss("<title>A</title></item>" + b),
		"garbled start tag":                      rss(a + "<itm><title>B</title></item>"),
		"end tag between fields":                 rss("<item><guid>1</guid></item><title>A</title></item>" + b),
		"start tag between fields":               rss("<item><guid>1</guid><item><title>A</title></item>" + b),
		"channel ended in an item":               rss("<item><guid>1</guid></channel><title>A</title></item>" + b),
		"items nested":                           rss("<item><title>A</title>" + b + "</item>"),
		"stray root":                             rss("<item><rss><title>A</title></item>" + b),
		"CDATA opener between items":             rss(a + "<![CDATA[" + b),
		"comment in the prolog":                  "<!-- made by " + rss(a+b),
		"arrow after an opener":                  rss("<!-- " + a + "<item><title>B</title><description>a --> b</description></item>"),
		"comment in the channel":                 rss("<description>a <!-- b</description>" + a + "<item><title>B</title><description>--></description></item>"),
		"Atom in a page":                         "<html><body>" + atomStart + "<entry><title>A</title></entry><entry><title>B</title></entry></feed></body></html>",
		"unclosed unknown tags":                  rss("<item><title>A</title><description>" + strings.Repeat("<T><o:p>", 400) + "</description></item>" + b),
		"misspelt first start tag":               rss("<itme><title>A</title></item>" + b),
		"no start tag after an open tag":         rss(`<itunes:category text="Arts"><title>A</title></item>` + b),
		"neither tag":                            rss(a + "<title>B</title><guid>2</guid>" + enclosure),
		"neither tag, first":                     rss("<title>A</title><guid>1</guid>" + enclosure + b),
		"channel with a guid":                    rss("<title>Show again</title><guid>1</guid>" + a + b),
		"channel with a guid, last":              `<rss><channel>` + a + b + `<title>Show</title><guid>1</guid></channel></rss>`,
		"channel's title again, with a guid":     rss(a + b + "<title>Show</title><guid>1</guid>"),
		"channel with a guid and a trailer":      rss(a + b + "<guid>1</guid>" + enclosure),
		"two files beside raw HTML":              rss("<item><title>A</title><guid>1</guid>" + enclosure + `<description>a<br>b</b></description><guid>2</guid><enclosure url="b.ogg"/></item>` + b),
		"the same guid twice in a damaged item":  rss("<item><title>A</title><guid>1</guid>" + enclosure + `</b><guid>1</guid><enclosure url="b.ogg"/></item>` + b),
		"no end tags, and no core field":         rss("<item><title>A</title><item><itunes:title>B</itunes:title>"),
		"JSON without a brace, in another order": jsonStart + `"items":[{"id":"1","title":"A",{"summary":"b","id":"2","title":"B"}]}`,
		"bytes lost between items":               rss("<item><title>A</title><guid>1</guid><description>a m><title>B</title><guid>2</guid></item>"),
		"title twice in a damaged item":          rss("<item><title>A</title><guid>1</guid></b><title>C</title></item>" + b),
		"unclosed Atom source":                   atomStart + "<id>0</id><entry><title>A</title><id>1</id><source><title>C</title><id>3</id></entry><entry><title>B</title></entry></feed>",
		"no start tag, the same link":            rss("<item><title>A</title><link>/1</link></item><itunes:title>B</itunes:title><link>/2</link></item>"),
		"channel closes itself":                  "<rss><channel/>" + a + b + "</rss>",
		"stray root in the last item":            rss(a + "<item><title>B</title><rss>x" + enclosure + "</item>"),
		"stray root in an end tag":               rss("<item><title>A</title></ite<rss>m>" + b),
		"stray quote in a namespace":             rss(a + `<item xmlns="""><title>B</title></item>`),
		"start tag for the last end tag":         rss(a + "<item><title>B</title><item><language>en</language>"),
		"JSON with a notice before the list":     jsonStart + `"items":` + notice + `[{"title":"A"},{"title":"B"}]}`,
		"JSON with a notice last":                jsonStart + `"items":[{"title":"A"},{"title":"B"` + notice + `}]}`,
		"JSON with no colon last":                jsonStart + `"items":[{"title":"A"},{"title":"B","x":{"a"false}}]}`,
		"JSON with a bracket after a brace":      jsonStart + `"items":[{]"title":"A"},{"title":"B"}]}`,
		"JSON with braces too many":              jsonStart + `"items":[{{"title":"A"}{,{"title":"B"}{]}`,
		"JSON with a brace before the end":       jsonStart + `"items":[{"title":"A"},{"title":"B"{}],"icon":"a"}`,
		"JSON with an open string, then more":    jsonStart + `"items":[{"title":"A"},{"title":"B}],"author":{"name":"a"}}`,
		"JSON in a page":                         `<html><body>{"title":"T","version":"https://jsonfeed.org/version/1","items":[{"title":"A"},{"title":"B"}]}</body></html>`,
		"start tag closes itself":                rss("<item/><title>A</title></item>" + b),
		"JSON with an open string first":         `{"version":"https://jsonfeed.org/version/1","title":"T,"items":[{"title":"A"},{"title":"B"}]}`,
		"JSON with an open list first":           jsonStart + `"authors":[{"name":"a"},"items":[{"title":"A"},{"title":"B"}]}`,
		"JSON with an open object first":         jsonStart + `"author":{"name":"a","items":[{"title":"A"},{"title":"B"}]}`,
		"JSON closed before the list":            jsonStart + `"icon":"a"},"items":[{"title":"A"},{"title":"B"}]}`,
		"JSON with two lists":                    jsonStart + `"items":[{"id":"1","title":"A"}],[{"id":"2","title":"B"}]}`,
		"JSON with an open string last":          jsonStart + `"items":[{"id":"1","title":"A"},{"id":"2","title":"B}]}`,
		"JSON closed early":                      jsonStart + `"items":[{"id":"1","title":"A"}]},{"id":"2","title":"B"}]}`,
		"JSON with no list":                      jsonStart + `"items":{"id":"1","title":"A"},{"id":"2","title":"B"}]}`,
		"JSON with a stray list":                 jsonStart + `"items":[[{"id":"1","title":"A"},{"id":"2","title":"B"}]}`,
		"JSON with an open list":                 jsonStart + `"items":[{"id":"1","title":"A","attachments":[{"url":"a"},{"id":"2","title":"B"}]}`,
		"JSON with a stray brace":                jsonStart + `"items":[{"id":"1"},"title":"A"},{"id":"2"],"title":"B"}]}`,
		"JSON with no first brace":               jsonStart + `"items":[{"id":"1","title":"A"},"id":"2","title":"B"}]}`,
		"JSON with no last bracket":              jsonStart + `"items":[{"id":"1","title":"A"},{"id":"2","title":"B"},"icon":"a"}`,
		"JSON with a notice":                     jsonStart + `"items":[{"id":"1","title":"A"},` + notice + `{"id":"2","title":"B"}]}`,
		"JSON with loose commas":                 jsonStart + `"items":[{"title":"A",} {"title":"B" "id":"2"},]}`,
		"JSON with a raw string":                 jsonStart + "\"items\":[{\"summary\":\"say \"hi\", then\nleave \\q\",\"title\":\"A\"},{\"title\":\"B\"}]}",
		"JSON with comments":                     jsonStart + "// the list\n\"items\":[{\"title\":\"A\" // first\n},\n// \"next\", too\n{\"title\":\"B\"}]}",
		"JSON without a brace":                   jsonStart + `"items":[{"title":"A",{"title":"B"}]}`,
		"JSON with version last":                 `{"items":[{"title":"A"},{"title":"B"}],"version":"https://jsonfeed.org/version/1"}`,
		"JSON after a message":                   "<b>Notice</b>: oops\n" + jsonStart + `"items":[{"title":"A"},{"title":"B"}]}`,
	} {
		t.Run(name, func(t *testing.T) {
			feed := parse(t, document)
			assert.Equal(t, []string{"A", "B"}, titles(feed))
			assert.False(t, feed.Truncated)
		})
	}
}

// The damaged member stands before the attachments, which must not be lost with it.
func TestDamageInsideAJSONItem(t *testing.T) {
	for member, content := range map[string]anyfeed.HTML{
		`"content_html":"<!-- wp:image {"id":123} --><p>x</p>"`: `<!-- wp:image {"id":123} --><p>x</p>`,
		`"content_html":"[caption id="a"]x[/caption]"`:          `[caption id="a"]x[/caption]`,
		`"content_html":"a {"b":"5","c":{"d":"e"}}, f"`:         `a {"b":"5","c":{"d":"e"}}, f`,
		`"content_html":"say "a", "b" or c"`:                    `say "a", "b" or c`,
		`"content_html":"a 5" disk :-["`:                        `a 5" disk :-[`,
		`"tags":["a "b" c",5],"content_html":"a"`:               `a`,
		`"summary":"a "b"",` + "\n" + `content_html:"a"`:        `a`,
		`"content_html":"a 5" disk"`:                            `a 5" disk`,
		`"content_html":<p>a { b } c</p>"`:                      `<p>a { b } c</p>`,
		`"content_html":"see [1]`:                               `see [1]`,
		`"content_html:"a"`:                                     `a`,
		`content_html":"a"`:                                     `a`,
		`"content_html""a"`:                                     `a`,
		`"content_html":` + notice + `"a"`:                      `a`,
		`"content_html":"a"` + notice:                           `a`,
		notice + notice + `"content_html":"a"`:                  `a`,
		`{"content_html":"a"`:                                   `a`,
		`"author":{"name":"a}`:                                  ``,
		`"author":,{"name":"a"}`:                                ``,
	} {
		feed := parse(t, jsonStart+`"items":[{"id":"1",`+member+`,"attachments":[{"url":"https://e.example/a.mp3"}]},{"id":"2"}]}`)
		require.Len(t, feed.Items, 2, member)
		assert.Equal(t, content, feed.Items[0].Content, member)
		assert.Len(t, feed.Items[0].Enclosures, 1, member)
		assert.NotEmpty(t, feed.Warnings, member)
	}
}

func TestFieldsWithoutAnItemsTagsAreNotTheShows(t *testing.T) {
	const fields = "<title>B</title><guid>2</guid><itunes:explicit>yes</itunes:explicit>" + enclosure
	for _, damaged := range []string{fields, "<itme>" + fields + "</item>"} {
		feed := parse(t, rss(damaged+nextItem+damaged+nextItem))
		require.Len(t, feed.Items, 4)
		for i, item := range feed.Items {
			assert.Equal(t, i%2 == 0, item.Explicit, "%s: item %d", damaged, i+1)
		}
	}
	feed := parse(t, rss("<item><title>A</title><item><itunes:explicit>yes</itunes:explicit>"))
	require.Len(t, feed.Items, 1)
	assert.True(t, feed.Items[0].Explicit, "the show's fields follow a start tag that was typed for an end tag")
}

func TestWellFormedDamageThatLeavesATraceIsReported(t *testing.T) {
	for _, document := range []string{
		rss("<item><title>A</title><guid>1</guid><title>B</title><guid>2</guid></item>"),
		atomStart + "<entry><title>A</title><id>1</id><title>B</title><id>2</id></entry></feed>",
		jsonStart + `"items":[{"id":"1","title":"A","id":"2","title":"B"}]}`,
		rss("<description><![CDATA[a</description><item><title>A</title></item><description><![CDATA[b]]></description>"),
	} {
		assert.Equal(t, []anyfeed.WarningCode{anyfeed.WarnSyntax}, codes(parse(t, document)), document)
	}
	assert.Empty(t, parse(t, atomStart+"<entry><title>A</title><id>1</id><guid>2</guid><description>a</description></entry></feed>").Warnings)
	assert.Empty(t, parse(t, rss("<item><title>A</title><guid>1</guid><atom:title>B</atom:title><atom:id>2</atom:id></item>")).Warnings)
}

func TestADownloadThatStartsAgainIsCutOff(t *testing.T) {
	for _, whole := range []string{
		rss("<item><title>A</title></item><item><title>B</title><description><![CDATA[b]]></description></item>"),
		jsonStart + `"items":[{"id":"1","title":"A"},{"id":"2","title":"B"}]}`,
	} {
		for _, mark := range []string{"B", "<item><title>B", "</description", `{"id":"2"`, `"title":"B`} {
			if cut := strings.Index(whole, mark); cut >= 0 {
				feed := parse(t, whole[:cut]+whole)
				assert.Equal(t, []string{"A"}, titles(feed), mark)
				assert.True(t, feed.Truncated, mark)
			}
		}
	}
}

func TestAFirstItemWithoutItsStartTagKeepsItsFlags(t *testing.T) {
	const fields = "<pubDate>1 Jan 2024</pubDate><itunes:explicit>yes</itunes:explicit><title>A</title></item>"
	const second = "<item><pubDate>2 Jan 2024</pubDate><title>B</title></item>"
	feed := parse(t, rss(fields+second))
	assert.Equal(t, []bool{true, false}, []bool{feed.Items[0].Explicit, feed.Items[1].Explicit})

	feed = parse(t, rss("<itunes:explicit>yes</itunes:explicit><pubDate>1 Jan 2024</pubDate><title>A</title></item>"+second))
	assert.Equal(t, []bool{true, true}, []bool{feed.Items[0].Explicit, feed.Items[1].Explicit}, "the flag stands before the item's first field")
}

func TestClosedHTMLIsDepth(t *testing.T) {
	_, err := anyfeed.Parse(strings.NewReader(rss("<item><description>" + strings.Repeat("<div>", 5000) + strings.Repeat("</div>", 5000) + "</description></item>")))
	require.ErrorContains(t, err, "Limits.Depth")
}

func TestAnUnclosedContainerKeepsItsOwnChildren(t *testing.T) {
	feed := parse(t, `<rss><channel><itunes:owner><itunes:name>Owner</itunes:name><title>Show</title>
		<image><url>https://e.example/i.png</url><title>Logo</title><language>en</language></channel></rss>`)
	assert.Equal(t, []string{"Owner", "Show", "Logo", "en"}, []string{feed.ITunes.Owner.Name, feed.Title, feed.RSS.Image.Title, feed.Language})
}

func TestStrayTextIsNeverSilent(t *testing.T) {
	feed := parse(t, "Notice: a < b\n<?xml version='1.0' encoding='latin1'?>"+rss("<item><title>\xe9</title></item>Warning: no database<item/>"))
	assert.Equal(t, []string{"é", ""}, titles(feed))
	assert.Equal(t, []anyfeed.WarningCode{anyfeed.WarnStrayText, anyfeed.WarnStrayText}, codes(feed))
}

func TestATitleKeepsTheTagsThatItOnlyNames(t *testing.T) {
	item, _ := parseItem(t, "<title><![CDATA[<b>New:</b> the <script> tag<br>and Vec<T>]]></title>")
	assert.Equal(t, "New: the <script> tag and Vec<T>", item.Title)
}

func TestWarningsSayWhere(t *testing.T) {
	feed := parse(t, "<rss><channel>\r\n<title>Q & A</title>\r\n<item>"+strings.Repeat("\n", 70_000)+"</item>\n<item>\n<title>\xff</title>\n<pubDate>soon</pubDate></item>"+channelEnd)
	assert.Equal(t, []anyfeed.Warning{
		{Code: anyfeed.WarnUnescaped, Message: `a bare & was read as text: "& A"`, Line: 2},
		{Code: anyfeed.WarnEncoding, Message: `bytes that are invalid in the encoding "utf-8" became U+FFFD`, Line: 70_005, Item: 2},
		{Code: anyfeed.WarnDate, Message: `pubDate "soon" is not a date`, Line: 70_006, Item: 2},
	}, feed.Warnings)
}

func TestAFloodOfWarningsHidesNoOther(t *testing.T) {
	feed := parse(t, channelStart+strings.Repeat("<item><guid>same</guid></item>\n", 1001))
	require.Len(t, feed.Warnings, 22)
	assert.Equal(t, anyfeed.WarnMore, feed.Warnings[20].Code)
	assert.Contains(t, feed.Warnings[20].Message, "980")
	assert.Equal(t, anyfeed.WarnTruncated, feed.Warnings[21].Code)
}

func TestWhatIsNoFeed(t *testing.T) {
	for document, what := range map[string]string{
		"":      "empty",
		" \r\n": "empty",
		"<!DOCTYPE html><html><body><textarea><rss version='2.0'></rss></textarea></body></html>":  "an HTML page",
		"<!doctype html><title>Sign in</title><p>Please":                                           "an HTML page",
		"<!DOCTYPE html><title>x</title><p><rss>\n<b>":                                             "an HTML page",
		"<html><body><textarea><rss>\n<channel><title>A sample</title></channel></rss></textarea>": "an HTML page",
		"<!DOCTYPE rss [<!ENTITY a ":                                                               "starts with",
		`<feed><product/></feed>`:                                                                  "neither",
		`<entry><word/></entry>`:                                                                   `"entry"`,
		`<opml><body/></opml>`:                                                                     "OPML",
		`<Error><Code>Denied</Code></Error>`:                                                       `"Error"`,
		`<rdf:RDF><foaf:Person/></rdf:RDF>`:                                                        "RDF without",
		`{"items":[{"id":1,"title":"A book"}]}`:                                                    "JSON",
		`[1,2]`:                                                                                    "JSON array",
		`<?xml version="1.0"?><rss vers`:                                                           "ends before",
		"Service unavailable":                                                                      `"Service unavailable"`,
		"\x1f\x8b\x08\x00\xa0\xff\xfe\x90":                                                         "compressed",
		"\xff\xfe\x00\x00<\x00\x00\x00":                                                            "UTF-32",
	} {
		feed, err := anyfeed.Parse(strings.NewReader(document))
		require.ErrorIs(t, err, anyfeed.ErrNotFeed, document)
		require.ErrorContains(t, err, what)
		assert.Nil(t, feed)
	}
}
