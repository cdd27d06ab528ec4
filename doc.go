// Package anyfeed reads any RSS, Atom or JSON feed, podcasts above all, into one model.
//
// [Parse] reads a whole document. A [Decoder] yields one item at a time, for
// feeds too large to keep. Both work out the format and the encoding for
// themselves, and are safe to use on input from strangers: see [Limits].
//
// # The model
//
// A [Feed] and its [Item] values have the same fields whatever the format. Titles and
// names are plain text on one line, descriptions are [HTML], URLs are resolved, and
// times are in UTC. A zero value means that the feed didn't say.
// [Item.Playable] gives an episode's audio or video, wherever the feed put it.
//
// What the podcast namespaces add is typed as well, in [ITunesItem], [Media],
// [PodcastItem] and their like. Any other element is kept as an [Element].
//
// A Feed marshals to JSON and back unchanged, and later releases will read that JSON.
//
// # Damage
//
// Whatever can be read comes back with a nil error, and each repair with a
// [Warning]. Errors are for input that is no feed ([ErrNotFeed]), for a limit
// ([ErrLimit]) and for the reader's own errors. A download that was cut off
// sets [Feed.Truncated].
//
// # The other packages
//
// Each is one step in the life of a subscription: opml reads a list of feeds, fetch polls them, track tells
// what is new, safehtml and episode show it, and write publishes it again.
package anyfeed
