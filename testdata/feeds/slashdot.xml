<?xml version="1.0" encoding="UTF-8"?>
<rdf:RDF xmlns:rdf="http://www.w3.org/1999/02/22-rdf-syntax-ns#" xmlns="http://purl.org/rss/1.0/" xmlns:dc="http://purl.org/dc/elements/1.1/" xmlns:dcterms="http://purl.org/dc/terms/" xmlns:slash="http://purl.org/rss/1.0/modules/slash/">
<channel rdf:about="https://news.example/">
<title>Shed News</title>
<link>https://news.example/</link>
<description>For tinkerers</description>
<dc:language>en-us</dc:language>
<dc:rights>Shed Press</dc:rights>
<dc:date>2024-03-05T12:00:00+00:00</dc:date>
<items><rdf:Seq><rdf:li rdf:resource="https://news.example/story/1"/></rdf:Seq></items>
<image rdf:resource="https://news.example/logo.gif"/>
</channel>
<image rdf:about="https://news.example/logo.gif"><title>Shed News</title><url>https://news.example/logo.gif</url><link>https://news.example/</link></image>
<item rdf:about="https://news.example/story/1">
<title>A Better Vice</title>
<link>https://news.example/story/1?from=rss</link>
<description>It grips.</description>
<dc:creator>editor</dc:creator>
<dc:subject>tools</dc:subject>
<dc:date>2024-03-05T11:30:00+00:00</dc:date>
<dcterms:modified>2024-03-05T11:45:00+00:00</dcterms:modified>
<slash:department>hold-it-right-there</slash:department>
<slash:comments>57</slash:comments>
</item>
</rdf:RDF>
