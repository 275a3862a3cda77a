# English words. Entries are parted by commas; `9` stands for any number. docs/languages.md explains the groups.
promotion: >
  sale, on sale, for sale, hot sale, big sale, flash sale, clearance, clearance sale, bargain, cheap, cheapest,
  discount, discounted, best price, lowest price, low price, great price, price drop, reduced price, special offer,
  limited offer, limited time, limited time offer, limited time only, limited stock, best offer, or best offer, obo,
  hot deal, best deal, great deal, best seller, bestseller, best selling, top seller, top rated, top quality,
  high quality, best quality, premium quality, great value, must see, must have, must go, buy now, buy it now,
  order now, hurry, last one, wow, amazing, awesome, stunning, gorgeous, no reserve, free gift, great gift,
  perfect gift, new arrival, latest model, rrp, msrp, money back, money back guarantee, satisfaction guaranteed,
  guaranteed, warranty, full warranty, manufacturer warranty, manufacturers warranty, 9 year warranty,
  9 years warranty, 9 yr warranty, 9 month warranty, 9 months warranty, 9 day warranty, 9 year guarantee,
  9 years guarantee, 9 month guarantee, taxes included, tax free, vat included, inc vat, uk seller, us seller,
  usa seller, trusted seller, authorized dealer, authorised dealer, authorized seller, 100% genuine, 100% authentic,
  100% original, black friday, cyber monday, while stocks last, buy 9 get 9 free, buy 9 get 9, buy one get one free,
  buy one get one, bogo, bogof, final sale, summer sale, winter sale, super sale, sale price, new arrivals,
  back in stock, special price, deal of the day, daily deal, shop now, sold out, today only, only 9 left, almost gone,
  selling fast, available in 9 colours, available in 9 colors, available in 9 sizes
condition: >
  like new, as new, nearly new, almost new, new other, new without box, new without tags, new old stock, with tags,
  in box, in original box, in sealed box, original box, original packaging, retail packaging, open box, opened box,
  box opened, damaged box, box damaged, no box, nwot, bnwot, nwob, euc, vgc, sealed, factory sealed, still sealed,
  unopened, never opened, unused, never used, unworn, never worn, worn once, used, used once, barely used,
  hardly used, lightly used, gently used, slightly used, pre owned, preloved, second hand, refurbished, refurb,
  seller refurbished, certified refurbished, manufacturer refurbished, factory refurbished, reconditioned, renewed,
  restored, ex display, ex demo, graded, grade a, grade b, grade c, a grade, b grade, b stock, condition,
  like new condition, good condition, very good condition, great condition, excellent condition, mint condition,
  near mint, perfect condition, pristine condition, fair condition, used condition, poor condition,
  immaculate condition, top condition, working condition, good working order, working order, very good, immaculate,
  tested, fully tested, tested working, tested and working, fully working, works great, works perfectly, please read,
  read description, see description
shipping: >
  shipping, free shipping, fast shipping, fast free shipping, free fast shipping, fast & free shipping,
  fast and free shipping, fast & free, free expedited shipping, express shipping, worldwide shipping, free us shipping,
  free worldwide shipping, same day shipping, free 9 day shipping, quick shipping, shipping included, free ship,
  fast ship, quick ship, ships free, ships fast, ships today, ships now, ships same day, ships worldwide,
  ships from usa, ships from us, ships from uk, ready to ship, free delivery, fast delivery, free uk delivery,
  free fast delivery, fast free delivery, fast & free delivery, express delivery, next day delivery,
  free next day delivery, same day delivery, free postage, fast postage, free post, fast post, free p&p, free uk p&p,
  p&p, free s&h, fast dispatch, quick dispatch, same day dispatch, free returns, 9 day returns, in stock, uk stock,
  us stock, usa stock, in hand, local pickup, local pickup only, collection only
doubtful: >
  top, hot, mint, look, rare, nice, great, good, excellent, perfect, best, free, fast, deal, offer, boxed, genuine,
  authentic, original, official, working, read, pristine, latest, quality, beautiful, save, reduced, copy, review,
  reviews, buy, shop, online, price
