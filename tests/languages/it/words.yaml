# A small fourth language, for the tests and as a pattern for another.
called: Italian, italiano, ita
promotion: offerta, offerta speciale, in offerta, garanzia 9 anni
condition: nuovo, nuova, come nuovo, usato
shipping: spedizione gratuita, spedizione veloce
negations: non
wide_negations: senza
compatibility: per, compatibile con
inclusion: con
conjunctions: e
links: di, da
connectors: con, di, e, per, non, senza
accessories: custodia
question_starts: contiene
colours:
  black: nero, nera
  red: rosso, rossa
counted: confezione da
units:
  volume: {litri: 1000, litro: 1000}
  inches: {pollici: 1}
  count: {pezzi: 1}
values:
  yes: sì
  dummy: non applicabile
  no_brand: senza marca
