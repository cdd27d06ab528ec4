package anyfeed_test

import (
	"encoding/xml"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	af "github.com/anyfeed-go/anyfeed"
)

const site = "https://s.example/"

func everyTag(t *testing.T) (*af.Feed, *af.Item) {
	t.Helper()
	feed := parse(t, readFile(t, "testdata/feeds/every-tag.xml"))
	require.Len(t, feed.Items, 1)
	return feed, feed.Items[0]
}

func TestEveryTagOfRSS(t *testing.T) {
	feed, _ := everyTag(t)
	assert.Equal(t, &af.RSSChannel{
		ManagingEditor: af.Person{Name: "The Editor", Email: "editor@s.example"},
		WebMaster:      af.Person{Email: "web@s.example"},
		Docs:           site + "docs",
		Cloud:          af.Cloud{Domain: "rpc.s.example", Port: 80, Path: "/rpc", RegisterProcedure: "pleaseNotify", Protocol: "xml-rpc"},
		TTL:            secs(90 * 60),
		Image:          af.RSSImage{Image: af.Image{URL: site + "logo.png", Width: 88, Height: 31}, Title: "Logo", Link: site, Description: "Our logo"},
		Rating:         "(PICS-1.1)",
		TextInput:      af.TextInput{Title: "Go", Description: "Search", Name: "q", Link: site + "search"},
		SkipHours:      []int{3, 0},
		SkipDays:       []time.Weekday{time.Sunday, time.Monday},
	}, feed.RSS)
	assert.Equal(t, 6*time.Hour, feed.Syndication.Interval())

	feed.RSS, feed.ITunes, feed.GooglePlay, feed.Podcast, feed.Items = nil, nil, nil, nil, nil
	assert.Equal(t, &af.Feed{
		Format: af.FormatRSS, Version: "2.0", Title: "Every Tag", Link: site, FeedURL: site + "feed", Language: "en",
		Copyright: "The Studio", Generator: "Tagger 1", Description: "All of them",
		Published: at("2024-03-01T00:00:00Z"), Updated: at("2024-03-02T00:00:00Z"),
		Image: af.Image{URL: site + "cover.jpg"}, Authors: []af.Person{{Name: "The Studio"}},
		Categories: []af.Category{{Term: "Audio/Talk", Scheme: "urn:topics"}},
		Links: []af.Link{
			{URL: site, Rel: "alternate"},
			{URL: site + "feed", Rel: "self", Atom: true},
			{URL: "https://hub.example/", Rel: "hub", Atom: true},
			{URL: site + "feed?page=2", Rel: "next", Atom: true},
		},
		Syndication: &af.Syndication{Period: "daily", Frequency: 4, Base: at("2024-01-01T06:00:00Z")},
		YouTube:     &af.YouTube{PlaylistID: "PL1"},
		Media:       &af.Media{Details: &af.MediaDetails{Ratings: []af.MediaRating{{Value: "nonadult", Scheme: "urn:simple"}}}},
	}, feed)
}

