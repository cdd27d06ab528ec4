package jsonread

import (
	"bytes"
	"regexp"
	"strings"

	"github.com/anyfeed-go/anyfeed/internal/chars"
	"github.com/anyfeed-go/anyfeed/internal/damage"
)

// The repairs in this file find the end of a key or string whose quotes are wrong, so that the members after it are still read.

// damagedKey reads a key that lacks a quote or its colon, or has a quote too many.
func (r *Reader) damagedKey() (span, bool) {
	start := r.pos
	if r.in.Buf[start] == '"' && !r.has(r.nextQuote(start+1, start+1)) {
		return r.unendedString(start + 1)
	}
	r.malformed(start)
	_, ok := r.word(":,}[{")
	word := r.in.Buf[start:r.pos]
	key := span{r.pos - len(bytes.TrimLeft(word, `"`)), start + len(bytes.TrimRight(word, `"`))}
	if len(bytes.Trim(word, `"`)) == 0 {
		return span{start, start}, ok
	}
	if i := bytes.IndexByte(r.in.Buf[key.start:r.pos], '"'); i >= 0 && !r.in.HasPrefixFold(r.skipSpace(r.pos), ":") {
		key.end, r.pos = key.start+i, key.start+i+1
	}
	return key, ok
}

// damagedString reads a value from start on that has stray quotes, or lacks one of its own. Templates print HTML
// without escaping it, and that holds brackets and even JSON. Its quotes come in pairs, and its brackets are mostly balanced.
func (r *Reader) damagedString(start int, isMember bool) (span, bool) {
	inPair, depth := false, 0
	for from, at := start, r.nextQuote(start, start); r.has(at); from, at = at, r.nextQuote(start, at+1) {
		if r.malformed(at); r.faulty {
			break
		}
		if !inPair {
			if end := r.gapBeforeKey(from, at, depth); end >= 0 {
				r.pos = end // the closing quote is missing
				return span{start, end}, true
			}
		}
		// The second quote of a pair may well have punctuation after it, and so needs more proof.
		if (!inPair || depth <= 0) && r.endsValue(at+1, isMember) || !inPair && r.in.HasPrefixFold(at+1, ",") && r.endsString(at+1) {
			r.pos = at + 1
			return span{start, at}, true
		}
		depth += nesting(r.in.Buf[from:at])
		inPair = !inPair
	}
	return r.unendedString(start)
}

func nesting(text []byte) (depth int) {
	for _, c := range text {
		switch c {
		case '{', '[':
			depth++
		case '}', ']':
			depth--
		}
	}
	return depth
}

var gapBetweenMembers = regexp.MustCompile(`[\]}\s]*,\s*$|\s*\}\s*,\s*\{\s*$`)

// isKeyText reports whether a key, of the plain kind that formats define, has its first letter at offset.
func (r *Reader) isKeyText(offset int) bool {
	end := offset
	for end-offset < maxKey && r.has(end) && (chars.IsLetter(r.in.Buf[end]) || r.in.Buf[end] == '_') {
		end++
	}
	return end > offset && !isCapital(r.in.Buf[offset]) && r.in.HasPrefixFold(end, `"`) && r.in.HasPrefixFold(r.skipSpace(end+1), ":")
}

// gapBeforeKey returns where the punctuation starts that leads up to a key at quote, or -1.
// It does not look before from, where so many of the string's own brackets are open.
func (r *Reader) gapBeforeKey(from, quote, depth int) int {
	start := from + len(bytes.TrimRight(r.in.Buf[from:quote], "[]{}, \t\n"))
	if start == quote || quote-start > maxGap || !r.isKeyText(quote+1) {
		return -1
	}
	for depth += nesting(r.in.Buf[from:start]); depth > 0 && strings.IndexByte("]}", r.in.Buf[start]) >= 0; depth-- {
		start++
	}
	if depth > 0 || bytes.IndexByte(r.in.Buf[start:quote], ',') < 0 {
		return -1
	}
	if gap := gapBetweenMembers.FindIndex(r.in.Buf[start:quote]); gap != nil {
		return start + gap[0]
	}
	return -1
}

// endsValue is a stricter endsString, for text that is known to be damaged: what follows must go on as JSON does.
func (r *Reader) endsValue(offset int, isMember bool) bool {
	next := r.pastNotice(r.skipSpace(offset))
	if !r.has(next) {
		return true
	}
	c := r.in.Buf[next]
	after := r.pastNotice(r.skipSpace(next + 1))
	switch {
	case c == '"':
		return next > offset && r.keyAt(next) != nil // a comma is missing
	case strings.IndexByte(",}]{", c) < 0: // the last would be a stray one
		return false
	case !r.has(after):
		return true
	case c == ',' && r.in.Buf[after] == '"':
		return !isMember || r.keyAt(after) != nil
	}
	return strings.IndexByte(",}]", r.in.Buf[after]) >= 0
}

// pastNotice returns the end of the server's notices at offset, or offset if there are none. A strict reading sees none.
func (r *Reader) pastNotice(offset int) int {
	for n := r.noticeLen(offset); n > 0; n = r.noticeLen(offset) {
		offset = r.skipSpace(offset + n)
	}
	return offset
}

func (r *Reader) noticeLen(offset int) int {
	const maxNotice, cost = 1024, 16 // matching is far slower than reading
	if r.strict || !r.has(offset) || !mayStartNotice(r.in.Buf[offset]) || !r.mayReread(offset) {
		return 0
	}
	end := r.in.Index(offset, offset+maxNotice, " on line ")
	if end < 0 {
		r.reread += maxNotice / cost
		return 0
	}
	end += maxKey
	r.reread += int64(cost * (end - offset))
	for !r.has(end - 1) {
		end--
	}
	return damage.NoticeLen(r.in.Buf[offset:end])
}

func mayStartNotice(c byte) bool { return c == '<' || isCapital(c) }

func isCapital(c byte) bool { return c != chars.Lower(c) }

// skipNotice moves past any notice at pos, and reports whether there was one.
func (r *Reader) skipNotice() bool {
	start := r.pos
	if r.pos = r.pastNotice(start); r.pos > start {
		r.in.Report(damage.ServerNotice, start, r.in.Buf[start:r.pos])
	}
	return r.pos > start
}
