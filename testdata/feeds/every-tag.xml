<?xml version="1.0" encoding="UTF-8"?>
<rss version="2.0"
  xmlns:atom="http://www.w3.org/2005/Atom" xmlns:content="http://purl.org/rss/1.0/modules/content/"
  xmlns:itunes="http://www.itunes.com/dtds/podcast-1.0.dtd" xmlns:googleplay="http://www.google.com/schemas/play-podcasts/1.0"
  xmlns:media="http://search.yahoo.com/mrss/" xmlns:podcast="https://podcastindex.org/namespace/1.0"
  xmlns:psc="http://podlove.org/simple-chapters" xmlns:sy="http://purl.org/rss/1.0/modules/syndication/"
  xmlns:dc="http://purl.org/dc/elements/1.1/" xmlns:dcterms="http://purl.org/dc/terms/"
  xmlns:slash="http://purl.org/rss/1.0/modules/slash/" xmlns:wfw="http://wellformedweb.org/CommentAPI/"
  xmlns:thr="http://purl.org/syndication/thread/1.0" xmlns:feedburner="http://rssnamespace.org/feedburner/ext/1.0"
  xmlns:yt="http://www.youtube.com/xml/schemas/2015" xmlns:georss="http://www.georss.org/georss" xmlns:gml="http://www.opengis.net/gml">
