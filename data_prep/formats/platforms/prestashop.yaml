# The import file, and the product list of the back office. Combinations are in another file, and have no names.
name: PrestaShop's product CSV
signatures:
  - [name|nom, "(active|actif|aktiv) 0 1|(categories|kategorien) x y z"]
  - [product id, image|bild, name|nom, reference|artikel nr, "price tax excl|montant ht|preis zzgl mwst"]
id: [product id|id, reference|artikel nr]
title: [name|nom]
longest_title: 128
slots:
  brand: [brand|marque|marke, manufacturer|fabricant|hersteller]
  category: [(categories|kategorien) x y z|category|categorie|kategorie]
  condition: [condition|etat|zustand]
several_categories: true
pairs:
  - values: (features? name|caracteristiques? nom|eigenschaft(en)? name) .*
    packed: (?P<name>[^:,;]+):(?P<value>[^:]+?)(?::\d+)*(?:[;]|,(?!\d)|$)
    are_options: false
