# French. `Grammar` in titlegen/slots/grammar.py says what each key means.
order: [category, type, adjective, color, property, feature, style, brand, series, model, name, of, capacity, code, in,
        material, with, phrase, gender, age, without, size, for, price, labelled, condition, other]
capitals: sentence
conjunction: et
colon: " :"
small_words: [à, au, aux, avec, d, de, des, du, en, et, l, la, le, les, non, ou, par, pour, sans, sur]
prepositions: [à, au, aux, avec, contre, d, de, des, du, en, par, pour, sans, sur, compatible]
prefixes: {for: pour, with: avec, without: sans, in: en, of: de, material: en, gender: pour, age: pour}
unagreed_prefixes: {color: en}
repeated: [sans]
unprefixed: [unisexe, unisex, mixte, universel, universelle, multicolore]
translations:
  gender: {male: homme, female: femme, unisex: unisexe, boys: garçon, girls: fille, masculin: homme, féminin: femme}
  age: {adult: "", adulte: "", kids: enfant, toddler: tout-petit, infant: bébé, newborn: nouveau-né}
  condition: {new: "", used: d'occasion, occasion: d'occasion, refurbished: reconditionné, for parts: pour pièces}
  property: {signed: signé, signiert: signé, framed: encadré, gerahmt: encadré, waterproof: étanche,
             wasserdicht: étanche, wireless: sans fil, kabellos: sans fil, handmade: fait main}
  price: {"<": à moins de, ">": à plus de, moins de: à moins de, plus de: à plus de}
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
senses:
  '^poêle (?:à|au|de) (?:bois|granulé|pellet|pétrole|gaz|mazout|fioul|charbon|masse)': ms
  '^poêles (?:à|au|de) (?:bois|granulé|pellet|pétrole|gaz|mazout|fioul|charbon|masse)': mp
  '^(?:tour de (?:lit|cou)|manche (?:de|pour|à balai)|voile de mariée)': ms
  '^(?:tours de (?:lit|cou)|manches (?:de|pour|à balai)|voiles de mariée)': mp
  '^(?:voile d.ombrage|manche à air)': fs
  '^(?:voiles d.ombrage|manches à air)': fp
  '^(?:hauts|bas|plats|bodies|hoodies)$': mp
respellings: {^e: é}  # `Etui`, since few keyboards have `É`
plural_ending: '[sx]$'
noun_endings:
  # A verb and its object
  '^(?:porte|protège|couvre|cache|chauffe|coupe|repose|serre|sèche|lave|presse|range|tire|pare|lance|grille)s?-': ms
  '^(?:cale|cure|essuie|brise|taille|ouvre|attrape|pèse|ferme|gratte|pousse|relève|lève|monte|marque|écoute|allume)-': ms
  '^(?:attache|mouche|guide|retire|repousse|recourbe|tourne|passe|arrache|dessous|faux)-': ms
  '(?:euse|ette|ante|ière|[st]ion|ité|ive|ine|elle|ie|ée|ade|[ae]nce|ise|aille|trice)$': fs
  '(?:eur|oir|er|age|mètre|scope|graphe|phone|isme|eau|in|[cdfgklmpt])$': ms
activities: >-
  (?x) ^(?:soins?|entretien|nettoyage|hygiène|sécurité|santé|beauté|allaitement|arrosage|irrigation|jardinage|bricolage
  |élevage|agriculture|arpentage|rasage|épilation|massage|fabrication|gestion|manipulation|manutention|circulation|régulation
  |organisation|classement|stockage|transport|vie|loisirs?|activités|sports?|randonnée|escalade|natation|plongée|pêche|chasse
  |équitation|escrime|lutte|boxe|danse|gymnastique|musculation|haltérophilie|tir|patinage|plaisance|fitness|yoga|pilates|golf
  |cricket|rugby|hockey|badminton|squash|lacrosse|airsoft|paintball|foot|bureautique|informatique|jardin|maison|audio|vidéo)$
  |(?:ball|surf|[^l]isation|isme|thérapies?|(?:board|camp|bowl|lead|runn|trekk|snorkel|raft|market)ing)$
detaching: [pour, contre, avec]
degrees: [haut, bas, plat, long, court, large, étroit, grand, petit, moyen, épais, fin, léger, lourd, fort, faible, ferme,
          souple, normal]
modifiers: [manches courtes, manches longues, midi, mini, maxi, slim, skinny, casual, vintage, bio]
people: {femme: femme, femmes: femme, homme: homme, hommes: homme, enfant: enfant, enfants: enfant, fille: fille,
         filles: fille, garçon: garçon, garçons: garçon, bébé: bébé, bébés: bébé}
young: [fille, filles, garçon, garçons, bébé, bébés, tout-petit, tout-petits, nouveau-né]
animals: {chien: chiens, chiens: chiens, chat: chats, chats: chats, cheval: chevaux, chevaux: chevaux, oiseaux: oiseaux,
          rongeurs: rongeurs}
dependent_levels: [accessoires, pièces, pièces détachées, pièces et accessoires, équipement, équipements, consommables,
                   fournitures, recharges]
empty_levels: [autre, autres, divers, tout, tous, tout voir, tous les produits, général, accueil, racine, produits,
               articles, boutique, catalogue, marques]
side_levels: [soldes, promos, promotions, nouveautés, déstockage, meilleures ventes, offres, bons plans]
general_levels: [chaussures, vêtements, pantalons, vestes, maillots, gants, casques, sacs, ballons, balles, raquettes, pneus,
                 meubles, mobilier, tables, chaises, lampes, éclairage, décoration, outils]
purposes: {football: "{} de football", handball: "{} de handball", rugby: "{} de rugby", tennis: "{} de tennis",
           golf: "{} de golf", ski: "{} de ski", running: "{} de running", randonnée: "{} de randonnée",
           équitation: "{} d'équitation", sport: "{} de sport", fitness: "{} de fitness", camping: "{} de camping",
           vélo: "{} de vélo", auto: "{} auto", moto: "{} de moto", jardin: "{} de jardin", cuisine: "{} de cuisine",
           salle de bain: "{} de salle de bain", bureau: "{} de bureau", chambre: "{} de chambre", salon: "{} de salon"}
bounds: [moins de, plus de, jusqu'à, à partir de, dès, entre, de, à moins de, à plus de]
negation: non {}
letters: àâçèêëîïôùûœ
clues: [homme, femme, enfant, cuir, coton, bois, métal, acier, marron, chaussures, montre, montres, coque, coques,
        -eaux, -euse, -euses, -ateurs, -ées]
