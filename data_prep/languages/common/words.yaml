# Words of any language. docs/languages.md explains the groups.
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
currencies: usd, eur, gbp, cad, aud
# For listings all in small letters or capitals. A brand here is also never the second word of a name after `New`.
spellings: >
  iPhone, iPad, iPod, iMac, MacBook, AirPods, AirTag, PlayStation, Xbox, ThinkPad, IdeaPad, ZenFone, ZenBook, VivoBook,
  PowerShot, FinePix, EasyShare, BlackBerry, GeForce, QuietComfort, SoundLink, LaserJet, DeskJet, OfficeJet, microSD,
  microSDHC, microSDXC, WiFi, Wi-Fi, NVMe, AOC, APC, IBM, OKI, ZTE, EOS, IXUS, USB, HDMI, LED, OLED, QLED, AMOLED, UHD,
  SIM, RAM, ROM, CPU, GPU, OEM, LTE, DSLR, CMOS, SATA, UK, EU, US, USA, UV, AC, AA, AAA, II, III, IV, ALDI, AL-KO,
  LEDVANCE, MAGIX, REWE, ROG, TEAC, VIZIO, NZXT, SDRAM, UDIMM, RDIMM, SODIMM, DIMM, ECC, TicWatch, TechniSat, EcoTank,
  WorkForce, ThinkCentre, IdeaCentre, ThinkBook, EliteBook, ProBook, OptiPlex, MateBook, ProLiant, UltraSharp, IronWolf,
  UniFi, MagSafe, AirPlay, PowerPoint, ChapStick, PCIe, NutriBullet, PopSockets, FoodSaver, WeatherTech, OshKosh,
  McAfee, i3, i5, i7, i9, PC, TV, DVD, DVR, PoE, MIMO, AZERTY, QWERTY, QWERTZ, SE, FE, EF, IS, USM, OIS, ATX, Pokémon,
  Pro, Max, Air, Eco, Gen, One, Box, Kit, Set, Red, Rot, Top, Oil, Gel, Ink, Bag, Cap, Pen, Toy, Tea, Men, Car, Cat,
  Dog, Fan, Bar, Ice, Dry, Day, Duo, Neo, Low, Big, Hot, New, Bed, Mat, Pad, Pan, Pot, Cup, Mug, Hat, Tee, Gas, Hob,
  Key, Run, Fit, Zip, Sky, Sun, Sea, Old, All, Out, Off, Up, Eau, Sac, Jeu, Fil, Lit, Uhr, Gym, Web, Dot, Tab, Mac, Hub,
  Jet, Oak, Saw, Kid, Boy, Ear, Eye, Lip, Art, Non, No, Not, Apple, Samsung, Sony, Canon, Nikon, Panasonic, Philips,
  Bosch, Siemens, Miele, Makita, Dyson, Nike, Adidas, Puma, Reebok, Converse, Vans, Levi's, Dell, Lenovo, Acer, Intel,
  Microsoft, Nintendo, Google, Huawei, Xiaomi, Motorola, Nokia, Bose, Logitech, Garmin, Fitbit, Casio, Seiko, Epson,
  Brother, Braun, Krups, Tefal, Ninja, Shark, Anker, Olympus, Fujifilm, Pentax, Kodak, Toshiba, Milwaukee, Ryobi,
  Kärcher, Whirlpool, Hotpoint, Beko, Smeg, Neff, Nescafé, Nestlé, Hermès, Lancôme, Schneider, Schleich, Schwinn,
  Schwalbe, Clinique, Zara, SanDisk, KitchenAid, DeWalt, DeLonghi, GoPro, OnePlus, AEG, AMD, ASUS, IKEA, LEGO, MSI,
  NVIDIA, UGG, ASICS, JBL, ABUS, ADATA, ASRock, BRITA, BRIO, DKNY, EVGA, NUK, NYX, OSRAM, OXO, QNAP, SRAM, VAUDE, BenQ,
  LaCie, HyperX, SteelSeries, CeraVe, OtterBox, CamelBak, BaByliss, TomTom, SodaStream, AVM
businesses: printful, printify, gelato, spreadshirt, aliexpress, alibaba, amazon, myshopify, com
