# French words. Entries are parted by commas; `9` stands for any number. docs/languages.md explains the groups.
promotion: >
  promo, promotion, en promo, super promo, soldes, en soldes, solde, soldé, déstockage, liquidation, pas cher,
  pas chère, petit prix, prix bas, bas prix, prix choc, prix cassé, prix réduit, meilleur prix, super prix, bon plan,
  bonne affaire, super affaire, offre spéciale, offre limitée, vente flash, meilleure vente, à saisir, à voir,
  nouveauté, idée cadeau, cadeau offert, haute qualité, top qualité, facture, garantie 9 an, garantie 9 ans,
  garantie 9 mois, garanti 9 an, garanti 9 ans, garanti 9 mois, sous garantie, 9 an de garantie, 9 ans de garantie,
  9 mois de garantie, vendeur pro, vendeur français, ttc, 9 acheté 9 offert, 9 achetés 9 offert, 9 pour le prix de 9,
  dernière chance, vente privée, prix spécial, prix en baisse, coup de cœur, dernières pièces, stock limité,
  rupture de stock
condition: >
  comme neuf, comme neuve, quasi neuf, quasi neuve, état neuf, état comme neuf, remis à neuf, reconditionné,
  reconditionnée, reconditionné à neuf, occasion, état, bon état, très bon état, excellent état, parfait état,
  état correct, état impeccable, super état, bel état, très bel état, état de marche, bon état de marche,
  parfait état de marche, tbe, jamais servi, jamais utilisé, jamais utilisée, jamais porté, jamais portée,
  jamais ouvert, peu servi, très peu servi, peu utilisé, peu porté, sous blister, scellé, scellée, sous emballage,
  emballage d'origine, boîte d'origine, dans sa boîte, dans sa boîte d'origine, avec étiquette, avec étiquettes,
  seconde main, testé, testée
shipping: >
  livraison, livraison gratuite, livraison offerte, livraison rapide, livraison express, livraison incluse,
  livraison 24h, livraison 48h, livraison en 24h, livraison en 48h, envoi, envoi rapide, envoi gratuit, envoi offert,
  envoi suivi, envoi soigné, envoi immédiat, envoi 24h, expédition, expédition rapide, expédition gratuite,
  expédition 24h, expédié de france, port gratuit, port offert, port inclus, frais de port offerts,
  frais de port gratuits, frais de port inclus, franco de port, fdp, en stock, stock france, retour gratuit
doubtful: gratuit, offert, urgent, superbe, magnifique, authentique, impeccable, fonctionnel, affaire, disponible, copie
name_starts: nouveau
names: >
  art nouveau, beaujolais nouveau, nouveau né, nouveau monde, pont neuf, linge sale, occasion dress, occasion wear,
  special occasion, thé vert, thé noir, vin rouge, vin blanc, chocolat noir, chocolat blanc, rouge à lèvres,
  le creuset, le coq sportif, la roche-posay, de dietrich, de longhi, de buyer, la redoute, eau de parfum, eau de toilette,
  eau de cologne, sac à dos, sac à main, pomme de terre, pommes de terre, brosse à dents, fer à repasser
negations: pas de, pas d'
wide_negations: sans, hors
idioms: sans gluten, sans manches, sans alcool, hors bord, hors sol
features: sans fil, sans sac, sans contact
compatibility: pour, compatible avec, compatibles avec, compatible pour, adapté à, adapté pour, remplace
compatibility_alone: compatibles, adaptable, adaptables
inclusion: avec
conjunctions: et, ou
links: de, du, des, d', l', à, au, aux, en, le, la, les, par, sur, dans, un, une
bare: nu, seul, seule
devices: téléphone, reflex
called: French, fra, fre, französisch, français
sorts: bio, biologique, vegan, demi
connectors: à, avec, d, de, des, du, en, et, l, pour, sans
exclusions: pas, incompatibles, déconseillé, déconseillée, inadapté, exclu, exclus, manquant, manquantes
question_starts: est, contient
question_ends: inclus, incluse, incluses, fourni, fournie, fournis, fournies
statements: allergènes, requis, requise, requises, nécessite, nécessaire, nécessaires, peut
lettered: lettre, initiale, classe, bonnet
wholes: >
  principal, principale, principales, dominante, extérieur, extérieure, dessus, produit, article, fabricant, nom, famille
values:
  "yes": oui
  "no": non
  short_yes: o, vrai, inclus
  short_no: faux
  dummy: >
    inconnu, aucun, aucune, ne s'applique pas, non applicable, non précisé, non spécifié, sans objet, non catégorisé,
    non classé, sans catégorie
  no_brand: générique, marque générique, sans marque, - sans marque/générique -
colours:
  black: noir, noire, noirs, noires
  white: blanc, blanche, blancs, blanches
  grey: gris, grise, grises
  silver: argent, argenté, argentée, inox
  gold: doré, dorée
  red: rouge, rouges
  blue: bleu, bleue, bleus, bleues
  green: vert, verte, verts, vertes
  yellow: jaune, jaunes
  pink: rose
  purple: violette, mauve
  brown: marron, brun