name_starts: new
names: >
  ultra hd, new balance, new era, new look, new york, new yorker, new world, new holland, new rock, new england, new zealand,
  new jersey, new mexico, new orleans, new hampshire, new delhi, new order, new age, new wave, new year, new years,
  new year's, new moon, new hope, new horizons, new leaf, new vegas, new testament, new nintendo 3ds, new nintendo 2ds,
  new 3ds, new 2ds, new super mario, new beetle, new born, new baby, new home, new chapter, new nordic, new classic toys,
  free people, free run, free rn, free standing, free range, free weights, hot wheels, hot toys, hot tub, hot air,
  hot water, top gun, top trumps, tank top, crop top, table top, top loader, top load, top case, rare beauty,
  great wall, cheap monday, cheap trick, amazing spider-man, amazing grace, used look, genuine leather,
  sealed lead acid, sealed bearing, sealed bearings, shipping box, shipping boxes, shipping label, shipping labels,
  shipping bags, shipping tape, shipping scale, shipping container, point of sale, fountain pen nib, fine nib,
  medium nib, broad nib, gold nib, steel nib, jack in box, built in, plug in, slip on, clip on, pull on, add on, roll on,
  walk in, leave in, all in, in ear, on ear, 9 in 9, no 9, low fat,
  low sugar, reduced fat, reduced sugar, no frills, zero gravity, zero waste, black & decker, black + decker, black decker, black and decker,
  black diamond, red bull, red wing, blue yeti, white stuff, white mountain, green day, pink floyd, silver cross,
  off white, green tea, black tea, red wine, white wine, black pepper, ice cream, hand cream, face cream, day cream,
  night cream, body lotion, body wash, the north face, the ordinary, the body shop, on cloud, on running, hand hinge, left hinge, right hinge
wide_negations: without, w/o, excluding, excl, excl.
features: no frost, frost free, sim free, hands free, anti bacterial, semi integrated, american style, retro style
memory: ram, ddr3, ddr4, ddr5
compatibility: >
  for, fits, fit for, fits for, suitable for, designed for, made for, compatible with, compatible for, compatible to,
  works with, replaces, replacement for, for use with, to fit
compatibility_alone: compatible
inclusion: with, w/, incl, incl., including, includes
conjunctions: and, or
links: of, in, on, by, to, from, at, the
lookalikes: a, fur
bundled: kit, bundle
bare: body, solo, bare
devices: smartphone, phone, camera, dslr
called: English, eng, englisch, anglais
sorts: organic, vegan, semi
connectors: "and, by, for, in, of, s, with, no, non, not, without"
negation_prefixes: un
negation_suffixes: less
exclusions: incompatible, unsuitable, exclude, excludes, exclusions, missing
question_starts: is, has, contains, contain, containing, includes, including
question_ends: included, supplied
statements: allergen, allergens, allergy, traces, requires, required, needs, needed, may
lettered: letter, initial, initials, monogram, gauge, grade, class, rating, code, cup
wholes: >
  main, primary, base, basic, dominant, outer, exterior, external, shell, body, upper, product, item, variant, actual,
  exact, manufacturer, brand, vendor, supplier, name, family, group, type, composition, content, shade, map, filter
values:
  "yes": "yes"
  "no": "no"
  short_yes: y, true, included
  short_no: n, false, nope
  dummy: >
    n.a., null, default title, unknown, does not apply, doesn't apply, n/a, none, not applicable, not specified,
    unspecified, uncategorized, uncategorised, default category
  no_brand: generic, no brand, no name, no-name, noname, unbranded, unbranded/generic
colours:
  black: black, blk
  white: white
  grey: grey, gray, graphite, anthracite, charcoal
  silver: silver, stainless, chrome
  gold: gold, golden
  red: red, burgundy
  blue: blue, navy
  green: green
  yellow: yellow
  orange: orange
  pink: pink
  purple: purple, violet, lilac
  brown: brown
  beige: beige, cream, ivory
  turquoise: turquoise, teal, cyan
  magenta: magenta
