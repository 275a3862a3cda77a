# What a slot does in a title, whatever it is called. The most important role comes first: `max_chars` drops from the end.
#   names: slot names, by language. Case, accents, `_`, camelCase, `C:` or `g:` and a bracketed tail don't count.
#   keywords: words that give any other name the role (`Upper Material`). A German compound may end in one.
#   labels: one thing's names in each language. A title that must name the slot writes its language's first.
#   doubtful: names that a shop's table may use for something else, such as its suppliers.
# A table's column reaches a title unasked only if its whole name is here, and is neither doubtful nor hidden.
category:
  names:
    en: [category, categories, cat, category name, product type, product group, item type, article type, subcategory,
         sub category, product]
    de: [kategorie, kategorien, produktkategorie, unterkategorie, warengruppe, produktgruppe, produkt, artikel]
    fr: [catégorie, catégories, sous-catégorie, catégorie de produit, produit, famille]
taxonomy:  # a marketplace's own tree: a path in it gives way to the shop's category or type
  names:
    en: [google product category, product category, standardized product type, store category, ebay category]
    de: [google produktkategorie]
    fr: [catégorie de produits google]
brand:
  names:
    en: [brand, brands, brand name, make]
    de: [marke, marken, markenname]
    fr: [marque, marques]
maker:  # the brand, where there is no other
  names: {en: [vendor, manufacturer], de: [hersteller, herstellername, anbieter], fr: [fabricant, fournisseur]}
  doubtful: [anbieter, fournisseur]
