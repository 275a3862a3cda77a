# The headers are in the language of the shop's administrator. WooCommerce itself names each variation after its parent.
name: WooCommerce's product CSV
signatures:
  - [type|typ, name|nom, "attribute 1 name|attribut 1 name|nom de l attribut 1|regular price|regularer preis|tarif regulier|visibility in catalog|sichtbarkeit im katalog|visibilite dans le catalogue"]
  - [type|typ, name|nom, sku|artikelnummer|ugs, parent|ubergeordnetes produkt|published|veroffentlicht|publie]
id: [id, sku|artikelnummer|ugs]
title: [name|nom]
slots:
  brand: ["brands?|marken?|marques?"]
  category: [categories|kategorien]
several_categories: true
pairs:
  - names: attribute? \d+ name|nom de l attribut \d+
    values: attribute \d+ values?( s)?|attribut \d+ werte?( e)?|valeurs?( s)? de l attribut \d+
variants:
  parent: [parent|ubergeordnetes produkt]
  parent_as: {id: "id:{}", sku|artikelnummer|ugs: "{}"}
  choices: (?<!\\),(?!\d)|\|
  derive_name: true