func TestEveryTagOfAnItem(t *testing.T) {
	_, item := everyTag(t)
	item.ITunes, item.GooglePlay, item.Podcast, item.Media = nil, nil, nil, nil
	const alternate = "podcast:alternateEnclosure"
	assert.Equal(t, &af.Item{
		ID: site + "1", IsPermaLink: true, Title: "Episode", Link: site + "1", Copyright: "DC rights", Language: "de",
		Summary: "Summary", Content: "<p>Content</p>", BaseURL: site + "1",
		Published: at("2124-01-01T00:00:00Z"), Updated: at("2024-01-04T00:00:00Z"), Image: af.Image{URL: site + "1.jpg"},
		Authors:      []af.Person{{Name: "The Writer", Email: "writer@s.example"}, {Name: "The Creator"}},
		Contributors: []af.Person{{Name: "The Helper"}},
		Categories:   []af.Category{{Term: "Talk", Scheme: "urn:topics"}, {Term: "Tags"}},
		Links:        []af.Link{{URL: site + "1", Rel: "alternate"}, {URL: site + "1.mp3", Rel: "enclosure", Type: "audio/mpeg", Length: 2000}},
		Enclosures: []af.Enclosure{
			{URL: site + "1.mp3", Type: "audio/mpeg", Medium: af.MediumAudio, Length: 2000, Rule: "enclosure"},
			{URL: site + "1.mp4", Type: "video/mp4", Medium: af.MediumVideo, Length: 9000, Bitrate: 681483, Height: 1080, Title: "Film", Language: "en", Rule: alternate},
			{
				URL: site + "1.webm", Type: "video/webm", Medium: af.MediumVideo, Length: 8000, Duration: secs(185), Bitrate: 128000,
				Width: 300, Height: 200, Title: "Own title", Language: "en", Sample: true, Rule: "media:content",
			},
			{URL: site + "1.torrent", Type: "application/x-bittorrent", Length: 9000, Bitrate: 681483, Height: 1080, Title: "Film", Language: "en", Rule: alternate},
		},
		Duration: secs(3723.5), Episode: 7, Season: 2,
		Extensions: af.Elements{{Name: xml.Name{Space: "http://purl.org/rss/1.0/modules/slash/", Local: "comments"}, Text: "4"}}, // thr:total outranks it
		Chapters:   []af.Chapter{{Title: "First"}, {Start: secs(245.5), Title: "Second", URL: site + "second", Image: site + "second.jpg"}},
		Comments:   &af.Comments{URL: site + "1#comments", FeedURL: site + "1/feed", PostURL: site + "1/post", Count: some(5)},
		Source:     &af.Feed{Title: "Origin", FeedURL: "https://origin.example/feed"},
		FeedBurner: &af.FeedBurner{OrigLink: "https://origin.example/1", OrigEnclosureLink: "https://origin.example/1.mp3"},
		YouTube:    &af.YouTube{VideoID: "v1", ChannelID: "UC1"},
		DublinCore: &af.DublinCore{
			Title: "DC title", Description: "DC text", Publisher: "DC press", Identifier: "urn:1", Source: "urn:0", Relation: "urn:2",
			Type: "Sound", Format: "audio/mpeg", Coverage: "Europe", Language: "de", Rights: "DC rights", License: "CC0",
			Date: at("2024-01-01T00:00:00Z"), Created: at("2024-01-02T00:00:00Z"), Issued: at("2024-01-03T00:00:00Z"), Modified: at("2024-01-04T00:00:00Z"),
		},
	}, item)
}

func TestEveryTagOfITunesAndGooglePlay(t *testing.T) {
	feed, item := everyTag(t)
	assert.Equal(t, &af.ITunesFeed{
		ITunesCommon: af.ITunesCommon{
			Title: "Tags", Subtitle: "In short", Summary: "At length", Author: "The Studio", Image: site + "cover.jpg",
			Keywords: []string{"one", "two"}, Explicit: some(true), Block: some(true),
		},
		Categories: []af.ITunesCategory{{Name: "Arts", Subcategories: []af.ITunesCategory{{Name: "Books"}}}, {Name: "News"}},
		Owner:      af.Person{Name: "The Owner", Email: "owner@s.example"},
		Type:       "serial", Complete: true, NewFeedURL: "https://new.example/feed", Verify: "token",
	}, feed.ITunes)
	assert.Equal(t, &af.GooglePlay{
		Author: "Play Author", Description: "Play text", Image: site + "play.jpg", Explicit: some(false), Block: some(false),
		Categories: []af.ITunesCategory{{Name: "Comedy"}}, Email: "play@s.example", NewFeedURL: "https://play.example/feed",
	}, feed.GooglePlay)
	assert.Equal(t, &af.ITunesItem{
		ITunesCommon: af.ITunesCommon{
			Title: "Bare", Subtitle: "Brief", Summary: "a &lt; b", Author: "Play Guest", Image: site + "1.jpg",
			Keywords: []string{"three"}, Explicit: some(false), Block: some(false),
		},
		Duration: secs(3723.5), Episode: 7, Season: 2, EpisodeType: "bonus", Order: 3, ClosedCaptioned: true,
	}, item.ITunes)
}

