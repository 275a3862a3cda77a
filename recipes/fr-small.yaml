title: Slots to title, French
groups:
  - name: fr-small
    train: [slots/fr.train.jsonl]
    dev: [slots/fr.dev.jsonl]
    tests:
      French: [slots/fr.test.jsonl]
    systems:
      fr-small: {system: nmt}