shades_before: light, dark, space, jet, midnight, sky, royal, matte, matt, deep, pale, hot, pacific, sierra, phantom
shades_after: steel
editions: pro, max, plus, mini, lite, ultra, air, xl, se, fe, ii, iii, iv, ti, super
generations: mark, mk
negations: "no, not, non, never, zero"
negation_fillers: added, artificial, extra
negation_endings: free, not included, not incl, not supplied, excluded, sold separately
qualifiers: >
  faux, fake, imitation, pu, synthetic, artificial, simulated, mock, bonded, engineered, lab grown, lab created, anti,
  semi
qualifier_endings: >
  plated, tone, toned, effect, look, style, inspired, coloured, colored, filled, flavour, flavor, flavoured, flavored,
  scented, veneer, resistant, repellent, substitute, alternative, print
caveats: >
  replica, dummy, reproduction, remanufactured, aftermarket, refill, refills, tester, empty, box only, case only,
  body only, tool only, bare tool, cover only, frame only, for parts, for parts only, not working, spares or repair,
  spares or repairs, faulty, decaf, decaffeinated, unsweetened, unframed, unscented
accessories: >
  case, cases, cover, covers, sleeve, skin, pouch, bag, protector, protectors, film, strap, band, bands, charger,
  charging cable, cable, cord, adapter, adaptor, battery, batteries, power supply, remote, remote control, controller,
  mount, stand, holder, bracket, dock, cradle, tripod, filter, filters, cartridge, cartridges, toner, ink, lamp, bulb,
  blade, blades, brush, heads, bags, pads, hose, nozzle, lid, tray, shelf, handle, hinge, seal, gasket, belt, pump,
  attachment, replacement, spare, sticker, stickers, decal, poster, keyring, keychain, manual, box, stylus, hood, cap
also_products: cartridge, cartridges, toner, ink, box, stylus
also_modifiers: stand, manual, blade, mount, hinge
vouchers: gift card, giftcard, gift certificate, voucher, coupon, top up, prepaid, wallet code, coin, banknote
audiences:
  men: men, men's, mens, man, gents, gent, male
  women: women, women's, womens, woman, ladies, ladies', lady, female
  children: kids, kid's, kids', children, children's, childrens, junior, youth, toddler
  boys: boys, boy's, boys'
  girls: girls, girl's, girls'
  anyone: unisex
size_labels: size, sz
sizes: small, medium, large, x-large, extra large, king, queen, twin, single, double, full, one size, petite, tall
materials: >
  leather, suede, cotton, wool, silk, linen, polyester, nylon, velvet, denim, canvas, fleece, cashmere, satin, mesh,
  wood, wooden, oak, pine, walnut, teak, bamboo, rattan, steel, iron, aluminium, aluminum, brass, copper, titanium,
  metal, glass, ceramic, porcelain, stoneware, marble, plastic, silicone, rubber, acrylic, vinyl, foam, paper, sterling
puffery: >
  premium, luxury, deluxe, professional, ultimate, advanced, durable, sturdy, comfortable, comfy, cozy, cosy, stylish,
  elegant, fashion, fashionable, trendy, cute, lovely, unique, ideal, easy, powerful, reliable, versatile, convenient,
  innovative, upgraded, improved, newest, exclusive, gift, gifts, present, soft, lightweight, breathable, heavy duty,
  multifunctional, practical, modern, casual, fun, helps, supports, lifetime
counted: pack of, set of, box of, case of, lot of, bag of
ranges: to
units:
  volume: {Litre: 1000, Litres: 1000, Liter: 1000, Liters: 1000}
  weight: {Gram: 1, Grams: 1}
  ounces: {oz: 1, fl oz: 1, Ounce: 1, Ounces: 1, Fluid Ounce: 1, Fluid Ounces: 1, lb: 16, lbs: 16, Pound: 16, Pounds: 16}
  quarts: {qt: 1, Quart: 1, Quarts: 1, gal: 4, Gallon: 4, Gallons: 4}
  cubic feet: {cu ft: 1, Cubic Foot: 1, Cubic Feet: 1}
  length: {Metre: 1000, Metres: 1000, Meter: 1000, Meters: 1000}
  inches: {Inch: 1, Inches: 1, in: 1, ft: 12, Foot: 12, Feet: 12, yd: 36, Yards: 36}
  power: {Watt: 1, Watts: 1}
  resolution: {Megapixel: 1, Megapixels: 1}
  spin: {Spin: 1}
  places: {Place: 1, Places: 1}
  cores: {Cores: 1}
  threads: {Threads: 1}
  people: {Person: 1, People: 1, Seater: 1, Players: 1}
  age: {Month: 1, Months: 1, Year: 12, Years: 12, yr: 12, yrs: 12}
  count: {Pack: 1, Packs: 1, pk: 1, pcs: 1, pc: 1, Piece: 1, Pieces: 1, Count: 1, ct: 1, Pairs: 1, Pair: 1, Tablets: 1,
          Capsules: 1, Softgels: 1, Gummies: 1, Sheets: 1, Rolls: 1, Pods: 1, Bags: 1, Wipes: 1, Servings: 1, Washes: 1}