func TestEveryTagOfPodcasting20OnAShow(t *testing.T) {
	feed, _ := everyTag(t)
	const stream = "https://live.example/stream"
	assert.Equal(t, &af.PodcastFeed{
		PodcastCommon: af.PodcastCommon{
			People:  []af.PodcastPerson{{Name: "The Host", Role: "host", Group: "cast"}},
			Funding: []af.Link{{URL: site + "donate", Title: "Support us"}},
			License: af.PodcastLicense{Name: "cc-by-4.0"},
			Texts:   []af.PodcastText{{Text: "abc", Purpose: "verify"}},
		},
		GUID: "9b024349-ccf0-5f69-a609-6b82873eab3c", Medium: "musicL", Locked: some(false), LockOwner: "owner@s.example",
		Blocks:          []af.PodcastBlock{{Blocked: true}, {Platform: "google"}},
		Trailers:        []af.Trailer{{Title: "Coming soon", URL: site + "trailer.mp3", Type: "audio/mpeg", Length: 1000, Published: at("2024-02-01T13:00:00Z"), Season: 2}},
		Podroll:         []af.RemoteItem{{FeedGUID: "roll", FeedURL: "https://roll.example/feed"}},
		Publisher:       af.RemoteItem{FeedGUID: "pub", Medium: "publisher"},
		RemoteItems:     []af.RemoteItem{{FeedGUID: "list", ItemGUID: "song", Medium: "music", Title: "A Song"}},
		UpdateFrequency: af.UpdateFrequency{Label: "Weekly", RRule: "FREQ=WEEKLY;COUNT=10", Start: at("2024-01-01T00:00:00Z"), Complete: true},
		UsesPodping:     true,
		LiveItems: []af.LiveItem{{Status: "live", Start: at("2024-03-09T13:30:00Z"), End: at("2024-03-09T15:30:00Z"), Item: af.Item{
			ID: "live-1", Title: "On Air", Explicit: true,
			Links:      []af.Link{{URL: stream, Rel: "enclosure", Type: "audio/mpeg", Length: 312}},
			Enclosures: []af.Enclosure{{URL: stream, Type: "audio/mpeg", Medium: af.MediumAudio, Length: 312, Rule: "enclosure"}},
			Podcast:    &af.PodcastItem{ContentLinks: []af.Link{{URL: "https://live.example/watch", Title: "Watch"}}},
		}}},
	}, feed.Podcast)
}