shades_after: clair, foncé, sidéral, marine
marker_pattern: '[èêàçôîû]|é.|(?:ique|euse|ateur)$'
negation_endings: non inclus, non incluse, non incluses, non fourni, non fournie, non fournis, non fournies, vendu séparément
qualifiers: simili, fausse, faux, imitation, effet, aspect, façon, plaqué, plaquée, goût, saveur, arôme, anti
qualifier_endings: synthétique, synthétiques, artificiel, artificielle, artificielles, reconstitué
caveats: >
  réplique, factice, recharge, recharges, générique, boîte vide, boîte seule, pour pièces, hors service, en panne,
  similicuir, décaféiné
accessories: >
  coque, housse, étui, sacoche, protection, protège, verre trempé, bracelet, chargeur, câble, adaptateur, batterie,
  alimentation, télécommande, support, trépied, filtre, filtres, cartouche, cartouches, encre, sacs, brosse, embout,
  tuyau, couvercle, joint, rechange, accessoire, autocollant, notice
also_products: cartouche, cartouches, encre
vouchers: carte cadeau, chèque cadeau, bon d'achat, carte prépayée
audiences:
  men: homme, hommes
  women: femme, femmes
  children: enfant, enfants
  boys: garçon, garçons
  girls: fille, filles
  anyone: mixte, unisexe
size_labels: taille, pointure
sizes: petit, petite, moyen, grand, grande, taille unique
materials: >
  cuir, daim, coton, laine, soie, lin, velours, bois, chêne, hêtre, bambou, rotin, acier, fer, fonte, laiton, cuivre,
  métal, verre, céramique, porcelaine, marbre, plastique, caoutchouc, tissu, papier
puffery: >
  confortable, pratique, élégant, élégante, robuste, solide, puissant, puissante, performant, idéal, idéale, parfait,
  parfaite, tendance, joli, jolie, beau, belle, facile, polyvalent, cadeau, luxe, respirant, délicieux
counted: lot de, pack de, boîte de, paquet de, set de, jeu de, sachet de
ranges: à
units:
  storage: {Go: 1, To: 1000}
  cache: {Mo: 1}
  weight: {Grammes: 1}
  length: {Mètres: 1000}
  inches: {pouces: 1}
  resolution: {Mégapixels: 1, Mpixels: 1}
  spin: {tr/min: 1}
  places: {couverts: 1}
  people: {personnes: 1, joueurs: 1}
  age: {mois: 1, an: 12, ans: 12}
  count: {pièces: 1, paires: 1, rouleaux: 1, feuilles: 1, sachets: 1, dosettes: 1, gélules: 1, comprimés: 1, lavages: 1}
shop_links: chez, sur
totals: somme, total général
shop_endings: boutique, sarl
discounts: de réduction, de remise
price_labels: seulement
genuine: originale, originales
unused: >
  neuf, neuve, neufs, neuves, nouveau, tout neuf, toute neuve, neuf en boîte, neuf avec étiquette,
  neuf avec étiquettes
copy_marks: copie, copie de
businesses: >
  magasin, épicerie, pharmacie, parapharmacie, parfumerie, librairie, société, boutique, fournisseur, grossiste,
  divers, autres, marque
contents: contenance, contenu, poids net, quantité
any_size: taille unique, unique, tu
pack_counts: nombre de pièces
packs: Lot de 9
kinds: >
  Robe, Jupe, Chemise, Chemisier, Pull, Gilet, Sweat, Veste, Manteau, Blouson, Doudoune, Costume, Combinaison,
  Pantalon, Chaussettes, Gants, Écharpe, Foulard, Bonnet, Chapeau, Casquette, Ceinture, Cravate, Chaussures, Baskets,
  Bottes, Bottines, Sandales, Escarpins, Mocassins, Chaussons, Lunettes, Sac, Portefeuille, Valise, Parapluie, Montre,
  Bague, Collier, Bracelet, Boucles d'oreilles, Pendentif, Canapé, Fauteuil, Chaise, Tabouret, Table, Lit, Matelas,
  Armoire, Commode, Étagère, Miroir, Lampe, Lampadaire, Tapis, Rideau, Coussin, Oreiller, Couette, Plaid, Serviette,
  Vase, Bougie, Horloge, Affiche, Tasse, Assiette, Bol, Théière, Casserole, Couteau, Bouilloire, Grille-pain,
  Cafetière, Réfrigérateur, Lave-linge, Lave-vaisselle, Aspirateur, Ordinateur, Téléphone, Imprimante, Clavier, Casque,
  Écouteurs, Enceinte, Appareil photo, Téléviseur, Guitare, Vélo, Tente, Poussette, Peluche, Poupée, Shampoing, Parfum,
  Savon, Perceuse, Tondeuse, Coque, Housse, Étui, Chargeur, Câble, Batterie, Café, Thé
legal_forms: sa, sarl, sas, sasu, eurl
publishers: éditions, édition, éditeur, livres, livre
articles: le, la, les, l', un, une, d'
