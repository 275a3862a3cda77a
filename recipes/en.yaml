title: Slots to title, English
groups:
  - name: en
    train: [slots/en.train.jsonl]
    dev: [slots/en.dev.jsonl]
    tests:
      English: [slots/en.test.jsonl]
    systems:
      en: {system: nmt}
