<?xml version="1.0" encoding="UTF-8"?>
<rss version="2.0" xmlns:g="http://base.google.com/ns/1.0">
  <channel><title>A shop</title>
    <!-- <item><title>No item</title></item> -->
    <item><g:id>a</g:id><title><![CDATA[Salt & Pepper Mill]]></title ><g:brand>Kalo</g:brand><g:color>Grey</g:color></item>
    <item><g:id>b</g:id><g:title>Kalo Café Glass</g:title><g:brand>Kalo</g:brand></item>
    <item>
      <g:id>c</g:id>
      <g:shipping><g:title>Post</g:title></g:shipping>
      <g:title>Jug</g:title>
      <g:brand>Kalo</g:brand>
    </item>
  </channel>
</rss>
