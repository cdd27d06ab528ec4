package fetch

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"net/http"
	"net/url"
	"slices"
	"strconv"
	"strings"

	"github.com/anyfeed-go/anyfeed"
)

const (
	maxIconSize = 1 << 20
	maxIcons    = 4
	// goodIconWidth is sharp in a list of feeds, on a dense screen too.
	goodIconWidth = 64
)

// Icon is a site's small picture.
type Icon struct {
	URL string
	// Type comes from the content, such as "image/png". It is never SVG, which can carry scripts.
	Type string
	Data []byte
}

// Icon fetches the icon of the site at an address, such as a Feed's Link: the one that the page declares
// nearest above 64 pixels, else /favicon.ico. A site that has none gives the zero Icon and no error.
func (c *Client) Icon(ctx context.Context, address string) (Icon, error) {
	ctx, cancel := context.WithTimeout(ctx, c.timeout())
	defer cancel()
	p, address, failure := c.fetchTypedPage(ctx, address)
	if failure != nil {
		// A site that refuses its pages to robots often serves its icon.
		u, err := parseURL(address)
		if err != nil || !errors.As(failure, new(*StatusError)) {
			return Icon{}, failure
		}
		p = &page{url: u}
	}
	icons := slices.DeleteFunc(p.icons, func(l anyfeed.Link) bool { return l.Type == "image/svg+xml" })
	slices.SortStableFunc(icons, func(a, b anyfeed.Link) int { return cmp.Compare(iconRank(a.Length), iconRank(b.Length)) })
	for _, link := range resolveLinks(p.url, append(icons[:min(len(icons), maxIcons)], anyfeed.Link{URL: "/favicon.ico"})) {
		icon, err := c.fetchIcon(ctx, link.URL, p.url)
		if icon.Data != nil {
			return icon, nil
		}
		failure = cmp.Or(failure, err)
	}
	return Icon{}, failure
}

// fetchIcon gives no icon and no error if the server says that there is none, or sends something else.
func (c *Client) fetchIcon(ctx context.Context, address string, site *url.URL) (icon Icon, err error) {
	u, err := parseURL(address)
	if err != nil {
		return Icon{}, err
	}
	x := exchange{start: withCredentials(u, site), accept: "image/png, image/*;q=0.8, */*;q=0.1"}
	err = c.run(ctx, &x, func(_ context.Context, body io.Reader) error {
		data, err := io.ReadAll(io.LimitReader(body, maxIconSize+1))
		switch mimeType := http.DetectContentType(data); {
		case err != nil || !strings.HasPrefix(mimeType, "image/"):
			return err
		case len(data) > maxIconSize:
			return fmt.Errorf("%w: the icon is over %d MiB", anyfeed.ErrLimit, maxIconSize>>20)
		default:
			icon = Icon{URL: address, Type: mimeType, Data: data}
			return nil
		}
	})
	if x.status == http.StatusNotFound || x.status == http.StatusGone || x.status == http.StatusNoContent {
		return Icon{}, nil
	}
	return icon, err
}

// iconWidth is the largest of the sizes, such as "16x16 32x32", or else the customary one.
func iconWidth(rel, sizes string) int64 {
	var largest uint64
	for size := range strings.FieldsSeq(strings.ToLower(sizes)) {
		digits, _, _ := strings.Cut(size, "x")
		width, _ := strconv.ParseUint(digits, 10, 16)
		largest = max(largest, width)
	}
	if rel == "icon" {
		return cmp.Or(int64(largest), 32)
	}
	return cmp.Or(int64(largest), 180)
}

// iconRank puts the smallest of the good widths first, and the largest of the others after them.
func iconRank(width int64) int64 {
	if width >= goodIconWidth {
		return width
	}
	return 1<<32 - width
}
