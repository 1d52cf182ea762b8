<?xml version="1.0" encoding="utf-8"?>
<rss version="2.0" xmlns:geo="http://www.w3.org/2003/01/geo/wgs84_pos#" xmlns:gdacs="http://www.gdacs.org"><channel>
<item><pubDate>Thu, 06 Mar 2031 12:00:00 GMT</pubDate>
<gdacs:fromdate>Sun, 02 Mar 2031 06:00:00 GMT</gdacs:fromdate><gdacs:todate>Thu, 06 Mar 2031 12:00:00 GMT</gdacs:todate>
<geo:Point><geo:lat>-19.8</geo:lat><geo:long>35.1</geo:long></geo:Point>
<gdacs:eventtype>TC</gdacs:eventtype><gdacs:alertlevel>Red</gdacs:alertlevel><gdacs:episodealertlevel>Green</gdacs:episodealertlevel>
<gdacs:eventname>ZELDA-31</gdacs:eventname><gdacs:eventid>1009001</gdacs:eventid>
<gdacs:severity unit="km/h" value="185.2">Tropical Storm (maximum wind speed of 93 km/h)</gdacs:severity>
<gdacs:iso3>MOZ</gdacs:iso3><gdacs:country>Mozambique, Madagascar</gdacs:country></item>
<item><gdacs:fromdate>Tue, 04 Mar 2031 02:10:00 GMT</gdacs:fromdate><gdacs:todate>Tue, 04 Mar 2031 02:10:00 GMT</gdacs:todate>
<gdacs:datemodified>Tue, 04 Mar 2031 03:00:00 GMT</gdacs:datemodified>
<geo:Point><geo:lat>-6.5</geo:lat><geo:long>129.5</geo:long></geo:Point>
<gdacs:eventtype>EQ</gdacs:eventtype><gdacs:alertlevel>Green</gdacs:alertlevel><gdacs:eventid>1009001</gdacs:eventid>
<gdacs:severity unit="M" value="5.9">Magnitude 5.9M, Depth:140.5km</gdacs:severity>
<gdacs:iso3>IDN</gdacs:iso3><gdacs:country>Banda Sea</gdacs:country></item>
<item><gdacs:eventtype>DR</gdacs:eventtype><gdacs:eventid>1009002</gdacs:eventid></item>
</channel></rss>
