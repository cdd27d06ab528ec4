<?xml version="1.0" encoding="UTF-8"?>
<rss version="2.0" xmlns:creativeCommons="http://backend.userland.com/creativeCommonsRssModule" xmlns:cc="http://creativecommons.org/ns#"
  xmlns:rdf="http://www.w3.org/1999/02/22-rdf-syntax-ns#" xmlns:georss="http://www.georss.org/georss" xmlns:gml="http://www.opengis.net/gml"
  xmlns:geo="http://www.w3.org/2003/01/geo/wgs84_pos#" xmlns:rawvoice="https://blubrry.com/developer/rawvoice-rss/"
  xmlns:spotify="https://www.spotify.com/ns/rss" xmlns:fh="http://purl.org/syndication/history/1.0"
  xmlns:at="http://purl.org/atompub/tombstones/1.0" xmlns:atom="http://www.w3.org/2005/Atom">
<channel>
  <title>Field Notes</title>
  <link>https://s.example/</link>
  <description>Walks</description>
  <fh:complete/>
  <fh:archive/>
  <at:deleted-entry ref="walk-0" when="2024-02-01T10:00:00Z">
    <at:by><atom:name>The Editor</atom:name></at:by>
    <at:comment>Wrong path</at:comment>
    <atom:link href="/0"/>
  </at:deleted-entry>
  <creativeCommons:license>https://creativecommons.org/licenses/by/4.0/</creativeCommons:license>
  <geo:Point><geo:lat>-33.5</geo:lat><geo:long>151.25</geo:long><geo:alt>-4</geo:alt></geo:Point>
  <rawvoice:subscribe feed="/feed" itunes="https://apple.example/1"/>
  <rawvoice:frequency>Twice Weekly</rawvoice:frequency>
  <rawvoice:location>Sydney</rawvoice:location>
  <rawvoice:rating tv="tv-g" movie="g">TV-G</rawvoice:rating>
  <rawvoice:donate href="/donate">Buy us boots</rawvoice:donate>
  <rawvoice:liveEmbed>&lt;iframe src="https://s.example/live"&gt;&lt;/iframe&gt;</rawvoice:liveEmbed>
  <rawvoice:httpLiveStream schedule="Sat, 09 Mar 2024 10:00:00 GMT" duration="1:00:00" type="audio/mpeg">/live.m3u8</rawvoice:httpLiveStream>
  <spotify:limit recentCount="10"/>
  <spotify:countryOfOrigin>AU nz</spotify:countryOfOrigin>
  <spotify:access><spotify:partner id="p1"/><spotify:sandbox enabled="true"/></spotify:access>
  <item>
    <title>The Coast</title>
    <guid isPermaLink="false">walk-1</guid>
    <cc:license rdf:resource="https://creativecommons.org/publicdomain/zero/1.0/"/>
    <georss:where><gml:Point><gml:pos>45.25 -71.5</gml:pos></gml:Point></georss:where>
    <georss:line>45,-71 46,-72</georss:line>
    <georss:polygon>0 0 0 1 1 1 0 0</georss:polygon>
    <georss:box>42 -73 43 -69</georss:box>
    <georss:elev>313</georss:elev>
    <georss:floor>-2</georss:floor>
    <georss:radius>500</georss:radius>
    <georss:featurename>The Point</georss:featurename>
    <georss:featureTypeTag>cape</georss:featureTypeTag>
    <georss:relationshipTag>is-near</georss:relationshipTag>
    <rawvoice:poster url="/1.jpg"/>
    <rawvoice:isHd>yes</rawvoice:isHd>
    <rawvoice:embed>&lt;video src="/1.mp4"&gt;&lt;/video&gt;</rawvoice:embed>
    <rawvoice:mp4 src="/1.mp4" type="video/mp4" length="900"/>
    <rawvoice:webm src="/1.webm" type="video/webm" length="800"/>
    <rawvoice:metamark type="tag" link="/map" position="90" duration="10">The map</rawvoice:metamark>
    <spotify:access><spotify:entitlement name="members"/></spotify:access>
  </item>
</channel></rss>
