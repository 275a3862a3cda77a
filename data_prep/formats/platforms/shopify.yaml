# A row for each variant and image; only a product's first row has its name. Both the older headers and the newer.
name: Shopify's product CSV
signatures: [[handle|url handle, vendor|option1 name|variant sku], [title, vendor, variant (price|sku)]]
id: [variant sku|sku]
product_id: [handle|url handle]
inner_ids: .*  # Shopify's feeds use numbers that the export lacks
title: [title]
longest_title: 255
slots:
  brand: [vendor]
  category: [type|custom product type, product category|standardized product type]
  gender: [google shopping gender, .*product metafields shopify target gender]
  age group: [google shopping age group, .*product metafields shopify age group]
  condition: [google shopping condition]
  material: [fabric product metafields .*]
attributes: (?i)^(?P<name>.*?) ?\(product\.metafields\.
filters: [.* product metafields shopify color pattern]  # `Brown` for cane, and `White` for beige
pairs: [{names: option\d name, values: option\d value}]
between_values: "; "
variants: {group: [handle|url handle], no_option: Default Title, share_name: true}
