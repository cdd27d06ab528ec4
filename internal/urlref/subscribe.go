package urlref

import (
	"cmp"
	"regexp"
)

var subscriptionScheme = regexp.MustCompile(`(?i)^(?:feed|itms|itpc|pcast|podcast|rss):(?:/*(https?:)|//)`)

// Unwrap returns the http or https URL that a "subscribe" link has put in another scheme, and any other reference as it is.
func Unwrap(ref string) string {
	if webPrefix(ref) > 0 {
		return ref
	}
	if match := subscriptionScheme.FindStringSubmatch(ref); match != nil {
		return cmp.Or(match[1], "http://") + ref[len(match[0]):]
	}
	return ref
}
