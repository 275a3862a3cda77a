# English. `Grammar` in titlegen/slots/grammar.py says what each key means.
order: [condition, brand, series, model, gender, age, property, name, feature, color, capacity, measure, style,
        material, type, category, of, code, in, with, phrase, size, for, without, price, labelled, other]
capitals: title
conjunction: "&"
small_words: [a, an, and, at, by, for, from, in, of, "on", or, per, the, to, with, without, x]
prepositions: [by, for, from, in, of, with, without, compatible, fits, made]
prefixes: {for: for, with: with, without: without, in: in, of: of}
unprefixed: [universal]
translations:
  gender: {male: Men's, female: Women's, men: Men's, mens: Men's, women: Women's, womens: Women's, ladies: Ladies',
           boys: Boys', girls: Girls', kids: Kids', children: Children's}
  age: {adult: "", adults: "", kids: Kids'}
  property: {signiert: signed, signé: signed, gerahmt: framed, encadré: framed, wasserdicht: waterproof,
             étanche: waterproof, kabellos: wireless, handgefertigt: handmade, fait main: handmade}
  price: {"<": under, ">": over}
  brand: {unbranded/generic: Unbranded}
colors: [black, white, red, blue, green, yellow, brown, grey, gray, purple, silver, navy, multicolor]
adjective_endings: [ed, able, ible, proof, less, free, resistant, safe, friendly, ic, ive, ous, made, compatible, ready]
adjectives: [vintage, antique, vegan, vegetarian, custom, original, smart, digital, stretch, new, rare, natural, kosher,
             halal, lightweight, waterproof, maternity, outdoor, indoor, dual, unisex, decaf]
nouns: {included: "?", required: "?", speed: "?", turntable: "?", drive: "?", music: "?", fabric: "?", logic: "?"}
singulars:
  '(?i)(?<=ss|ch|sh)es$|(?<=x)es$': ""
  '(?i)(?<=\w\w)(?<!hood|cook|bean|boot|ones|zomb)(?<!mov)(?<!smooth)ies$': y
  '(?i)(?<![su])s$': ""
opposites: {signed: unsigned, framed: unframed, lined: unlined, branded: unbranded, locked: unlocked, used: unused,
            opened: unopened, graded: ungraded, painted: unpainted, scented: unscented, padded: unpadded,
            sweetened: unsweetened, salted: unsalted, rated: unrated, finished: unfinished, assembled: unassembled,
            circulated: uncirculated, certified: uncertified, sealed: unsealed, treated: untreated,
            mounted: unmounted, polished: unpolished, coated: uncoated, filtered: unfiltered}
degrees: [high, low, flat, deep, long, short, wide, narrow, large, small, medium, thick, thin, light, heavy, strong, firm,
          soft, regular]
modifiers: [short sleeve, long sleeve, midi, maxi, mini, slim, skinny, casual, formal, running, walking, hiking]
people: {women: Women, women's: Women, womens: Women, ladies: Ladies, men: Men, men's: Men, mens: Men, kids: Kids,
         kids': Kids, children: Children, children's: Children, girls: Girls, girls': Girls, boys: Boys, boys': Boys,
         baby: Baby, babies: Baby, toddlers: Toddler}
young: [girls, boys, baby, babies, toddler, toddlers, infant, infants, newborn, newborns]
animals: {dog: Dogs, dogs: Dogs, cat: Cats, cats: Cats, horse: Horses, horses: Horses, birds: Birds}
dependent_levels: [accessories, parts, spares, spare parts, replacement parts, parts & accessories, supplies, equipment,
                   refills, consumables, attachments]
empty_levels: [other, others, misc, miscellaneous, multi, all, view all, shop all, all products, general, home,
               products, shop, store, home page, frontpage, root, default, collection, collections, brands]
side_levels: [sale, clearance, new, new in, new arrivals, best sellers, bestsellers, featured, outlet, offers, deals,
              specials, trending]
general_levels: [shoes, boots, clothing, apparel, trousers, pants, jackets, gloves, helmets, bags, rackets, tyres, tires,
                 furniture, tables, chairs, lamps, lighting, decor, tools]
purposes: {football: "Football {}", soccer: "Soccer {}", basketball: "Basketball {}", tennis: "Tennis {}", golf: "Golf {}",
           ski: "Ski {}", running: "Running {}", hiking: "Hiking {}", sports: "Sports {}", fitness: "Fitness {}",
           outdoor: "Outdoor {}", camping: "Camping {}", cycling: "Cycling {}", car: "Car {}", motorcycle: "Motorcycle {}",
           garden: "Garden {}", kitchen: "Kitchen {}", bathroom: "Bathroom {}", office: "Office {}", bedroom: "Bedroom {}"}
bounds: [under, over, up to, from, between, below, above, less than, more than]
negation: non-{}
phrase_negation: not {}
clues: [women, men, leather, cotton, wood, steel, shoes]
