package anyfeed

const nsYouTube = "http://www.youtube.com/xml/schemas/2015"

// YouTube holds YouTube's ids as written. A feed's ChannelID often lacks the "UC" that its items' have.
type YouTube struct {
	VideoID    string `json:"videoID,omitempty"`
	ChannelID  string `json:"channelID,omitempty"`
	PlaylistID string `json:"playlistID,omitempty"`
}

func readYouTubeFeed(f *feedDraft, e element) bool  { return fill(e, &f.YouTube, (*YouTube).read) }
func readYouTubeItem(it *itemDraft, e element) bool { return fill(e, &it.YouTube, (*YouTube).read) }

func (y *YouTube) read(e element) bool {
	switch e.Lower {
	case "videoid":
		return keep(&y.VideoID, e.text().string())
	case "channelid":
		return keep(&y.ChannelID, e.text().string())
	case "playlistid":
		return keep(&y.PlaylistID, e.text().string())
	}
	return false
}
