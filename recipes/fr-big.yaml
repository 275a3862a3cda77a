title: Slots to title, French, with copied French
prepare:
  - stage: monolingual
    files: [slots/fr.mono.txt, slots/fr.train.jsonl]
    out: fr.copied.jsonl
    settings: {keep: 15000}
groups:
  - name: fr-big
    train: [slots/fr.train.jsonl, fr.copied.jsonl]
    dev: [slots/fr.dev.jsonl]
    tests:
      French: [slots/fr.test.jsonl]
    systems:
      fr-big: {system: nmt}
