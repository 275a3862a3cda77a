title: Listings to title
notes:
  Offers: "Real offers from nine public sources. A language model wrote the titles and checklists; no person checked them."
  PriceRunner: "Akritidis 2020, Product Classification and Clustering, UCI, doi:10.24432/C5M91Z; CC BY 4.0."
groups:
  - name: offers
    optional: true
    train: [listings/offers.train.jsonl]
    dev: [listings/offers.dev.jsonl]
    tests:
      Offers: [listings/offers.test.jsonl]
    systems:
      most-frequent: {}
      base: {}
      gsd: {}
      gsd-att: {}
      sd-att: {}
      nmt: {training: {max_steps: 1000}}
      consensus: {}
      styled: {}
      fusion: {}
  - name: pricerunner
    train: [listings/pricerunner.train.jsonl]
    dev: [listings/pricerunner.dev.jsonl]
    tests:
      PriceRunner: [listings/pricerunner.test.jsonl]
    systems:
      random: {}
      most-frequent: {}
      base: {}
      first-words: {}
      gsd: {}
      gsd-att: {}
      sd-att: {}
      nmt: {training: {max_steps: 2000}}
      transformer: {training: {max_steps: 2000}}
      most-frequent-nmt: {training: {max_steps: 2000}}
      consensus: {}
      styled: {}
      fusion: {}
    on_request:
      pretrained: {}
