<?xml version="1.0" encoding="utf-8"?>
<rss version="2.0" xmlns:media="http://search.yahoo.com/mrss/">
  <channel>
    <title>Bench Test (HD)</title>
    <link>https://video.example/benchtest</link>
    <description>Gadgets, taken apart.</description>
    <item>
      <title>Inside a Toaster</title>
      <link>https://video.example/benchtest/toaster</link>
      <author>feedback@video.example (Bench Test)</author>
      <pubDate>Mon, 04 Mar 2024 17:00:00 GMT</pubDate>
      <guid isPermaLink="false">5942</guid>
      <media:group>
        <media:content url="https://cdn.example/toaster--small.mp4" type="video/mp4" medium="video" fileSize="9000000" duration="210" height="360"/>
        <media:content url="https://cdn.example/toaster--hd.mp4" type="video/mp4" medium="video" fileSize="52000000" duration="210" height="720" isDefault="true"/>
        <media:content url="https://cdn.example/toaster.mp3" type="audio/mpeg" medium="audio" fileSize="3400000" duration="210"/>
        <media:description>Springs, wires and crumbs.</media:description>
        <media:thumbnail url="https://cdn.example/toaster.jpg" width="1280" height="720"/>
      </media:group>
    </item>
  </channel>
</rss>
