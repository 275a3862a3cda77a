title: Slots to title, English and German
groups:
  - name: en-de
    train: [slots/en.train.jsonl, slots/de.train.jsonl]
    dev: [slots/en.dev.jsonl, slots/de.dev.jsonl]
    tests:
      English: [slots/en.test.jsonl]
      German: [slots/de.test.jsonl]
    systems:
      en-de: {system: nmt}
