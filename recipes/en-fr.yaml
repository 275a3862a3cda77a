title: Slots to title, English and French
groups:
  - name: en-fr
    train: [slots/en.train.jsonl, slots/fr.train.jsonl]
    dev: [slots/en.dev.jsonl, slots/fr.dev.jsonl]
    tests:
      English: [slots/en.test.jsonl]
      French: [slots/fr.test.jsonl]
    systems:
      en-fr: {system: nmt}
