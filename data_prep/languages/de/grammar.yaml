# German. `Grammar` in titlegen/slots/grammar.py says what each key means.
order: [brand, series, model, adjective, type, category, name, feature, style, property, of, capacity, code, material,
        color, in, with, phrase, gender, age, without, size, for, price, labelled, condition, other]
capitals: nouns
conjunction: und
small_words: [am, an, auf, aus, bei, das, der, die, für, fürs, gegen, im, in, mit, nicht, oder, ohne, und, vom,
              von, zu, zum, zur]
prepositions: [am, an, auf, aus, für, fürs, gegen, im, in, mit, ohne, vom, von, zu, zum, zur, kompatibel, passend]
prefixes: {for: für, with: mit, without: ohne, in: in, of: von, material: aus, gender: für, age: für}
unagreed_prefixes: {color: in}
unprefixed: [unisex, universal, universell, unisex erwachsene, unisex kinder, mehrfarbig, bunt]
translations:
  gender: {male: Herren, female: Damen, boys: Jungen, girls: Mädchen, männlich: Herren, weiblich: Damen}
  age: {adult: "", erwachsene: "", kids: Kinder, toddler: Kleinkinder, infant: Babys, newborn: Neugeborene}
  condition: {new: "", used: gebraucht, refurbished: generalüberholt, for parts: defekt}
  property: {signed: signiert, signé: signiert, framed: gerahmt, encadré: gerahmt, waterproof: wasserdicht,
             étanche: wasserdicht, wireless: kabellos, handmade: handgefertigt, fait main: handgefertigt}
  price: {"<": unter, ">": über}
  brand: {keine marke: ohne Marke}
agreeing: [brand, color, condition, property, feature, style]
head: last
compounds: true
colors: [schwarz, weiß, weiss, rot, blau, grün, gelb, braun, grau, violett, golden, silbern, bunt, farbig, farben,
         transparent]
adjective_endings: [ig, isch, lich, los, bar, frei, fest, dicht, iert, end, sam, haft, arm, echt, sicher, abel, ibel, iv,
                    fähig, geeignet, gefertigt, gemacht]
adjectives: [neu, alt, groß, klein, lang, kurz, rund, oval, leicht, weich, warm, frisch, mild, scharf, süß, trocken, vegan,
             modern, elegant, antik, digital, analog, matt, hoch, breit, schmal, dick, dünn, leise, edel, dunkel, hell,
             gebraucht, generalüberholt, gerahmt, gefüttert, gestreift, gepunktet, geblümt, gemustert, gepolstert,
             gestrickt, gesteppt, gefüllt, getrocknet, gebunden, beleuchtet, bedruckt, bestickt, beheizt, beschichtet,
             vergoldet, versilbert, verpackt, handbemalt, ungeöffnet, knielang, wadenlang, bodenlang, kabellos,
             ärmellos, elektrisch, automatisch, mechanisch, klassisch, sportlich, festlich]
stems: {'(?<=dunk)el$|(?<=ed)el$|(?<=[ai]b)el$': l, '(?<=eu)er$|(?<=au)er$': r, 'hoch$': hoh, 'e$': ""}
endings: {ms: {$: er}, fs: {$: e}, ns: {$: es}, mp: {$: e}, fp: {$: e}, np: {$: e}}
nouns: {shirt: ns, shirts: mp, sweatshirt: ns, leggings: mp, hoodies: mp, boots: mp, chinos: mp, case: ns, cases: mp,
        cap: fs, caps: mp, bh: ms, bhs: mp, tee: ms, kaffee: ms, zelt: ns, käse: ms, zucker: ms, wasser: ns, eis: ns,
        reis: ms, pulver: ns, leder: ns, schild: ns, tops: mp, sets: mp, pcs: mp}
senses:
  '(?:ingwer|spargel|rhabarber|brokkoli|fenchel|mörtel|dünger|zucker|käse|kaffee|[st]tee|puder|pfeffer|schinken|weizen|roggen)$': ms
  '(?:gemüse|getreide|futter|pulver|wasser|leder|öl|spray|schmalz|gewebe)$': ns
  '(?:wagen|reiniger|sauger|strahler|blätter|roste|stücke|mittel|eimer|kästen|kleber|reader|decoder|plotter)$': mp
  '(?:teig|zweig|honig|essig|(?:couch|ess|schreib|nacht|beistell|klapp|wickel|garten)tisch)$': ms
  'fleisch$': ns
  'gabel$': fs
  'kabel$': mp
