title: Slots to title, German and French, with copied French
prepare:
  - stage: monolingual
    files: [slots/fr.mono.txt, slots/fr.train.jsonl]
    out: fr.copied.jsonl
    settings: {keep: 15000}
groups:
  - name: de-fr-big
    train: [slots/de.train.jsonl, slots/fr.train.jsonl, fr.copied.jsonl]
    dev: [slots/de.dev.jsonl, slots/fr.dev.jsonl]
    tests:
      German: [slots/de.test.jsonl]
      French: [slots/fr.test.jsonl]
    systems:
      de-fr-big: {system: nmt}