name:
  names:
    en: [name, product name, item name]
    de: [produktname, artikelname, bezeichnung, artikelbezeichnung, artikeltext, kurzbezeichnung, produktbezeichnung,
         name des produkts, name des artikels]
    fr: [nom, nom du produit, désignation, libellé, nom de l'article, intitulé]
type:  # the category, where there is no other
  names:
    en: [type, custom product type]
    de: [typ, art, produktart, produkttyp, artikelart]
    fr: [type de produit, type d'article]
for:
  names:
    en: [for, fits, fit for, to fit, suitable for, designed for, for use with, works with, compatible with, compatibility,
         compatible brand, compatible model, compatible models, not compatible with, replacement for]
    de: [für, passend für, geeignet für, passend zu, kompatibel mit, kompatibilität]
    fr: [pour, convient à, convient pour, adapté à, conçu pour, compatible avec, compatibilité]
  keywords: [compatible, compatibles, compatibility, kompatibel, kompatible, kompatibles, kompatibilität, compatibilité,
             for, pour, replaces, ersatz für]
model:
  names:
    en: [model, model name]
    de: [modell, modellname, modellbezeichnung]
    fr: [modèle, nom du modèle]
series:
  names:
    en: [series, product line, line, collection, range, franchise, character, team, platform]
    de: [serie, produktlinie, modellreihe, kollektion, plattform]
    fr: [gamme, ligne de produits, plateforme, personnage]
  doubtful: [franchise, team, platform, plattform, plateforme]
without:
  names: {en: [without, free from, free of], de: [ohne, frei von], fr: [sans, exempt de]}
gender:
  names:
    en: [gender, department, sex, target gender, audience]
    de: [geschlecht, abteilung, zielgruppe]
    fr: [genre, sexe, département, rayon, public]
age:
  names: {en: [age group], de: [altersgruppe], fr: [tranche d'âge]}
capacity:
  names:
    en: [storage, memory, ram, capacity, storage capacity, battery capacity]
    de: [speicher, kapazität, speicherkapazität, akkukapazität]
    fr: [stockage, mémoire, capacité, capacité de stockage]
  keywords: [capacity, kapazität, capacité]
color:
  names:
    en: [color, colour, colors, colours, color name, colour name, main color, main colour, primary color,
         primary colour, base color, base colour, product color, product colour, frame color, frame colour]
    de: [farbe, farben, farbton, hauptfarbe, grundfarbe, rahmenfarbe]
    fr: [couleur, couleurs, coloris, couleur principale]
  keywords: [color, colour, farbe, couleur]
  labels:
    color: {en: [Color, Colour], de: [Farbe], fr: [coloris, couleur]}
size:
  names:
    en: [size, volume, weight, net weight, item weight, dimensions, length, width, height, diameter, voltage, power,
         wattage, quantity per pack, pack size, scale, sizes, shoe size, clothing size, screen size, ring size, depth]
    de: [größe, inhalt, füllmenge, volumen, gewicht, maße, abmessungen, länge, breite, höhe, durchmesser, spannung,
         leistung, maßstab, größen, schuhgröße, konfektionsgröße, bildschirmgröße, ringgröße, tiefe]
    fr: [taille, pointure, contenance, poids, longueur, largeur, hauteur, diamètre, tension, puissance, échelle,
         tailles, profondeur]
  keywords: [size, größe, taille, pointure]
  labels:
    size: {en: [Size, Sizes, Clothing Size], de: [Größe, Größen, Konfektionsgröße], fr: [taille, tailles]}
    shoe size: {en: [Size, Shoe Size], de: [Größe, Schuhgröße], fr: [pointure]}
    length: {en: [Length], de: [Länge], fr: [longueur]}
    width: {en: [Width], de: [Breite], fr: [largeur]}
    height: {en: [Height], de: [Höhe], fr: [hauteur]}
    depth: {en: [Depth], de: [Tiefe], fr: [profondeur]}
    diameter: {en: [Diameter], de: [Durchmesser], fr: [diamètre]}
    weight: {en: [Weight], de: [Gewicht], fr: [poids]}
    scale: {en: [Scale], de: [Maßstab], fr: [échelle]}
material:
  names:
    en: [material, materials, fabric, fabric type, metal, main material, upper material, outer material, frame material]
    de: [stoff, gewebeart, metall, obermaterial, außenmaterial]
    fr: [matière, matières, matériau, matériaux, tissu]
  keywords: [material, materials, matière, matières, matériau, matériaux]
  labels:
    material: {en: [Material], de: [Material], fr: [matière]}
condition:
  names: {en: [condition, item condition], de: [zustand, artikelzustand], fr: [état]}
price:  # a range of them, on a browse page. Any other price is hidden.
  labels:
    price:
      en: [Price, Price Range, Price Band]
      de: [Preis, Preisspanne, Preisbereich, Preisklasse]
      fr: [prix, tranche de prix, fourchette de prix, gamme de prix]
property: {}  # any slot with a yes or a no
with:
  names: {en: [with, includes, contains], de: [mit, inklusive, enthält], fr: [avec, contient]}
feature:
  names:
    en: [feature, features]
    de: [besonderheiten, eigenschaft, eigenschaften, merkmal, merkmale]
    fr: [caractéristique, caractéristiques, particularités]
style:
  names:
    en: [style, pattern, theme, occasion, shape, fit, season, sleeve length, neckline, finish, flavor, flavour, scent,
         sport, activity, connectivity, room, dress length, heel style, variant]
    de: [stil, muster, thema, anlass, form, passform, saison, ärmellänge, geschmack, sorte, duft, sportart, variante, ausführung]
    fr: [motif, thème, forme, coupe, saison, saveur, parfum, finition, déclinaison]
in:
  names: {en: [in]}
  doubtful: [in]
of:
  names: {en: [of]}
  doubtful: [of]
code:
  names:
    en: [mpn, manufacturer part number, part number, part no, model number, model no]
    de: [herstellernummer, modellnummer, teilenummer]
    fr: [numéro de pièce fabricant, référence fabricant, numéro de modèle]
  doubtful: [mpn, manufacturer part number, part number, part no, herstellernummer, teilenummer,
             numéro de pièce fabricant, référence fabricant]
other: {}  # any slot that is not named here
hidden:  # a shop's bookkeeping
  names:
    en: [handle, title, body, tags, published, status, gift card, availability, adult, is bundle, custom bundle,
         identifier exists, custom product, size type, size system, quantity, stock, currency, action, format,
         duration, location, variant grams, variant weight unit, variant taxable, cost per item, modified item,
         unit type, unit quantity, channel, content language, target country, language code, qty, in stock, stock level,
         stock quantity, item number, article number, product number, slug, cost]
    de: [titel, verfügbarkeit, bestand, lagerbestand, währung, artikelnummer, größensystem, größentyp, maßeinheit,
         artikelnr, art nr, bestellnummer]
    fr: [titre, disponibilité, devise, référence, code-barres]
  keywords: [id, sku, gtin, ean, upc, isbn, asin, barcode, price, pricing, url, link, image, description, shipping, tax,
             inventory, fulfillment, seo, custom label, adwords, ads, destination, availability, expiration, warning,
             preis, beschreibung, versand, versandkosten, bild, prix, lien, livraison, ids, uuid, guid, epid, msrp, rrp,
             uvp, mwst, tva, descriptif]