shop_links: at, on
grades: psa 9, bgs 9, cgc 9, sgc 9, gem mint, gem mt
totals: total, totals, grand total
shop_endings: shop, shopping, store, outlet, ltd, llc
discounts: "off"
price_labels: only, just, was, now, save
genuine: original, genuine
unused: >
  new, brand new, new in box, brand new in box, new with box, new with tags, new with tag, brand new with tags, nib,
  bnib, nwt, bnwt, nip, new condition, brand new condition
copy_marks: copy, duplicate, copy of
businesses: >
  exports, traders, enterprises, distributors,
  boutique, outlet, market, mart, pharmacy, emporium, depot, warehouse, retail, online, company, shop, store, supplier,
  vendor, wholesale, trading, imports, distribution, dropshipping, demo, test, default, various, brand
contents: volume, net weight, dimensions, content, contents, quantity
any_size: >
  one size, onesize, one size fits all, one size fits most, os, osfa, osfm, standard, regular, default, universal,
  1 count, 1 count (pack of 1)
pack_counts: multipack, quantity per pack, pack size, pieces
packs: Pack of 9
size_names:
  xs: extra small, x-small
  s: small
  m: medium
  l: large
  xl: extra large, x-large
  xxl: 2xl, xx-large
kinds: >
  Dress, Skirt, Shirt, T-Shirt, Blouse, Jumper, Sweater, Sweatshirt, Cardigan, Hoodie, Jacket, Coat, Blazer, Vest,
  Suit, Jumpsuit, Swimsuit, Bikini, Bra, Jeans, Trousers, Pants, Shorts, Leggings, Tights, Socks, Pyjamas, Pajamas,
  Gloves, Scarf, Hat, Cap, Beanie, Belt, Tie, Shoes, Sneakers, Trainers, Boots, Sandals, Slippers, Loafers, Sunglasses,
  Bag, Handbag, Backpack, Wallet, Suitcase, Umbrella, Watch, Ring, Necklace, Bracelet, Earrings, Pendant, Brooch,
  Anklet, Sofa, Armchair, Chair, Stool, Bench, Table, Desk, Bed, Mattress, Wardrobe, Cabinet, Sideboard, Bookcase,
  Mirror, Lamp, Rug, Curtain, Cushion, Pillow, Duvet, Blanket, Towel, Vase, Candle, Clock, Poster, Mug, Bowl, Tray,
  Bottle, Teapot, Saucepan, Kettle, Toaster, Blender, Microwave, Oven, Fridge, Freezer, Dishwasher, Washing Machine,
  Coffee Machine, Vacuum Cleaner, Laptop, Smartphone, Phone, Smartwatch, Monitor, Printer, Keyboard, Router,
  Headphones, Earbuds, Speaker, Soundbar, Camera, Projector, Television, Drone, Guitar, Bike, Bicycle, Helmet, Tent,
  Skateboard, Snowboard, Surfboard, Racket, Kayak, Stroller, Pushchair, Puzzle, Board Game, Doll, Shampoo, Conditioner,
  Lipstick, Mascara, Perfume, Soap, Serum, Drill, Parka, Tee, Top, Tunic, Case, Charger, Cable, Adapter, Battery,
  Coffee, Tea, Wine
legal_forms: ltd, llc, inc, limited
publishers: books, press, publishing, publishers, publications, records
articles: the
