# English words of listings. Entries are parted by commas; `9` stands for any number. common.yaml explains the groups.
promotion: >
  sale, on sale, for sale, hot sale, big sale, flash sale, clearance, clearance sale, bargain, cheap, cheapest, discount,
  discounted, best price, lowest price, low price, great price, price drop, reduced price, special offer, limited offer,
  limited time, limited time offer, limited time only, limited stock, best offer, or best offer, obo, hot deal, best deal,
  great deal, best seller, bestseller, best selling, top seller, top rated, top quality, high quality, best quality,
  premium quality, great value, must see, must have, must go, buy now, buy it now, order now, hurry, last one, wow,
  amazing, awesome, stunning, gorgeous, no reserve, free gift, great gift, perfect gift, new arrival, latest model,
  rrp, msrp, money back, money back guarantee, satisfaction guaranteed, guaranteed, warranty, full warranty,
  manufacturer warranty, manufacturers warranty, 9 year warranty, 9 years warranty, 9 yr warranty, 9 month warranty,
  9 months warranty, 9 day warranty, 9 year guarantee, 9 years guarantee, 9 month guarantee, taxes included, tax free,
  vat included, inc vat, uk seller, us seller, usa seller, trusted seller, authorized dealer, authorised dealer,
  authorized seller, 100% genuine, 100% authentic, 100% original, black friday, cyber monday, while stocks last
condition: >
  new, brand new, like new, as new, nearly new, almost new, new other, new in box, brand new in box, new with box,
  new without box, new with tags, new with tag, new without tags, brand new with tags, new old stock, with tags, in box,
  in original box, in sealed box, original box, original packaging, retail packaging, open box, opened box, box opened,
  damaged box, box damaged, no box, nib, bnib, nwt, bnwt, nwot, bnwot, nwob, nip, euc, vgc, sealed, factory sealed,
  still sealed, unopened, never opened, unused, never used, unworn, never worn, worn once, used, used once, barely used,
  hardly used, lightly used, gently used, slightly used, pre owned, preloved, second hand, refurbished, refurb,
  seller refurbished, certified refurbished, manufacturer refurbished, factory refurbished, reconditioned, renewed,
  ex display, ex demo, graded, grade a, grade b, grade c, a grade, b grade, b stock, condition, new condition,
  like new condition, brand new condition, good condition, very good condition, great condition, excellent condition,
  mint condition, near mint, perfect condition, pristine condition, fair condition, used condition, poor condition,
  immaculate condition, top condition, working condition, good working order, working order, very good, immaculate,
  tested, fully tested, tested working, tested and working, fully working, works great, works perfectly, not working,
  for parts, for parts only, spares or repair, spares or repairs, faulty, please read, read description, see description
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
  authentic, original, official, working, read, pristine, latest, quality, beautiful, save, reduced
name_starts: new
names: >
  new balance, new era, new look, new york, new yorker, new world, new holland, new rock, new england, new zealand,
  new jersey, new mexico, new orleans, new hampshire, new delhi, new order, new age, new wave, new year, new years,
  new year's, new moon, new hope, new horizons, new leaf, new vegas, new testament, new nintendo 3ds, new nintendo 2ds,
  new 3ds, new 2ds, new super mario, new beetle, new born, new baby, new home, new chapter, new nordic, new classic toys,
  free people, free run, free rn, free standing, free range, free weights, hot wheels, hot toys, hot tub, hot air,
  hot water, top gun, top trumps, tank top, crop top, table top, top loader, top load, top case, rare beauty,
  great wall, cheap monday, cheap trick, amazing spider-man, amazing grace, used look, genuine leather,
  sealed lead acid, sealed bearing, sealed bearings, shipping box, shipping boxes, shipping label, shipping labels,
  shipping bags, shipping tape, shipping scale, shipping container, point of sale, fountain pen nib, fine nib,
  medium nib, broad nib, gold nib, steel nib, jack in box, built in, plug in, slip on, clip on, pull on, add on, roll on,
  walk in, leave in, all in, in ear, on ear, 9 in 9, no 9, black & decker, black + decker, black decker, black and decker,
  black diamond, red bull, red wing, blue yeti, white stuff, white mountain, green day, pink floyd, silver cross,
  off white, green tea, black tea, red wine, white wine, black pepper, ice cream, hand cream, face cream, day cream,
  night cream, body lotion, body wash, the north face, the ordinary, the body shop, on cloud, on running
negations: no, not, non, never
wide_negations: without, w/o, excluding, excl, excl.
negation_endings: free
idioms: no frost
compatibility: >
  for, fits, fit for, fits for, suitable for, designed for, made for, compatible with, compatible for, compatible to,
  works with, replaces
compatibility_alone: compatible
inclusion: with, w/, incl, incl., including, includes
conjunctions: and, or
links: of, in, on, by, to, from, at, the
size_labels: size, sz
editions: pro, max, plus, mini, lite, ultra, air, xl, se, fe, ii, iii, iv, ti
bundled: kit, bundle
bare: body, solo, bare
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
  turquoise: turquoise, teal
shades_before: light, dark, space, jet, midnight, sky, royal, matte, matt, deep, pale, hot, pacific, sierra, phantom
shades_after: steel
markers: >
  with, for, and, without, the, black, white, grey, gray, silver, red, blue, green, yellow, purple, brown, inch, new,
  used, free, shipping, wireless, cordless, headphones, earphones, earbuds, speaker, camera, lens, phone, unlocked,
  case, cover, charger, battery, screen, watch, shoes, boots, trainers, jacket, dress, men's, mens, women's, womens, kids,
  leather, cotton, steel, stainless, wooden, size, fridge, freezer, dishwasher, washing, dryer, oven, microwave, kettle,
  coffee, maker, vacuum, cleaner, drill, driver, printer, keyboard, mouse, chair, bag, backpack, toothbrush, electric,
  optical, processor, freestanding, integrated, replacement, running, mixer, fryer, hair, game, toy