func TestEveryTagOfPodcasting20OnAnEpisode(t *testing.T) {
	_, item := everyTag(t)
	assert.Equal(t, &af.PodcastItem{
		PodcastCommon: af.PodcastCommon{
			People: []af.PodcastPerson{{Name: "The Guest", Role: "guest", Group: "writing", Image: site + "guest.jpg", URL: site + "guest"}},
			Locations: []af.PodcastLocation{{
				Name: "Austin", Rel: "creator", Geo: "geo:30.25,-97.75;u=350", Latitude: some(30.25), Longitude: some(-97.75), OSM: "R113314", Country: "US",
			}},
			License: af.PodcastLicense{Name: "Our Own", URL: site + "licence"},
			Images: []af.PodcastImage{
				{URL: site + "wide.jpg", Alt: "Wide", AspectRatio: "16/9", Width: 1600, Height: 900, Type: "image/jpeg", Purposes: []string{"social", "banner"}},
				{URL: site + "a,1.jpg", Width: 1500},
				{URL: site + "b.jpg", Width: 600},
			},
			SocialInteracts: []af.SocialInteract{{
				Protocol: "activitypub", URL: "https://social.example/1", AccountID: "@show", AccountURL: "https://social.example/@show", Priority: some(0),
			}},
			Chat: af.PodcastChat{Server: "irc.example", Protocol: "irc", AccountID: "@host", Space: "#show", EmbedURL: site + "chat"},
			Values: []af.PodcastValue{{
				Type: "lightning", Method: "keysend", Suggested: "0.00000005000",
				Recipients: []af.ValueRecipient{{Name: "Host", Type: "node", Address: "02ab", Split: 95, CustomKey: "696969", CustomValue: "x", Fee: true}},
				TimeSplits: []af.ValueTimeSplit{
					{Start: secs(60), Duration: secs(237), RemoteStart: secs(174), RemoteItem: af.RemoteItem{FeedGUID: "album", ItemGUID: "track"}},
					{Start: secs(330), Duration: secs(53), RemotePercentage: 100, Recipients: []af.ValueRecipient{{Type: "lnaddress", Address: "guest@pay.example", Split: 5}}},
				},
			}},
		},
		Transcripts: []af.Transcript{
			{URL: site + "1.vtt", Type: "text/vtt", Language: "en", Rel: "captions"},
			{URL: site + "1.es.srt", Type: "application/x-subrip", Language: "es"},
		},
		Chapters:   af.ChaptersFile{URL: site + "1.json", Type: "application/json+chapters"},
		Soundbites: []af.Soundbite{{Title: "Best bit", Start: secs(73.25), Duration: secs(60)}},
		Season:     some(3), SeasonName: "Winter", Episode: some(8.5), EpisodeDisplay: "Ch. 8",
		AlternateEnclosures: []af.AlternateEnclosure{{
			Type: "video/mp4", Length: 9000, Bitrate: 681483.55, Height: 1080, Language: "en", Title: "Film", Rel: "video", Codecs: "avc1", Default: true,
			Sources:   []af.EnclosureSource{{URL: site + "1.mp4"}, {URL: site + "1.torrent", ContentType: "application/x-bittorrent"}},
			Integrity: []af.Integrity{{Type: "sri", Value: "sha384-abc"}},
		}},
	}, item.Podcast)
}

