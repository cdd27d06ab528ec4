package opml

// entry is an outline as it stands in the document. Entries are nested only at the end,
// because a missing end tag does not show before then.
type entry struct {
	outline    *Outline
	line       int
	endsBefore int  // the end tags between the entry before and this one
	staysOpen  bool // its tag does not end in "/>"
}

// closeFeeds mends feeds that were typed without the "/" of "/>". Each has taken the end tag
// of its folder, which would put the folders that follow inside that one.
func closeFeeds(entries []entry, missingEnds int) {
	if missingEnds == 0 {
		return
	}
	isOpenFeed := func(e *entry) bool { return e.staysOpen && e.outline.FeedURL != "" }
	var others []*entry
	for i := range entries {
		switch e := &entries[i]; {
		case !isOpenFeed(e):
		case i+1 == len(entries) || entries[i+1].endsBefore > 0:
			others = append(others, e)
		case missingEnds > 0 && (entries[i+1].outline.FeedURL != "" || entries[i+1].outline.Type == "" || entries[i+1].staysOpen):
			e.staysOpen = false // a feed may hold episodes, but no feed or folder
			missingEnds--
		}
	}
	// An end tag right after a feed is the feed's own, unless the count says that none of them is.
	if len(others) <= missingEnds {
		for _, e := range others {
			e.staysOpen = false
		}
	}
}

// nest gives each outline its children. It returns those at the top, and how deep the tree is.
func nest(entries []entry) (top []*Outline, depth int) {
	open := []*[]*Outline{&top}
	for _, e := range entries {
		open = open[:max(len(open)-e.endsBefore, 1)]
		siblings := open[len(open)-1]
		*siblings, depth = append(*siblings, e.outline), max(depth, len(open))
		if e.staysOpen {
			open = append(open, &e.outline.Outlines)
		}
	}
	return top, depth
}
