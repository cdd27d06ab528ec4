package fetch

import (
	"bytes"
	"context"
	"io"
	"net/url"
	"regexp"
	"slices"
	"strings"

	"golang.org/x/net/html"
	"golang.org/x/net/html/charset"

	"github.com/anyfeed-go/anyfeed"
)

const maxPageSize = 8 << 20

// page is what a web page points to. Its links are absolute, and carry none of its credentials.
type page struct {
	url     *url.URL
	format  anyfeed.Format // set if it is no page, but a feed
	cut     bool           // it is longer than maxPageSize
	feeds   []anyfeed.Link // that it declares
	anchors []anyfeed.Link // that look as if they lead to a feed
	icons   []anyfeed.Link // with their width as the Length
}

func (c *Client) fetchPage(ctx context.Context, x *exchange) (p *page, err error) {
	x.accept = "text/html, application/xhtml+xml, " + acceptFeeds
	err = c.run(ctx, x, func(_ context.Context, body io.Reader) (err error) {
		p, err = readPage(body, x.final, x.header.Get("Content-Type"), headerLinks(x.header))
		return err
	})
	return p, err
}

// fetchTypedPage takes an address as people type it. With no scheme, it tries https and then http.
func (c *Client) fetchTypedPage(ctx context.Context, address string) (p *page, completed string, err error) {
	for _, completed = range completions(address) {
		x := new(exchange)
		if x.start, err = parseURL(completed); err != nil {
			break
		}
		if p, err = c.fetchPage(ctx, x); err == nil || x.status != 0 || x.final != x.start || ctx.Err() != nil {
			break
		}
	}
	return p, completed, err
}

func readPage(body io.Reader, u *url.URL, contentType string, fromHeader []anyfeed.Link) (*page, error) {
	data, format, err := readUnlessFeed(body)
	if err != nil {
		return nil, err
	}
	p := &page{url: u, format: format, cut: len(data) > maxPageSize}
	base := u
	if format == "" && len(data) > 0 {
		text, err := charset.NewReader(bytes.NewReader(data), contentType)
		if err != nil {
			return nil, err
		}
		href := p.scan(text)
		if own, err := resolve(u, href); err == nil && len(href) <= maxLinkLength {
			base = own
		}
	}
	for _, link := range resolveLinks(u, fromHeader) {
		p.addLink(link, "")
	}
	p.feeds, p.anchors, p.icons = resolveLinks(base, p.feeds), resolveLinks(base, p.anchors), resolveLinks(base, p.icons)
	return p, nil
}

// readUnlessFeed stops early if the start of the body shows a feed.
func readUnlessFeed(body io.Reader) ([]byte, anyfeed.Format, error) {
	var page bytes.Buffer
	for _, size := range [...]int64{16 << 10, maxPageSize + 1} {
		if _, err := page.ReadFrom(io.LimitReader(body, size-int64(page.Len()))); err != nil {
			return nil, "", err
		}
		if format, err := anyfeed.Detect(page.Bytes()); err == nil {
			return page.Bytes(), format, nil
		}
	}
	return page.Bytes(), "", nil
}

// scan collects the links as they are written, and returns the href of the first base element.
func (p *page) scan(text io.Reader) (base string) {
	z := html.NewTokenizer(text)
	anchor := "" // the href of the open a element, until it has been taken
	for kind := z.Next(); kind != html.ErrorToken; kind = z.Next() {
		if kind == html.TextToken && anchor != "" && feedWords.Match(z.Text()) {
			p.addAnchor(anchor)
			anchor = ""
		}
		switch name, more := z.TagName(); string(name) {
		case "noscript":
			z.NextIsNotRawText()
		case "base":
			if base == "" {
				base = attributes(z, more)["href"]
			}
		case "link":
			attrs := attributes(z, more)
			for _, link := range linksOf(attrs) {
				p.addLink(link, attrs["sizes"])
			}
		case "a", "img": // an end tag has no attributes, and so closes the anchor
			if len(p.feeds) > 0 {
				continue // anchors count only in want of these, and are most of the work
			}
			attrs := attributes(z, more)
			if string(name) == "a" {
				anchor = attrs["href"]
			}
			if anchor != "" && (feedAddress.MatchString(anchor) || isFeedType(attrs["type"]) ||
				feedWords.MatchString(attrs["title"]+" "+attrs["aria-label"]+" "+attrs["alt"])) {
				p.addAnchor(anchor)
				anchor = ""
			}
		}
	}
	return base
}

var (
	feedWords   = regexp.MustCompile(`(?i)\b(?:rss|atom|feed)\b`)
	feedAddress = regexp.MustCompile(`(?i)^(?:feed|itpc|pcast|podcast|rss):|//(?:feeds?\d?|rss)\.|\.(?:rss|atom|rdf|xml)(?:$|[?#])|(?:^|[/=?])(?:feeds?|rss2?|atom)(?:$|[/.?#&=])`)
)

func attributes(z *html.Tokenizer, more bool) map[string]string {
	if !more {
		return nil
	}
	attrs := map[string]string{}
	for more {
		var key, value []byte
		key, value, more = z.TagAttr()
		switch name := string(key); name {
		case "href", "rel", "type", "title", "hreflang", "sizes", "aria-label", "alt":
			attrs[name] = cleanText(value)
		}
	}
	return attrs
}

func (p *page) addAnchor(href string) {
	if !strings.HasPrefix(href, "#") {
		addBounded(&p.anchors, anyfeed.Link{URL: href})
	}
}

func (p *page) addLink(link anyfeed.Link, sizes string) {
	switch link.Rel {
	case "alternate", "feed":
		// WordPress offers its API as plain JSON, and that is no feed.
		isAPI := strings.Contains(link.URL, "wp-json") || strings.Contains(link.URL, "rest_route=")
		if link.Rel = "alternate"; isFeedType(link.Type) || link.Type == typeJSON && !isAPI {
			addBounded(&p.feeds, link)
		}
	case "icon", "apple-touch-icon", "apple-touch-icon-precomposed":
		addBounded(&p.icons, anyfeed.Link{URL: link.URL, Type: link.Type, Length: iconWidth(link.Rel, sizes)})
	}
}

func addBounded(links *[]anyfeed.Link, link anyfeed.Link) {
	if len(*links) < maxLinks && !slices.Contains(*links, link) {
		*links = append(*links, link)
	}
}
