# Every variant's row repeats the product's name. `supplier` is Shopware's word for the brand.
name: Shopware 5's article CSV
signatures: [[ordernumber, name, mainnumber|supplier]]
id: [ordernumber]
product_id: [mainnumber]
title: [name]
longest_title: 100
slots:
  brand: [supplier]
pairs:
  - {values: "configurator ?options", packed: "(?P<name>[^:|]+):(?P<value>[^|]+)"}
  - {values: "additional ?text"}
variants: {group: [mainnumber], parent: [mainnumber], parent_as: {ordernumber: "{}"}, share_name: true}
