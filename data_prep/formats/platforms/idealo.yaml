# The offer feed of the price comparison site.
name: an idealo feed
signatures:
  - [sku, title, url, price, category ?path|eans|hans]
unless: name|vendor|condition  # a shop's own table
id: [sku]
title: [title]
slots:
  category: [category ?path]
  brand: [brand]
  color: ["colou?r"]
  size: [size]
  condition: [condition ?type]
  material: [material]
  gender: [gender]
codes:
  condition: {(?i)as_new: like new}
