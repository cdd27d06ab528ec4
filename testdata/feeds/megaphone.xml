<?xml version="1.0" encoding="UTF-8"?>
<rss version="2.0" xmlns:itunes="http://www.itunes.com/dtds/podcast-1.0.dtd" xmlns:googleplay="http://www.google.com/schemas/play-podcasts/1.0" xmlns:atom="http://www.w3.org/2005/Atom" xmlns:content="http://purl.org/rss/1.0/modules/content/">
  <channel>
    <atom:link href="https://feeds.example/NIGHT123" rel="self" type="application/rss+xml"/>
    <title>Night Shift</title>
    <language>en</language>
    <description>People who work while you sleep.</description>
    <image><url>https://img.example/night.jpg?w=3000&amp;h=3000</url><title>Night Shift</title></image>
    <itunes:type>serial</itunes:type>
    <itunes:explicit>yes</itunes:explicit>
    <itunes:owner><itunes:name>Lamplight Audio</itunes:name><itunes:email>shows@lamplight.example</itunes:email></itunes:owner>
    <googleplay:author>Lamplight Audio</googleplay:author>
    <googleplay:category text="Society &amp; Culture"/>
    <item>
      <title>The Bakery</title>
      <description>Four in the morning.
Flour everywhere.</description>
      <pubDate>Thu, 07 Mar 2024 05:00:00 -0000</pubDate>
      <itunes:episodeType>full</itunes:episodeType>
      <itunes:season>2</itunes:season>
      <itunes:episode>3</itunes:episode>
      <itunes:subtitle/>
      <itunes:summary>Four in the morning.
Flour everywhere.</itunes:summary>
      <content:encoded>
        <![CDATA[<p>Four in the morning.</p><p>Flour everywhere.</p>]]>
      </content:encoded>
      <itunes:duration>1834</itunes:duration>
      <guid isPermaLink="false"><![CDATA[0b5f3c1e-dc2a-11ee-8d4f-3f1c9a7b2e10]]></guid>
      <enclosure url="https://track.example/e/traffic.example/NIGHT456.mp3?updated=1709787600" length="0" type="audio/mpeg"/>
    </item>
  </channel>
</rss>