func TestEveryTagOfMediaRSS(t *testing.T) {
	_, item := everyTag(t)
	ofItem := af.MediaDetails{
		Title: "Item title", Description: "Item &amp; text", Keywords: []string{"four", "five"},
		Thumbnails:   []af.MediaThumbnail{{URL: site + "thumb.jpg", Width: 75, Height: 50, Time: secs(43501.125)}},
		Categories:   []af.Category{{Term: "music/album", Scheme: "http://search.yahoo.com/mrss/category_schema", Label: "Music"}},
		Ratings:      []af.MediaRating{{Value: "pg", Scheme: "urn:mpaa"}, {Value: "adult", Scheme: "urn:simple"}},
		Hashes:       []af.MediaHash{{Value: "dfdec888", Algorithm: "md5"}},
		Player:       af.MediaPlayer{URL: site + "play", Width: 400, Height: 200},
		Credits:      []af.MediaCredit{{Name: "The Producer", Role: "producer", Scheme: "urn:ebu"}},
		Copyright:    &af.MediaCopyright{Text: "2024 Studio", URL: site + "terms"},
		Texts:        []af.MediaText{{Text: "Oh say", Language: "en", Start: secs(3), End: secs(10)}},
		Restrictions: []af.MediaRestriction{{Relationship: "allow", Type: "country", Values: []string{"au", "us"}}},
		Community: &af.MediaCommunity{
			StarRating: af.MediaStarRating{Average: 3.5, Count: 20, Min: 1, Max: 10}, Views: 5, Favorites: 4,
			Tags: []af.MediaTag{{Name: "news", Weight: 5}, {Name: "abc", Weight: 1}},
		},
		Comments: []string{"Nice"}, Responses: []string{"A reply"}, BackLinks: []string{site + "back"},
		Embed: &af.MediaEmbed{
			MediaPlayer: af.MediaPlayer{URL: site + "embed", Width: 512, Height: 323}, Params: []af.MediaParam{{Name: "allowFullScreen", Value: "true"}},
		},
		Status:    &af.MediaStatus{State: "blocked", Reason: "Rights"},
		Prices:    []af.MediaPrice{{Type: "rent", Price: 19.99, Currency: "EUR", Info: site + "prices"}},
		Licenses:  []af.Link{{URL: site + "cc", Type: "text/html", Title: "Creative Commons"}},
		Subtitles: []af.Link{{URL: site + "1.smil", Type: "application/smil", Language: "en-us"}},
		PeerLinks: []af.Link{{URL: site + "peer.torrent", Type: "application/x-bittorrent"}},
		Locations: []af.MediaLocation{{Description: "Home", Start: secs(1), End: secs(60), Latitude: some(35.5), Longitude: some(139.75)}},
		Rights:    "official",
		Scenes:    []af.MediaScene{{Title: "Opening", Description: "Dawn", Start: secs(15), End: secs(45)}},
	}
	ofGroup := ofItem
	ofGroup.Description = "<b>Group</b>"
	ofContent := ofGroup
	ofContent.Title = "Own title"

	assert.Equal(t, &af.Media{Details: &ofItem, Groups: []af.MediaGroup{{Details: &ofGroup, Contents: []af.MediaContent{{
		URL: site + "1.webm", Type: "video/webm", Medium: "video", FileSize: 8000, IsDefault: true, Expression: "sample",
		Bitrate: 128, SamplingRate: 44.1, FrameRate: 25, Channels: 2, Duration: secs(185), Width: 300, Height: 200, Language: "en",
		Details: &ofContent,
	}}}}}, item.Media)
}

func TestNamespacesWorkInAtomAndUnderEitherURI(t *testing.T) {
	want, wantItem := everyTag(t)
	document := readFile(t, "testdata/feeds/every-tag.xml")
	got := parse(t, strings.NewReplacer(
		`<rss version="2.0"`, `<feed xmlns="http://www.w3.org/2005/Atom"`, "</rss>", "</feed>",
		"<channel>", "", "</channel>", "", "<item>", "<entry>", "</item>", "</entry>",
		"https://podcastindex.org/namespace/1.0", "https://github.com/Podcastindex-org/podcast-namespace/blob/main/docs/1.0.md",
	).Replace(document))

	require.Equal(t, af.FormatAtom, got.Format)
	require.Len(t, got.Items, 1)
	assert.Equal(t, want.ITunes, got.ITunes)
	assert.Equal(t, want.Podcast.Trailers, got.Podcast.Trailers)
	assert.Equal(t, wantItem.ITunes, got.Items[0].ITunes)
	assert.Equal(t, wantItem.Podcast, got.Items[0].Podcast)
	assert.Equal(t, wantItem.Media, got.Items[0].Media)
	assert.Equal(t, wantItem.Chapters, got.Items[0].Chapters)
}

func TestPodcastNumbersFillInForITunes(t *testing.T) {
	item, _ := parseItem(t, `<podcast:season>3</podcast:season><podcast:episode>8</podcast:episode>`)
	assert.Equal(t, [2]int{3, 8}, [2]int{item.Season, item.Episode})
	item, _ = parseItem(t, `<podcast:episode>8.5</podcast:episode>`)
	assert.Zero(t, item.Episode)
}

func TestAnUnreadableValueCostsOnlyItself(t *testing.T) {
	feed := parse(t, rss(`<item><podcast:soundbite startTime="soon" duration="30">Bit</podcast:soundbite></item>`))
	assert.Equal(t, []af.Soundbite{{Title: "Bit", Duration: secs(30)}}, feed.Items[0].Podcast.Soundbites)
	assert.Equal(t, []af.Warning{{Code: af.WarnValue, Message: `podcast:soundbite startTime "soon" is not a duration`, Line: 3, Item: 1}}, feed.Warnings)
}

