# French words of listings. Entries are parted by commas; `9` stands for any number. common.yaml explains the groups.
promotion: >
  promo, promotion, en promo, super promo, soldes, solde, soldé, déstockage, liquidation, pas cher, pas chère,
  petit prix, prix bas, bas prix, prix choc, prix cassé, prix réduit, meilleur prix, super prix, bon plan,
  bonne affaire, super affaire, offre spéciale, offre limitée, vente flash, meilleure vente, à saisir, à voir, nouveauté,
  idée cadeau, cadeau offert, haute qualité, top qualité, facture, garantie 9 an, garantie 9 ans, garantie 9 mois,
  garanti 9 an, garanti 9 ans, garanti 9 mois, sous garantie, 9 an de garantie, 9 ans de garantie, 9 mois de garantie,
  vendeur pro, vendeur français, ttc
condition: >
  neuf, neuve, neufs, neuves, nouveau, comme neuf, comme neuve, tout neuf, toute neuve, quasi neuf, quasi neuve,
  état neuf, état comme neuf, remis à neuf, reconditionné, reconditionnée, reconditionné à neuf, occasion, état, bon état,
  très bon état, excellent état, parfait état, état correct, état impeccable, super état, bel état, très bel état,
  état de marche, bon état de marche, parfait état de marche, tbe, jamais servi, jamais utilisé, jamais utilisée,
  jamais porté, jamais portée, jamais ouvert, peu servi, très peu servi, peu utilisé, peu porté, sous blister, scellé,
  scellée, sous emballage, emballage d'origine, boîte d'origine, dans sa boîte, dans sa boîte d'origine, neuf en boîte,
  avec étiquette, avec étiquettes, seconde main, testé, testée, pour pièces, hors service
shipping: >
  livraison, livraison gratuite, livraison offerte, livraison rapide, livraison express, livraison incluse,
  livraison 24h, livraison 48h, livraison en 24h, livraison en 48h, envoi, envoi rapide, envoi gratuit, envoi offert,
  envoi suivi, envoi soigné, envoi immédiat, envoi 24h, expédition, expédition rapide, expédition gratuite,
  expédition 24h, expédié de france, port gratuit, port offert, port inclus, frais de port offerts,
  frais de port gratuits, frais de port inclus, franco de port, fdp, en stock, stock france, retour gratuit
doubtful: gratuit, offert, urgent, superbe, magnifique, authentique, impeccable, fonctionnel, affaire, disponible
name_starts: nouveau
names: >
  art nouveau, beaujolais nouveau, nouveau né, nouveau monde, pont neuf, linge sale, occasion dress, occasion wear,
  special occasion, thé vert, thé noir, vin rouge, vin blanc, chocolat noir, chocolat blanc, rouge à lèvres,
  le creuset, le coq sportif, la roche-posay, de dietrich, de longhi, de buyer, la redoute
negations: pas de, pas d'
wide_negations: sans, hors
negation_endings: ""
idioms: sans fil, sans sac, sans gluten, sans manches, sans alcool, sans contact, hors bord, hors sol
compatibility: pour, compatible avec, compatibles avec, compatible pour, adapté à, adapté pour, remplace
compatibility_alone: compatibles
inclusion: avec
conjunctions: et, ou
links: de, du, des, d', l', à, au, aux, en, le, la, les, par, sur, dans, un, une
size_labels: taille, pointure
editions: ""
bundled: ""
bare: nu, seul, seule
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
markers: >
  avec, pour, et, sans, du, des, à, au, noir, noire, blanc, blanche, gris, argent, rouge, bleu, vert, jaune, pouces, go,
  neuf, neuve, livraison, appareil, numérique, objectif, optique, écran, casque, enceinte, coque, housse, chargeur,
  batterie, montre, chaussures, baskets, veste, homme, femme, enfant, taille, cuir, aspirateur, lave-linge,
  lave-vaisselle, perceuse, visseuse, imprimante, clavier, souris, ordinateur, bouilloire, friteuse, jeu
marker_pattern: '[èêàçôîû]|é.|(?:ique|euse|ateur)$'
