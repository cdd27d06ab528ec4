<?xml version="1.0" encoding="UTF-8"?>
<rss version="2.0" xmlns:itunes="http://www.itunes.com/dtds/podcast-1.0.dtd" xmlns:sy="http://purl.org/rss/1.0/modules/syndication/">
	<channel>
		<title>Lock Talk (MP3)</title>
		<link>https://network.example/shows/lock-talk</link>
		<description>A weekly look at what broke.</description>
		<ttl>720</ttl>
		<sy:updatePeriod>weekly</sy:updatePeriod>
		<sy:updateFrequency>1</sy:updateFrequency>
		<itunes:image href="https://cdn.example/lock-talk.jpg"/>
		<item>
			<title>LT 42: Keys Under Mats</title>
			<itunes:title>Keys Under Mats</itunes:title>
			<itunes:episode>42</itunes:episode>
			<pubDate>Tue, 05 Mar 2024 16:56:36 PST</pubDate>
			<link>https://network.example/shows/lock-talk/42</link>
			<comments>https://network.example/shows/lock-talk/42</comments>
			<category>Technology</category>
			<description>
<![CDATA[
<p>Why default passwords live on. <a href="/notes/42.pdf">Show notes</a>.</p>
]]>
			</description>
			<guid isPermaLink="false">https://stats.example/redirect.mp3/cdn.example/lt0042.mp3</guid>
			<itunes:duration>1:40:47</itunes:duration>
			<enclosure url="https://stats.example/redirect.mp3/cdn.example/lt0042.mp3" length="48470000" type="audio/mpeg"/>
		</item>
		<item>
			<title>LT 41: No Enclosure</title>
			<pubDate>Tue, 27 Feb 2024 17:10:00 PST</pubDate>
			<link>https://stats.example/redirect.mp3/cdn.example/lt0041.mp3</link>
			<itunes:duration>57:34</itunes:duration>
		</item>
	</channel>
</rss>
