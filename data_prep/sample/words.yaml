# The words of the synthetic catalogue. Brands and series are made from the syllables.
syllables: [ka, lo, mi, ra, ven, tor, su, bel, nu, dri, fa, zen, qui, mar, ol, ti, vo, lux, pe, ran]

en:
  gadgets: [Kettle, Toaster, Blender, Headphones, Speaker, Monitor, Drill, Projector, Printer, Vacuum Cleaner]
  colors: [Black, White, Red, Blue, Green, Grey]
  before: [NEW, Brand New, SALE, Genuine]
  after: [FREE SHIPPING, "- fast delivery", great condition, "| eBay", with warranty, "*TOP*"]
  goods: {Boots: "", Shirts: "", Rugs: "", Chairs: "", Lamps: "", Bags: "", Jackets: "", Tables: "", Cushions: ""}
  materials: [Leather, Cotton, Wool, Metal, Bamboo]
  audiences: [Women, Men, Kids]
  title: "{brand} {color} {material} {category} {audience} {size}"
  phrases: {audience: "for {}"}

de:
  gadgets: [Wasserkocher, Toaster, Standmixer, Kopfhörer, Lautsprecher, Monitor, Akkuschrauber, Beamer, Drucker]
  colors: [Schwarz, Weiß, Rot, Blau, Grün, Grau]
  before: [NEU, Original, ANGEBOT]
  after: [NEU & OVP, Blitzversand, mit Rechnung, "| eBay", versandkostenfrei, "*TOP*"]
  # Each noun with the ending that its adjective takes.
  goods: {Stiefel: e, Hemd: es, Teppich: er, Stuhl: er, Lampe: e, Tasche: e, Jacke: e, Tisch: er, Kissen: es}
  materials: [Leder, Baumwolle, Wolle, Metall, Bambus]
  audiences: [Damen, Herren, Kinder]
  title: "{brand} {color} {category} {material} {audience} {size}"
  phrases: {material: "aus {}", audience: "für {}"}

fr:
  gadgets: [Bouilloire, Grille-pain, Mixeur, Casque, Enceinte, Écran, Perceuse, Projecteur, Imprimante, Aspirateur]
  colors: [noir, vert, bleu, brun, doré, argenté]
  before: [NEUF, PROMO]
  after: [livraison gratuite, très bon état, avec facture, "| eBay", envoi rapide]
  goods: {Bottes: es, Chemises: es, Tapis: s, Chaises: es, Lampes: es, Sacs: s, Veste: e, Table: e, Coussin: ""}
  materials: [cuir, coton, laine, métal, bambou]
  audiences: [femme, homme, enfant]
  title: "{category} {color} {material} {audience} {brand} {size}"
  phrases: {material: "en {}", audience: "pour {}"}
  sentences:
    - "Découvrez notre article {}, livré chez vous"
    - "{} à petit prix toute l'année"
    - "Le retour est offert pendant trente jours"
    - "Stock limité"
