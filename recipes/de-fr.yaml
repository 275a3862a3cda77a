title: Slots to title, German and French
groups:
  - name: de-fr
    train: [slots/de.train.jsonl, slots/fr.train.jsonl]
    dev: [slots/de.dev.jsonl, slots/fr.dev.jsonl]
    tests:
      German: [slots/de.test.jsonl]
      French: [slots/fr.test.jsonl]
    systems:
      de-fr: {system: nmt}
