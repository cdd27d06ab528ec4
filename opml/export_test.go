package opml

var ParseWithLimits = parse
