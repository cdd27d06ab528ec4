<?xml version="1.0" encoding="UTF-8"?>
<feed xmlns:yt="http://www.youtube.com/xml/schemas/2015" xmlns:media="http://search.yahoo.com/mrss/" xmlns="http://www.w3.org/2005/Atom">
 <link rel="self" href="https://video.example/feeds/videos.xml?channel_id=UCabc"/>
 <id>yt:channel:abc</id>
 <yt:channelId>abc</yt:channelId>
 <title>Knots</title>
 <link rel="alternate" href="https://video.example/channel/UCabc"/>
 <author><name>Knots</name><uri>https://video.example/channel/UCabc</uri></author>
 <published>2015-06-01T10:00:00+00:00</published>
 <entry>
  <id>yt:video:aB3dE5gH7jK</id>
  <yt:videoId>aB3dE5gH7jK</yt:videoId>
  <yt:channelId>UCabc</yt:channelId>
  <title>The Bowline</title>
  <link rel="alternate" href="https://video.example/watch?v=aB3dE5gH7jK"/>
  <published>2024-03-01T15:00:08+00:00</published>
  <updated>2024-03-02T01:10:00+00:00</updated>
  <media:group>
   <media:title>The Bowline</media:title>
   <media:content url="https://video.example/v/aB3dE5gH7jK?version=3" type="application/x-shockwave-flash" width="640" height="390"/>
   <media:thumbnail url="https://img.example/vi/aB3dE5gH7jK/hq.jpg" width="480" height="360"/>
   <media:description>Loop, up, round, down.
Works for ropes &lt; 20 mm.</media:description>
   <media:community><media:starRating count="120" average="5.00" min="1" max="5"/><media:statistics views="4821"/></media:community>
  </media:group>
 </entry>
</feed>
