title: Slots to title, each system with its default settings
notes:
  Slots: "Myntra, REWE and Cdiscount titles. A script derived the slots; test has brands that train never shows."
groups:
  - name: slots
    train: [slots/en.train.jsonl, slots/de.train.jsonl, slots/fr.train.jsonl]
    dev: [slots/en.dev.jsonl, slots/de.dev.jsonl, slots/fr.dev.jsonl]
    tests:
      Slots: [slots/en.test.jsonl, slots/de.test.jsonl, slots/fr.test.jsonl]
    systems:
      rules: {}
      copy: {}
      nmt: {}
      transformer: {}
    on_request:
      pretrained: {}
