# Google Merchant Center. A text feed may have German or French attribute names.
name: a Merchant feed
signatures:
  - [&id id|identifiant, &taxonomy google product category|google produktkategorie|categorie de produits google]
  - - *id
    - &title title|titel|titre|structured title|image link
    - &sign link|lien|image link|bildlink|lien image|availability|verfugbarkeit|disponibilite|condition|zustand|etat|gtin|product type|produkttyp|type de produit|item group id
    - *sign
  - [*id, *title, link|lien, price|preis|prix]
# A shop's own table may have links and GTINs too, but gives itself away by names that no feed uses.
unless: listings? ?\d*|slots|(product |item )?name|nom|artikelname|produktname|bezeichnung|categor(y|ies|ie)|kategorien?|type|typ|model|modell|modele
header_marks: ^g:|^.*\[(\w+)\]$
id: [*id]
title: [title|titel|titre, structured title]
longest_title: 150
is_feed: true
slots:
  category: [product type|produkttyp|type de produit, *taxonomy]
  brand: [brand|marke|marque]
  color: ["colou?r|farbe|couleur"]
  size: [size|grosse|taille]
  multipack: [multipack]
  condition: [condition|zustand|etat]
  material: [material|matiere]
  pattern: [pattern|muster|motif]
  gender: [gender|geschlecht|sexe]
  age group: [age group|altersgruppe|tranche d age]
several_categories: true
between_values: (?<=[^\W\d_]{2}) ?/ ?(?=[^\W\d_]{2}|\d+ ?%)  # not in `585/1000`, `n/a` or `g/m²`
variants:
  group: ['item group id|artikelgruppen id|produktgruppe|identifiant de groupe( d articles)?|id de groupe d articles']
