# The default profile gives categories and options only as ids. A variant with an empty name inherits its product's.
name: Shopware 6's product CSV
signatures: [[product number, name|translations .* name, parent id|manufacturer name|tax id]]
id: [product number]
title: [name, "translations {lang} \\w\\w name", translations default name]
longest_title: 255
slots:
  brand: [manufacturer name]
attributes: ^(?P<name>[^\W\d]+)$
private: ^(categories|name)$
variants: {parent: [parent id], parent_as: {id: "{}"}}
