package opml_test

import (
	"bytes"
	"encoding/xml"
	"errors"
	"io"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/anyfeed-go/anyfeed"
	"github.com/anyfeed-go/anyfeed/opml"
)

func inBody(outlines string) string {
	return `<opml version="2.0"><head><title>T</title></head><body>` + outlines + "</body></opml>"
}

func parse(t *testing.T, document string) *opml.List {
	t.Helper()
	list, err := opml.Parse(strings.NewReader(document))
	require.NoError(t, err)
	return list
}

// paths returns each subscription as "folder/folder/title".
func paths(list *opml.List) (all []string) {
	for _, s := range list.Subscriptions() {
		all = append(all, strings.Join(append(s.Folders, s.Title), "/"))
	}
	return all
}

func codes(list *opml.List) (all []anyfeed.WarningCode) {
	for _, w := range list.Warnings {
		all = append(all, w.Code)
	}
	return all
}

// write returns the list as a document, which encoding/xml has found well-formed.
func write(t *testing.T, list *opml.List) string {
	t.Helper()
	var out bytes.Buffer
	require.NoError(t, opml.Write(&out, list))
	for element := range startElements(t, out.Bytes()) {
		seen := map[xml.Name]bool{}
		for _, attr := range element.Attr {
			require.False(t, seen[attr.Name], "%v twice in %s", attr.Name, &out)
			seen[attr.Name] = true
		}
	}
	return out.String()
}

func startElements(t *testing.T, document []byte) func(func(xml.StartElement) bool) {
	return func(yield func(xml.StartElement) bool) {
		for decoder := xml.NewDecoder(bytes.NewReader(document)); ; {
			token, err := decoder.Token()
			if errors.Is(err, io.EOF) {
				return
			}
			require.NoError(t, err, "%s", document)
			if element, ok := token.(xml.StartElement); ok && !yield(element) {
				return
			}
		}
	}
}

// requireRoundTrip writes and reads a parsed list, and expects all of it back.
func requireRoundTrip(t *testing.T, list *opml.List) {
	t.Helper()
	want, again := *list, parse(t, write(t, list))
	want.Warnings, want.Truncated = again.Warnings, false
	require.Equal(t, &want, again)
}
