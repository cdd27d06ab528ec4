package picture

import (
	"strconv"
	"strings"
)

const (
	columnWidth = 800             // what a density of 1x is taken for
	ampleWidth  = 2 * columnWidth // fills a column of text on a dense screen
	space       = " \t\n\f\r"
)

// fromSrcset returns the widest candidate up to ampleWidth, else the narrowest above it.
func fromSrcset(srcset string) string {
	best, bestWidth := "", 0.0
	for srcset != "" {
		var url, descriptor string
		url, descriptor, srcset = nextCandidate(srcset)
		if url = loadable(url); url == "" {
			continue
		}
		width := widthOf(descriptor)
		if best == "" || bestWidth < width && width <= ampleWidth || bestWidth > ampleWidth && width < bestWidth {
			best, bestWidth = url, width
		}
	}
	return best
}

// nextCandidate ends a URL at white space, not at a comma: image services write "/w_400,h_300/".
func nextCandidate(srcset string) (url, descriptor, rest string) {
	url = strings.TrimLeft(srcset, space+",")
	if end := strings.IndexAny(url, space); end >= 0 {
		url, rest = url[:end], url[end:]
	}
	if !strings.HasSuffix(url, ",") {
		descriptor, rest, _ = strings.Cut(rest, ",")
	}
	return strings.TrimRight(url, ","), strings.TrimSpace(descriptor), rest
}

func widthOf(descriptor string) float64 {
	n, err := strconv.ParseFloat(strings.TrimRight(descriptor, "wx"), 64)
	switch {
	case err != nil:
		return columnWidth
	case strings.HasSuffix(descriptor, "x"):
		return n * columnWidth
	}
	return n
}
