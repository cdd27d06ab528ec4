package fetch

import (
	"cmp"
	"net/http"
	"net/mail"
	"net/url"
	"strings"
	"time"
	"unicode/utf8"

	"golang.org/x/net/http/httpguts"
)

// validators make a request conditional. They mean nothing to any URL but their source.
type validators struct {
	etag, lastModified string
	source             string // a urlChecksum
}

// validatorsToSend returns none when the feed is to be downloaded whatever the server thinks.
func (s *State) validatorsToSend(start *url.URL, now time.Time) validators {
	clockWasWrong := s.Recheck.After(now.Add(week))
	if s.Frozen || !s.Recheck.IsZero() && !now.Before(s.Recheck) || clockWasWrong {
		return validators{}
	}
	v := validators{usable(s.ETag), notAfter(now, usable(s.LastModified)), s.Source}
	if v.source == "" {
		v.source = urlChecksum(start)
	}
	return v
}

// addTo reports whether it has made a request to u conditional.
func (v validators) addTo(header http.Header, u *url.URL) bool {
	if v.etag == "" && v.lastModified == "" || v.source != urlChecksum(u) {
		return false
	}
	if v.etag != "" {
		header.Set("If-None-Match", v.etag)
	}
	if v.lastModified != "" {
		header.Set("If-Modified-Since", v.lastModified)
	}
	return true
}

// takeValidators stores those of a feed that was read to its end.
func (s *State) takeValidators(x *exchange, gainedItem bool, now time.Time) {
	old := validators{s.ETag, s.LastModified, s.Source}
	s.ETag, s.Source = usable(x.header.Get("ETag")), urlChecksum(x.final)
	s.LastModified = notAfter(serverTime(x.header, now), notAfter(now, usable(x.header.Get("Last-Modified"))))
	s.Frozen = old == validators{s.ETag, s.LastModified, s.Source} && (s.Frozen || gainedItem)
	switch {
	case s.ETag != "":
		s.Recheck = now.Add(week)
	case s.LastModified != "":
		s.Recheck = now.Add(day) // a date is frozen far more often than a tag
	default:
		s.Source, s.Recheck, s.Frozen = "", time.Time{}, false
	}
}

// confirmValidators notes a 304. It takes no other date or strong tag, which would belong to a body that was never seen.
func (s *State) confirmValidators(x *exchange, now time.Time) {
	if etag := usable(x.header.Get("ETag")); s.ETag != "" && strings.HasPrefix(etag, "W/") {
		s.ETag = etag
	}
	s.Source, s.Recheck = x.validators.source, cmp.Or(s.Recheck, now.Add(day))
}

func (s *State) hasValidators() bool { return !s.Frozen && (s.ETag != "" || s.LastModified != "") }

// usable drops a validator that JSON would alter, or that cannot be sent.
func usable(validator string) string {
	const maxLength = 1024
	if len(validator) > maxLength || !utf8.ValidString(validator) || !httpguts.ValidHeaderFieldValue(validator) {
		return ""
	}
	return validator
}

// notAfter drops a date in the future, since the server would say 304 to every change before it.
func notAfter(now time.Time, date string) string {
	const clockSkew = time.Minute
	if t, ok := parseDate(date); ok && t.After(now.Add(clockSkew)) {
		return ""
	}
	return date
}

// parseDate reads an HTTP date, or one with a numeric zone, as PHP's date("r") writes it.
func parseDate(text string) (time.Time, bool) {
	if text == "" {
		return time.Time{}, false
	}
	t, err := http.ParseTime(text)
	if err != nil {
		t, err = mail.ParseDate(text)
	}
	return t, err == nil
}

// serverTime is when the response was sent, by the server's own clock if it tells.
func serverTime(header http.Header, now time.Time) time.Time {
	if sent, ok := parseDate(header.Get("Date")); ok {
		return sent
	}
	return now
}