<channel>
  <title>Every Tag</title>
  <link>https://s.example/</link>
  <description>All of them</description>
  <language>en</language>
  <copyright>The Studio</copyright>
  <managingEditor>editor@s.example (The Editor)</managingEditor>
  <webMaster>web@s.example</webMaster>
  <pubDate>Fri, 01 Mar 2024 00:00:00 GMT</pubDate>
  <lastBuildDate>Sat, 02 Mar 2024 00:00:00 GMT</lastBuildDate>
  <category domain="urn:topics">Audio/Talk</category>
  <generator>Tagger 1</generator>
  <docs>https://s.example/docs</docs>
  <cloud domain="rpc.s.example" port="80" path="/rpc" registerProcedure="pleaseNotify" protocol="xml-rpc"/>
  <ttl>90</ttl>
  <image><url>logo.png</url><title>Logo</title><link>/</link><description>Our logo</description></image>
  <rating>(PICS-1.1)</rating>
  <textInput><title>Go</title><description>Search</description><name>q</name><link>/search</link></textInput>
  <skipHours><hour>3</hour><hour>24</hour></skipHours>
  <skipDays><day>Sunday</day><day>Monday</day></skipDays>
  <atom:link rel="self" href="https://s.example/feed"/>
  <atom:link rel="hub" href="https://hub.example/"/>
  <atom:link rel="next" href="feed?page=2"/>
  <sy:updatePeriod>daily</sy:updatePeriod>
  <sy:updateFrequency>4</sy:updateFrequency>
  <sy:updateBase>2024-01-01T06:00+00:00</sy:updateBase>
  <yt:playlistId>PL1</yt:playlistId>

  <itunes:title>Tags</itunes:title>
  <itunes:subtitle>In short</itunes:subtitle>
  <itunes:summary>At length</itunes:summary>
  <itunes:author>The Studio</itunes:author>
  <itunes:image href="cover.jpg"/>
  <itunes:keywords>one, two</itunes:keywords>
  <itunes:explicit>true</itunes:explicit>
  <itunes:block>Yes</itunes:block>
  <itunes:category text="Arts"><itunes:category text="Books"/></itunes:category>
  <itunes:category text="News"/>
  <itunes:owner><itunes:name>The Owner</itunes:name><itunes:email>owner@s.example</itunes:email></itunes:owner>
  <itunes:type>Serial</itunes:type>
  <itunes:complete>Yes</itunes:complete>
  <itunes:new-feed-url>https://new.example/feed</itunes:new-feed-url>
  <itunes:applepodcastsverify>token</itunes:applepodcastsverify>

  <googleplay:author>Play Author</googleplay:author>
  <googleplay:description>Play text</googleplay:description>
  <googleplay:image href="play.jpg"/>
  <googleplay:explicit>no</googleplay:explicit>
  <googleplay:block>no</googleplay:block>
  <googleplay:category text="Comedy"/>
  <googleplay:email>play@s.example</googleplay:email>
  <googleplay:owner>play@s.example</googleplay:owner>
  <googleplay:new-feed-url>https://play.example/feed</googleplay:new-feed-url>

  <media:rating>nonadult</media:rating>

  <podcast:guid>9b024349-ccf0-5f69-a609-6b82873eab3c</podcast:guid>
  <podcast:medium>musicL</podcast:medium>
  <podcast:locked owner="owner@s.example">no</podcast:locked>
  <podcast:block>yes</podcast:block>
  <podcast:block id="Google">no</podcast:block>
  <podcast:trailer url="trailer.mp3" pubdate="Thu, 01 Feb 2024 08:00:00 EST" length="1000" type="audio/mpeg" season="2">Coming soon</podcast:trailer>
  <podcast:podroll><podcast:remoteItem feedGuid="roll" feedUrl="https://roll.example/feed"/></podcast:podroll>
  <podcast:publisher><podcast:remoteItem feedGuid="pub" medium="publisher"/></podcast:publisher>
  <podcast:remoteItem feedGuid="list" itemGuid="song" medium="music" title="A Song"/>
  <podcast:updateFrequency rrule="FREQ=WEEKLY;COUNT=10" dtstart="2024-01-01" complete="true">Weekly</podcast:updateFrequency>
  <podcast:podping usesPodping="true"/>
  <podcast:person>The Host</podcast:person>
  <podcast:funding url="/donate">Support us</podcast:funding>
  <podcast:license>cc-by-4.0</podcast:license>
  <podcast:txt purpose="verify">abc</podcast:txt>
  <podcast:liveItem status="LIVE" start="2024-03-09T07:30:00.000-0600" end="2024-03-09T09:30:00.000-0600">
    <title>On Air</title>
    <guid isPermaLink="false">live-1</guid>
    <enclosure url="https://live.example/stream" type="audio/mpeg" length="312"/>
    <podcast:contentLink href="https://live.example/watch">Watch</podcast:contentLink>
  </podcast:liveItem>

  <item>
    <title>Episode</title>
    <link>/1</link>
    <description>Summary</description>
    <content:encoded>&lt;p&gt;Content&lt;/p&gt;</content:encoded>
    <author>writer@s.example (The Writer)</author>
    <category domain="urn:topics">Talk</category>
    <comments>/1#comments</comments>
    <enclosure url="1.mp3" length="2000" type="audio/mpeg"/>
    <guid>https://s.example/1</guid>
    <pubDate>Sat, 01 Jan 2124 00:00:00 GMT</pubDate>
    <source url="https://origin.example/feed">Origin</source>
    <slash:comments>4</slash:comments>
    <thr:total>5</thr:total>
    <wfw:commentRss>/1/feed</wfw:commentRss>
    <wfw:comment>/1/post</wfw:comment>
    <feedburner:origLink>https://origin.example/1</feedburner:origLink>
    <feedburner:origEnclosureLink>https://origin.example/1.mp3</feedburner:origEnclosureLink>
    <yt:videoId>v1</yt:videoId>
    <yt:channelId>UC1</yt:channelId>

    <dc:creator>The Creator</dc:creator><dc:contributor>The Helper</dc:contributor><dc:subject>Tags</dc:subject>
    <dc:title>DC title</dc:title><dc:description>DC text</dc:description><dc:publisher>DC press</dc:publisher>
    <dc:identifier>urn:1</dc:identifier><dc:source>urn:0</dc:source><dc:relation>urn:2</dc:relation>
    <dc:type>Sound</dc:type><dc:format>audio/mpeg</dc:format><dc:coverage>Europe</dc:coverage>
    <dc:language>de</dc:language><dc:rights>DC rights</dc:rights><dc:date>2024-01-01</dc:date>
    <dcterms:license>CC0</dcterms:license><dcterms:created>2024-01-02</dcterms:created>
    <dcterms:issued>2024-01-03</dcterms:issued><dcterms:modified>2024-01-04</dcterms:modified>

    <itunes:title>Bare</itunes:title>
    <itunes:subtitle>Brief</itunes:subtitle>
    <itunes:summary>a &lt; b</itunes:summary>
    <googleplay:author>Play Guest</googleplay:author>
    <itunes:image href="1.jpg"/>
    <itunes:keywords>three</itunes:keywords>
    <itunes:explicit>clean</itunes:explicit>
    <itunes:block>no</itunes:block>
    <itunes:duration>1:02:03.5</itunes:duration>
    <itunes:episode>7</itunes:episode>
    <itunes:season>2</itunes:season>
    <itunes:episodeType>Bonus</itunes:episodeType>
    <itunes:order>3</itunes:order>
    <itunes:isClosedCaptioned>Yes</itunes:isClosedCaptioned>

    <psc:chapters version="1.2">
      <psc:chapter start="4:05.5" title="Second" href="/second" image="second.jpg"/>
      <psc:chapter start="0" title="First"/>
    </psc:chapters>

    <podcast:transcript url="1.vtt" type="text/vtt" rel="captions"/>
    <podcast:transcript url="1.es.srt" type="application/x-subrip" language="es"/>
    <podcast:chapters url="1.json" type="application/json+chapters"/>
    <podcast:soundbite startTime="73.25" duration="60">Best bit</podcast:soundbite>
    <podcast:season name="Winter">3</podcast:season>
    <podcast:episode display="Ch. 8">8.5</podcast:episode>
    <podcast:alternateEnclosure type="video/mp4" length="9000" bitrate="681483.55" height="1080" lang="en" title="Film" rel="video" codecs="avc1" default="true">
      <podcast:source uri="1.mp4"/>
      <podcast:source uri="1.torrent" contentType="application/x-bittorrent"/>
      <podcast:integrity type="sri" value="sha384-abc"/>
    </podcast:alternateEnclosure>
    <podcast:person role="Guest" group="Writing" img="guest.jpg" href="/guest">The Guest</podcast:person>
    <podcast:location rel="creator" geo="geo:30.25,-97.75;u=350" osm="R113314" country="US">Austin</podcast:location>
    <podcast:license url="/licence">Our Own</podcast:license>
    <podcast:image href="wide.jpg" alt="Wide" aspect-ratio="16/9" width="1600" height="900" type="image/jpeg" purpose="Social banner"/>
    <podcast:images srcset="a,1.jpg 1500w, b.jpg 600w"/>
    <podcast:socialInteract protocol="activitypub" uri="https://social.example/1" accountId="@show" accountUrl="https://social.example/@show" priority="0"/>
    <podcast:chat server="irc.example" protocol="irc" accountId="@host" space="#show" embedUrl="/chat"/>
    <podcast:value type="lightning" method="keysend" suggested="0.00000005000">
      <podcast:valueRecipient name="Host" type="node" address="02ab" split="95" customKey="696969" customValue="x" fee="true"/>
      <podcast:valueTimeSplit startTime="60" duration="237" remoteStartTime="174" remotePercentage="0"><podcast:remoteItem feedGuid="album" itemGuid="track"/></podcast:valueTimeSplit>
      <podcast:valueTimeSplit startTime="330" duration="53"><podcast:valueRecipient type="lnaddress" address="guest@pay.example" split="5"/></podcast:valueTimeSplit>
    </podcast:value>

    <media:group>
      <media:content url="1.webm" fileSize="8000" type="video/webm" medium="video" isDefault="true" expression="sample" bitrate="128" framerate="25" samplingrate="44.1" channels="2" duration="185" width="300" height="200" lang="en">
        <media:title>Own title</media:title>
      </media:content>
      <media:description type="html">&lt;b&gt;Group&lt;/b&gt;</media:description>
    </media:group>
    <media:title>Item title</media:title>
    <media:description type="plain">Item &amp; text</media:description>
    <media:keywords>four, five</media:keywords>
    <media:thumbnail url="thumb.jpg" width="75" height="50" time="12:05:01.125"/>
    <media:category label="Music">music/album</media:category>
    <media:rating scheme="urn:mpaa">pg</media:rating>
    <media:adult>true</media:adult>
    <media:hash>dfdec888</media:hash>
    <media:player url="/play" width="400" height="200"/>
    <media:credit role="Producer">The Producer</media:credit>
    <media:copyright url="/terms">2024 Studio</media:copyright>
    <media:text type="plain" lang="en" start="00:00:03" end="00:00:10">Oh say</media:text>
    <media:restriction relationship="allow" type="country">au us</media:restriction>
    <media:community>
      <media:starRating average="3.5" count="20" min="1" max="10"/>
      <media:statistics views="5" favorites="4"/>
      <media:tags>news: 5, abc</media:tags>
    </media:community>
    <media:comments><media:comment>Nice</media:comment></media:comments>
    <media:responses><media:response>A reply</media:response></media:responses>
    <media:backLinks><media:backLink>/back</media:backLink></media:backLinks>
    <media:embed url="/embed" width="512" height="323"><media:param name="allowFullScreen">true</media:param></media:embed>
    <media:status state="blocked" reason="Rights"/>
    <media:price type="rent" price="19.99" currency="EUR" info="/prices"/>
    <media:license type="text/html" href="/cc">Creative Commons</media:license>
    <media:subTitle type="application/smil" lang="en-us" href="1.smil"/>
    <media:peerLink type="application/x-bittorrent" href="peer.torrent"/>
    <media:location description="Home" start="00:01" end="01:00"><georss:where><gml:Point><gml:pos>35.5 139.75</gml:pos></gml:Point></georss:where></media:location>
    <media:rights status="official"/>
    <media:scenes><media:scene><sceneTitle>Opening</sceneTitle><sceneDescription>Dawn</sceneDescription><sceneStartTime>00:15</sceneStartTime><sceneEndTime>00:45</sceneEndTime></media:scene></media:scenes>
  </item>
</channel>
</rss>
