# German words. Entries are parted by commas; `9` stands for any number. docs/languages.md explains the groups.
promotion: >
  angebot, top angebot, sonderangebot, im angebot, aktion, aktionspreis, sonderpreis, top preis, bestpreis,
  hammerpreis, tiefpreis, sparpreis, schnäppchen, günstig, billig, reduziert, stark reduziert, rabatt, ausverkauf,
  abverkauf, restposten, räumungsverkauf, nur heute, nur kurze zeit, jetzt kaufen, sofortkauf, sofort kaufen, ansehen,
  neuheit, top qualität, beste qualität, blitzangebot, uvp, rechnung, rechnung mit mwst, mwst, inkl mwst, 19% mwst,
  garantie, gewährleistung, herstellergarantie, restgarantie, 9 jahre garantie, 9 jahr garantie, 9 monate garantie,
  9 monate gewährleistung, 9 jahre gewährleistung, händler, vom händler, fachhändler, vom fachhändler,
  deutscher händler, de händler, deutsche ware, geschenkidee, rückgaberecht, 9 tage rückgaberecht, kaufe 9 zahle 9,
  nimm 9 zahl 9, 9 zum preis von 9, 9 kaufen 9 gratis, sommerschlussverkauf, winterschlussverkauf, lagerverkauf,
  jetzt bestellen, nur solange der vorrat reicht, ausverkauft, nur noch wenige verfügbar, nur noch 9 verfügbar,
  jetzt sparen, letzte chance
condition: >
  wie neu, fast neu, neuwertig, neuwertiger zustand, ovp, in ovp, originalverpackt, original verpackt,
  originalverpackung, versiegelt, ungeöffnet, unbenutzt, ungetragen, nie benutzt, nie getragen, kaum benutzt,
  kaum getragen, wenig benutzt, wenig genutzt, gebraucht, gebrauchtware, gebrauchsspuren, leichte gebrauchsspuren,
  generalüberholt, b ware, a ware, vorführgerät, ausstellungsstück, aussteller, retoure, rückläufer, zustand,
  top zustand, guter zustand, gutem zustand, sehr guter zustand, sehr gutem zustand, zustand gut, zustand sehr gut,
  super zustand, neuzustand, bestzustand, einwandfrei, einwandfreier zustand, sehr gut, gut erhalten,
  sehr gut erhalten, top erhalten, geprüft, getestet, voll funktionsfähig, funktionsfähig, mit etikett
shipping: >
  versand, blitzversand, expressversand, express versand, schnellversand, sofortversand, gratisversand, gratis versand,
  kostenloser versand, kostenlosem versand, versand kostenlos, versand gratis, schneller versand, versandkostenfrei,
  versandfrei, portofrei, frei haus, dhl, dhl versand, versand aus deutschland, versand aus de, kostenlose lieferung,
  gratis lieferung, schnelle lieferung, lieferung, lieferbar, sofort lieferbar, sofort verfügbar, auf lager, lagernd,
  abholung, nur abholung, selbstabholung
doubtful: >
  super, gut, selten, rar, hammer, mega, toll, gratis, kostenlos, sofort, hervorragend, akzeptabel, kopie, kaufen
names: neu delhi, neu ulm, rote bete, rote beete, grüner tee, schwarzer tee
negations: nicht
wide_negations: ohne, kein, keine, keinen, exkl, exkl.
idioms: ohne zucker, ohne bohren
features: ohne simlock, ohne vertrag
memory: arbeitsspeicher
compatibility: >
  für, f., passend für, passend zu, geeignet für, kompatibel mit, kompatibel zu, kompatibel für, ersetzt, ersatz für, passt für,
  passt zu