func TestEveryTagOfTheSmallNamespaces(t *testing.T) {
	feed := parse(t, readFile(t, "testdata/feeds/small-namespaces.xml"))
	assert.True(t, feed.Complete && feed.Archive)
	assert.Equal(t, []af.Tombstone{{
		ID: "walk-0", When: at("2024-02-01T10:00:00Z"), By: af.Person{Name: "The Editor"}, Comment: "Wrong path",
		Links: []af.Link{{URL: site + "0", Rel: "alternate", Atom: true}},
	}}, feed.Deleted)
	assert.Equal(t, []string{"https://creativecommons.org/licenses/by/4.0/"}, feed.Licenses)
	assert.Equal(t, &af.Geo{Latitude: some(-33.5), Longitude: some(151.25), Elevation: some(-4.0)}, feed.Geo)
	assert.Equal(t, &af.RawVoiceFeed{
		Subscribe: []af.Link{{URL: site + "feed", Rel: "feed"}, {URL: "https://apple.example/1", Rel: "itunes"}},
		Frequency: "Twice Weekly", Location: "Sydney", Rating: af.RawVoiceRating{Value: "TV-G", TV: "tv-g", Movie: "g"},
		Donate: af.Link{URL: site + "donate", Title: "Buy us boots"}, LiveEmbed: `<iframe src="https://s.example/live"></iframe>`,
		LiveStreams: []af.RawVoiceStream{{Kind: "http", URL: site + "live.m3u8", Type: "audio/mpeg", Schedule: at("2024-03-09T10:00:00Z"), Duration: secs(3600)}},
	}, feed.RawVoice)
	assert.Equal(t, &af.Spotify{Limit: 10, Countries: []string{"au", "nz"}, Partner: "p1", Sandbox: true}, feed.Spotify)
	assert.Empty(t, feed.Extensions)

	point := func(latitude, longitude float64) af.GeoPoint {
		return af.GeoPoint{Latitude: latitude, Longitude: longitude}
	}
	assert.Equal(t, []*af.Item{{
		ID: "walk-1", Title: "The Coast", Licenses: []string{"https://creativecommons.org/publicdomain/zero/1.0/"},
		Geo: &af.Geo{
			Latitude: some(45.25), Longitude: some(-71.5), Line: []af.GeoPoint{point(45, -71), point(46, -72)},
			Polygon: []af.GeoPoint{{}, point(0, 1), point(1, 1), {}}, Box: []af.GeoPoint{point(42, -73), point(43, -69)},
			Elevation: some(313.0), Radius: 500, Floor: some(-2.0), FeatureName: "The Point", FeatureType: "cape", Relationship: "is-near",
		},
		RawVoice: &af.RawVoiceItem{
			Poster: site + "1.jpg", HD: true, Embed: `<video src="/1.mp4"></video>`,
			MP4: af.Link{URL: site + "1.mp4", Type: "video/mp4", Length: 900}, WebM: af.Link{URL: site + "1.webm", Type: "video/webm", Length: 800},
			Marks: []af.RawVoiceMark{{Text: "The map", Type: "tag", URL: site + "map", Position: secs(90), Duration: secs(10)}},
		},
		Spotify: &af.Spotify{Entitlements: []string{"members"}},
	}}, feed.Items)
}

func TestAShapeThatCannotBeReadStaysInExtensions(t *testing.T) {
	for _, shape := range []string{"1 2 3", "91 0", "0 181", "north 2"} {
		item, warnings := parseItem(t, `<line xmlns="http://www.georss.org/georss">`+shape+`</line>`)
		assert.Nil(t, item.Geo, shape)
		assert.Equal(t, shape, item.Extensions[0].Text)
		assert.Equal(t, []af.WarningCode{af.WarnValue}, warnings, shape)
	}
}
