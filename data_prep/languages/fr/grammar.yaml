# French. `Grammar` in titlegen/slots/grammar.py says what each key means.
order: [category, type, adjective, color, property, feature, style, brand, series, model, name, of, capacity, code, in,
        material, with, phrase, gender, age, without, size, for, labelled, condition, other]
capitals: sentence
conjunction: et
colon: " :"
small_words: [à, au, aux, avec, d, de, des, du, en, et, l, la, le, les, non, ou, par, pour, sans, sur]
prepositions: [à, au, aux, avec, d, de, des, du, en, par, pour, sans, sur, compatible]
prefixes: {for: pour, with: avec, without: sans, in: en, of: de, material: en, gender: pour, age: pour}
unagreed_prefixes: {color: en}
unprefixed: [unisexe, unisex, mixte, universel, universelle, multicolore]
translations:
  gender: {male: homme, female: femme, unisex: unisexe, boys: garçon, girls: fille, masculin: homme, féminin: femme}
  age: {adult: "", adulte: "", kids: enfant, toddler: tout-petit, infant: bébé, newborn: nouveau-né}
  condition: {new: "", used: d'occasion, occasion: d'occasion, refurbished: reconditionné}
  property: {signed: signé, signiert: signé, framed: encadré, gerahmt: encadré, waterproof: étanche,
             wasserdicht: étanche, wireless: sans fil, kabellos: sans fil, handmade: fait main}
  brand: {"- sans marque/générique -": sans marque}
agreeing: [brand, color, condition, property, feature, style]
head: first
premodifiers: [petit, petite, petits, petites, grand, grande, grands, grandes, gros, grosse, mini, maxi, nouveau, nouvelle,
               nouveaux, nouvelles, beau, belle, ancien, ancienne, anciens, anciennes, autres, double]
# Other colours are nouns or compounds, which never agree: `marron`, `orange`, `bleu marine`.
colors: [noir, blanc, rouge, bleu, vert, jaune, gris, rose, violet, beige, brun, doré, argenté, mauve, pourpre, fauve,
         écarlate, écru, roux, blond, cuivré, chromé, transparent, multicolore, bicolore, incolore]
adjectives: [reconditionné, connecté, rechargeable, dédicacé, personnalisé, personnalisable, réglable, lavable, déperlant]
adjective_endings: [ant, able, ible, é, ique]  # of words that the lexicon lacks
invariables: [bio, vintage, vegan, waterproof, chic, standard]
feminines: {'(?<=[ét])$': e}
endings:
  mp: {'(?<=[sx])$': "", 'eau$': eaux, '(?<!ban)(?<!nav)(?<!fat)al$': aux, $: s}
  fp: {$: s}
nouns: {basket: fs, baskets: fp, sneakers: fp, sweat: ms, sweats: mp, legging: ms, leggings: mp, smartphone: ms,
        smartphones: mp, portable: ms, portables: mp, sticker: ms, stickers: mp, mug: ms, mugs: mp, vase: ms, vases: mp,
        poêle: fs, poêles: fp, souris: fp, cartouche: fs, cartouches: fp, livre: ms, livres: mp, moule: ms, moules: mp,
        pendule: fs, pendules: fp, guide: ms, guides: mp, radio: fs, radios: fp, crème: fs, crèmes: fp, bd: fp,
        comics: mp, drone: ms, drones: mp, moteur: ms, manche: "?", poche: fs, poches: fp}
negation: non {}
letters: àâçèêëîïôùûœ
clues: [homme, femme, enfant, cuir, coton, bois, métal, acier, marron, chaussures, montre, montres, coque, coques,
        -eaux, -euse, -euses, -ateurs, -ées]
