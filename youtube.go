package anyfeed

import "github.com/anyfeed-go/anyfeed/internal/kit"

const nsYouTube = "http://www.youtube.com/xml/schemas/2015"

// YouTube holds YouTube's ids as written. A feed's ChannelID often lacks the "UC" that its items' have.
type YouTube struct {
	VideoID    string `json:"videoID,omitempty"`
	ChannelID  string `json:"channelID,omitempty"`
	PlaylistID string `json:"playlistID,omitempty"`
}

func readYouTubeFeed(f *feedDraft, e element) bool  { return kit.Fill(e, &f.YouTube, (*YouTube).read) }
func readYouTubeItem(it *itemDraft, e element) bool { return kit.Fill(e, &it.YouTube, (*YouTube).read) }

func (y *YouTube) read(e element) bool {
	switch e.Name() {
	case "videoid":
		return kit.Keep(&y.VideoID, e.Text().Verbatim())
	case "channelid":
		return kit.Keep(&y.ChannelID, e.Text().Verbatim())
	case "playlistid":
		return kit.Keep(&y.PlaylistID, e.Text().Verbatim())
	}
	return false
}
