package anyfeed

import "github.com/anyfeed-go/anyfeed/internal/htmltext"

// HTML is markup as its publisher wrote it, so it is not safe to render:
// html/template escapes it, and package safehtml cleans it.
type HTML string

// Text returns readable plain text. Paragraphs and list items stand on their own lines, and
// scripts and styles are left out. HTML with no paragraph, list or <br> keeps its own line breaks.
func (h HTML) Text() string { return htmltext.Text(string(h)) }
