# Words of any language. A language's own file has these groups, each of them optional:
#
#   promotion, condition, shipping  dropped wherever they stand, outside `names`
#   doubtful                        dropped only where shouted or set off by punctuation: `*TOP*`, but `Damen Top`
#   name_starts                     noise that stays where it begins a name: `Fernhill New Haven`
#   names                           phrases whose words mean nothing else: no promotion, colour or loose link
#   negations, negation_endings     bound to the next word, or the one before (`frost free`)
#   wide_negations                  also govern the rest of a short phrase, except in `idioms`
#   features                        idioms that deny nothing that a buyer would miss, so a title may drop them
#   negation_fillers                may stand between a negation and its word: `no added sugar`
#   qualifiers, qualifier_endings   bound to the next word (`faux leather`), or the one before (`gold plated`)
#   compatibility, inclusion        govern the phrase that follows; `compatibility_alone` governs its whole listing
#   caveats, accessories            say that the product is not what the other words suggest, so titles keep them
#   shops, shop_links, shop_endings a shop's name at the end: `| eBay`, `bei Otto`, `| Kayak Store`
#   discounts, price_labels         go with a percentage (`20% off`) or a price (`only $5`)
#   vouchers                        make an amount of money a value, and not a price
#   conjunctions, links             never end a title
#   editions, bundled, bare         tell variants of one product apart, as `colours`, `shades_*` and `audiences` do
#   genuine                         rivals `compatibility_alone` and `caveats`
#   memory                          after an amount of storage that is not the product's own: `8GB RAM`
#   size_labels, size_regions       bound to the size that follows
#   counted, ranges, units          make up quantities: `pack of 6`, `3 to 6 months`. A unit is spelled as in a title,
#                                   under what it measures, with its size.
#   sizes, materials, puffery       hints for the learned systems
#   lookalikes                      words that are not another language's without its accents: `fur` is no `für`
#   marker_pattern                  shows the language of a word that frequencies.txt.gz lacks
#
# Each line of frequencies.txt.gz has a Zipf value, then its words in small letters with no accents. The one in this
# folder has the words that are frequent only in some European language with no folder.
inclusion: +
conjunctions: "&"
size_regions: uk, us, eu
shops: >
  ebay, amazon, etsy, walmart, target, best buy, newegg, aliexpress, alibaba, temu, argos, currys, john lewis, otto,
  kaufland, mediamarkt, media markt, saturn, idealo, kleinanzeigen, ebay kleinanzeigen, zalando, galaxus, conrad,
  cdiscount, fnac, darty, boulanger, rakuten, leboncoin, back market, vinted, manomano, online kaufen, günstig kaufen,
  günstig online kaufen, buy online, achat en ligne
convertible: g, kg, ml, l
values:
  short_yes: ✓, ✔, ✅
  short_no: ✗, ✘, ❌
  dummy: "-, --"
sizes: xxs, xs, s, m, l, xl, xxl, xxxl, 2xl, 3xl, 4xl
units:
  storage: {GB: 1, TB: 1000}
  cache: {MB: 1, KB: 0.001}
  rate: {Mbps: 1, Mbit/s: 1, MB/s: 8, Gbps: 1000, Gb/s: 1000, Gbit/s: 1000}
  volume: {ml: 1, cl: 10, L: 1000, ltr: 1000}
  weight: {g: 1, mg: 0.001, kg: 1000}
  length: {mm: 1, cm: 10, m: 1000}
  area: {m²: 1}
  inches: {'"': 1, ”: 1, ″: 1, "''": 1}
  frequency: {MHz: 1, GHz: 1000}
  refresh: {Hz: 1, kHz: 1000}
  power: {W: 1, kW: 1000}
  voltage: {V: 1, Volt: 1}
  charge: {mAh: 1, Ah: 1000}
  resolution: {MP: 1, Mpix: 1, Mpx: 1}
  spin: {rpm: 1}
  light: {Lumen: 1, Lumens: 1, lm: 1}
  torque: {Nm: 1}
  pressure: {bar: 1}
  loudness: {dB: 1}
  temperature: {°C: 1, °: 1}
  fahrenheit: {°F: 1}
  dioptres: {dpt: 1}
  share: {"%": 1}
  money: {€: 1, $: 1, £: 1}
# For listings all in small letters or capitals. A brand here is also never the second word of a name after `New`.
spellings: >
  iPhone, iPad, iPod, iMac, MacBook, AirPods, AirTag, PlayStation, Xbox, ThinkPad, IdeaPad, ZenFone, ZenBook, VivoBook,
  PowerShot, FinePix, EasyShare, GoPro, OnePlus, BlackBerry, SanDisk, GeForce, KitchenAid, DeWalt, DeLonghi, TomTom,
  SodaStream, QuietComfort, SoundLink, LaserJet, DeskJet, OfficeJet, microSD, microSDHC, microSDXC, WiFi, Wi-Fi, NVMe,
  AEG, AMD, ASUS, AOC, APC, AVM, IBM, IKEA, LEGO, MSI, NVIDIA, OKI, UGG, ZTE, ASICS, EOS, IXUS, USB, HDMI, LED, OLED,
  QLED, AMOLED, UHD, SIM, RAM, ROM, CPU, GPU, OEM, LTE, DSLR, CMOS, SATA, UK, EU, US, USA, UV, AC, AA, AAA, II, III, IV,
  i3, i5, i7, i9, PC, TV, DVD, DVR, PoE, MIMO, AZERTY, QWERTY, QWERTZ, SE, FE, EF, IS, USM, OIS, ATX, Apple, Samsung, Sony, Canon, Nikon, Panasonic, Philips, Bosch, Siemens, Miele, Makita,
  Dyson, Nike, Adidas, Puma, Reebok, Converse, Vans, Levi's, Dell, Lenovo, Acer, Intel, Microsoft, Nintendo, Google,
  Huawei, Xiaomi, Motorola, Nokia, Bose, Logitech, Garmin, Fitbit, Casio, Seiko, Epson, Brother, Braun, Krups, Tefal,
  Ninja, Shark, Anker, Olympus, Fujifilm, Pentax, Kodak, Toshiba, Milwaukee, Ryobi, Kärcher, Whirlpool, Hotpoint, Beko,
  Smeg, Neff, Pokémon, Nescafé, Nestlé, Hermès, Lancôme, Schneider, Schleich, Schwinn, Schwalbe, Clinique,
  Zara, Pro, Max, Air, Eco, Gen, One, Box, Kit, Set, Red, Rot, Top, Oil, Gel, Ink, Bag, Cap, Pen, Toy, Tea,
  Men, Car, Cat, Dog, Fan, Bar, Ice, Dry, Day, Duo, Neo, Low, Big, Hot, New, Bed, Mat, Pad, Pan, Pot, Cup, Mug, Hat,
  Tee, Gas, Hob, Key, Run, Fit, Zip, Sky, Sun, Sea, Old, All, Out, Off, Up, Eau, Sac, Jeu, Fil, Lit, Uhr, Gym, Web, Dot,
  Tab, Mac, Hub, Jet, Oak, Saw, Kid, Boy, Ear, Eye, Lip, Art, Non, No, Not