compatibility_alone: kompatibel, kompatible, kompatibler, kompatibles
inclusion: mit, inkl, inkl., inklusive
conjunctions: und, oder, u.
links: von, vom, aus, am, an, im, zu, zum, zur, auf, bis, bei, der, das, den, dem, ein, eine
bare: gehäuse
devices: handy, kamera, digitalkamera, systemkamera, kompaktkamera
called: German, deu, ger, deutsch, allemand
sorts: bio, vegan, halb
connectors: aus, für, im, mit, und, von, kein, keine, nicht, ohne
negation_prefixes: un
negation_suffixes: los
exclusions: inkompatibel, inkompatible, ungeeignet, ausgeschlossen, fehlt, fehlende
question_starts: ist, hat, enthält, inklusive, inkl.
question_ends: enthalten, inklusive, inbegriffen, vorhanden
statements: allergene, allergiehinweis, spuren, erforderlich, benötigt, notwendig, kann
lettered: buchstabe, initiale, spur, spurweite, klasse, körbchen
wholes: haupt, grund, außen, ober, produkt, artikel, hersteller, marken, bezeichnung, zusammensetzung, art, typ
values:
  "yes": ja
  "no": nein
  short_yes: j, wahr, enthalten, vorhanden
  short_no: falsch, nicht vorhanden
  dummy: >
    unbekannt, keine, k.a., k. a., keine angabe, nicht angegeben, nicht zutreffend, ohne angabe, trifft nicht zu,
    unkategorisiert, nicht kategorisiert, ohne kategorie
  no_brand: keine marke, markenlos, ohne marke
colours:
  black: schwarz, schwarze, schwarzer, schwarzes
  white: weiß, weiße, weißer, weißes
  grey: grau, graue, grauer, graues, anthrazit, graphit, spacegrau, dunkelgrau, hellgrau
  silver: silber, silbern, edelstahl, chrom
  red: rot, rote, roter, rotes, dunkelrot, weinrot
  blue: blau, blaue, blauer, blaues, dunkelblau, hellblau
  green: grün, grüne, grüner, grünes, dunkelgrün, hellgrün
  yellow: gelb, gelbe, gelber, gelbes
  pink: rosa
  purple: lila, violett
  brown: braune, brauner, braunes, dunkelbraun, hellbraun
  turquoise: türkis
shades_before: hell, dunkel
marker_pattern: '[äöüß]|sch[lmnrw]|(?:\w{5}ung|keit|heit|maschine|kamera|automat|sauger|schuhe|sprecher|technik|telefon)$'
negation_fillers: zugesetzten, zugesetzte, künstliche, künstlichen
negation_endings: frei, nicht enthalten, nicht inklusive, nicht im lieferumfang, separat erhältlich
qualifiers: künstliche, künstlicher, künstliches, synthetische, synthetischer, synthetisches, anti
qualifier_endings: optik, imitat, nachbildung, effekt, stil, dekor, geschmack, ersatz
caveats: >
  replik, replika, nachbau, attrappe, nachfüllpack, nachfüller, leerkarton, nur karton, nur ovp, defekt, für bastler,
  an bastler, kunstleder, vergoldet, versilbert, entkoffeiniert, ungesüßt
accessories: >
  hülle, schutzhülle, handyhülle, tasche, etui, abdeckung, folie, schutzfolie, displayschutz, panzerglas, armband,
  ladegerät, ladekabel, kabel, netzteil, akku, ersatzakku, fernbedienung, halterung, halter, ständer, stativ,
  patrone, patronen, tinte, beutel, staubsaugerbeutel, bürste, aufsatz, düse, schlauch, deckel, dichtung, ersatzteil,
  zubehör, aufkleber, anleitung, bezug
also_products: patrone, patronen, tinte
vouchers: gutschein, geschenkkarte, guthaben, guthabenkarte, münze
audiences:
  men: herren, männer
  women: damen, frauen
  children: kinder
  boys: jungen
  girls: mädchen
size_labels: größe, gr, gr., schuhgröße
sizes: klein, mittel, groß, einheitsgröße
materials: >
  leder, wildleder, baumwolle, wolle, seide, leinen, samt, holz, massivholz, eiche, buche, kiefer, bambus, stahl, eisen,
  gusseisen, alu, messing, kupfer, metall, glas, keramik, porzellan, marmor, kunststoff, silikon, gummi, stoff, papier
