package write

import "github.com/anyfeed-go/anyfeed"

func (e *encoder) youTube(y *anyfeed.YouTube) {
	if y != nil {
		e.text(nsYouTube, "videoId", y.VideoID)
		e.text(nsYouTube, "channelId", y.ChannelID)
		e.text(nsYouTube, "playlistId", y.PlaylistID)
	}
}
