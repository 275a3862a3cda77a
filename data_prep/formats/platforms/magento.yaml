# A configurable product lists its children, which are rows of their own, before or after it.
name: Magento's product CSV
signatures: [[sku, name, attribute set( code)*|additional attributes|product websites|store view code|configurable variations]]
id: [sku]
title: [name]
longest_title: 255
skip:  # another store view's translation, or a row that only goes on with the one above
  store( view code)?: (?!default$|admin$).+
  name: ''
slots:
  brand: [brand, manufacturer]
  category: [categories]
  color: [color]
  size: [size]
several_categories: true
between_levels: (?<!\\)/
pairs:
  - values: additional attributes
    packed: &packed '(?P<name>\w+)="?(?P<value>.*?)"?(?=,"?\w+=|$)'
    are_options: false
between_values: \|
variants:
  children: {values: configurable variations, packed: *packed}
  derive_name: true
