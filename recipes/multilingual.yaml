# The grid of the multilingual paper's tables 3 to 5, at a size that two cores can train.
title: Slots to title in three languages
notes:
  English: "Myntra titles (Aggarwal 2019). A script derived the slots; test has brands that train never shows."
  German: "REWE titles (L480/rewe-price-data). A script derived the slots; test has brands that train never shows."
  French: "Cdiscount titles. A script derived the slots; test has brands that train never shows."
defaults:
  nmt:
    # Section 3.1 masks only frequent slots, and argues against masking all. These leave the product's words.
    placeholders: [brand, gender, color, size, feature]
    network: {embedding_size: 96, hidden_size: 160, source_shortcut: false}
    training: {epochs: 1000, max_steps: 1000, learning_rate: 0.005, evaluations: 2}
include:
  - {recipe: en, variants: &all {none: {normalization: none}, tags: {normalization: tags}, bpe: {}}}
  - {recipe: de, variants: *all}
  - {recipe: fr-small, variants: *all}
  - {recipe: fr-big, variants: {bpe: {}, both: {normalization: both}}}
  - {recipe: en-fr, variants: *all}
  - {recipe: en-fr-big, variants: {bpe: {}}}
  - {recipe: en-de, variants: *all}
  - {recipe: de-fr, variants: *all}
  - {recipe: de-fr-big, variants: {bpe: {}}}
  - {recipe: en-fr-de, variants: {bpe: {}, bpe without oversampling: {oversample: false}}}
groups:
  - name: fair-baseline     # it has only the parallel data
    train: [slots/en.train.jsonl, slots/de.train.jsonl, slots/fr.train.jsonl]
    dev: &dev [slots/en.dev.jsonl, slots/de.dev.jsonl, slots/fr.dev.jsonl]
    tests: &tests
      English: [slots/en.test.jsonl]
      German: [slots/de.test.jsonl]
      French: [slots/fr.test.jsonl]
    systems: {smt: {}}
  - name: baselines-with-rules
    train: [slots/en.train.jsonl, slots/de.train.jsonl, slots/fr.train.jsonl, fr.copied.jsonl]
    dev: *dev
    tests: *tests
    systems: {hybrid: {reorder: true}, ape: {}}
