# Seller Hub's report. A listing's variations repeat its number and title.
name: eBay's active listings
signatures: [[item number, title, variation details|listing site|e *bay category 1 name|available quantity]]
unless: listings? ?\d*|slots|c \w.*|action .*
id: [custom label sku]
product_id: [item number]
inner_ids: item number
title: [title]
longest_title: 80
slots:
  category: ['e ?bay category 1 name']
  condition: [condition]
pairs:
  - values: variation details
    packed: '(?P<name>[^=|;]+)=(?P<value>.*?)(?=\||;[^=|;]+=|$)'
variants: {group: [item number], choices: ;, share_name: true}
