# The older flat files, the newer templates with headers such as `color[marketplace_id=…]#1.value`, and the listings report.
name: Amazon's flat file
signatures:
  - [item name, item sku|contribution sku|seller sku, "feed product type|product type|update delete|record action|external product id|listing id|asin1|brand name|parent child|parentage level"]
  - [feed product type|product type, item sku|contribution sku]
  - [artikelbezeichnung, handler sku]
header_marks: \[[^\]]*\]|#1\.value$|#1(?=\.)
id: [item sku|contribution sku|seller sku|handler sku]
title: [item name|artikelbezeichnung]
longest_title: 75
skip: {contribution sku: ABC123}  # the template's example
slots:
  brand: [brand name|brand]
  color: [color name|color]
  size: [size name|size, 'apparel size( size)?|footwear size( size)?']
  multipack: [number of items]
  condition: [condition type, item condition]
  material: [material type|material]
  gender: [department name|department]
  style: [style name|style]
  pattern: [pattern name|pattern]
  flavor: [flavor name|flavor]
  scent: [scent name|scent]
codes:
  condition: {"(?i)used.*|[1-4]": used, "(?i)refurbished.*|10": refurbished, ".*": ""}
variants:
  parent: [parent sku|child parent sku relationship parent sku]
  parent_as: {item sku|contribution sku: "{}"}
