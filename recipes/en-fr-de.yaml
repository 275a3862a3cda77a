title: Slots to title, English, French and German, with copied French
prepare:
  - stage: monolingual
    files: [slots/fr.mono.txt, slots/fr.train.jsonl]
    out: fr.copied.jsonl
    settings: {keep: 15000}
groups:
  - name: en-fr-de
    train: [slots/en.train.jsonl, slots/fr.train.jsonl, slots/de.train.jsonl, fr.copied.jsonl]
    dev: [slots/en.dev.jsonl, slots/fr.dev.jsonl, slots/de.dev.jsonl]
    tests:
      English: [slots/en.test.jsonl]
      French: [slots/fr.test.jsonl]
      German: [slots/de.test.jsonl]
    systems:
      en-fr-de: {system: nmt}
