# Words of listings in any language. Each language's own file has these groups:
#
#   promotion, condition, shipping  dropped wherever they stand, outside `names`
#   doubtful                        dropped only where shouted or set off by punctuation: `*TOP*`, but `Damen Top`
#   name_starts                     kept where every seller writes them before the same word
#   names                           phrases whose words mean nothing else: no promotion, colour or loose link
#   negations, negation_endings     bound to the next word, or the one before (`frost free`)
#   wide_negations                  also govern the rest of a short phrase, except in `idioms`
#   compatibility, inclusion        govern the phrase that follows; `compatibility_alone` governs its whole listing
#   conjunctions, links             never end a title
#   editions, bundled, bare         tell variants of one product apart, as `colours` and their `shades_*` do
#   size_labels, size_regions       bound to the size that follows
#   markers, marker_pattern         show a listing's language
inclusion: +
conjunctions: "&"
size_regions: uk, us, eu
shops: >
  ebay, amazon, etsy, walmart, target, best buy, newegg, aliexpress, alibaba, temu, argos, currys, john lewis, otto,
  kaufland, mediamarkt, media markt, saturn, idealo, kleinanzeigen, ebay kleinanzeigen, zalando, galaxus, conrad,
  cdiscount, fnac, darty, boulanger, rakuten, leboncoin, back market, vinted, manomano, online kaufen, günstig kaufen,
  günstig online kaufen, buy online, achat en ligne
# Each unit as it is written, under the quantity that it measures, with its size in the first unit.
units:
  storage: {GB: 1, Go: 1, TB: 1000, To: 1000}
  cache: {MB: 1, Mo: 1, KB: 0.001}
  volume: {ml: 1, cl: 10, L: 1000, ltr: 1000, Litre: 1000, Litres: 1000, Liter: 1000, Liters: 1000}
  weight: {g: 1, mg: 0.001, kg: 1000}
  ounces: {oz: 1, lb: 16, lbs: 16}
  length: {mm: 1, cm: 10, m: 1000}
  inches: {Inch: 1, Inches: 1, in: 1, '"': 1, ”: 1, ″: 1, Zoll: 1, pouces: 1, ft: 12}
  frequency: {MHz: 1, GHz: 1000}
  refresh: {Hz: 1, kHz: 1000}
  power: {W: 1, Watt: 1, Watts: 1, kW: 1000}
  voltage: {V: 1, Volt: 1}
  charge: {mAh: 1, Ah: 1000}
  resolution: {MP: 1, Mpix: 1, Mpx: 1, Megapixel: 1, Megapixels: 1, Mégapixels: 1}
  spin: {rpm: 1, Spin: 1}
  zoom: {fach: 1}
  light: {Lumen: 1, Lumens: 1}
  count: {Pack: 1, pcs: 1, Pieces: 1, Piece: 1, Stück: 1, Stk: 1, pièces: 1, teilig: 1, tlg: 1}
  places: {Place: 1, Places: 1, couverts: 1}
  cores: {Cores: 1, Kerne: 1}
  threads: {Threads: 1}
  share: {"%": 1}
# Those that a title states even beside a model number.
variant_quantities: storage, frequency
# For listings all in small letters or capitals. A brand here is also never the second word of a name after `New`.
spellings: >
  iPhone, iPad, iPod, iMac, MacBook, AirPods, AirTag, PlayStation, Xbox, ThinkPad, IdeaPad, ZenFone, ZenBook, VivoBook,
  PowerShot, FinePix, EasyShare, GoPro, OnePlus, BlackBerry, SanDisk, GeForce, KitchenAid, DeWalt, DeLonghi, TomTom,
  SodaStream, QuietComfort, SoundLink, LaserJet, DeskJet, OfficeJet, microSD, microSDHC, microSDXC, WiFi, Wi-Fi, NVMe,
  AEG, AMD, ASUS, AOC, APC, AVM, IBM, IKEA, LEGO, MSI, NVIDIA, OKI, UGG, ZTE, ASICS, EOS, IXUS, USB, HDMI, LED, OLED,
  QLED, AMOLED, UHD, SIM, RAM, ROM, CPU, GPU, OEM, LTE, DSLR, CMOS, SATA, UK, EU, US, USA, UV, AC, AA, AAA, II, III, IV,
  SE, FE, EF, IS, USM, OIS, ATX, Apple, Samsung, Sony, Canon, Nikon, Panasonic, Philips, Bosch, Siemens, Miele, Makita,
  Dyson, Nike, Adidas, Puma, Reebok, Converse, Vans, Levi's, Dell, Lenovo, Acer, Intel, Microsoft, Nintendo, Google,
  Huawei, Xiaomi, Motorola, Nokia, Bose, Logitech, Garmin, Fitbit, Casio, Seiko, Epson, Brother, Braun, Krups, Tefal,
  Ninja, Shark, Anker, Olympus, Fujifilm, Pentax, Kodak, Toshiba, Milwaukee, Ryobi, Kärcher, Whirlpool, Hotpoint, Beko,
  Smeg, Neff, Pokémon, Nescafé, Nestlé, Hermès, Lancôme, Schneider, Schleich, Schwinn, Schwalbe, Clinique,
  Zara, Pro, Max, Air, Eco, Gen, One, Box, Kit, Set, Red, Rot, Top, Oil, Gel, Ink, Bag, Cap, Pen, Toy, Tea,
  Men, Car, Cat, Dog, Fan, Bar, Ice, Dry, Day, Duo, Neo, Low, Big, Hot, New, Bed, Mat, Pad, Pan, Pot, Cup, Mug, Hat,
  Tee, Gas, Hob, Key, Run, Fit, Zip, Sky, Sun, Sea, Old, All, Out, Off, Up, Eau, Sac, Jeu, Fil, Lit, Uhr, Gym, Web, Dot,
  Tab, Mac, Hub, Jet, Oak, Saw, Kid, Boy, Ear, Eye, Lip, Art, Non, No, Not