plural_ending: '(?:e|(?<!i)er|en|(?<=[^aisu])s)$'
noun_endings: {'(?:ung|heit|keit|schaft|ion)$': fs, '(?:stat|ator)$': ms, '(?:at|skop|gramm|phon|ment|tiv)$': ns}
activities: >-
  (?x) (?:pflege|reinigung|herstellung|entfernung|verarbeitung|isierung|bekämpfung|vermessung|lagerung|beförderung|verfolgung
  |behandlung|bearbeitung|therapie|analyse|hygiene|sicherheit|gesundheit|schönheit|sport|athletik|gymnastik|fitness|yoga
  |pilates|tennis|hockey|golf|cricket|rugby|badminton|squash|lacrosse|billard|airsoft|paintball|gartenbau|wirtschaft
  |wissenschaft|industrie|handel|wesen|medizin|religion|freizeit|haushalt|aktivitäten|vorsorge|istik|\w{3}ieren
  |(?:board|camp|bowl|train|lead|buggy|market|runn|walk|trekk)ing|surfen|schießen|heben|laufen|fahren|springen)$
  |^(?:wandern|reiten|angeln|klettern|tauchen|schnorcheln|schwimmen|tanzen|fechten|turnen|jagen|jonglieren|stillen|füttern
  |kochen|backen|grillen|basteln|nähen|wohnen|schlafen|waschen|heizen|feiern|snowboarden|garten|bad|büro|outdoor)$
detaching: [für, fürs, gegen, mit, ohne, zum, zur]
degrees: [hoch, niedrig, flach, tief, lang, kurz, breit, schmal, weit, eng, groß, klein, mittel, dick, dünn, leicht, schwer,
          stark, schwach, hart, weich, normal]
modifiers: [bio, vintage, retro, fairtrade, outdoor, kurzarm, langarm, midi, maxi, mini, business, skinny, landhaus,
            unisex]
dative: {prepositions: [aus, mit], endings: {ms: em, ns: em, fs: er, mp: en, fp: en, np: en}, plural: n}
people: {damen: Damen, frauen: Frauen, herren: Herren, männer: Männer, kinder: Kinder, mädchen: Mädchen, jungen: Jungen,
         baby: Babys, babys: Babys, kleinkinder: Kleinkinder, neugeborene: Neugeborene}
young: [mädchen, jungen, baby, babys, kleinkinder, neugeborene]
animals: {hund: Hunde, hunde: Hunde, katze: Katzen, katzen: Katzen, pferd: Pferde, pferde: Pferde, vögel: Vögel,
          nager: Nager, kleintiere: Kleintiere}
dependent_levels: [zubehör, ersatzteile, teile, ersatzteile & zubehör, zubehör & ersatzteile, teile & zubehör, accessoires,
                   pflege, ausrüstung, verbrauchsmaterial, bedarf]
empty_levels: [sonstige, sonstiges, andere, weitere, diverses, verschiedenes, alle, alles, alle artikel, allgemein,
               home, startseite, produkte, alle produkte, artikel, katalog, sortiment, kollektion, marken]
side_levels: [sale, neu, neuheiten, angebote, bestseller, restposten, aktionen, sonderangebote, topseller]
general_levels: [schuhe, bekleidung, kleidung, hosen, jacken, trikots, handschuhe, helme, taschen, bälle, schläger, reifen,
                 möbel, tische, stühle, schränke, lampen, beleuchtung, deko, werkzeug]
purposes: {fußball: "Fußball-{}", handball: "Handball-{}", basketball: "Basketball-{}", tennis: "Tennis-{}", golf: "Golf-{}",
           ski: "Ski-{}", laufen: "Lauf-{}", wandern: "Wander-{}", reiten: "Reit-{}", sport: "Sport-{}",
           fitness: "Fitness-{}", outdoor: "Outdoor-{}", camping: "Camping-{}", fahrrad: "Fahrrad-{}", auto: "Auto-{}",
           motorrad: "Motorrad-{}", garten: "Garten-{}", küche: "Küchen-{}", bad: "Bad-{}", büro: "Büro-{}",
           schlafzimmer: "Schlafzimmer-{}", wohnzimmer: "Wohnzimmer-{}", kinderzimmer: "Kinderzimmer-{}"}
bounds: [unter, bis, ab, über, zwischen, von, weniger als, mehr als]
opposites: {signiert: unsigniert, gerahmt: ungerahmt, gefüttert: ungefüttert, gebraucht: ungebraucht,
            benutzt: unbenutzt, geöffnet: ungeöffnet, bedruckt: unbedruckt, gepolstert: ungepolstert,
            beschichtet: unbeschichtet, lackiert: unlackiert, parfümiert: unparfümiert, liniert: unliniert}
negation: nicht {}
letters: äöüß
clues: [damen, herren, kinder, leder, baumwolle, holz, edelstahl, markenlos, lila, stiefel, -schuhe, -maschinen, -maschine,
        -ungen, -jacke, -jacken, -hosen, -tasche, -taschen, -lampe, -lampen, -kleid, -kleider, -uhr, -uhren, -tisch, -tische]
