title: Slots to title, English and French, with copied French
prepare:
  - stage: monolingual
    files: [slots/fr.mono.txt, slots/fr.train.jsonl]
    out: fr.copied.jsonl
    settings: {keep: 15000}
groups:
  - name: en-fr-big
    train: [slots/en.train.jsonl, slots/fr.train.jsonl, fr.copied.jsonl]
    dev: [slots/en.dev.jsonl, slots/fr.dev.jsonl]
    tests:
      English: [slots/en.test.jsonl]
      French: [slots/fr.test.jsonl]
    systems:
      en-fr-big: {system: nmt}
