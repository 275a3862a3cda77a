title: Slots to title, German
groups:
  - name: de
    train: [slots/de.train.jsonl]
    dev: [slots/de.dev.jsonl]
    tests:
      German: [slots/de.test.jsonl]
    systems:
      de: {system: nmt}
