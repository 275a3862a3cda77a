order: [category, type, adjective, color, brand, series, model, name, material, with, without, size, for, other]
conjunction: e
small_words: [con, da, di, e, in, per, senza]
prepositions: [con, da, di, in, per, senza]
prefixes: {for: per, with: con, without: senza, material: in}
head: first
agreeing: [color]
colors: [rosso, nero]
endings: {fs: {o$: a}, mp: {o$: i}, fp: {o$: e}}
negation: non {}
