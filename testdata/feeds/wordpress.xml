<?xml version="1.0" encoding="UTF-8"?><rss version="2.0"
	xmlns:content="http://purl.org/rss/1.0/modules/content/"
	xmlns:wfw="http://wellformedweb.org/CommentAPI/"
	xmlns:dc="http://purl.org/dc/elements/1.1/"
	xmlns:atom="http://www.w3.org/2005/Atom"
	xmlns:slash="http://purl.org/rss/1.0/modules/slash/"
	>
<channel>
	<title>Café Größenwahn</title>
	<atom:link href="https://cafe.example/feed/" rel="self" type="application/rss+xml" />
	<link>https://cafe.example</link>
	<description>Notes from behind the counter</description>
	<lastBuildDate>Wed, 06 Mar 2024 09:12:44 +0000</lastBuildDate>
	<generator>https://wordpress.org/?v=6.4.3</generator>
	<site xmlns="com-wordpress:feed-additions:1">1234</site>
	<item>
		<title>Today&#8217;s Roast</title>
		<link>https://cafe.example/2024/03/roast/</link>
		<comments>https://cafe.example/2024/03/roast/#respond</comments>
		<dc:creator><![CDATA[The Barista]]></dc:creator>
		<pubDate>Wed, 06 Mar 2024 09:12:44 +0000</pubDate>
		<category><![CDATA[Beans]]></category>
		<category><![CDATA[Bits &amp; Pieces]]></category>
		<guid isPermaLink="false">https://cafe.example/?p=88</guid>
		<description><![CDATA[A light one, from the hills [&#8230;]]]></description>
		<content:encoded><![CDATA[<p>A light one, from the hills.</p>
<figure><img src="/uploads/roast.jpg" alt="Beans" /></figure>]]></content:encoded>
		<wfw:commentRss>https://cafe.example/2024/03/roast/feed/</wfw:commentRss>
		<slash:comments>0</slash:comments>
	</item>
</channel>
</rss>