puffery: >
  hochwertig, hochwertige, hochwertiger, hochwertiges, bequem, bequeme, bequemer, bequemes, praktisch, praktische,
  praktischer, praktisches, robust, robuste, robuster, stabil, stabile, stabiler, langlebig, stilvoll, edel, edle,
  schön, schöne, schöner, schönes, moderne, moderner, modernes, leistungsstark, vielseitig, pflegeleicht, perfekt,
  einfach, einfache, geschenk, exklusiv, atmungsaktiv
ranges: bis
units:
  weight: {Gramm: 1}
  inches: {Zoll: 1}
  zoom: {fach: 1}
  cores: {Kerne: 1}
  spin: {U/min: 1}
  people: {Personen: 1, Sitzer: 1, Spieler: 1}
  age: {Monate: 1, Monaten: 1, Jahre: 12, Jahren: 12}
  count: {Stück: 1, Stk: 1, St: 1, teilig: 1, tlg: 1, Teile: 1, er Pack: 1, er Set: 1, Paar: 1, Rollen: 1, Blatt: 1,
          Kapseln: 1, Tabletten: 1, Beutel: 1, Waschladungen: 1, WL: 1}
shop_links: bei
totals: summe, gesamt, gesamtsumme, gesamtergebnis, ergebnis
shop_endings: gmbh
discounts: rabatt, reduziert, sparen
price_labels: jetzt, nur, statt, ab
unused: >
  neu, ganz neu, nagelneu, brandneu, fabrikneu, neuware, neu mit etikett, neu mit karton, neu & ovp, neu ovp,
  neu und ovp, neu in ovp
copy_marks: kopie, duplikat, kopie von
businesses: >
  laden, markt, apotheke, parfümerie, drogerie, versand, firma, lieferant, hersteller, großhandel, handel, vertrieb,
  onlineshop, eigenmarke, hausmarke, diverse, sonstige, marke, andere
contents: inhalt, füllmenge, volumen, nettogewicht, menge, maße, abmessungen
any_size: einheitsgröße, einheitsgrösse, unigröße, 1 stück, 1 stück (1er pack)
pack_counts: packungsgröße, stückzahl
packs: 9er-Pack
kinds: >
  Kleid, Rock, Hemd, Shirt, T-Shirt, Bluse, Pullover, Jacke, Mantel, Weste, Anzug, Hose, Socken, Strampler, Handschuhe,
  Schal, Mütze, Gürtel, Krawatte, Schuhe, Sneaker, Stiefel, Stiefeletten, Sandalen, Brille, Tasche, Rucksack,
  Geldbörse, Koffer, Schirm, Uhr, Ring, Kette, Armband, Ohrringe, Sofa, Sessel, Stuhl, Hocker, Tisch, Bett, Matratze,
  Schrank, Regal, Kommode, Spiegel, Lampe, Leuchte, Teppich, Vorhang, Kissen, Decke, Handtuch, Vase, Kerze, Tasse,
  Becher, Teller, Schale, Flasche, Kanne, Topf, Pfanne, Messer, Wasserkocher, Toaster, Mixer, Mikrowelle, Backofen,
  Geschirrspüler, Maschine, Vollautomat, Staubsauger, Notebook, Drucker, Tastatur, Kopfhörer, Lautsprecher, Kamera,
  Objektiv, Fernseher, Gitarre, Fahrrad, Helm, Zelt, Schlafsack, Kinderwagen, Puppe, Brettspiel, Lippenstift, Seife,
  Schrauber, Säge, Rasenmäher, Grill, Hülle, Ladegerät, Kabel, Akku, Kaffee, Wein
legal_forms: gmbh, ug, ohg, gbr, kg, ag
publishers: verlag, bücher, buch
articles: der, die, das, ein, eine
