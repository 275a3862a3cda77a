# German words of listings. Entries are parted by commas; `9` stands for any number. common.yaml explains the groups.
promotion: >
  angebot, top angebot, sonderangebot, im angebot, aktion, aktionspreis, sonderpreis, top preis, bestpreis, hammerpreis,
  tiefpreis, sparpreis, schnäppchen, günstig, billig, reduziert, stark reduziert, rabatt, ausverkauf, abverkauf,
  restposten, räumungsverkauf, nur heute, nur kurze zeit, jetzt kaufen, sofortkauf, sofort kaufen, ansehen, neuheit,
  top qualität, beste qualität, blitzangebot, uvp, rechnung, rechnung mit mwst, mwst, inkl mwst, 19% mwst, garantie,
  gewährleistung, herstellergarantie, restgarantie, 9 jahre garantie, 9 jahr garantie, 9 monate garantie,
  9 monate gewährleistung, 9 jahre gewährleistung, händler, vom händler, fachhändler, vom fachhändler,
  deutscher händler, de händler, deutsche ware, geschenkidee
condition: >
  neu, wie neu, ganz neu, fast neu, nagelneu, brandneu, fabrikneu, neuware, neuwertig, neuwertiger zustand, ovp, in ovp,
  originalverpackt, original verpackt, originalverpackung, versiegelt, ungeöffnet, unbenutzt, ungetragen, nie benutzt,
  nie getragen, kaum benutzt, kaum getragen, wenig benutzt, wenig genutzt, gebraucht, gebrauchtware, gebrauchsspuren,
  leichte gebrauchsspuren, generalüberholt, b ware, a ware, vorführgerät, ausstellungsstück, aussteller, retoure,
  rückläufer, zustand, top zustand, guter zustand, gutem zustand, sehr guter zustand, sehr gutem zustand, zustand gut,
  zustand sehr gut, super zustand, neuzustand, bestzustand, einwandfrei, einwandfreier zustand, sehr gut, gut erhalten,
  sehr gut erhalten, top erhalten, geprüft, getestet, voll funktionsfähig, funktionsfähig, defekt, für bastler,
  an bastler, mit etikett, neu mit etikett, neu mit karton
shipping: >
  versand, blitzversand, expressversand, express versand, schnellversand, sofortversand, gratisversand, gratis versand,
  kostenloser versand, kostenlosem versand, versand kostenlos, versand gratis, schneller versand, versandkostenfrei,
  versandfrei, portofrei, frei haus, dhl, dhl versand, versand aus deutschland, versand aus de, kostenlose lieferung,
  gratis lieferung, schnelle lieferung, lieferung, lieferbar, sofort lieferbar, sofort verfügbar, auf lager, lagernd,
  abholung, nur abholung, selbstabholung
doubtful: super, gut, selten, rar, hammer, mega, toll, gratis, kostenlos, sofort, hervorragend, akzeptabel
name_starts: ""
names: neu delhi, neu ulm, rote bete, rote beete, grüner tee, schwarzer tee
negations: nicht
wide_negations: ohne, kein, keine, keinen, exkl, exkl.
negation_endings: frei
idioms: ohne simlock, ohne vertrag, ohne zucker
compatibility: >
  für, f., passend für, passend zu, geeignet für, kompatibel mit, kompatibel zu, kompatibel für, ersetzt, passt für,
  passt zu
compatibility_alone: kompatibel, kompatible, kompatibler, kompatibles
inclusion: mit, inkl, inkl., inklusive, samt
conjunctions: und, oder, u.
links: von, vom, aus, im, zu, zum, zur, auf, bis, bei, der, das, den, dem, ein, eine
size_labels: größe, gr, gr.
editions: ""
bundled: ""
bare: gehäuse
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
markers: >
  mit, für, und, ohne, von, aus, inkl, schwarz, weiß, grau, silber, rot, blau, grün, gelb, edelstahl, zoll, neu, ovp,
  gebraucht, kabellos, kabellose, kabelloser, akku, hülle, tasche, handy, damen, herren, kinder, größe, leder, stück,
  einbau, freistehend, gefrier, kombination, kombi, eek, fernseher, drucker, tastatur, maus, uhr, jacke, hose, kleid,
  stiefel, kerne, speicher, prozessor, objektiv, integrierbar, vollintegrierbar, unterbau, mikrowelle, wasserkocher
marker_pattern: '[äöüß]|sch[lmnrw]|(?:\w{5}ung|keit|heit|maschine|kamera|automat|sauger|schuhe|sprecher|technik|telefon)$'
